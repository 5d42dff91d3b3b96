"""Find the probability of one state after n steps."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import ONE_STATE, STEPS, Kind, Option, Slips
from chainmark.grader.parts.known import STEPPING, Fact, Known, ShareAt, StateAt
from chainmark.grader.parts.scheme import Criterion, Scheme, Working
from chainmark.grader.parts.slips import as_counts, project, rounded_each_step, wrong_entries
from chainmark.grader.parts.stepping_slips import STEPPING_PROOFS, stepping_slips
from chainmark.grader.parts.stepping_working import POWER_OF_T, PROBABILITY, RIGHT_POWER, state_working
from chainmark.grader.parts.working import result
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Ratio
from chainmark.grader.text.notation import factor


class Probability(Kind, frozen=True, tag="probability"):
    skill = "future states"
    scheme: ClassVar[Scheme] = {POWER_OF_T: 2, RIGHT_POWER: 3, PROBABILITY: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        **STEPPING_PROOFS,
        "wrong_entry": RIGHT_POWER,
        "count_for_probability": RIGHT_POWER,
    }
    needs = STEPPING
    options: ClassVar[dict[str, Option]] = {"of": ONE_STATE, "steps": STEPS}

    of: int
    steps: int

    def shape(self, facts: Facts) -> Shape:
        return Scalar(of=self.of, after=self.steps)

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        return [
            story.say(
                "Find the probability that {event} {when}.", event=facts.event(self.of), when=story.at(self.steps)
            )
        ]

    def solve(self, facts: Facts) -> Fraction:
        return facts.shares(self.steps)[self.of]

    def working(self, facts: Facts) -> Working:
        story, steps = facts.story, state_working(facts, self.steps)
        if not facts.counted:
            return [*steps, story.say("Take the entry for {state}.", state=story.states[self.of])]
        return [
            *steps,
            story.say("Divide the entry for {state} by {total}.", state=story.states[self.of], total=facts.total),
            result(Ratio(factor(facts.state(self.steps)[self.of]), str(facts.total)), self.solve(facts)),
        ]

    def slips(self, facts: Facts) -> Slips:
        yield from stepping_slips(facts, self.steps, self.of, Fraction(1, facts.total))
        yield from wrong_entries(facts.shares(self.steps), self.of)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        yield from project(rounded_each_step(facts, self.steps, tolerance), self.of, Fraction(1, facts.total))
        yield from project(as_counts(facts, facts.shares(self.steps)), self.of)

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        return ShareAt(self.steps, self.of).being(answer)

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [StateAt(self.steps)]
