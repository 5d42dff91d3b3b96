"""Write down the transition matrix in terms of its letters."""

from typing import ClassVar

from chainmark.grader.maths.lettered import LetteredEntries
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.in_terms_of import InTermsOf
from chainmark.grader.parts.kind import Slips
from chainmark.grader.parts.known import Known, LetteredMatrix, TransitionMatrix
from chainmark.grader.parts.letter_working import the_letters
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.working import SET_OUT, TRANSITION_MATRIX, which_way_round
from chainmark.grader.shapes.in_letters import InLetters
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block


class MatrixInLetters(InTermsOf, frozen=True, tag="matrix_in_letters"):
    scheme: ClassVar[Scheme] = {SET_OUT: 2, TRANSITION_MATRIX: 1}
    proves: ClassVar[dict[str, Criterion]] = {"stay_and_leave_swapped": SET_OUT}
    given_away_by = ("matrix", "table")

    def shape(self, facts: Facts) -> Shape:
        return InLetters(facts.letters, "matrix", facts.story.states, facts.story.by_rows)

    def prompt(self, facts: Facts) -> list[Block]:
        return [
            facts.story.say("Write down the transition matrix $T$, in terms of {letters}.", letters=the_letters(facts))
        ]

    def worked_out(self, facts: Facts) -> LetteredEntries:
        return tuple(entry for row in facts.in_letters() for entry in row)

    def working(self, facts: Facts) -> Working:
        return [which_way_round(facts), Earns(SET_OUT)]

    def slips(self, facts: Facts) -> Slips:
        if facts.size == 2:
            yield "stay_and_leave_swapped", (*self.key[2:], *self.key[:2])

    def teaches(self, answer: LetteredEntries, facts: Facts) -> Known:
        rows = tuple(answer[start : start + facts.size] for start in range(0, len(answer), facts.size))
        taught = LetteredMatrix().being(rows)
        if not all(entry.is_polynomial for entry in answer):
            return taught
        values = [facts.numbers[name] for name in facts.letters]
        return taught | TransitionMatrix().being(tuple(tuple(entry.at(values) for entry in row) for row in rows))
