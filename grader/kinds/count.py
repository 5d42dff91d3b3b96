"""Find the expected numbers in a population after n steps."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from chainmark.grader.maths.numbers import (
    Vector,
    scale,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import ONE_OR_ALL, STEPS, Kind, Option, Slips, one_or_all
from chainmark.grader.parts.known import STEPPING, Fact, Known, Population, ShareAt, StateAt
from chainmark.grader.parts.scheme import Criterion, Scheme, Working
from chainmark.grader.parts.slips import project, rounded_each_step, wrong_entries
from chainmark.grader.parts.stepping_slips import STEPPING_PROOFS, stepping_slips
from chainmark.grader.parts.stepping_working import (
    EXPECTED_NUMBER,
    POWER_OF_T,
    RIGHT_POWER,
    count_working,
    state_working,
)
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block


class Count(Kind, frozen=True, tag="count"):
    skill = "future states"
    scheme: ClassVar[Scheme] = {POWER_OF_T: 2, RIGHT_POWER: 3, EXPECTED_NUMBER: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        **STEPPING_PROOFS,
        "wrong_entry": RIGHT_POWER,
        "probability_for_count": RIGHT_POWER,
    }
    needs = (*STEPPING, Population)
    options: ClassVar[dict[str, Option]] = {"of": ONE_OR_ALL, "steps": STEPS}

    steps: int
    of: int | None = None

    def shape(self, facts: Facts) -> Shape:
        return one_or_all(facts.story, self.of, "count", self.steps)

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        return [
            story.say(
                "Find the expected number of {those} {when}.", those=story.those(self.of), when=story.at(self.steps)
            )
        ]

    def solve(self, facts: Facts) -> Vector | Fraction:
        counts = scale(facts.shares(self.steps), facts.population)
        return counts if self.of is None else counts[self.of]

    def working(self, facts: Facts) -> Working:
        story, steps = facts.story, state_working(facts, self.steps)
        if not facts.counted:
            return [*steps, *count_working(facts, facts.shares(self.steps), self.of)]
        if self.of is None:
            return steps
        return [*steps, story.say("Take the entry for {state}.", state=story.states[self.of])]

    def slips(self, facts: Facts) -> Slips:
        shares = facts.shares(self.steps)
        yield from stepping_slips(facts, self.steps, self.of, Fraction(facts.population, facts.total))
        yield from project([("probability_for_count", shares)], self.of)
        yield from wrong_entries(scale(shares, facts.population), self.of)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        return project(
            rounded_each_step(facts, self.steps, tolerance), self.of, Fraction(facts.population, facts.total)
        )

    def teaches(self, answer: Any, facts: Facts) -> Known:
        if self.of is None:
            return StateAt(self.steps).being(scale(answer, Fraction(facts.total, facts.population)))
        return ShareAt(self.steps, self.of).being(answer / facts.population)

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [StateAt(self.steps)]
