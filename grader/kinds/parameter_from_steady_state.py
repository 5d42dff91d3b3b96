"""Find an unknown in T from the steady state."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Self

from msgspec.structs import replace

from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Pick, Slips, pick_from, untidy
from chainmark.grader.parts.known import Known, TransitionMatrix
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.working import Masks
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import (
    Block,
    Display,
)
from chainmark.grader.text.markup import display, maths


class ParameterFromSteadyState(Kind, frozen=True, tag="parameter_from_steady_state"):
    """The move from `source` to `to` is printed as p, and staying at `source` as whatever that leaves."""

    skill = "unknown probabilities"
    marks = 3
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
        share = steady[self.source]
        lines = (
            maths("{terms} = {share}", terms=notation.joined(terms, "+"), share=notation.fraction(steady[self.to])),
            maths(
                "{share} p = {rest}", share=notation.fraction(share), rest=notation.fraction(share * self.solve(facts))
            ),
        )
        return [
            story.say(
                "One step leaves the steady state unchanged. For the entry for {state}, this gives:",
                state=story.states[self.to],
            ),
            Display(lines),
        ]

    def slips(self, facts: Facts) -> Slips:
        yield "stay_and_leave_swapped", facts.chain.T[self.source][self.source]
        yield "steady_for_transition", facts.steady()[self.to]

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        own = {(self.to, self.source): answer, (self.source, self.source): self._shared(facts) - answer}
        return TransitionMatrix().being(facts.chain.replacing(own))
