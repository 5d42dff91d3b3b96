"""Find the probability of being in the same state at two times."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from msgspec.structs import replace

from chainmark.grader.maths.numbers import ZERO, unit_vector
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import STEPS, Kind, Option, Slips
from chainmark.grader.parts.known import STEPPING, Fact, MatrixPower, StateAt
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.stepping_working import (
    PROBABILITY,
    power_working,
    raised,
    shares_working,
    state_briefly,
    state_rule,
)
from chainmark.grader.parts.working import being, equation
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import (
    Block,
    Maths,
)
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import maths
from chainmark.grader.text.notation import factor, near

FIRST_TIME = Criterion("first_time", "M", message("Finding the probabilities at the first time"))
THERE_AGAIN = Criterion("there_again", "A", message("The probability of being in a state again, given the first time"))
BOTH_TIMES = Criterion(
    "both_times", "M", message("Multiplying by the probability of being there again, for each state that counts")
)


class SameState(Kind, frozen=True, tag="same_state"):
    skill = "paths"
    marks = 3
    scheme: ClassVar[Scheme] = {FIRST_TIME: 3, THERE_AGAIN: 4, BOTH_TIMES: 2, PROBABILITY: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "assumed_independent": FIRST_TIME,
        "second_time_left_out": FIRST_TIME,
        "mixed_conventions": FIRST_TIME,
    }
    needs = STEPPING
    options: ClassVar[dict[str, Option]] = {
        "of": Option("state", "The state at both times. Leave it out for any state."),
        "steps": replace(STEPS, help="The first time.", default="1..3"),
        "gap": Option("steps", "How many steps later the second time is.", "1..2"),
    }

    steps: int
    gap: int
    of: int | None = None

    @property
    def last_step(self) -> int:
        return max(self.steps, self.gap)

    def _pairs(self, facts: Facts) -> list[tuple[Fraction, Fraction]]:
        """Return, for each state that counts, the probabilities of being there first and of being there again."""
        size, shares = facts.chain.size, facts.shares(self.steps)
        states = range(size) if self.of is None else [self.of]
        return [(shares[state], facts.advance(unit_vector(size, state), self.gap)[state]) for state in states]

    def shape(self, facts: Facts) -> Shape:
        return Scalar()

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        times = {"first": story.at(self.steps), "second": story.at(self.steps + self.gap)}
        if self.of is None:
            return [
                story.say(
                    "Find the probability that {subject} is in the same state {second} as {first}.",
                    subject=facts.one,
                    **times,
                )
            ]
        return [
            story.say(
                "Find the probability that {event} both {first} and {second}.", event=facts.event(self.of), **times
            )
        ]

    def solve(self, facts: Facts) -> Fraction:
        return sum((first * again for first, again in self._pairs(facts)), ZERO)

    def _again_working(self, facts: Facts) -> list[Block]:
        diagonal = facts.story.say(
            "The probabilities of being in a state again {gap} later are on the diagonal of ${power}$.",
            gap=facts.story.steps(self.gap),
            power=raised("T", self.gap),
        )
        if self.gap == 1:
            return [diagonal]
        return [diagonal, *power_working(facts, self.gap)]

    def working(self, facts: Facts) -> Working:
        story = facts.story
        terms = [maths(r"{first} \times {again}", first=factor(a), again=factor(b)) for a, b in self._pairs(facts)]
        times = {"when": story.at(self.steps), "gap": story.steps(self.gap)}
        if self.of is None:
            method = story.say(
                "Multiply the probability of being in the state {when} by that of being there again {gap} later, and"
                " add over the states.",
                **times,
            )
        else:
            method = story.say(
                "Multiply the probability of being in the state {when} by that of being there again {gap} later.",
                **times,
            )
        later_terms = [Maths(("+", term)) for term in terms[1:]]
        return [
            *state_briefly(facts, self.steps),
            *shares_working(facts),
            Earns(FIRST_TIME, state_rule(facts, self.steps)),
            *self._again_working(facts),
            Earns(THERE_AGAIN, near(self._pairs(facts)[0][1])),
            method,
            equation(terms[0], *later_terms, being(self.solve(facts))),
            Earns(BOTH_TIMES, maths(r"{term} + \ldots", term=terms[0]) if later_terms else terms[0]),
        ]

    def slips(self, facts: Facts) -> Slips:
        first, second = facts.shares(self.steps), facts.shares(self.steps + self.gap)
        states = range(len(first)) if self.of is None else [self.of]
        yield "assumed_independent", sum((first[state] * second[state] for state in states), ZERO)
        yield "mixed_conventions", self.solve(facts.mixed())
        if self.of is not None:
            yield "first_time_left_out", self._pairs(facts)[0][1]

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        if self.of is not None:
            yield "second_time_left_out", facts.shares(self.steps)[self.of]

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [StateAt(self.steps), MatrixPower(self.gap)]
