"""Find how many of a population are in each state in the long run."""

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
from chainmark.grader.parts.known import Known, Population, SteadyShare, SteadyVector, TransitionMatrix
from chainmark.grader.parts.slips import project, steady_near_misses, wrong_entries
from chainmark.grader.parts.working import count_working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block
from chainmark.grader.text.markup import paragraph


class LongRunCount(Kind, frozen=True, tag="long_run_count"):
    skill = "steady states"
    needs = (TransitionMatrix, Population, SteadyVector, SteadyShare)
    options: ClassVar[dict[str, Option]] = {"of": ONE_OR_ALL}

    of: int | None = None

    def shape(self, facts: Facts) -> Shape:
        return one_or_all(facts.story, self.of, "count")

    def prompt(self, facts: Facts) -> list[Block]:
        return [paragraph("Find the long-run expected number of {which}.", which=facts.story.those(self.of))]

    def solve(self, facts: Facts) -> Vector | Fraction:
        counts = scale(facts.steady(), facts.population)
        if not facts.chain.structure.settles:
            raise Unanswerable("the chain is periodic, so the numbers never settle")
        return counts if self.of is None else counts[self.of]

    def working(self, facts: Facts) -> list[Block]:
        rule = "$sT = s$" if facts.story.by_rows else "$Ts = s$"
        steady = facts.story.vector(facts.steady(), notation.factor)
        opening = paragraph(
            "The steady state, from " + rule + " or from a high power of $T$, is ${steady}$.", steady=steady
        )
        return [opening, *count_working(facts, facts.steady(), self.of)]

    def slips(self, facts: Facts) -> Slips:
        size = facts.chain.size
        yield from project([("mixed_conventions", (Fraction(1, size),) * size)], self.of, facts.population)
        yield from project([("probability_for_count", facts.steady())], self.of)
        yield from wrong_entries(scale(facts.steady(), facts.population), self.of)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        return project(steady_near_misses(facts), self.of, facts.population)

    def teaches(self, answer: Any, facts: Facts) -> Known:
        if self.of is None:
            return SteadyVector().being(scale(answer, Fraction(1, facts.population)))
        return SteadyShare(self.of).being(answer / facts.population)
