"""Find P and D with T = PDP⁻¹."""

from collections.abc import Iterable
from itertools import permutations, product
from typing import Any, ClassVar

from chainmark.grader.maths import linear
from chainmark.grader.maths.numbers import (
    scale,
    transpose,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.determinant_working import eigenvalues_briefly, listed, listed_roots
from chainmark.grader.parts.eigen_working import eigenvectors_briefly, found_with_p, printed_modes
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips, steady_from, untidy
from chainmark.grader.parts.known import (
    NOTHING,
    AllEigenvalues,
    Eigenbasis,
    Fact,
    Known,
    RankedEigenvector,
    SteadyShare,
    SteadyVector,
    TransitionMatrix,
    TurnedEigenvector,
)
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.eigen import Factors, Modes
from chainmark.grader.shapes.shape import Grade, Shape
from chainmark.grader.text.document import (
    Block,
)
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import maths

FINDING_VALUES = Criterion("finding_eigenvalues", "M", message("Finding the eigenvalues"))
FINDING_VECTORS = Criterion("finding_eigenvectors", "M", message("Finding an eigenvector for each eigenvalue"))
ONE_MATRIX = Criterion("p_or_d", "A", message("One of $P$ and $D$, with at most one error in the other"))
BOTH_MATRICES = Criterion("p_and_d", "A", message("Both $P$ and $D$, with their columns in the same order"))
_MOST_REORDERED = 5


def _taught(answer: Modes, *, by_rows: bool) -> Known:
    values, vectors = zip(*answer, strict=True)
    if len(linear.reduced(vectors)) < len(vectors):
        return NOTHING
    # State vectors in the row convention are stepped by the rows of P⁻¹, not by the columns of P.
    stepped = linear.inverse(transpose(vectors)) if by_rows else vectors
    steady = steady_from(stepped[values.index(1)]) if values.count(1) == 1 else NOTHING
    return Eigenbasis().being(tuple(zip(values, stepped, strict=True))) | steady


class Diagonalise(Kind, frozen=True, tag="diagonalise"):
    skill = "eigenvalues"
    marks = 3
    scheme: ClassVar[Scheme] = {FINDING_VALUES: 4, FINDING_VECTORS: 3, ONE_MATRIX: 2, BOTH_MATRICES: 1}
    proves: ClassVar[dict[str, Criterion]] = {"order_mismatch": ONE_MATRIX, "eigenvectors_as_rows": ONE_MATRIX}
    needs = (TransitionMatrix, AllEigenvalues, RankedEigenvector, TurnedEigenvector, SteadyVector, SteadyShare)

    def shape(self, facts: Facts) -> Shape:
        return Factors(facts.chain.size)

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Find a matrix $P$ and a diagonal matrix $D$ such that $T = PDP^{-1}$.")]

    def solve(self, facts: Facts) -> Modes:
        return tuple((facts.mixed() if facts.story.by_rows else facts).found_modes())

    def other_methods(self, facts: Facts) -> list[Modes]:
        printed = facts.mixed() if facts.story.by_rows else facts
        each = [[(value, vector) for vector in printed.rough_eigenvectors(value)] for value in printed.eigenvalues()]
        return list(product(*each))

    def flaws(self, facts: Facts, key: Modes) -> Iterable[str]:
        return [flaw for _, vector in key for flaw in untidy(scale(vector, 1 / max(map(abs, vector))))]

    def working(self, facts: Facts) -> Working:
        story, modes = facts.story, printed_modes(facts)
        return [
            *eigenvalues_briefly(facts),
            Earns(FINDING_VALUES, listed_roots(facts.eigenvalues(), story)),
            *eigenvectors_briefly(facts, modes),
            Earns(FINDING_VECTORS, maths(r"(T - \lambda I)v = 0")),
            story.say("These are the columns of $P$. The eigenvalues go down the diagonal of $D$ in the same order."),
            Earns(ONE_MATRIX, maths(r"D = \text{diag}({values})", values=listed(facts.eigenvalues(), story))),
        ]

    def slips(self, facts: Facts) -> Slips:
        values, vectors = zip(*self.solve(facts), strict=True)
        yield "order_mismatch", tuple(zip(values[::-1], vectors, strict=True))

    def recognises(self, answer: Modes, facts: Facts, tolerance: Tolerance) -> Iterable[str]:
        """The answer no longer says in which order its columns were written, so each order is tried."""
        shape, key = self.shape(facts), self.solve(facts)
        if len(answer) != len(key) or len(key) > _MOST_REORDERED:
            return []
        for written in permutations(answer):
            values, columns = zip(*written, strict=True)
            by_rows = tuple(zip(values, transpose(columns), strict=True))
            if shape.compare(by_rows, key, tolerance).grade is Grade.RIGHT:
                return ["eigenvectors_as_rows"]
        return []

    def other_convention(self, facts: Facts) -> Iterable[Modes]:
        return [self.solve(facts.mixed()), *self.other_methods(facts.mixed())]

    def possible(self, answer: Modes, facts: Facts) -> bool:
        return all(abs(value) <= 1 and any(vector) for value, vector in answer)

    def teaches(self, answer: Modes, facts: Facts) -> Known:
        return _taught(answer, by_rows=facts.story.by_rows)

    def teaches_turned(self, answer: Modes, facts: Facts) -> Known:
        return _taught(answer, by_rows=not facts.story.by_rows)

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return found_with_p(facts)
