"""Find the steady state, or one entry of it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from chainmark.grader.maths.numbers import (
    Vector,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import ONE_OR_ALL, Kind, Option, Slips, one_or_all
from chainmark.grader.parts.known import Fact, Known, SteadyShare, SteadyVector, TransitionMatrix
from chainmark.grader.parts.scheme import Criterion, Scheme, Working
from chainmark.grader.parts.settling_working import high_power_working
from chainmark.grader.parts.slips import (
    as_counts,
    is_unscaled,
    project,
    steady_near_misses,
    steady_slips,
    wrong_entries,
)
from chainmark.grader.parts.steady_working import STEADY_METHOD, STEADY_STATE, steady_working
from chainmark.grader.parts.system_working import RIGHT_EQUATIONS, SOLVING
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block


class SteadyState(Kind, frozen=True, tag="steady_state"):
    skill = "steady states"
    marks = 3
    scheme: ClassVar[Scheme] = {STEADY_METHOD: 2, RIGHT_EQUATIONS: 3, SOLVING: 4, STEADY_STATE: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "not_converged": STEADY_METHOD,
        "unscaled_eigenvector": SOLVING,
        "wrong_entry": SOLVING,
        "count_for_probability": SOLVING,
    }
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
        if SteadyVector() in facts.found:
            return self._by_equations(facts)
        return [*self._by_equations(facts), *high_power_working(facts)]

    def _by_equations(self, facts: Facts) -> Working:
        if self.of is None:
            return steady_working(facts)
        story, letter = facts.story, notation.unknowns(facts.size)[self.of]
        entry = story.say("The entry for {state} is ${x}$.", state=story.states[self.of], x=letter)
        return [*steady_working(facts), entry]

    def slips(self, facts: Facts) -> Slips:
        yield from project(steady_slips(facts), self.of)
        yield from wrong_entries(facts.steady(), self.of)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        yield from project(steady_near_misses(facts), self.of)
        yield from project(as_counts(facts, facts.steady()), self.of)

    def recognises(self, answer: Any, facts: Facts, tolerance: Tolerance) -> Iterable[str]:
        if self.of is None and is_unscaled(answer, facts.steady(), tolerance):
            yield "unscaled_eigenvector"

    def teaches(self, answer: Any, facts: Facts) -> Known:
        if self.of is None:
            return SteadyVector().being(answer)
        return SteadyShare(self.of).being(answer)

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [SteadyVector()]
