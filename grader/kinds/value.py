"""Find the value of the author's own expression over the chain."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar, Self

from msgspec import field

from chainmark.grader.maths.expression import MOST_STEPS, Call, Expression, is_made_whole, is_times_100, walk
from chainmark.grader.maths.numbers import round_at
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts import value_slips
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Pick, Slips
from chainmark.grader.parts.known import AfterSteps, Fact, Known, Need, ValueOf
from chainmark.grader.parts.own_mistakes import OwnSlip, own_reason
from chainmark.grader.parts.readings import is_count, needs_of, read, readings_in, reads_chain, resolved, value_of
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.stepping_slips import STEPPING_PROOFS
from chainmark.grader.parts.value_teaching import found_by, taught_by
from chainmark.grader.parts.value_working import VALUES_NEEDED, first_value, gathering, with_values, worked_out
from chainmark.grader.shapes.amount import Amount
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Paragraph, width
from chainmark.grader.text.language import message

CALCULATION = Criterion("calculation", "M", message("Putting them into the right calculation"))
THE_VALUE = Criterion("the_value", "A", message("The value"))
_WIDEST_IN_A_MARGIN = 30


def _counts(expression: Expression, facts: Facts) -> bool:
    """Whether an expression is a number of individuals: a sum of counts, each perhaps times probabilities."""
    if not isinstance(expression, Call):
        return False
    if reads_chain(expression):
        return is_count(resolved(expression, facts), facts)
    counted = [each for each in expression.arguments if _counts(each, facts)]
    others = [each for each in expression.arguments if each not in counted]
    if expression.function == "*":
        return len(counted) == 1 and _is_share(others[0], facts)
    return bool(counted) and expression.function not in ("/", "^")


def _is_share(expression: Expression, facts: Facts) -> bool:
    """A number such as 0.5 may be a price, so only what comes from the chain is taken for a probability."""
    if any(map(reads_chain, walk(expression))):
        return 0 <= value_of(expression, facts) <= 1
    return any(value_of(expression, facts) in row for row in facts.chain.T)


class Value(Kind, frozen=True, tag="value"):
    skill = "modelling"
    worded_by_author = True
    scheme: ClassVar[Scheme] = {VALUES_NEEDED: 2, CALCULATION: 3, THE_VALUE: 1}
    proves: ClassVar[dict[str, Criterion]] = dict.fromkeys(
        [*STEPPING_PROOFS, "wrong_entry", "probability_for_count", "unfinished", "wrong_base"], VALUES_NEEDED
    )
    options: ClassVar[dict[str, Option]] = {
        "answer": Option("expression", "An expression over the chain, such as 5 * state(3, A)."),
        "slips": Option("slips", "Mistakes that you foresee, each with the answer that it gives and your advice."),
    }

    answer: Expression
    own_slips: tuple[OwnSlip, ...] = field(default=(), name="slips")

    @property
    def reads(self) -> tuple[Need, ...]:
        return (*self.needs, ValueOf, *needs_of([self.answer, *(slip.answer for slip in self.own_slips)]))

    @property
    def last_step(self) -> int:
        return MOST_STEPS

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if isinstance(fact, ValueOf):
            return fact.expression in walk(self.answer)
        if isinstance(fact, AfterSteps):
            readings = readings_in(self.answer, facts)
            if not any(each.second or each.n >= fact.steps for each in readings):
                return False
        return super().uses(fact, facts)

    def shape(self, facts: Facts) -> Shape:
        return Amount(
            unit="count" if _counts(self.answer, facts) else "number",
            made_whole=is_made_whole(self.answer),
            out_of_100=is_times_100(self.answer),
        )

    def prompt(self, facts: Facts) -> list[Block]:
        return [Paragraph(())]

    def solve(self, facts: Facts) -> Fraction:
        return value_of(self.answer, facts)

    def possible(self, answer: Any, facts: Facts) -> bool:
        return True

    def fair_roundings(self, facts: Facts) -> Iterable[Fraction]:
        counts = [each for each in value_slips.worked_readings(self.answer, facts) if is_count(each, facts)]
        return value_slips.with_misread(self.answer, facts, {each: round_at(read(each, facts), 0) for each in counts})

    def other_methods(self, facts: Facts) -> Iterable[Fraction]:
        return self.fair_roundings(facts)

    def working(self, facts: Facts) -> Working:
        sum_ = with_values(self.answer, facts)
        return [
            *gathering(self.answer, facts),
            Earns(VALUES_NEEDED, first_value(self.answer, facts)),
            *worked_out(self.answer, facts),
            Earns(CALCULATION, sum_ if width(sum_) <= _WIDEST_IN_A_MARGIN else None),
        ]

    def slips(self, facts: Facts) -> Slips:
        foreseen = {own_reason(place): value_of(slip.answer, facts) for place, slip in enumerate(self.own_slips)}
        yield from foreseen.items()
        for name, value in value_slips.chain_slips(self.answer, facts):
            if value not in foreseen.values():
                yield name, value

    def complete(self, facts: Facts, pick: Pick) -> Self:
        for slip in self.own_slips:
            value_of(slip.answer, facts)  # a sheet on which a slip has no value is not dealt
        return self

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        yield from value_slips.near_misses(self.answer, facts, tolerance)

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        return taught_by(self.answer, answer, facts)

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return found_by(self.answer, facts)
