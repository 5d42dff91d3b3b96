"""The words that may stand around an answer: those that name a state, and those that change nothing.

The list is of what is known to be harmless. Any other word might change the meaning, and so stops the reading.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Literal

from chainmark.grader.reading.lexicon import ENGLISH_WORDS, NEVER, Lexicon, lexicon_of, unaccented
from chainmark.grader.reading.spelling import respell
from chainmark.grader.text.story import Story

Unit = Literal["probability", "count", "number", "whole", "percent"]
"""What a number measures. A "whole" one is a number of steps, and a "percent" is out of 100."""

_HARMLESS = ("joining", "naming", "tending")
_ANY_PLURAL = r"(?!<number_words>)[a-z]{2,}[^\W\dsu]s"


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or NEVER


def _whole_words(choice: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.^])({choice})(?!\w)", re.IGNORECASE)


def _endings(phrase: str, lexicon: Lexicon) -> Iterator[str]:
    """Yield "is on the bank", "on the bank", "the bank" and "bank", but never drop a "not"."""
    words = phrase.split()
    for start, word in enumerate(words):
        if word[0].isalpha():
            yield " ".join(words[start:])
        if lexicon.pattern("<negations>").fullmatch(word):
            return


def _noun(phrase: str, lexicon: Lexicon) -> str:
    """In "period of 5 minutes" the noun is "period": 6 minutes is not 6 periods."""
    words = lexicon.pattern(" <of> ").split(phrase)[0].split(" ")
    return words[0] if lexicon.noun_comes_first else words[-1]


def _unshared(owners: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Keep the spellings that belong to only one state."""
    pairs = dict.fromkeys(owners)
    counts = Counter(spelling for spelling, _ in pairs)
    return {spelling: state for spelling, state in pairs if spelling and counts[spelling] == 1}


def _trimmed(text: str, words: re.Pattern[str]) -> str:
    pieces = words.split(text)
    first, last = 0, len(pieces) - 1
    while first < last and not pieces[first].strip(" ,\n\t"):
        first += 2
    while first < last and not pieces[last].strip(" ,\n\t"):
        last -= 2
    return "".join(pieces[first : last + 1]).strip()


@lru_cache(maxsize=256)
def _beside_names(codes: tuple[str, ...], states: tuple[str, ...]) -> Lexicon:
    names = tuple(state for state in states if len(state) > 1)
    return Lexicon(codes, names) if names else lexicon_of(*codes)


class Vocabulary:
    """One question's words. Each pattern is built when first needed, which for a plain answer is never."""

    def __init__(self, states: tuple[str, ...], story: Story | None) -> None:
        self.states, self.story = states, story
        self.lexicon = lexicon_of(story.language_code) if story else ENGLISH_WORDS
        self.pattern = _beside_names(self.lexicon.codes, states).pattern

    @cached_property
    def _told_by_accents(self) -> set[str]:
        """The words of any states whose names differ only in their accents, as "Ferme" and "Fermé" do."""
        names = [respell(name).casefold() for name in (self.story.states if self.story else self.states)]
        counts = Counter(map(unaccented, names))
        return {word for name in names if counts[unaccented(name)] > 1 for word in re.findall(r"[^\W\d_]+", name)}

    def tidy(self, text: str) -> str:
        """Spell words as the reader expects them, whether or not they were typed with their accents."""
        return self.lexicon.tidy(text, self._told_by_accents)

    def fold(self, name: str) -> str:
        """Return one of the question's own names or phrases as it stands in a tidied answer, in lower case."""
        return respell(self.tidy(name)).casefold()

    @cached_property
    def aliases(self) -> dict[str, int]:
        """Map each name, and each phrase that fits only one state, to that state."""
        endings = []
        if self.story and self.story.states == self.states:
            for phrases in (self.story.phrases, self.story.plural_phrases, self.story.subjunctives):
                for state, phrase in enumerate(phrases):
                    endings += [(ending, state) for ending in _endings(self.fold(phrase), self.lexicon)]
        names = [(self.fold(name), state) for state, name in enumerate(self.states)]
        found: dict[str, int] = {}
        for owners in (endings, names):
            found |= _unshared((unaccented(spelling), state) for spelling, state in owners) | _unshared(owners)
        return found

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

    def _nouns(self, phrases: Iterable[str]) -> set[str]:
        """Return each phrase and its noun."""
        folded = set(map(self.fold, phrases))
        return folded | {_noun(phrase, self.lexicon) for phrase in folded}

    @cached_property
    def _individuals(self) -> set[str]:
        phrases = self.lexicon.words("individuals")
        if self.story:
            phrases += [self.story.language.grammar.noun(self.story.the_subject), self.story.plural]
        return self._nouns(phrases)

    @cached_property
    def _steps(self) -> set[str]:
        phrases = self.lexicon.words("steps")
        if self.story:
            phrases += [self.story.step, self.story.step_plural]
        nouns = self._nouns(phrases)
        return nouns | {short for noun in nouns for short in self.lexicon.short_forms(noun)}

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
        plural = self.pattern(_ANY_PLURAL).pattern
        return _whole_words(rf"{_any_of(words)}|(?!(?:{_any_of(self.aliases)})\b){plural}")

    @cached_property
    def _plain_words(self) -> set[str]:
        listed = [word for name in _HARMLESS for word in self.lexicon.words(name)]
        return {*listed, *self._individuals, *self._steps} - {""}

    @cached_property
    def _stateless(self) -> re.Pattern[str]:
        return self._harmless(self._plain_words - self.aliases.keys())

    @cached_property
    def _all(self) -> re.Pattern[str]:
        return self._harmless(self._plain_words | self._worded)

    def trim(self, text: str, *, names: bool) -> str:
        """Take harmless words off both ends. The `names` of states are harmless only beside a single value."""
        return _trimmed(text, self._all if names else self._stateless)

    @cached_property
    def after_steps(self) -> re.Pattern[str]:
        """Matches a number of steps. Its groups are any word for "after", the number, and the unit."""
        after = self.pattern("<after>").pattern
        return re.compile(rf"(?<![\w.])({after} )?(\d+,\d+|\d*\.?\d+) {self.steps.pattern}", re.IGNORECASE)

    @cached_property
    def _units(self) -> re.Pattern[str]:
        """Matches what may follow an amount: a word that follows a number in the question, and "per month"."""
        risky = self.pattern("<number_words>|<negations>|<or>|<comparing>")
        words = {self.fold(word) for word in (self.story.units if self.story else ())} - self.aliases.keys()
        units = _any_of(word for word in words if len(word) > 1 and not risky.fullmatch(word))
        per_step = rf"(?:{self.pattern('<per>').pattern}) (?:{_any_of(self._steps)})"
        return re.compile(rf"(?<=\d) ?(?:{units})(?!\w)| {per_step}$", re.IGNORECASE)

    def without_units(self, text: str) -> str:
        return self._units.sub("", text) if any(map(str.isalpha, text)) else text

    def without_own_words(self, text: str) -> str:
        return self._all.sub(" ", text.replace("_", " "))

    def states_named(self, text: str) -> set[int]:
        """Return the states that are surely mentioned. A lone letter must be in the case that the sheet prints."""
        if not any(map(str.isalpha, text)):
            return set()
        found = (name for name in self.names.findall(text.replace("_", " ")) if name.casefold() in self._worded)
        return {self.aliases[name.casefold()] for name in found if len(name) > 1 or name in self.states}


@lru_cache(maxsize=256)
def vocabulary(story: Story | None, states: tuple[str, ...] | None = None) -> Vocabulary:
    if states is None:
        states = story.states if story else ()
    return Vocabulary(states, story)
