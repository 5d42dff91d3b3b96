"""Find a formula in n for one entry of the state vector."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from msgspec.structs import replace

from chainmark.grader.maths.numbers import (
    ONE,
    ZERO,
    Geometric,
    unit_vector,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.eigen_working import found_with_p
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import ONE_STATE, Kind, Option, Slips, untidy
from chainmark.grader.parts.known import (
    NOTHING,
    AllEigenvalues,
    Eigenbasis,
    EntryFormula,
    Fact,
    Known,
    RankedEigenvector,
    Start,
    SteadyShare,
    SteadyVector,
    TransitionMatrix,
)
from chainmark.grader.parts.power_working import (
    FINDING_MODES,
    INVERSE,
    MULTIPLYING_OUT,
    PRODUCT,
    RIGHT_PRODUCT,
    formula_working,
)
from chainmark.grader.parts.scheme import Criterion, Scheme, Working
from chainmark.grader.shapes.algebraic import Formula, geometric
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message

FORMULA = Criterion("formula", "A", message("The formula in $n$"))


def _scaled(terms: Geometric, factor: Fraction) -> Geometric:
    return tuple((base, c * factor) for base, c in terms)


class ClosedForm(Kind, frozen=True, tag="formula"):
    skill = "eigenvalues"
    marks = 4
    scheme: ClassVar[Scheme] = {
        FINDING_MODES: 6,
        INVERSE: 5,
        PRODUCT: 2,
        RIGHT_PRODUCT: 3,
        MULTIPLYING_OUT: 4,
        FORMULA: 1,
    }
    proves: ClassVar[dict[str, Criterion]] = {
        "one_step_short": PRODUCT,
        "one_step_long": PRODUCT,
        "wrong_start": PRODUCT,
        "eigenvalue_sign": PRODUCT,
        "one_term_wrong": PRODUCT,
        "wrong_entry": MULTIPLYING_OUT,
        "probability_for_count": MULTIPLYING_OUT,
        "count_for_probability": MULTIPLYING_OUT,
    }
    needs = (
        TransitionMatrix,
        Start,
        AllEigenvalues,
        RankedEigenvector,
        Eigenbasis,
        SteadyVector,
        SteadyShare,
        EntryFormula,
    )
    options: ClassVar[dict[str, Option]] = {"of": ONE_STATE}

    of: int

    def shape(self, facts: Facts) -> Shape:
        return Formula(of=self.of)

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        if facts.counted:
            return [
                story.say(
                    r"Find a formula for the expected number of {those} after $n$ {steps}, where $n \ge 1$.",
                    those=story.those(self.of),
                    steps=story.step_plural,
                )
            ]
        return [
            story.say(
                r"Find a formula for the probability that {event} after $n$ {steps}, where $n \ge 1$.",
                event=facts.event(self.of),
                steps=story.step_plural,
            )
        ]

    def solve(self, facts: Facts) -> Geometric:
        modes = facts.weighted_modes()
        return geometric([(value, weight * vector[self.of]) for (value, vector), weight in modes])

    def other_methods(self, facts: Facts) -> Iterable[Geometric]:
        """The student's formulas for all the other states leave this one."""
        others = [facts.known.get(EntryFormula(state)) for state in range(facts.chain.size) if state != self.of]
        left = {ONE: Fraction(facts.total)}
        for terms in others:
            if terms is None:
                return []
            for base, c in terms:
                left[base] = left.get(base, ZERO) - c
        return [geometric(list(left.items()))]

    def possible(self, answer: Geometric, facts: Facts) -> bool:
        return all(abs(base) <= 1 for base, _ in answer)

    def flaws(self, facts: Facts, key: Geometric) -> Iterable[str]:
        return untidy([c for _, c in key], 200) if len(key) > 1 else ["the formula has only one term"]

    def working(self, facts: Facts) -> Working:
        return formula_working(facts, self.of)

    def slips(self, facts: Facts) -> Slips:
        key = self.solve(facts)
        yield "one_step_short", tuple((base, c / base) for base, c in key)
        yield "one_step_long", tuple((base, c * base) for base, c in key)
        yield "eigenvalue_sign", geometric([(base if base == 1 else -base, c) for base, c in key])
        for other in range(facts.chain.size):
            if other != self.of:
                yield "wrong_entry", replace(self, of=other).solve(facts)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        key = self.solve(facts)
        if facts.counted:
            yield "probability_for_count", _scaled(key, Fraction(1, facts.population))
        elif facts.population:
            yield "count_for_probability", _scaled(key, Fraction(facts.population))
        if any(map(facts.starts_in, range(facts.size))):
            for other in range(facts.size):
                start = unit_vector(facts.size, other, Fraction(facts.total))
                if start != facts.start:
                    yield "wrong_start", self.solve(facts.starting_at(start))

    def recognises(self, answer: Geometric, facts: Facts, tolerance: Tolerance) -> Iterable[str]:
        """Every eigenvalue is right, and so is every coefficient but one."""
        key = self.solve(facts)
        if len(answer) != len(key) or len(key) < 2:
            return []
        terms = list(zip(answer, key, strict=True))
        if not all(tolerance.accepts(own, true) for (own, _), (true, _) in terms):
            return []
        right = [true for (_, own), (_, true) in terms if tolerance.accepts(own, true)]
        return ["one_term_wrong"] if len(right) == len(key) - 1 else []

    def teaches(self, answer: Geometric, facts: Facts) -> Known:
        if any(abs(base) >= 1 and base != 1 for base, _ in answer) or len(answer) < 2:
            return NOTHING
        limit = dict(answer).get(ONE, ZERO) / facts.total
        return EntryFormula(self.of).being(answer) | SteadyShare(self.of).being(limit)

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [*found_with_p(facts), *map(EntryFormula, range(facts.size))]
