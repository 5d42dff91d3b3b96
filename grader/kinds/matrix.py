"""Write down the transition matrix."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import permutations, product
from typing import ClassVar

from chainmark.grader.maths.numbers import ZERO, Matrix, sum_of, transpose
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import Known, TransitionMatrix
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.walk_working import walk_slips, walk_working
from chainmark.grader.parts.working import (
    SET_OUT,
    TRANSITION_MATRIX,
    arrow,
    first_with_a_loop,
    moves_between,
    staying_working,
    which_way_round,
)
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.shapes.square import Square
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message

_MOST_REORDERED = 4
_ROUNDING = Fraction(1, 200)
"""How far from 1 the rounded entries of a column may sum."""

ONE_ERROR_AT_MOST = Criterion(
    "one_error_at_most", "A", message("The probabilities in their right places, with at most one error")
)


def _reorderings(T: Matrix) -> Iterator[Matrix]:
    """Yield T with its states in each other order. One that changes a single column counts as a single error."""
    if len(T) > _MOST_REORDERED:
        return
    for order in permutations(range(len(T))):
        reordered = tuple(tuple(T[to][source] for source in order) for to in order)
        changed = [own for own, true in zip(transpose(reordered), transpose(T), strict=True) if own != true]
        if len(changed) > 1:
            yield reordered


def _one_misread(own: Matrix, T: Matrix, tolerance: Tolerance) -> bool:
    """Whether one probability is wrong, and a second from the same state was changed to keep their sum at 1.

    Any two columns of two entries are related so. The other entries must therefore show that the sheet was read.
    """
    cells = list(product(range(len(T)), repeat=2))
    wrong = [(to, source) for to, source in cells if not tolerance.accepts(own[to][source], T[to][source])]
    if len(wrong) != 2 or wrong[0][1] != wrong[1][1]:
        return False
    column = transpose(own)[wrong[0][1]]
    if min(column) < 0 or max(column) > 1 or abs(sum_of(column) - 1) > _ROUNDING:
        return False
    return any(0 < T[to][source] < 1 for to, source in cells if (to, source) not in wrong)


class WriteMatrix(Kind, frozen=True, tag="matrix"):
    skill = "transition matrices"
    scheme: ClassVar[Scheme] = {SET_OUT: 2, ONE_ERROR_AT_MOST: 3, TRANSITION_MATRIX: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "staying_left_out": SET_OUT,
        "stay_and_leave_swapped": SET_OUT,
        "states_out_of_order": SET_OUT,
    }
    single_errors = ("misread_probability", "absorbing_loop_left_out")
    given_away_by = ("matrix", "table")

    def shape(self, facts: Facts) -> Shape:
        return Square(facts.story.states, facts.story.by_rows)

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Write down the transition matrix $T$.")]

    def solve(self, facts: Facts) -> Matrix:
        return facts.chain.T

    def working(self, facts: Facts) -> Working:
        moves, kept = moves_between(facts), first_with_a_loop(facts)
        second = moves[-1] if kept is None else (kept, kept)
        return [
            which_way_round(facts),
            *walk_working(facts),
            Earns(SET_OUT, arrow(facts, *moves[0])),
            *staying_working(facts),
            Earns(ONE_ERROR_AT_MOST, arrow(facts, *second)),
        ]

    def slips(self, facts: Facts) -> Slips:
        T = facts.chain.T
        if sum(bool(row[i]) for i, row in enumerate(facts.chain.whole)) > 1:
            yield "staying_left_out", tuple([(*row[:i], ZERO, *row[i + 1 :]) for i, row in enumerate(T)])
        if len(T) == 2:
            yield "stay_and_leave_swapped", T[::-1]

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        chain = facts.chain
        loops = {(state, state): ZERO for state in range(chain.size) if chain.T[state][state] == 1}
        yield "absorbing_loop_left_out", chain.replacing(loops)
        yield from walk_slips(facts)
        for reordered in _reorderings(chain.T):
            yield "states_out_of_order", reordered

    def recognises(self, answer: Matrix, facts: Facts, tolerance: Tolerance) -> Iterable[str]:
        return ["misread_probability"] if _one_misread(answer, facts.chain.T, tolerance) else []

    def teaches(self, answer: Matrix, facts: Facts) -> Known:
        return TransitionMatrix().being(answer)
