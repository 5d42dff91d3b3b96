"""Decide whether the chain is periodic."""

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import NO, YES, Slips, YesOrNo
from chainmark.grader.parts.scheme import Working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block


class Periodic(YesOrNo, frozen=True, tag="periodic"):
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
        story, chain = facts.story, facts.chain
        if self.holds(facts):
            return [
                story.say(
                    "The chain can return to a state only after a multiple of {period} steps, so it has"
                    " period {period}.",
                    period=chain.structure.period,
                )
            ]
        state = chain.structure.closed_classes[0][0]
        n = next(
            n for n in range(1, chain.size**2 + 2) if chain.power(n)[state][state] and chain.power(n + 1)[state][state]
        )
        return [
            story.say(
                "The chain can be back in {state} after {first} and also after {second}, so there is no fixed cycle.",
                state=story.states[state],
                first=story.steps(n),
                second=story.steps(n + 1),
            )
        ]

    def slips(self, facts: Facts) -> Slips:
        yield ("cycle_missed", NO) if self.holds(facts) else ("return_for_periodic", YES)
