"""Find an eigenvector of T."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import linear, spectrum
from chainmark.grader.maths.numbers import (
    ONE,
    Vector,
    scale,
)
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Slips, steady_from, untidy
from chainmark.grader.parts.known import (
    NOTHING,
    AllEigenvalues,
    Fact,
    Known,
    RankedEigenvector,
    SteadyShare,
    SteadyVector,
    TransitionMatrix,
    TurnedEigenvector,
)
from chainmark.grader.parts.scheme import Working
from chainmark.grader.shapes.eigen import Direction, parallel
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import (
    Block,
    Display,
)
from chainmark.grader.text.markup import maths


class Eigenvector(Kind, frozen=True, tag="eigenvector"):
    skill = "eigenvalues"
    needs = (TransitionMatrix, AllEigenvalues, SteadyVector, SteadyShare)
    options: ClassVar[dict[str, Option]] = {
        "which": Option("steps", "Which eigenvalue, counting down from the largest: 1 is the eigenvalue 1.", "1")
    }

    which: int

    def _value(self, facts: Facts) -> Fraction:
        if self.which > facts.chain.size:
            raise Unanswerable(f"there are only {facts.chain.size} eigenvalues")
        return ONE if self.which == 1 else facts.eigenvalues()[self.which - 1]

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if self.which == 1:
            return isinstance(fact, TransitionMatrix | SteadyVector | SteadyShare)
        return isinstance(fact, TransitionMatrix | AllEigenvalues)

    def shape(self, facts: Facts) -> Shape:
        return Direction(facts.story.states, facts.story.by_rows)

    def prompt(self, facts: Facts) -> list[Block]:
        story, size = facts.story, facts.chain.size
        if self.which == 1:
            eigenvalue = story.say("the eigenvalue 1")
        elif size == 2:
            eigenvalue = story.say("the eigenvalue that is not 1")
        elif self.which == 2:
            eigenvalue = story.say("the second greatest eigenvalue")
        elif self.which == size:
            eigenvalue = story.say("the least eigenvalue")
        else:
            eigenvalue = story.say("the eigenvalue that is number {place} in decreasing order", place=self.which)
        if story.by_rows:
            return [
                story.say(
                    r"Find a non-zero row vector $v$ with $vT = \lambda v$, where $\lambda$ is {eigenvalue}.",
                    eigenvalue=eigenvalue,
                )
            ]
        return [story.say("Find an eigenvector of $T$ for {eigenvalue}.", eigenvalue=eigenvalue)]

    def solve(self, facts: Facts) -> Vector:
        return spectrum.eigenvector(facts.chain, self._value(facts))

    def other_methods(self, facts: Facts) -> list[Vector]:
        if facts.has_own_steady_state:
            return [linear.whole_multiple(facts.steady())]
        return facts.rough_eigenvectors(self._value(facts))

    def flaws(self, facts: Facts, key: Vector) -> Iterable[str]:
        return untidy(scale(key, 1 / max(map(abs, key))))

    def working(self, facts: Facts) -> Working:
        story, value = facts.story, self._value(facts)
        letters = notation.unknowns(facts.chain.size)
        rows = facts.chain.shifted(value)
        sides = [notation.combination(zip(row, letters, strict=True), story.fractions) for row in rows if any(row)]
        product = story.times(maths(r"(T - \lambda I)"), story.column(letters))
        return [
            story.say(r"With $\lambda = {value}$, solve ${product} = 0$:", value=story.number(value), product=product),
            Display(tuple(maths("{side} = 0", side=side) for side in sides)),
        ]

    def slips(self, facts: Facts) -> Slips:
        key = self.solve(facts)
        if not parallel(key[::-1], key, THREE_FIGURES):
            yield "entries_reversed", key[::-1]
        if self.which > 1:
            yield "other_eigenvalue", spectrum.eigenvector(facts.chain, ONE)

    def other_convention(self, facts: Facts) -> Iterable[Vector]:
        mixed = facts.mixed()
        return self.other_methods(mixed) or [self.solve(mixed)]

    def teaches(self, answer: Vector, facts: Facts) -> Known:
        steady = steady_from(answer) if self.which == 1 else NOTHING
        return RankedEigenvector(self.which - 1).being(answer) | steady

    def teaches_turned(self, answer: Vector, facts: Facts) -> Known:
        return TurnedEigenvector(self.which - 1).being(answer)
