"""Decide whether the state vector approaches a limit."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec.structs import replace

from chainmark.grader.parts.choosing import NO, YES, YesOrNo
from chainmark.grader.parts.cycle_working import CONCLUSION, cycle_working, no_cycle_working
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Slips
from chainmark.grader.parts.known import Fact, Period
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join

CYCLE_OR_NONE = Criterion(
    "cycle_or_none", "R", message("A reason why the chain can, or cannot, be held in a fixed cycle")
)


class Settles(YesOrNo, frozen=True, tag="settles"):
    scheme: ClassVar[Scheme] = {CYCLE_OR_NONE: 2, CONCLUSION: 1}

    def prompt(self, facts: Facts) -> list[Block]:
        return [
            facts.story.say(
                "Whatever the initial state, does the state vector $s_n$ approach a limit as $n$ increases?"
            )
        ]

    def shape(self, facts: Facts) -> Shape:
        return replace(super().shape(facts), about="settling")

    def holds(self, facts: Facts) -> bool:
        return facts.chain.structure.settles

    def working(self, facts: Facts) -> Working:
        story = facts.story
        if not self.holds(facts):
            cycle, period = cycle_working(facts)
            return [
                *cycle,
                story.say(
                    "From some starts the chain goes round a cycle of {period} steps for ever. It has a steady state,"
                    " but it need not approach it.",
                    period=period,
                ),
                Earns(CYCLE_OR_NONE, story.say("period {period}", period=period)),
            ]
        if len(facts.chain.structure.closed_classes) == 1:
            limit = story.say("Therefore $s_n$ has a limit, which is the steady state.")
        else:
            limit = story.say("Therefore $s_n$ has a limit, which depends on the initial state.")
        return [join(no_cycle_working(facts), limit), Earns(CYCLE_OR_NONE, story.say("period {period}", period=1))]

    def slips(self, facts: Facts) -> Slips:
        if not self.holds(facts):
            yield "steady_for_limit", YES
        elif not facts.chain.structure.regular:
            yield "irregular_for_no_limit", NO

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [Period()]
