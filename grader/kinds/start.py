"""Write down the initial state vector."""

from chainmark.grader.maths.numbers import Vector, unit_vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import Known, Start
from chainmark.grader.shapes.numeric import Column
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.markup import paragraph


class WriteStart(Kind, frozen=True, tag="start"):
    skill = "future states"
    marks = 1
    needs = (Start,)

    def shape(self, facts: Facts) -> Shape:
        return Column(facts.story.states, facts.story.by_rows, unit="count" if facts.counted else "probability")

    def prompt(self, facts: Facts) -> list[Block]:
        return [paragraph("Write down the initial state vector $s_0${unit}.", unit=facts.in_units)]

    def solve(self, facts: Facts) -> Vector:
        return facts.start

    def working(self, facts: Facts) -> list[Block]:
        what = f"number of {facts.story.plural} in" if facts.counted else "probability of"
        states = facts.story.order
        return [paragraph("List the {what} each state at the start, in the order {states}.", what=what, states=states)]

    def slips(self, facts: Facts) -> Slips:
        if facts.counted:
            yield "probability_for_count", facts.shares(0)
        if 1 in facts.start:
            for other, x in enumerate(facts.start):
                if not x:
                    yield "wrong_start", unit_vector(facts.size, other)

    def teaches(self, answer: Vector, facts: Facts) -> Known:
        return Start().being(answer)
