"""Decide whether the state vector approaches a limit."""

from msgspec.structs import replace

from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import NO, YES, Slips, YesOrNo
from chainmark.grader.parts.scheme import Working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.markup import join


class Settles(YesOrNo, frozen=True, tag="settles"):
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
        story, structure = facts.story, facts.chain.structure
        if not self.holds(facts):
            return [
                story.say(
                    "From some starts the chain goes round a cycle of {period} steps for ever. It has a steady state,"
                    " but it need not approach it.",
                    period=structure.period,
                )
            ]
        reason = story.say("The chain cannot be trapped in a fixed cycle of states, so $s_n$ has a limit.")
        if len(structure.closed_classes) == 1:
            return [join(reason, story.say("The limit is the steady state."))]
        return [join(reason, story.say("The limit depends on the initial state."))]

    def slips(self, facts: Facts) -> Slips:
        if not self.holds(facts):
            yield "steady_for_limit", YES
        elif not facts.chain.structure.regular:
            yield "irregular_for_no_limit", NO
