"""Find how many of a population are in each state in the long run."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import (
    Vector,
    scale,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import ONE_OR_ALL, Kind, Option, Slips, one_or_all
from chainmark.grader.parts.known import Fact, Known, Population, SteadyShare, SteadyVector, TransitionMatrix
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.slips import is_unscaled, project, steady_near_misses, wrong_entries
from chainmark.grader.parts.steady_working import (
    STEADY_METHOD,
    balance_equation,
    quoted_steady_state,
    solved_steady_state,
    steady_equation_working,
)
from chainmark.grader.parts.stepping_working import count_working
from chainmark.grader.parts.system_working import value_of
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import maths

STEADY_SHARES = Criterion("steady_shares", "A", message("The steady-state probabilities"))
TIMES_POPULATION = Criterion("times_population", "M", message("Multiplying by the size of the population"))
LONG_RUN_NUMBERS = Criterion("long_run_numbers", "A", message("The long-run numbers"), message("The long-run number"))


class LongRunCount(Kind, frozen=True, tag="long_run_count"):
    skill = "steady states"
    scheme: ClassVar[Scheme] = {STEADY_METHOD: 2, STEADY_SHARES: 3, TIMES_POPULATION: 4, LONG_RUN_NUMBERS: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "not_converged": STEADY_METHOD,
        "unscaled_eigenvector": STEADY_METHOD,
        "probability_for_count": STEADY_SHARES,
        "wrong_entry": TIMES_POPULATION,
    }
    needs = (TransitionMatrix, Population, SteadyVector, SteadyShare)
    options: ClassVar[dict[str, Option]] = {"of": ONE_OR_ALL}

    of: int | None = None

    def shape(self, facts: Facts) -> Shape:
        return one_or_all(facts.story, self.of, "count")

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Find the long-run expected number of {those}.", those=facts.story.those(self.of))]

    def solve(self, facts: Facts) -> Vector | Fraction:
        counts = scale(facts.steady(), facts.population)
        if not facts.chain.structure.settles:
            raise Unanswerable("the chain is periodic, so the numbers never settle")
        return counts if self.of is None else counts[self.of]

    def working(self, facts: Facts) -> Working:
        state = self.of or 0
        letter, steady = notation.unknowns(facts.size)[state], facts.steady()
        method = Earns(STEADY_METHOD, balance_equation(facts.story))
        finding: Working
        if quotation := quoted_steady_state(facts):
            finding = [*quotation, method]
        else:
            solution, _ = solved_steady_state(facts)
            finding = [*steady_equation_working(facts), method, solution]
        return [
            *finding,
            Earns(STEADY_SHARES, value_of(letter, steady[state])),
            *count_working(facts, steady, self.of),
            Earns(TIMES_POPULATION, maths("{all} {x}", all=facts.population, x="s" if self.of is None else letter)),
        ]

    def slips(self, facts: Facts) -> Slips:
        size = facts.chain.size
        yield from project([("mixed_conventions", (Fraction(1, size),) * size)], self.of, facts.population)
        yield from project([("probability_for_count", facts.steady())], self.of)
        yield from wrong_entries(scale(facts.steady(), facts.population), self.of)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        return project(steady_near_misses(facts), self.of, facts.population)

    def recognises(self, answer: Any, facts: Facts, tolerance: Tolerance) -> Iterable[str]:
        if self.of is None and is_unscaled(answer, scale(facts.steady(), facts.population), tolerance):
            yield "unscaled_eigenvector"

    def teaches(self, answer: Any, facts: Facts) -> Known:
        if self.of is None:
            return SteadyVector().being(scale(answer, Fraction(1, facts.population)))
        return SteadyShare(self.of).being(answer / facts.population)

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [SteadyVector()]
