"""Choose the transition matrix that fits a description or a diagram."""

from typing import ClassVar, Self

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import ZERO, Matrix, transpose
from chainmark.grader.parts.choosing import MultipleChoice
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Pick
from chainmark.grader.parts.known import Known, TransitionMatrix
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.working import arrow, matrix_of, moves_between
from chainmark.grader.text.document import Paragraph
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, paragraph

_MAX_STATES = 6


def _candidates(T: Matrix) -> list[Matrix]:
    size = len(T)
    swapped = [list(column) for column in transpose(T)]
    for source, column in enumerate(swapped):
        other = max((to for to in range(size) if to != source), key=column.__getitem__)
        column[source], column[other] = column[other], column[source]
    return [
        T,
        transpose(swapped),
        tuple((*row[:i], ZERO, *row[i + 1 :]) for i, row in enumerate(T)),
        tuple(row[::-1] for row in T[::-1]),
    ]


MOVES_MATCHED = Criterion(
    "moves_matched", "R", message("Matching the moves from each state to their places in the matrix")
)
CHOSEN_MATRIX = Criterion("chosen_matrix", "A", message("The right matrix"))


class WhichMatrix(MultipleChoice, frozen=True, tag="which_matrix"):
    skill = "transition matrices"
    scheme: ClassVar[Scheme] = {MOVES_MATCHED: 2, CHOSEN_MATRIX: 1}
    given_away_by = ("matrix", "table")
    prints = "matrix"
    mistakes = ("stay_and_leave_swapped", "staying_left_out", "states_out_of_order")

    def complete(self, facts: Facts, pick: Pick) -> Self:
        if facts.chain.size > _MAX_STATES:
            raise Unanswerable(f"four matrices with more than {_MAX_STATES} states do not fit on a page")
        right, *wrong = _candidates(facts.chain.T)
        # The transpose is right in the other convention, so it is never offered as a wrong option.
        if len(set(wrong) - {right, transpose(right)}) < len(wrong):
            raise Unanswerable("two of the options are the same matrix")
        return super().complete(facts, pick)

    def question(self, facts: Facts) -> Paragraph:
        return facts.story.say("Which of these is the transition matrix $T$?")

    def choices(self, facts: Facts) -> list[Paragraph]:
        return [paragraph("${matrix}$", matrix=facts.story.matrix(matrix)) for matrix in _candidates(facts.chain.T)]

    def working(self, facts: Facts) -> Working:
        story = facts.story
        if story.by_rows:
            rule = story.say(
                "Each row is for the moves from one state, and the probabilities of staying are on the diagonal."
            )
        else:
            rule = story.say(
                "Each column is for the moves from one state, and the probabilities of staying are on the diagonal."
            )
        return [
            rule,
            Earns(MOVES_MATCHED, arrow(facts, *moves_between(facts)[0])),
            display("T = {grid}", grid=matrix_of(facts)),
        ]

    def teaches(self, answer: tuple[int, ...], facts: Facts) -> Known:
        return TransitionMatrix().being(_candidates(facts.chain.T)[self.chosen(answer)])
