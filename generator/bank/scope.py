"""The names that an author's expressions and sentences may use in one question."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec import Struct

from chainmark.generator.bank.model import Drawn, NamedNumbers
from chainmark.grader.maths.expression import Expression

IDENTIFIER = r"[^\W\d]\w*"
_SAMPLES = 24


class Scope(Struct, frozen=True):
    states: tuple[str, ...]
    numbers: Mapping[str, Expression] = {}
    """What each name stands for: itself if it is drawn, and otherwise the expression that computes it."""
    words: tuple[str, ...] = ()
    drawn: tuple[Drawn, ...] = ()
    has_values: bool = False
    """Whether braces in the question's text hold values. Otherwise they are printed as they stand."""
    letters: tuple[str, ...] = ()
    """The names that the chain is printed with, in place of their values."""
    has_second: bool = False
    own_states: tuple[str, ...] = ()
    """What one context calls the states."""

    @property
    def names(self) -> list[str]:
        return [*self.numbers, *self.words]

    @property
    def state_places(self) -> dict[str, int]:
        return {name: place for names in (self.states, self.own_states) for place, name in enumerate(names)}

    def is_state(self, text: str) -> bool:
        return text.casefold() in map(str.casefold, self.state_places)

    def is_named_in(self, text: str) -> bool:
        return any(word in self.numbers or word in self.words for word in re.findall(IDENTIFIER, text))

    def samples(self) -> Iterator[NamedNumbers]:
        """Yield some of the ways in which the numbers may be drawn: the first of each, the last, and a spread."""
        for turn in (0, -1, *range(1, _SAMPLES - 1)):
            numbers: NamedNumbers = {}
            for place, drawn in enumerate(self.drawn):
                index = turn if turn <= 0 else turn * (7919 + 104_729 * place) + turn // (place + 1)
                row = drawn.row(index % len(drawn))
                numbers |= {name: x for name, x in zip(drawn.names, row, strict=True) if isinstance(x, Fraction)}
            yield numbers
