"""Write down the initial state vector."""

from typing import ClassVar

from chainmark.grader.maths.numbers import Vector, unit_vector
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import Known, Start
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.slips import as_counts
from chainmark.grader.shapes.numeric import Column
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import paragraph

VALUE_FOR_EACH_STATE = Criterion(
    "value_for_each_state", "M", message("Listing a starting value for each state, in order")
)
INITIAL_STATE = Criterion("initial_state", "A", message("The initial state vector"))


class WriteStart(Kind, frozen=True, tag="start"):
    skill = "future states"
    marks = 1
    scheme: ClassVar[Scheme] = {VALUE_FOR_EACH_STATE: 2, INITIAL_STATE: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "probability_for_count": VALUE_FOR_EACH_STATE,
        "count_for_probability": VALUE_FOR_EACH_STATE,
    }
    needs = (Start,)

    def shape(self, facts: Facts) -> Shape:
        return Column(facts.story.states, facts.story.by_rows, unit="count" if facts.counted else "probability")

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        if facts.counted:
            return [
                story.say("Write down the initial state vector $s_0$, as numbers of {plural}.", plural=story.plural)
            ]
        if facts.population:
            return [story.say("Write down the initial state vector $s_0$, as probabilities.")]
        return [story.say("Write down the initial state vector $s_0$.")]

    def solve(self, facts: Facts) -> Vector:
        return facts.start

    def working(self, facts: Facts) -> Working:
        story = facts.story
        if facts.counted:
            method = story.say(
                "List the number of {plural} in each state at the start, in the order {states}.",
                plural=story.plural,
                states=story.order,
            )
        else:
            method = story.say(
                "List the probability of each state at the start, in the order {states}.", states=story.order
            )
        first = paragraph("{state} (${x}$), …", state=story.states[0], x=story.number(facts.start[0]))
        return [method, Earns(VALUE_FOR_EACH_STATE, first)]

    def slips(self, facts: Facts) -> Slips:
        if facts.counted:
            yield "probability_for_count", facts.shares(0)
        if 1 in facts.start:
            for other, x in enumerate(facts.start):
                if not x:
                    yield "wrong_start", unit_vector(facts.size, other)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        if not facts.counted:
            yield from as_counts(facts, facts.start)

    def teaches(self, answer: Vector, facts: Facts) -> Known:
        return Start().being(answer)
