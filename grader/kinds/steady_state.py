"""Find the steady state, or one entry of it."""

from fractions import Fraction
from typing import Any, ClassVar

from chainmark.grader.maths.numbers import (
    Vector,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import ONE_OR_ALL, Kind, Option, Slips, one_or_all
from chainmark.grader.parts.known import Known, SteadyShare, SteadyVector, TransitionMatrix
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.slips import as_counts, project, steady_near_misses, steady_slips, wrong_entries
from chainmark.grader.parts.steady_working import high_power_working, steady_working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block


class SteadyState(Kind, frozen=True, tag="steady_state"):
    skill = "steady states"
    marks = 3
    given_away_by = ("steady state",)
    needs = (TransitionMatrix, SteadyVector, SteadyShare)
    options: ClassVar[dict[str, Option]] = {"of": ONE_OR_ALL}

    of: int | None = None

    def shape(self, facts: Facts) -> Shape:
        return one_or_all(facts.story, self.of, "probability")

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        if self.of is None and facts.population:
            return [story.say("Find the steady state vector, as probabilities.")]
        if self.of is None:
            return [story.say("Find the steady state vector.")]
        if facts.chain.structure.settles:
            return [story.say("Find the long-run probability that {event}.", event=facts.event(self.of))]
        return [story.say("Find the steady-state probability that {event}.", event=facts.event(self.of))]

    def solve(self, facts: Facts) -> Vector | Fraction:
        return facts.steady() if self.of is None else facts.steady()[self.of]

    def working(self, facts: Facts) -> Working:
        return [*steady_working(facts), *high_power_working(facts)]

    def slips(self, facts: Facts) -> Slips:
        yield from project(steady_slips(facts), self.of)
        yield from wrong_entries(facts.steady(), self.of)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        yield from project(steady_near_misses(facts), self.of)
        yield from project(as_counts(facts, facts.steady()), self.of)

    def teaches(self, answer: Any, facts: Facts) -> Known:
        if self.of is None:
            return SteadyVector().being(answer)
        return SteadyShare(self.of).being(answer)
