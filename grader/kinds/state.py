"""Find the state vector after n steps."""

from typing import ClassVar

from chainmark.grader.maths.numbers import Vector
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import STEPS, Kind, Option, Slips
from chainmark.grader.parts.known import STEPPING, Known, StateAt
from chainmark.grader.parts.scheme import Criterion, Scheme, Working
from chainmark.grader.parts.slips import as_counts, rounded_each_step
from chainmark.grader.parts.stepping_slips import STEPPING_PROOFS, stepping_slips
from chainmark.grader.parts.stepping_working import POWER_OF_T, RIGHT_POWER, state_working
from chainmark.grader.shapes.numeric import Column
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message

STATE_VECTOR = Criterion("state_vector", "A", message("Every entry of the state vector"))


class StateAfter(Kind, frozen=True, tag="state"):
    skill = "future states"
    scheme: ClassVar[Scheme] = {POWER_OF_T: 2, RIGHT_POWER: 3, STATE_VECTOR: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        **STEPPING_PROOFS,
        "probability_for_count": RIGHT_POWER,
        "count_for_probability": RIGHT_POWER,
    }
    needs = STEPPING
    options: ClassVar[dict[str, Option]] = {"steps": STEPS}

    steps: int

    def shape(self, facts: Facts) -> Shape:
        story = facts.story
        return Column(story.states, story.by_rows, unit="count" if facts.counted else "probability", after=self.steps)

    def prompt(self, facts: Facts) -> list[Block]:
        story, n, when = facts.story, self.steps, facts.story.at(self.steps)
        if facts.counted:
            return [
                story.say(
                    "Find $s_{n}$, the state vector {when}, as numbers of {plural}.",
                    n=n,
                    when=when,
                    plural=story.plural,
                )
            ]
        if facts.population:
            return [story.say("Find $s_{n}$, the state vector {when}, as probabilities.", n=n, when=when)]
        return [story.say("Find $s_{n}$, the state vector {when}.", n=n, when=when)]

    def solve(self, facts: Facts) -> Vector:
        return facts.state(self.steps)

    def working(self, facts: Facts) -> Working:
        return state_working(facts, self.steps)

    def slips(self, facts: Facts) -> Slips:
        yield from stepping_slips(facts, self.steps)
        if facts.counted:
            yield "probability_for_count", facts.shares(self.steps)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        yield from rounded_each_step(facts, self.steps, tolerance)
        if not facts.counted:
            yield from as_counts(facts, self.solve(facts))

    def teaches(self, answer: Vector, facts: Facts) -> Known:
        return StateAt(self.steps).being(answer)
