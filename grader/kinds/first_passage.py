"""Find the mean number of steps to reach one state from another, or to return to it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import field

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import passage
from chainmark.grader.maths.numbers import (
    ONE,
)
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Slips
from chainmark.grader.parts.known import NOTHING, Fact, Known, PassageTime, SteadyShare, SteadyVector, TransitionMatrix
from chainmark.grader.parts.passage_working import first_step_unknowns, first_step_working
from chainmark.grader.parts.scheme import Working
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import (
    Block,
)
from chainmark.grader.text.markup import join


class FirstPassage(Kind, frozen=True, tag="first_passage"):
    skill = "absorbing chains"
    marks = 3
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
        story, time = facts.story, self.solve(facts)
        if self.source == self.to:
            return [
                story.say(
                    "The steady-state probability of {state} is ${share}$. The mean time between visits"
                    " is its reciprocal.",
                    state=story.states[self.to],
                    share=notation.fraction(1 / time),
                )
            ]
        times = [row[self.to] for row in passage.first_passage_times(facts.chain)]
        each = {state: x for state, x in enumerate(times) if x is not None and state != self.to}
        opening = story.say(
            "Let the expected number of {steps} to reach {state} be {unknowns}.",
            steps=story.step_plural,
            state=story.states[self.to],
            unknowns=first_step_unknowns(story, each),
        )
        return first_step_working(facts, each, (ONE,) * len(each), opening)

    def slips(self, facts: Facts) -> Slips:
        times = passage.first_passage_times(facts.chain)
        yield "one_step_short", self.solve(facts) - 1
        for name, source, to in (
            ("direction_reversed", self.to, self.source),
            ("return_for_passage", self.to, self.to),
        ):
            if self.source != self.to and times[source][to] is not None:
                yield name, times[source][to]

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        return NOTHING if self.source == self.to else PassageTime(self.source, self.to).being(answer)
