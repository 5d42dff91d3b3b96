"""What every answer shape provides, and the fields in which an answer is entered."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from msgspec import Struct

from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.reading.conjunctions import spelt_out
from chainmark.grader.reading.spelling import bare_spelling, number_spellings
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.text.document import Paragraph
from chainmark.grader.text.language import ENGLISH, Language
from chainmark.grader.text.story import Story

MAX_ANSWER_LENGTH = 2000


class Boxes(Struct, frozen=True):
    """A grid with a box for each number. It is handed in as lines of tab-separated entries."""

    rows: tuple[str, ...] = ("",)
    columns: tuple[str, ...] = ("",)
    name: str = ""
    """Tells one grid from another in the same answer."""
    algebra: bool = False
    """Whether the entries may hold letters, which the reader of handwriting would take for digits."""


class Ticks(Struct, frozen=True):
    labels: tuple[str, ...]
    many: bool


class Lines(Struct, frozen=True):
    count: int
    hint: str


class Sentences(Struct, frozen=True):
    """Lines of a student's own words, which the teacher reads."""

    count: int


class Sketch(Struct, frozen=True):
    """Work on paper, for which the teacher enters the mark."""


Field = Boxes | Ticks | Lines | Sentences | Sketch


class Grade(IntEnum):
    WRONG = 0
    NEARLY = 1
    UNSURE = 2
    CARRIED = 3
    RIGHT = 4


class Fit(Struct, frozen=True):
    """How one reading of an answer compares with a key."""

    grade: Grade
    value: Any = None
    """The reading in the column convention, if it is whole enough to follow through."""
    reason: str | None = None
    transposed: bool | None = None
    """Whether it is in the other convention from the sheet's, where the answer shows that."""
    misses: int = 0


class Shape(Struct, frozen=True):
    def fields(self, language: Language) -> tuple[Field, ...]:
        raise NotImplementedError

    def room(self) -> int:
        """Return how many lines the answer itself takes on paper."""
        return 1

    @property
    def ordered(self) -> bool:
        """Whether the answer depends on the order of the states, so that the question must give one."""
        return any(isinstance(field, Boxes) and len(field.rows) > 1 for field in self.fields(ENGLISH))

    def spellings(self, typed: str, story: Story | None) -> list[str]:
        """Return the plain spellings that typed text may have in an answer of this shape, the likeliest first."""
        if bare := bare_spelling(typed):
            return [bare]
        words = vocabulary(story)
        return [spelt_out(text, words) for text in number_spellings(words.tidy(typed), words.lexicon)]

    def read(self, text: str, story: Story | None = None) -> list[Any]:
        """Return the possible readings of plainly spelt text, or raise `Unreadable`."""
        raise NotImplementedError

    def readings(self, text: str, story: Story | None) -> list[Any]:
        """Return what `read` does, in the unit that is asked for."""
        return self.read(text, story)

    def compare(self, value: Any, key: Any, tolerance: Tolerance) -> Fit:
        raise NotImplementedError

    def write(self, value: Any, tolerance: Tolerance) -> str:
        """Spell a value so that reading it back earns full marks."""
        raise NotImplementedError

    def show(self, value: Any, tolerance: Tolerance, language: Language) -> Paragraph:
        """Print a value as the final answer of a solution."""
        raise NotImplementedError

    def doubt(self, text: str, value: Any, key: Any, tolerance: Tolerance, story: Story | None) -> str | None:
        """Return a reason to think that a wrong answer was meant to be the right one."""
        return None

    def inaccuracy(self, value: Any, key: Any, tolerance: Tolerance) -> str | None:
        """Return the way in which careless rounding makes this answer of the key, if it does."""
        return None

    def is_close(self, value: Any, key: Any, tolerance: Tolerance) -> bool:
        """Whether a wrong answer is no further from the key than careless rounding would leave it."""
        return False

    def screen(self, value: Any, tolerance: Tolerance) -> Callable[[Any], bool]:
        """Return a quick test that is true of a value only if it is surely too far from this one to match it."""
        return lambda _: False

    def apart_from(self, key: Any, tolerance: Tolerance) -> Callable[[Any], bool]:
        """Return a test of whether a slip's answer is so far from the key that it cannot be accepted."""
        return lambda slip: self.compare(slip, key, tolerance).grade is Grade.WRONG

    def on_tie(self, key: Any, tolerance: Tolerance) -> bool:
        return False

    def worth_following(self, value: Any, key: Any) -> bool:
        """Whether an answer reached from a student's own values is possible, and took work to reach."""
        return True


def best(fits: list[Fit]) -> Fit:
    return fits[0] if len(fits) == 1 else max(fits, key=lambda fit: (fit.grade, -fit.misses))
