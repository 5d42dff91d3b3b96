"""Find the probability of going from one state to another in n steps."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import field
from msgspec.structs import replace

from chainmark.grader.maths.numbers import (
    unit_vector,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import STEPS, Kind, Option, Slips
from chainmark.grader.parts.known import (
    Eigenbasis,
    EntryFormula,
    Fact,
    JourneyEnd,
    Known,
    MatrixPower,
    ShareAt,
    StateAt,
    TransitionMatrix,
)
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.slips import project, rounded_each_step, wrong_entries
from chainmark.grader.parts.stepping_slips import stepping_slips
from chainmark.grader.parts.stepping_working import PROBABILITY, raised, raising_working
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join, maths

POWER_OR_ROUTES = Criterion("power_or_routes", "M", message("Finding a power of $T$, or adding over the routes"))
RIGHT_LENGTH = Criterion("right_length", "A", message("The right power, or routes of the right length"))


class Journey(Kind, frozen=True, tag="journey"):
    skill = "paths"
    scheme: ClassVar[Scheme] = {POWER_OR_ROUTES: 2, RIGHT_LENGTH: 3, PROBABILITY: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "one_step_short": POWER_OR_ROUTES,
        "one_step_long": POWER_OR_ROUTES,
        "wrong_start": RIGHT_LENGTH,
        "wrong_entry": RIGHT_LENGTH,
        "mixed_conventions": RIGHT_LENGTH,
    }
    needs = (TransitionMatrix, MatrixPower, Eigenbasis, StateAt, ShareAt, EntryFormula, JourneyEnd)
    options: ClassVar[dict[str, Option]] = {
        "from": Option("state", "The present state.", "random"),
        "to": Option("state", "The state reached.", "random"),
        "steps": replace(STEPS, least=2),
    }

    source: int = field(name="from")
    to: int
    steps: int

    def _from_the_start(self, facts: Facts) -> bool:
        """Whether the journey starts where the chain does, so that its answer is an entry of a state vector."""
        return facts.starts_in(self.source)

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if isinstance(fact, StateAt | ShareAt | EntryFormula) and not self._from_the_start(facts):
            return False
        if isinstance(fact, JourneyEnd) and fact.source != self.source:
            return False
        return super().uses(fact, facts)

    def shape(self, facts: Facts) -> Shape:
        return Scalar()

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        task = story.say(
            "Find the probability that {event} {steps} later.",
            event=story.event(story.pronoun, self.to),
            steps=story.steps(self.steps),
        )
        return [join(story.given(self.source), task)]

    def solve(self, facts: Facts) -> Fraction:
        return facts.advance(unit_vector(facts.chain.size, self.source), self.steps)[self.to]

    def other_methods(self, facts: Facts) -> Iterable[Fraction]:
        ends = facts.known.each(JourneyEnd)
        if not ends and not self._from_the_start(facts):
            return []
        known = facts.known
        for end in ends:
            known |= ShareAt(end.steps, end.state).being(facts.known[end])
        here = replace(facts.starting_at(unit_vector(facts.size, self.source, Fraction(facts.total))), known=known)
        return [here.shares(self.steps)[self.to]]

    def working(self, facts: Facts) -> Working:
        story, n = facts.story, self.steps
        source, to = story.states[self.source], story.states[self.to]
        return [
            story.say(
                "The entries of $T^{n}$ are the probabilities of moves that take {steps}.", n=n, steps=story.steps(n)
            ),
            Earns(POWER_OR_ROUTES, raised("T", n)),
            *raising_working(facts, n),
            Earns(RIGHT_LENGTH, maths("n = {steps}", steps=n)),
            story.say("Take the entry for the move from {source} to {target}.", source=source, target=to),
        ]

    def _setting_out(self, facts: Facts) -> Facts:
        return replace(facts.starting_at(unit_vector(facts.size, self.source)), counted=False)

    def slips(self, facts: Facts) -> Slips:
        for name, value in stepping_slips(self._setting_out(facts), self.steps, self.to):
            if name != "mixed_conventions" or self.source != self.to:
                yield name, value

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        here = self._setting_out(facts)
        yield from project(rounded_each_step(here, self.steps, tolerance), self.to)
        yield from wrong_entries(facts.advance(here.start, self.steps), self.to)

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        taught = JourneyEnd(self.steps, self.source, self.to).being(answer)
        return taught | ShareAt(self.steps, self.to).being(answer) if self._from_the_start(facts) else taught

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [MatrixPower(self.steps)]
