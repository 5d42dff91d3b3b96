"""Write down the transition matrix."""

from chainmark.grader.maths.numbers import ZERO, Matrix
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import Known, TransitionMatrix
from chainmark.grader.parts.scheme import Working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.shapes.square import Square
from chainmark.grader.text.document import Block
from chainmark.grader.text.markup import join


class WriteMatrix(Kind, frozen=True, tag="matrix"):
    skill = "transition matrices"
    given_away_by = ("matrix", "table")

    def shape(self, facts: Facts) -> Shape:
        return Square(facts.story.states, facts.story.by_rows)

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Write down the transition matrix $T$.")]

    def solve(self, facts: Facts) -> Matrix:
        return facts.chain.T

    def working(self, facts: Facts) -> Working:
        story = facts.story
        if story.by_rows:
            rule = story.say("Each row is for the moves from one state, and sums to 1.")
        else:
            rule = story.say("Each column is for the moves from one state, and sums to 1.")
        return [join(rule, story.say("The order is {states}.", states=story.order))]

    def slips(self, facts: Facts) -> Slips:
        T = facts.chain.T
        if sum(bool(row[i]) for i, row in enumerate(facts.chain.whole)) > 1:
            yield "staying_left_out", tuple([(*row[:i], ZERO, *row[i + 1 :]) for i, row in enumerate(T)])
        if len(T) == 2:
            yield "stay_and_leave_swapped", T[::-1]

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        yield (
            "absorbing_loop_left_out",
            tuple(
                tuple(ZERO if i == j and p == 1 else p for j, p in enumerate(row))
                for i, row in enumerate(facts.chain.T)
            ),
        )

    def teaches(self, answer: Matrix, facts: Facts) -> Known:
        return TransitionMatrix().being(answer)
