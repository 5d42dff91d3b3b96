"""Find a power of the transition matrix."""

from typing import ClassVar

from msgspec.structs import replace

from chainmark.grader.maths.numbers import Matrix, transpose, unit_vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import STEPS, Kind, Option, Slips
from chainmark.grader.parts.known import Eigenbasis, Known, MatrixPower, TransitionMatrix
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.stepping_working import raised, raising_working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.shapes.square import Square
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import maths

MATRIX_PRODUCT = Criterion("matrix_product", "M", message("Multiplying $T$ by itself, as a matrix"))
RIGHT_NUMBER_OF_FACTORS = Criterion("right_number_of_factors", "A", message("The right matrix, to the right power"))
WHOLE_POWER = Criterion("whole_power", "A", message("Every entry of the power of $T$"))


class Power(Kind, frozen=True, tag="power"):
    skill = "future states"
    scheme: ClassVar[Scheme] = {MATRIX_PRODUCT: 2, RIGHT_NUMBER_OF_FACTORS: 3, WHOLE_POWER: 1}
    proves: ClassVar[dict[str, Criterion]] = {"one_step_short": MATRIX_PRODUCT, "one_step_long": MATRIX_PRODUCT}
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
        return [
            method,
            Earns(MATRIX_PRODUCT, maths(r"T \times {rest}", rest=raised("T", self.steps - 1))),
            *raising_working(facts, self.steps),
            Earns(RIGHT_NUMBER_OF_FACTORS, raised("T", self.steps)),
        ]

    def slips(self, facts: Facts) -> Slips:
        if self.steps == 2:
            yield "matrix_copied", facts.chain.T
        else:
            yield "one_step_short", facts.chain.power(self.steps - 1)
        yield "one_step_long", facts.chain.power(self.steps + 1)
        yield "entrywise_power", tuple(tuple(p**self.steps for p in row) for row in facts.chain.T)

    def teaches(self, answer: Matrix, facts: Facts) -> Known:
        return MatrixPower(self.steps).being(answer)
