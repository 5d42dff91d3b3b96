"""Find the fundamental matrix of an absorbing chain."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import linear
from chainmark.grader.maths.numbers import Matrix, identity_matrix, sum_of, transpose
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import NOTHING, ExpectedVisits, Fact, Known, TimeToAbsorption
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.shapes.square import Square
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, join, maths

PICKING_OUT = Criterion("picking_out", "M", message("Picking out the moves among the states that are not absorbing"))
SUBTRACTING = Criterion("subtracting", "A", message("The right matrix $I - Q$"))
THE_INVERSE = Criterion("the_inverse", "A", message("The fundamental matrix"))


def _among(T: Matrix, states: Sequence[int]) -> Matrix:
    return tuple(tuple(T[to][source] for source in states) for to in states)


def _identity_less(Q: Matrix) -> Matrix:
    rows = zip(identity_matrix(len(Q)), Q, strict=True)
    return tuple(tuple(x - p for x, p in zip(unit, row, strict=True)) for unit, row in rows)


def _inverse(matrix: Matrix) -> Matrix:
    if linear.null_space(matrix):
        raise Unanswerable("I − Q has no inverse")
    return linear.inverse(matrix)


class FundamentalMatrix(Kind, frozen=True, tag="fundamental_matrix"):
    skill = "absorbing chains"
    marks = 3
    scheme: ClassVar[Scheme] = {PICKING_OUT: 2, SUBTRACTING: 3, THE_INVERSE: 1}
    proves: ClassVar[dict[str, Criterion]] = {"inverse_not_taken": SUBTRACTING, "identity_left_out": PICKING_OUT}

    def _transient(self, facts: Facts) -> list[int]:
        """A student's own matrix may have wrong sums, so only its absorbing states are looked for."""
        return [state for state, row in enumerate(facts.chain.T) if row[state] != 1]

    def _moves(self, facts: Facts) -> Matrix:
        transient = self._transient(facts)
        if not 2 <= len(transient) < facts.size:
            raise Unanswerable("it needs an absorbing state, and two or more that are not")
        return _among(facts.chain.T, transient)

    def shape(self, facts: Facts) -> Shape:
        story = facts.story
        return Square(tuple(story.states[state] for state in self._transient(facts)), story.by_rows, unit="number")

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        setting = story.say(
            "Let $Q$ be the part of $T$ for the moves among {states}, in that order.",
            states=story.names(self._transient(facts)),
        )
        return [join(setting, story.say("Find the fundamental matrix $N = (I - Q)^{-1}$."))]

    def solve(self, facts: Facts) -> Matrix:
        return _inverse(_identity_less(self._moves(facts)))

    def working(self, facts: Facts) -> Working:
        story, Q = facts.story, self._moves(facts)
        return [
            story.say("Leave out the rows and columns of the absorbing states."),
            display("Q = {Q}", Q=story.matrix(Q)),
            Earns(PICKING_OUT),
            display("I - Q = {difference}", difference=story.matrix(_identity_less(Q))),
            Earns(SUBTRACTING, maths("I - Q")),
            story.say("Invert this. Each entry is the expected number of visits to one state, starting from another."),
        ]

    def slips(self, facts: Facts) -> Slips:
        yield "inverse_not_taken", _identity_less(self._moves(facts))

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        with suppress(Unanswerable):
            yield "identity_left_out", _inverse(self._moves(facts))

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [ExpectedVisits()]

    def teaches(self, answer: Matrix, facts: Facts) -> Known:
        taught = NOTHING
        for state, visits in zip(self._transient(facts), transpose(answer), strict=True):
            taught |= TimeToAbsorption(state).being(sum_of(visits))
        return taught
