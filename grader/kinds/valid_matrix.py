"""Decide whether a matrix can be a transition matrix, and why."""

from fractions import Fraction
from itertools import pairwise
from typing import ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import (
    ZERO,
    Matrix,
    plain_text,
    transpose,
)
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Pick, Slips
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Maths, Options
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, join, maths

_VALID, _BAD_SUM, _NEGATIVE, _OTHER_SUMS = _VERDICTS = ("valid", "bad_sum", "negative", "other_sums")

BOTH_CONDITIONS = Criterion(
    "both_conditions", "R", message("Checking the entries, and the sum of the moves from each state")
)
VERDICT = Criterion("verdict", "A", message("The right conclusion"))


class ValidMatrix(Kind, frozen=True, tag="valid_matrix"):
    """The matrix is drawn apart from the question's own, so that comparing the two gives nothing away."""

    skill = "transition matrices"
    marks = 1
    scheme: ClassVar[Scheme] = {BOTH_CONDITIONS: 2, VERDICT: 1}
    needs = ()

    matrix: Matrix = ()
    offered: tuple[str, ...] = ()
    """The verdicts as printed."""

    def complete(self, facts: Facts, pick: Pick) -> Self:
        size = facts.size
        columns = []
        for _ in range(size):
            cuts = sorted(pick(21 - size) for _ in range(size - 1))
            columns.append([b - a + 1 for a, b in pairwise([0, *cuts, 20 - size])])
        column, fault = columns[pick(size)], (_VALID, _BAD_SUM, _NEGATIVE)[pick(3)]
        if fault == _BAD_SUM:
            column[column.index(min(column))] += 1 + pick(3)
        elif fault == _NEGATIVE:
            least = column.index(min(column))
            column[least - 1] += column[least] + 2
            column[least] = -2
        if all(sum(row) == 20 for row in transpose(columns)):
            raise Unanswerable("the matrix is valid in the other convention")
        matrix = transpose([Fraction(x, 20) for x in column] for column in columns)
        return replace(self, matrix=matrix, offered=_VERDICTS)

    def _verdict(self) -> str:
        if any(p < 0 for row in self.matrix for p in row):
            return _NEGATIVE
        return _VALID if Chain(self.matrix).stochastic else _BAD_SUM

    def shape(self, facts: Facts) -> Shape:
        return Choice(tuple("ABCD"))

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        row_sum = story.say("No, because a row does not sum to 1.")
        column_sum = story.say("No, because a column does not sum to 1.")
        if story.by_rows:
            task = story.say("Could $M$ be a transition matrix, with one row for the moves from each state?")
        else:
            task = story.say("Could $M$ be a transition matrix, with one column for the moves from each state?")
        options = {
            _VALID: story.say("Yes."),
            _BAD_SUM: row_sum if story.by_rows else column_sum,
            _NEGATIVE: story.say("No, because an entry is not a probability."),
            _OTHER_SUMS: column_sum if story.by_rows else row_sum,
        }
        return [
            task,
            display("M = {grid}", grid=story.matrix(self.matrix, notation.exact)),
            Options(tuple(zip("ABCD", (options[verdict] for verdict in self.offered), strict=True))),
        ]

    def solve(self, facts: Facts) -> tuple[int, ...]:
        return (self.offered.index(self._verdict()),)

    def _deciding_fact(self) -> Maths:
        least = min(map(min, self.matrix))
        if least < 0:
            return maths("{entry} < 0", entry=notation.exact(least))
        total = max(sum(column, ZERO) for column in transpose(self.matrix))
        if total != 1:
            return maths(r"{total} \ne 1", total=notation.exact(total))
        return maths(r"{entry} + \ldots = 1", entry=notation.exact(self.matrix[0][0]))

    def working(self, facts: Facts) -> Working:
        story, language = facts.story, facts.story.language
        sums = language.listed([language.decimal(plain_text(sum(column, ZERO))) for column in transpose(self.matrix)])
        if story.by_rows:
            rule = story.say("Every entry must be a probability, and every row must sum to 1.")
            totals = story.say("the rows sum to {sums}", sums=sums)
        else:
            rule = story.say("Every entry must be a probability, and every column must sum to 1.")
            totals = story.say("the columns sum to {sums}", sums=sums)
        if self._verdict() == _NEGATIVE:
            finding = story.say("Here one entry is negative, and {totals}.", totals=totals)
        else:
            finding = story.say("Here no entry is negative, and {totals}.", totals=totals)
        return [join(rule, finding), Earns(BOTH_CONDITIONS, self._deciding_fact())]

    def slips(self, facts: Facts) -> Slips:
        yield "summed_the_wrong_way", (self.offered.index(_OTHER_SUMS),)
        if self._verdict() != _VALID:
            yield "missed_a_condition", (self.offered.index(_VALID),)
