"""Find the expected number of steps until the chain is absorbed."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar

from msgspec import field

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import passage
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Slips
from chainmark.grader.parts.known import ExpectedVisits, Known, TimeToAbsorption, TransitionMatrix
from chainmark.grader.parts.passage_working import FIRST_STEP, first_step_working, first_steps, time_rule
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.system_working import RIGHT_EQUATIONS, SOLVING
from chainmark.grader.parts.working import result
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import (
    Block,
)
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join, maths
from chainmark.grader.text.notation import joined

STEPS_TO_THE_END = Criterion("steps_to_the_end", "A", message("The expected number of steps"))


class AbsorptionTime(Kind, frozen=True, tag="absorption_time"):
    skill = "absorbing chains"
    marks = 3
    scheme: ClassVar[Scheme] = {FIRST_STEP: 2, RIGHT_EQUATIONS: 3, SOLVING: 4, STEPS_TO_THE_END: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "one_step_short": FIRST_STEP,
        "one_step_long": FIRST_STEP,
        "wrong_start": FIRST_STEP,
    }
    needs = (TransitionMatrix, TimeToAbsorption)
    options: ClassVar[dict[str, Option]] = {
        "from": Option("state", "The present state, which is not absorbing.", "random")
    }

    source: int = field(name="from")

    def _from_each(self, facts: Facts) -> dict[int, Fraction]:
        structure = facts.stochastic_chain().structure
        if self.source not in structure.transient or len(structure.absorbing) < len(structure.closed_classes):
            raise Unanswerable("the chain must start outside an absorbing state and end in one")
        return dict(zip(structure.transient, passage.absorption_times(facts.chain), strict=True))

    def shape(self, facts: Facts) -> Shape:
        return Scalar(unit="number")

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        absorbed = story.event(story.pronoun, *facts.chain.structure.absorbing)
        task = story.say(
            "Find the expected number of further {steps} until {event}.", steps=story.step_plural, event=absorbed
        )
        return [join(story.given(self.source), task)]

    def solve(self, facts: Facts) -> Fraction:
        return self._from_each(facts)[self.source]

    def other_methods(self, facts: Facts) -> Iterable[Fraction]:
        if not facts.chain.stochastic:
            return passage.by_first_steps(facts.chain, self.source, passage.miscopied_ends(facts.chain))
        onward = {state: facts.known.get_or(TimeToAbsorption(state), x) for state, x in self._from_each(facts).items()}
        return facts.first_step(self.source, 1, onward)

    def _from_visits(self, facts: Facts, part: str) -> Working:
        story, state = facts.story, facts.story.states[self.source]
        place = facts.chain.structure.transient.index(self.source)
        visits = joined(list(map(story.number, passage.expected_visits(facts.chain)[place])), "+")
        return [
            story.say(
                "The matrix $N$ from ({part}) gives the expected number of visits to each state. Add those that start"
                " from {state}.",
                part=part,
                state=state,
            ),
            Earns(FIRST_STEP, maths("N")),
            result(visits, self.solve(facts)),
            Earns(RIGHT_EQUATIONS),
            Earns(SOLVING),
        ]

    def working(self, facts: Facts) -> Working:
        story = facts.story
        if part := facts.found.get(ExpectedVisits()):
            return self._from_visits(facts, part)
        steps = first_steps(facts, self.source, facts.chain.structure.absorbing, TimeToAbsorption)
        opening = story.say(
            "Let the expected number of {steps} left be {unknowns}.", steps=story.step_plural, unknowns=steps.unknowns
        )
        return first_step_working(steps, join(opening, time_rule(story)))

    def slips(self, facts: Facts) -> Slips:
        each = self._from_each(facts)
        yield "one_step_short", each[self.source] - 1
        yield "one_step_long", each[self.source] + 1
        yield from (("wrong_start", x) for state, x in each.items() if state != self.source)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        for time in passage.by_first_steps(facts.chain.transposed, self.source, facts.chain.structure.absorbing):
            yield "mixed_conventions", time

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        return TimeToAbsorption(self.source).being(answer)
