"""Find a power of the transition matrix."""

from typing import ClassVar

from msgspec.structs import replace

from chainmark.grader.maths.numbers import Matrix, transpose, unit_vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import STEPS, Kind, Option, Slips
from chainmark.grader.parts.known import Eigenbasis, Known, MatrixPower, TransitionMatrix
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.stepping_working import power_working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.shapes.square import Square
from chainmark.grader.text.document import Block


class Power(Kind, frozen=True, tag="power"):
    skill = "future states"
    needs = (TransitionMatrix, MatrixPower, Eigenbasis)
    options: ClassVar[dict[str, Option]] = {"steps": replace(STEPS, default="2..3", least=2)}

    steps: int

    def shape(self, facts: Facts) -> Shape:
        return Square(facts.story.states, facts.story.by_rows)

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Find $T^{n}$.", n=self.steps)]

    def solve(self, facts: Facts) -> Matrix:
        size = facts.chain.size
        if not facts.known:
            return facts.chain.power(self.steps)
        return transpose(facts.advance(unit_vector(size, source), self.steps) for source in range(size))

    def working(self, facts: Facts) -> Working:
        story = facts.story
        method = story.say(
            "Use matrix multiplication. Each entry is the probability of a move that takes {steps}.",
            steps=story.steps(self.steps),
        )
        return [method, power_working(facts, self.steps)]

    def slips(self, facts: Facts) -> Slips:
        yield "one_step_short", facts.chain.power(self.steps - 1)
        yield "one_step_long", facts.chain.power(self.steps + 1)
        yield "entrywise_power", tuple(tuple(p**self.steps for p in row) for row in facts.chain.T)

    def teaches(self, answer: Matrix, facts: Facts) -> Known:
        return MatrixPower(self.steps).being(answer)
