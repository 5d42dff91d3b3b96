"""What a language must know that its catalogue of sentences cannot say. `grammars/` has a subclass for each."""

import re
from collections.abc import Sequence
from typing import ClassVar


class Grammar:
    """A subject is a noun with its article, such as "a customer". A phrase says what it does: "shops online"."""

    code: ClassVar[str]
    name: ClassVar[str]
    """In English, for the teacher."""
    decimal_mark: ClassVar[str]
    and_word: ClassVar[str]
    or_word: ClassVar[str]
    articles: ClassVar[str]
    """A pattern for the article that may open a subject, with the space after it."""
    has_subjunctive: ClassVar[bool] = False
    """Whether the verb changes in "the probability that ..." and "until ..."."""

    def in_sentence(self, subject: str) -> str:
        """Take the capital off a subject's article."""
        return re.sub(f"^(?:{self.articles})", lambda article: article[0].lower(), subject, flags=re.IGNORECASE)

    def noun(self, subject: str) -> str:
        return re.sub(f"^(?:{self.articles})", "", subject)

    def definite(self, subject: str) -> str:
        """Return the subject as it is named a second time."""
        raise NotImplementedError

    def anyone(self, subject: str) -> str:
        """Return one member of a population, chosen at random."""
        raise NotImplementedError

    def plural(self, noun: str) -> str:
        raise NotImplementedError

    def all_of(self, subject: str, plural: str) -> str:
        """Put the definite article before the plural of this subject."""
        raise NotImplementedError

    def pronoun(self, subject: str, given: str, *, named: bool) -> str:
        """Return what stands for the subject later in a sentence. The author may have `given` it, and `named` one."""
        raise NotImplementedError

    def relative(self, subject: str, pronoun: str) -> str:
        """Return the word that joins "the customers" to what they do."""
        raise NotImplementedError

    def plural_phrase(self, phrase: str) -> str | None:
        """Return what several subjects do, or None if that would be a guess."""
        return None

    def place_in(self, plural_phrase: str) -> str | None:
        """Return the place that a phrase names, if that can follow a noun with no verb: "cups at the gym"."""
        return None

    def unchanged(self, phrase: str) -> str:
        """Return a phrase for staying in the same state."""
        return phrase

    def always(self, phrase: str) -> str:
        """Return a phrase for a move that is certain."""
        raise NotImplementedError

    def one_of(self, phrases: Sequence[str]) -> list[str]:
        """Shorten phrases that are to be joined by "or"."""
        return list(phrases)

    def meeting(self, left: str, right: str) -> tuple[str, str]:
        """Contract or elide where one piece of a sentence meets the next."""
        return left, right
