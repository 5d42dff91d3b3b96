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
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.slips import project, steady_near_misses, wrong_entries
from chainmark.grader.parts.steady_working import balance_equation
from chainmark.grader.parts.stepping_working import count_working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block


class LongRunCount(Kind, frozen=True, tag="long_run_count"):
    skill = "steady states"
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
        story = facts.story
        opening = story.say(
            "The steady state, from ${balance}$ or from a high power of $T$, is ${steady}$.",
            balance=balance_equation(story),
            steady=story.vector(facts.steady(), notation.factor),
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
