"""The words that may stand around an answer: those that name a state, and those that change nothing.

The list is of what is known to be harmless. Any other word might change the meaning, and so stops the reading.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Literal

from chainmark.grader.reading.spelling import respell
from chainmark.grader.text.story import Story

Unit = Literal["probability", "count", "number", "whole"]
"""What a number measures. A "whole" one is a number of steps."""

_JOINING = """a an the is are was be will would there it its they them that who we get of in on at for with where after
    later about approx approx. approximately rounded roughly around exactly respectively"""
_NAMING = """answer ans solution result value values probability probabilities prob chance proportion expected mean
    average number time long run term long-run long-term steady steady-state stationary equilibrium limit
    distribution state states vector matrix transition initial formula eigenvalue eigenvalues
    eigenvector pounds dollars euros"""
_INDIVIDUALS = ("people", "person", "individuals", "items")
_STEPS = ("step", "steps", "moves", "transitions")
_TENDING = ("tends to", "converges to", "approaches")
_SHORT_FORMS = {"years": ("yr", "yrs"), "minutes": ("min", "mins"), "hours": ("hr", "hrs"), "weeks": ("wk", "wks")}
_NUMBER_WORDS = r"(?:hal[fv]|third|quarter|fifth|sixth|dozen|tens|hundred|thousand|[mb]illion|times|perhaps|radians)"
_ANY_PLURAL = rf"(?!{_NUMBER_WORDS}|\w*ths\b)[a-z]{{2,}}[^\W\dsu]s"
_NEGATION = re.compile(r"not?|never|cannot|without|\w+n't")
_NEVER = "(?!)"


def fold_spelling(name: str) -> str:
    return respell(name).casefold()


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or _NEVER


def _whole_words(choice: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.^])({choice})(?!\w)", re.IGNORECASE)


def _endings(phrase: str) -> Iterator[str]:
    """Yield "is on the bank", "on the bank", "the bank" and "bank", but never drop a "not"."""
    words = fold_spelling(phrase).split()
    for start, word in enumerate(words):
        if word[0].isalpha():
            yield " ".join(words[start:])
        if _NEGATION.fullmatch(word):
            return


def _nouns(phrases: Iterable[str]) -> set[str]:
    """Return each phrase and its noun. In "period of 5 minutes" that is "period": 6 minutes is not 6 periods."""
    folded = {fold_spelling(phrase).removeprefix("the ") for phrase in phrases}
    return folded | {phrase.partition(" of ")[0].rpartition(" ")[2] for phrase in folded}


def _trimmed(text: str, words: re.Pattern[str]) -> str:
    pieces = words.split(text)
    first, last = 0, len(pieces) - 1
    while first < last and not pieces[first].strip(" ,\n\t"):
        first += 2
    while first < last and not pieces[last].strip(" ,\n\t"):
        last -= 2
    return "".join(pieces[first : last + 1]).strip()


class Vocabulary:
    """One question's words. Each pattern is built when first needed, which for a plain answer is never."""

    def __init__(self, states: tuple[str, ...], story: Story | None) -> None:
        self.states, self.story = states, story

    @cached_property
    def aliases(self) -> dict[str, int]:
        """Map each name, and each phrase that fits only one state, to that state."""
        owners: dict[str, set[int]] = {}
        if self.story and self.story.states == self.states:
            for phrases in (self.story.phrases, self.story.plural_phrases):
                for state, phrase in enumerate(phrases):
                    for ending in _endings(phrase):
                        owners.setdefault(ending, set()).add(state)
        phrased = {ending: min(states) for ending, states in owners.items() if len(states) == 1}
        return phrased | {fold_spelling(name): state for state, name in enumerate(self.states) if fold_spelling(name)}

    @cached_property
    def _worded(self) -> set[str]:
        """The aliases that cannot be taken for a number, as the name "2" can."""
        return {alias for alias in self.aliases if any(map(str.isalpha, alias))}

    @cached_property
    def names(self) -> re.Pattern[str]:
        """Matches a mention of a state. A name such as "2" is one only before a colon or an equals sign."""
        numeric = _any_of(self.aliases.keys() - self._worded)
        return _whole_words(rf"{_any_of(self._worded)}|(?<![/-])(?:{numeric})(?=['\"]? ?[:=])")

    @cached_property
    def labels(self) -> re.Pattern[str]:
        """Matches a mention of a state, alone or as in P(On) and x_On."""
        name = _any_of(self.aliases)
        wrapped = rf"[^\W\d_]{{1,2}}(?:\((?:{name})\)|_\{{(?:{name})\}}|_(?:{name})(?!\w))"
        return re.compile(rf"(?<![\w.^]){wrapped}|{self.names.pattern}", re.IGNORECASE)

    @cached_property
    def _individuals(self) -> set[str]:
        return _nouns([*_INDIVIDUALS, self.story.the_subject, self.story.plural] if self.story else _INDIVIDUALS)

    @cached_property
    def _steps(self) -> set[str]:
        nouns = _nouns([*_STEPS, self.story.step, self.story.step_plural] if self.story else _STEPS)
        return nouns | {short for noun in nouns for short in _SHORT_FORMS.get(noun, ())}

    @cached_property
    def individuals(self) -> re.Pattern[str]:
        return _whole_words(_any_of(self._individuals - self._steps))

    @cached_property
    def steps(self) -> re.Pattern[str]:
        return _whole_words(_any_of(self._steps - self._individuals))

    def _harmless(self, words: set[str]) -> re.Pattern[str]:
        if self.story:
            return _whole_words(_any_of(words))
        # With no question to say what is counted, any plural that is not a state may be the unit.
        return _whole_words(rf"{_any_of(words)}|(?!(?:{_any_of(self.aliases)})\b){_ANY_PLURAL}")

    @cached_property
    def _plain_words(self) -> set[str]:
        return {*_JOINING.split(), *_NAMING.split(), *_TENDING, *self._individuals, *self._steps} - {""}

    @cached_property
    def _stateless(self) -> re.Pattern[str]:
        return self._harmless(self._plain_words - self.aliases.keys())

    @cached_property
    def _all(self) -> re.Pattern[str]:
        return self._harmless(self._plain_words | self._worded)

    def trim(self, text: str, *, names: bool) -> str:
        """Take harmless words off both ends. The `names` of states are harmless only beside a single value."""
        return _trimmed(text, self._all if names else self._stateless)

    def without_own_words(self, text: str) -> str:
        return self._all.sub(" ", text.replace("_", " "))

    def states_named(self, text: str) -> set[int]:
        """Return the states that are surely mentioned. A lone letter must be in the case that the sheet prints."""
        found = (name for name in self.names.findall(text.replace("_", " ")) if name.casefold() in self._worded)
        return {self.aliases[name.casefold()] for name in found if len(name) > 1 or name in self.states}


@lru_cache(maxsize=256)
def vocabulary(story: Story | None, states: tuple[str, ...] | None = None) -> Vocabulary:
    if states is None:
        states = story.states if story else ()
    return Vocabulary(states, story)
