"""Find the limit of one entry of the state vector as n grows."""

from fractions import Fraction
from typing import Any, ClassVar

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import passage
from chainmark.grader.maths.numbers import Vector, scale
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import ONE_STATE, Kind, Option, Slips
from chainmark.grader.parts.known import Fact, Known, Start, SteadyShare, SteadyVector, TransitionMatrix
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.slips import wrong_entries
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import (
    Block,
)
from chainmark.grader.text.markup import display
from chainmark.grader.text.notation import near


def _limits(facts: Facts) -> Vector:
    chain = facts.stochastic_chain()
    if not chain.structure.settles:
        raise Unanswerable("the chain is periodic, so there is no limit")
    return facts.steady() if len(chain.steady_states) == 1 else passage.long_run(chain, facts.shares(0))


class Limit(Kind, frozen=True, tag="limit"):
    skill = "eigenvalues"
    marks = 1
    needs = (TransitionMatrix, Start, SteadyVector, SteadyShare)
    options: ClassVar[dict[str, Option]] = {"of": replace(ONE_STATE, follows=True)}

    of: int

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if isinstance(fact, Start):
            return facts.counted or len(facts.chain.steady_states) > 1
        return super().uses(fact, facts)

    def shape(self, facts: Facts) -> Shape:
        return Scalar(unit="count" if facts.counted else "probability", of=self.of)

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        if facts.counted:
            return [
                story.say(
                    r"Find the limit, as $n \to \infty$, of the expected number of {those} after $n$ {steps}.",
                    those=story.those(self.of),
                    steps=story.step_plural,
                )
            ]
        return [
            story.say(
                r"Find the limit, as $n \to \infty$, of the probability that {event} after $n$ {steps}.",
                event=facts.event(self.of),
                steps=story.step_plural,
            )
        ]

    def solve(self, facts: Facts) -> Fraction:
        return _limits(facts)[self.of] * facts.total

    def working(self, facts: Facts) -> Working:
        limits = scale(_limits(facts), facts.total)
        reason = facts.story.say(
            "For this chain, every eigenvalue other than 1 is less than 1 in size, so its $n$th power tends to 0."
            " Only the part of $s_n$ that belongs to the eigenvalue 1 is left."
        )
        return [reason, display(r"s_n \to {limits}", limits=facts.story.vector(limits, near))]

    def slips(self, facts: Facts) -> Slips:
        yield from wrong_entries(scale(_limits(facts), facts.total), self.of)
        if facts.counted:
            yield "probability_for_count", _limits(facts)[self.of]

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        return SteadyShare(self.of).being(answer / facts.total)
