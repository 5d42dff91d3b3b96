"""Find P and D with T = PDP⁻¹."""

from collections.abc import Iterable
from typing import Any

from chainmark.grader import notation
from chainmark.grader.document import (
    Block,
    Grid,
)
from chainmark.grader.facts import Fact, Facts
from chainmark.grader.kinds.base import Kind, Slips, untidy
from chainmark.grader.markup import listed, say
from chainmark.grader.numbers import (
    scale,
    transpose,
)
from chainmark.grader.shapes.base import Shape
from chainmark.grader.shapes.eigen import Factors, Modes
from chainmark.grader.tolerance import Tolerance


class Diagonalise(Kind, frozen=True, tag="diagonalise"):
    skill = "eigenvalues"
    marks = 3
    needs = ("T", "eigenvalues", "eigenvector")

    def shape(self, facts: Facts) -> Shape:
        return Factors(facts.chain.size)

    def prompt(self, facts: Facts) -> list[Block]:
        return [say("Find a matrix $P$ and a diagonal matrix $D$ such that $T = PDP^{-1}$.")]

    def solve(self, facts: Facts) -> Modes:
        return tuple((facts.mixed() if facts.story.by_rows else facts).modes())

    def flaws(self, facts: Facts, key: Modes) -> Iterable[str]:
        return [flaw for _, vector in key for flaw in untidy(scale(vector, 1 / max(map(abs, vector))))]

    def working(self, facts: Facts) -> list[Block]:
        pairs = [
            say(
                r"${v}$ for $\lambda = {value}$",
                v=Grid(tuple((notation.exact(x),) for x in vector)),
                value=facts.story.number(value),
            )
            for value, vector in self.solve(facts)
        ]
        return [
            say(r"Solving $Tv = \lambda v$ gives the eigenvectors {pairs}.", pairs=listed(pairs)),
            say(
                "The eigenvectors are the columns of $P$. The eigenvalues go down the diagonal of $D$ in the"
                " same order."
            ),
        ]

    def slips(self, facts: Facts) -> Slips:
        values, vectors = zip(*self.solve(facts), strict=True)
        yield "order_mismatch", tuple(zip(values[::-1], vectors, strict=True))

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        values, vectors = zip(*self.solve(facts), strict=True)
        if all(map(any, transpose(vectors))):
            yield "eigenvectors_as_rows", tuple(zip(values, transpose(vectors), strict=True))

    def other_convention(self, facts: Facts) -> Iterable[Modes]:
        return [self.solve(facts.mixed())]

    def teaches(self, answer: Modes, facts: Facts) -> dict[Fact, Any]:
        return {} if facts.story.by_rows else {("modes",): answer}
