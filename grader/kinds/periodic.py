"""Decide whether the chain is periodic."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.parts.choosing import NO, YES, YesOrNo
from chainmark.grader.parts.cycle_working import CONCLUSION, cycle_working, no_cycle_working
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Slips
from chainmark.grader.parts.known import Fact, Period
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message

RETURN_TIMES = Criterion("return_times", "R", message("Considering the numbers of steps after which a state can recur"))


class Periodic(YesOrNo, frozen=True, tag="periodic"):
    scheme: ClassVar[Scheme] = {RETURN_TIMES: 2, CONCLUSION: 1}

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Is this Markov chain periodic?")]

    def shape(self, facts: Facts) -> Shape:
        return replace(super().shape(facts), about="periodic")

    def holds(self, facts: Facts) -> bool:
        structure = facts.chain.structure
        if len(structure.periods) > 1:
            raise Unanswerable("only part of the chain is periodic, and textbooks differ on what to call that")
        return structure.period > 1

    def working(self, facts: Facts) -> Working:
        story = facts.story
        if not self.holds(facts):
            return [no_cycle_working(facts), Earns(RETURN_TIMES, story.say("period {period}", period=1))]
        cycle, period = cycle_working(facts)
        return [
            *cycle,
            story.say(
                "The chain can return to a state only after a multiple of {period} steps, so it has period {period}.",
                period=period,
            ),
            Earns(RETURN_TIMES, story.say("period {period}", period=period)),
        ]

    def slips(self, facts: Facts) -> Slips:
        yield ("cycle_missed", NO) if self.holds(facts) else ("return_for_periodic", YES)

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [Period()]
