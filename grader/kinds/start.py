"""Write down the initial state vector."""

from chainmark.grader.maths.numbers import Vector, unit_vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import Known, Start
from chainmark.grader.parts.scheme import Working
from chainmark.grader.shapes.numeric import Column
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block


class WriteStart(Kind, frozen=True, tag="start"):
    skill = "future states"
    marks = 1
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
            return [
                story.say(
                    "List the number of {plural} in each state at the start, in the order {states}.",
                    plural=story.plural,
                    states=story.order,
                )
            ]
        return [
            story.say("List the probability of each state at the start, in the order {states}.", states=story.order)
        ]

    def slips(self, facts: Facts) -> Slips:
        if facts.counted:
            yield "probability_for_count", facts.shares(0)
        if 1 in facts.start:
            for other, x in enumerate(facts.start):
                if not x:
                    yield "wrong_start", unit_vector(facts.size, other)

    def teaches(self, answer: Vector, facts: Facts) -> Known:
        return Start().being(answer)
