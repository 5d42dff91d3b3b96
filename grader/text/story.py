"""The words in which one scenario speaks of its chain, and the convention in which it prints it."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from msgspec import Struct

from chainmark.grader.maths.numbers import Matrix, Vector, transpose
from chainmark.grader.text import notation
from chainmark.grader.text.document import Grid, Item, Maths, Paragraph
from chainmark.grader.text.markup import listed, paragraph


class Story(Struct, frozen=True, cache_hash=True):
    context: str
    states: tuple[str, ...]
    subject: str
    """Who or what moves, at first mention: "a customer"."""
    the_subject: str
    """The same at later mentions: "the customer"."""
    pronoun: str
    """The same again within one sentence: "it", or "the customer"."""
    plural: str
    phrases: tuple[str, ...]
    """For each state, what the subject does there: "shops online"."""
    plural_phrases: tuple[str, ...]
    step: str
    step_plural: str
    later: str
    """One step on: "the next day"."""
    initially: str
    who: str
    """The relative pronoun: "who" or "that"."""
    by_rows: bool = False
    fractions: bool = False

    @property
    def line(self) -> str:
        """What the entries that leave one state form in the printed matrix."""
        return "row" if self.by_rows else "column"

    @property
    def anyone(self) -> str:
        """One member of the population."""
        return "a randomly chosen " + self.the_subject.removeprefix("the ")

    @property
    def order(self) -> str:
        return ", ".join(self.states)

    def steps(self, n: int) -> str:
        return f"{n} {self.step if n == 1 else self.step_plural}"

    def at(self, n: int) -> str:
        return f"after {self.steps(n)}" if n else "at the start"

    def names(self, states: Iterable[int]) -> Paragraph:
        return listed([self.states[state] for state in states])

    def those(self, state: int | None) -> str:
        """Complete "the number of ...", for one state or for all."""
        return f"{self.plural} " + ("in each state" if state is None else f"{self.who} {self.plural_phrases[state]}")

    def given(self, state: int) -> Paragraph:
        """Open a part that has its own starting state."""
        return paragraph("Suppose that, at some time, {it} {does}.", it=self.subject, does=self.phrases[state])

    def number(self, x: Fraction) -> Item:
        return notation.exact(x, self.fractions)

    def column(self, entries: Iterable[Item]) -> Grid:
        """Print a state vector, which lies flat in the row convention."""
        return Grid((tuple(entries),) if self.by_rows else tuple([(entry,) for entry in entries]))

    def vector(self, vector: Vector, show: Callable[[Fraction], Item] | None = None) -> Grid:
        return self.column(map(show or self.number, vector))

    def grid(self, rows: Iterable[tuple[Item, ...]]) -> Grid:
        return Grid(transpose(rows) if self.by_rows else tuple(rows))

    def matrix(self, matrix: Matrix, show: Callable[[Fraction], Item] | None = None) -> Grid:
        return self.grid([tuple(map(show or self.number, row)) for row in matrix])

    def times(self, matrix: Item, vector: Item) -> Maths:
        """Print a matrix acting on a vector."""
        return Maths((vector, matrix) if self.by_rows else (matrix, vector))
