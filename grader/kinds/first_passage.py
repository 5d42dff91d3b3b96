"""Find the mean number of steps to reach one state from another, or to return to it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import field

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import passage
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Slips
from chainmark.grader.parts.known import NOTHING, Fact, Known, PassageTime, SteadyShare, SteadyVector, TransitionMatrix
from chainmark.grader.parts.passage_working import first_step_working, first_steps, time_rule
from chainmark.grader.parts.scheme import Criterion, Scheme, Working
from chainmark.grader.parts.steady_working import steady_working
from chainmark.grader.parts.system_working import RIGHT_EQUATIONS, SOLVING
from chainmark.grader.parts.working import result
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import (
    Block,
)
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join, maths

TIME_EQUATIONS = Criterion(
    "time_equations", "M", message("Setting up equations for the expected times or, for a return, for the steady state")
)
STEPS_TO_ARRIVE = Criterion("steps_to_arrive", "A", message("The expected number of steps"))


class FirstPassage(Kind, frozen=True, tag="first_passage"):
    skill = "absorbing chains"
    marks = 3
    scheme: ClassVar[Scheme] = {TIME_EQUATIONS: 2, RIGHT_EQUATIONS: 3, SOLVING: 4, STEPS_TO_ARRIVE: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "one_step_short": TIME_EQUATIONS,
        "one_step_long": TIME_EQUATIONS,
        "wrong_start": TIME_EQUATIONS,
        "direction_reversed": TIME_EQUATIONS,
        "reciprocal_not_taken": SOLVING,
    }
    needs = (TransitionMatrix, SteadyVector, SteadyShare, PassageTime)
    options: ClassVar[dict[str, Option]] = {
        "from": Option("state", "The present state.", "random"),
        "to": Option(
            "state", "The state to reach. If it is the present state, the mean return time is asked.", "random"
        ),
    }

    source: int = field(name="from")
    to: int

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if isinstance(fact, PassageTime):
            return fact.to == self.to
        if isinstance(fact, SteadyVector | SteadyShare):
            return self.source == self.to
        return super().uses(fact, facts)

    def shape(self, facts: Facts) -> Shape:
        return Scalar(unit="number")

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        slots = {"steps": story.step_plural, "event": story.event(story.pronoun, self.to)}
        if self.source != self.to:
            task = story.say("Find the expected number of further {steps} until {event} for the first time.", **slots)
        else:
            task = story.say("Find the expected number of further {steps} until {event} again.", **slots)
            if facts.chain.T[self.to][self.to]:
                task = join(task, story.say("If there is no move at the first step, count that as 1."))
        return [join(story.given(self.source), task)]

    def solve(self, facts: Facts) -> Fraction:
        if self.source == self.to and facts.known and facts.steady()[self.to]:
            return 1 / facts.steady()[self.to]
        time = passage.first_passage_times(facts.stochastic_chain())[self.source][self.to]
        if time is None:
            raise Unanswerable("the state may never be reached")
        return time

    def other_methods(self, facts: Facts) -> Iterable[Fraction]:
        if not facts.chain.stochastic:
            return passage.by_first_steps(facts.chain, self.source, {self.to})
        times = [row[self.to] for row in passage.first_passage_times(facts.stochastic_chain())]
        onward = {
            state: facts.known.get_or(PassageTime(state, self.to), time)
            for state, time in enumerate(times)
            if state != self.to and time is not None
        }
        moves = [to for to, row in enumerate(facts.chain.T) if row[self.source] and to != self.to]
        return facts.first_step(self.source, 1, onward) if onward.keys() >= set(moves) else []

    def working(self, facts: Facts) -> Working:
        story, state = facts.story, facts.story.states[self.to]
        if self._by_steady_state(facts):
            letter = notation.unknowns(facts.size)[self.to]
            return [
                *steady_working(facts, TIME_EQUATIONS),
                story.say(
                    "The mean time between visits to {state} is the reciprocal of its steady-state probability.",
                    state=state,
                ),
                result(
                    maths(r"1 \div {x} = 1 \div {share}", x=letter, share=notation.factor(facts.steady()[self.to])),
                    self.solve(facts),
                ),
            ]
        steps = first_steps(facts, self.source, {self.to}, lambda start: PassageTime(start, self.to))
        opening = story.say(
            "Let the expected number of {steps} to reach {state} be {unknowns}.",
            steps=story.step_plural,
            state=state,
            unknowns=steps.unknowns,
        )
        return first_step_working(steps, join(opening, time_rule(story)), TIME_EQUATIONS)

    def _by_steady_state(self, facts: Facts) -> bool:
        """Whether this is a return time, in a chain that has one steady state to find it from."""
        return self.source == self.to and len(facts.chain.structure.closed_classes) == 1

    def slips(self, facts: Facts) -> Slips:
        times = passage.first_passage_times(facts.chain)
        yield "one_step_short", self.solve(facts) - 1
        for name, source, to in (
            ("direction_reversed", self.to, self.source),
            ("return_for_passage", self.to, self.to),
        ):
            if self.source != self.to and times[source][to] is not None:
                yield name, times[source][to]

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        time = self.solve(facts)
        yield "one_step_long", time + 1
        for other_way in passage.by_first_steps(facts.chain.transposed, self.source, {self.to}):
            yield "mixed_conventions", other_way
        if self.source == self.to:
            yield "reciprocal_not_taken", 1 / time
            return
        for state, row in enumerate(passage.first_passage_times(facts.chain)):
            if state not in (self.source, self.to) and row[self.to] is not None:
                yield "wrong_start", row[self.to]

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        return NOTHING if self.source == self.to else PassageTime(self.source, self.to).being(answer)

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [SteadyVector()] if self._by_steady_state(facts) else super().finds(facts)
