"""What a bank holds once it has been read."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from chainmark.grader.marking.marks import Policy
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import Need
from chainmark.grader.text.language import Language
from chainmark.grader.text.story import Story

MAX_STATES = 12
MAX_MARKS = 100
GIVEN = ("words", "diagram", "table", "matrix")
STRUCTURES = ("regular", "sparse", "absorbing", "periodic", "reducible")
DIFFICULTIES = ("easy", "medium", "hard")


class Shares(Struct, frozen=True):
    """Probabilities that sum to 1, as whole numbers of 1/denominator."""

    denominator: int
    options: tuple[range, ...]
    """What each state's probability may be."""
    rest: int | None
    """The state that takes what the others leave."""


class Counts(Struct, frozen=True):
    options: tuple[range, ...]


class PartPlan(Struct, frozen=True):
    where: str
    kind: type[Kind]
    options: dict[str, Any]
    """For each field of the kind, a sequence of values to pick from, or `Counts`."""
    policy: Policy
    prompt: str
    shared: tuple[str, ...] = ()
    """The options that take the value drawn for the part before."""


class Question(Struct, frozen=True):
    where: str
    position: int
    title: str
    skills: tuple[str, ...]
    difficulty: str
    stories: tuple[Story, ...]
    columns: tuple[Shares, ...]
    """The moves from each state, or nothing for a random chain of one of the `structures`."""
    structures: tuple[str, ...]
    grid: Fraction
    start: tuple[int, ...] | Shares | Counts | None
    """The states it may start in, its probabilities, its counts, or None for random probabilities."""
    population: range | None
    given: str
    parts: tuple[PartPlan, ...]
    source: dict[str, Any]
    """The question as written, with what it inherits, ready to be saved into another bank."""

    @property
    def size(self) -> int:
        return len(self.stories[0].states)

    @property
    def fixed(self) -> bool:
        """Whether every student has the same matrix."""
        return bool(self.columns) and all(len(option) == 1 for column in self.columns for option in column.options)

    def needs(self, fact: Need) -> bool:
        return any(fact in part.kind.needs for part in self.parts)


class Bank(Struct, frozen=True):
    text: str
    title: str
    description: str
    instructions: str
    tolerance: Tolerance
    by_rows: bool
    states_its_language: bool
    choose: int | None
    questions: tuple[Question, ...]

    @property
    def language(self) -> Language:
        return self.questions[0].stories[0].language
