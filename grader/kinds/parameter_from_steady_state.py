"""Find an unknown in T from the steady state."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.maths import linear
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Pick, Slips, pick_from, untidy
from chainmark.grader.parts.known import Known, TransitionMatrix
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.steady_working import balance_equation
from chainmark.grader.parts.working import Masks
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import (
    Block,
    Display,
)
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, maths

USING_STEADY_STATE = Criterion(
    "using_steady_state", "M", message("Putting the given vector into the steady-state equation")
)
EQUATION_IN_P = Criterion("equation_in_p", "A", message("A right equation in $p$"))
REARRANGING = Criterion("rearranging", "M", message("Rearranging the equation to find $p$"))
VALUE_OF_P = Criterion("value_of_p", "A", message("The value of $p$"))


class ParameterFromSteadyState(Kind, frozen=True, tag="parameter_from_steady_state"):
    """The move from `source` to `to` is printed as p, and staying at `source` as whatever that leaves."""

    skill = "unknown probabilities"
    marks = 3
    scheme: ClassVar[Scheme] = {USING_STEADY_STATE: 2, EQUATION_IN_P: 3, REARRANGING: 4, VALUE_OF_P: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "stay_and_leave_swapped": USING_STEADY_STATE,
        "did_not_divide": EQUATION_IN_P,
    }
    prints = "steady state"

    source: int = 0
    to: int = 0

    def complete(self, facts: Facts, pick: Pick) -> Self:
        T, steady = facts.chain.whole, facts.steady()
        moves = [(j, i) for i, row in enumerate(T) for j, p in enumerate(row) if i != j and p and T[j][j] and steady[j]]
        source, to = pick_from(moves, pick, "the steady state does not depend on any one move")
        return replace(self, source=source, to=to)

    def _shared(self, facts: Facts) -> Fraction:
        return facts.chain.T[self.to][self.source] + facts.chain.T[self.source][self.source]

    def masks(self, facts: Facts) -> Masks:
        staying = maths("{shared} - p", shared=facts.story.number(self._shared(facts)))
        return {(self.to, self.source): "p", (self.source, self.source): staying}

    def shape(self, facts: Facts) -> Shape:
        return Scalar()

    def prompt(self, facts: Facts) -> list[Block]:
        steady = display("s = {steady}", steady=facts.story.vector(facts.steady(), notation.fraction))
        return [facts.story.say("The steady state $s$ is given below. Find the value of $p$."), steady]

    def solve(self, facts: Facts) -> Fraction:
        return facts.chain.T[self.to][self.source]

    def flaws(self, facts: Facts, key: Fraction) -> Iterable[str]:
        return untidy(facts.steady())

    def working(self, facts: Facts) -> Working:
        story, steady = facts.story, facts.steady()
        terms = [
            maths(
                r"{move} \times {share}", move="p" if j == self.source else story.number(p), share=notation.fraction(x)
            )
            for j, (p, x) in enumerate(zip(facts.chain.T[self.to], steady, strict=True))
            if p and x
        ]
        share, rest = notation.fraction(steady[self.source]), steady[self.source] * self.solve(facts)
        collected = maths("{share} p = {rest}", share=share, rest=notation.fraction(rest))
        divided = maths(r"p = {rest} \div {share}", rest=notation.fraction(rest), share=share)
        equation = maths(
            "{terms} = {share}", terms=notation.joined(terms, "+"), share=notation.fraction(steady[self.to])
        )
        return [
            story.say(
                "One step leaves the steady state unchanged. For the entry for {state}, this gives:",
                state=story.states[self.to],
            ),
            Display((equation,)),
            Earns(USING_STEADY_STATE, balance_equation(story)),
            Display((collected,)),
            Earns(EQUATION_IN_P, collected),
            Display((divided,)),
            Earns(REARRANGING, divided),
        ]

    def slips(self, facts: Facts) -> Slips:
        yield "stay_and_leave_swapped", facts.chain.T[self.source][self.source]
        yield "steady_for_transition", facts.steady()[self.to]

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        steady, p = facts.steady(), self.solve(facts)
        yield "did_not_divide", steady[self.source] * p
        # With T the wrong way round, the moves from `source` make its equation, which holds p twice.
        if slope := steady[self.to] - steady[self.source]:
            shortfall = steady[self.source] - linear.dot(facts.chain.transposed.T[self.source], steady)
            yield "mixed_conventions", p + shortfall / slope

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        own = {(self.to, self.source): answer, (self.source, self.source): self._shared(facts) - answer}
        return TransitionMatrix().being(facts.chain.replacing(own))
