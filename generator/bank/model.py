"""What a bank holds once it has been read."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from chainmark.grader.marking.marks import Policy
from chainmark.grader.maths.expression import Expression, names_in
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.maths.walk import Rooms
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import Need, OfSecond
from chainmark.grader.parts.on_second import OnSecond
from chainmark.grader.parts.wrapper import Wrapper
from chainmark.grader.text.language import Language
from chainmark.grader.text.prose import Prose
from chainmark.grader.text.story import Story

MAX_STATES = 12
MAX_MARKS = 100
GIVEN = ("words", "diagram", "table", "matrix", "text", "graph", "plan")
GIVEN_SECOND = ("words", "table", "matrix", "text")
STRUCTURES = ("regular", "sparse", "absorbing", "periodic", "reducible")
DIFFICULTIES = ("easy", "medium", "hard")
SYLLABUSES = ("ib",)


NamedNumbers = dict[str, Fraction]
"""What was drawn for each name."""


class Spaced(Struct, frozen=True):
    """Evenly spaced numbers, of which one is drawn."""

    names: tuple[str, ...]
    numerators: range
    denominator: int

    def __len__(self) -> int:
        return len(self.numerators)

    def row(self, place: int) -> tuple[Fraction]:
        return (Fraction(self.numerators[place], self.denominator),)


class Listed(Struct, frozen=True):
    """Numbers or words that are drawn together: a row has one for each name."""

    names: tuple[str, ...]
    rows: tuple[tuple[Fraction | str, ...], ...]

    def __len__(self) -> int:
        return len(self.rows)

    def row(self, place: int) -> tuple[Fraction | str, ...]:
        return self.rows[place]


Drawn = Spaced | Listed


class Computed(Struct, frozen=True):
    """A count, a level or a number of steps that follows from the named numbers."""

    expression: Expression
    what: str
    allowed: range | None
    """The whole numbers that it may be, or None for any number above 0."""
    largest: Fraction
    """In a sample of its values."""

    @property
    def wanted(self) -> str:
        if self.allowed is None:
            return "above 0"
        return f"a whole number from {self.allowed[0]} to {self.allowed[-1]:,}"

    def allows(self, value: Fraction) -> bool:
        if self.allowed is None:
            return value > 0
        return value.denominator == 1 and int(value) in self.allowed


def most_steps(plan: Sequence[int] | Computed) -> int:
    return int(plan.largest) if isinstance(plan, Computed) else plan[-1]


class Tied(Struct, frozen=True):
    """Probabilities that sum to 1, some of which follow from the named numbers."""

    entries: tuple[Expression | Spaced, ...]
    rest: int | None
    what: str


class Shares(Struct, frozen=True):
    """Probabilities that sum to 1, as whole numbers of 1/denominator."""

    denominator: int
    options: tuple[range, ...]
    """What each state's probability may be."""
    rest: int | None
    """The state that takes what the others leave."""


class Counts(Struct, frozen=True):
    options: tuple[range | Computed, ...]


StartPlan = tuple[int, ...] | Shares | Tied | Counts | None


class PartPlan(Struct, frozen=True):
    where: str
    kind: type[Kind]
    options: dict[str, Any]
    """For each field of the kind, a sequence of values to pick from, `Computed` or `Counts`."""
    policy: Policy
    prompt: Prose
    shared: tuple[str, ...]
    """The options that take the value drawn for the part before."""
    wrappers: tuple[type[Wrapper[Kind]], ...]
    """The ways in which the part is changed, from the inside out."""
    needs: frozenset[Need]
    prose: tuple[Prose, ...]
    """All the author's sentences in this part."""
    expressions: tuple[Expression, ...]
    """Those that the answer depends on."""
    size: int
    """Its number of steps, times the terms in any expressions."""

    @property
    def on_second(self) -> bool:
        return OnSecond in self.wrappers

    @property
    def needs_second(self) -> bool:
        return self.on_second or OfSecond in self.needs


class WalkPlan(Struct, frozen=True):
    links: tuple[tuple[int, int], ...] | None
    """None if they are drawn at random."""
    ends: tuple[int, ...]
    rooms: Rooms
    """Empty for a graph, and for a plan that is drawn at random."""
    on_a_plan: bool


class SecondPlan(Struct, frozen=True):
    columns: dict[int, Shares | Tied]
    """The moves that differ from those of the first matrix."""
    after: Sequence[int] | Computed
    context: Prose
    given: str


class Question(Struct, frozen=True):
    where: str
    position: int
    title: str
    skills: tuple[str, ...]
    difficulty: str
    in_syllabus: bool
    """Whether every part lies within IB Mathematics AI HL 4.19."""
    stories: tuple[Story, ...]
    openings: dict[Story, Prose]
    """The context of each story."""
    drawn: tuple[Drawn, ...]
    letters: tuple[str, ...]
    columns: tuple[Shares | Tied, ...]
    """The moves from each state, or nothing for a random chain of one of the `structures`."""
    structures: tuple[str, ...]
    walk: WalkPlan | None
    second: SecondPlan | None
    grid: Fraction
    start: StartPlan
    """The states it may start in, its probabilities, its counts, or None for random probabilities."""
    population: range | Computed | None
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
        if self.walk:
            return self.walk.links is not None
        return bool(self.columns) and all(map(self._is_fixed, self.columns))

    def _is_fixed(self, column: Shares | Tied) -> bool:
        if isinstance(column, Shares):
            return all(len(option) == 1 for option in column.options)
        varying = {name for drawn in self.drawn if len(drawn) > 1 for name in drawn.names}
        return all(not isinstance(each, Spaced) and varying.isdisjoint(names_in(each)) for each in column.entries)

    @property
    def own_sentences(self) -> list[Prose]:
        """The author's sentences, other than the question's contexts."""
        bringing_in = [self.second.context] if self.second and self.second.context else []
        return [*bringing_in, *(prose for part in self.parts for prose in part.prose)]

    def introductory_prose(self, story: Story) -> list[Prose]:
        return [self.openings[story], self.second.context] if self.second else [self.openings[story]]

    def stated(self, facts: Facts) -> Facts:
        """Return the facts as the sheet states them."""
        return facts.in_full().stated_for({need for part in self.parts for need in part.needs})

    def needs(self, fact: Need) -> bool:
        return any(fact in part.needs for part in self.parts)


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
