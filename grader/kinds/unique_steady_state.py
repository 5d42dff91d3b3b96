"""Decide whether the chain has only one steady state."""

from typing import ClassVar

from msgspec.structs import replace

from chainmark.grader.parts.choosing import NO, YES, YesOrNo
from chainmark.grader.parts.cycle_working import CONCLUSION
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Slips
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Bullets
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join

CLOSED_GROUPS = Criterion(
    "closed_groups",
    "R",
    message("Counting the groups of states that are never left, or the solutions of the equations"),
)


class UniqueSteadyState(YesOrNo, frozen=True, tag="unique_steady_state"):
    scheme: ClassVar[Scheme] = {CLOSED_GROUPS: 2, CONCLUSION: 1}

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Does this Markov chain have exactly one steady state?")]

    def shape(self, facts: Facts) -> Shape:
        return replace(super().shape(facts), about="unique")

    def holds(self, facts: Facts) -> bool:
        return len(facts.chain.structure.closed_classes) == 1

    def working(self, facts: Facts) -> Working:
        story, groups = facts.story, facts.chain.structure.closed_classes
        rule = story.say("Look for groups of states that all lead to one another and that are never left.")
        if self.holds(facts):
            found = story.say(
                "There is just one, made up of {states}, so there is just one steady state.",
                states=story.names(groups[0]),
            )
            return [join(rule, found), Earns(CLOSED_GROUPS, story.say("one group"))]
        found = story.say("There are {count}, and each has a steady state of its own:", count=len(groups))
        return [
            join(rule, found),
            Bullets(tuple(map(story.names, groups))),
            Earns(CLOSED_GROUPS, story.say("{count} groups", count=len(groups))),
        ]

    def slips(self, facts: Facts) -> Slips:
        if not self.holds(facts):
            yield "assumed_unique", YES
        elif not facts.chain.structure.regular:
            yield "irregular_for_not_unique", NO
