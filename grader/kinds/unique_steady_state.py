"""Decide whether the chain has only one steady state."""

from msgspec.structs import replace

from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import NO, YES, Slips, YesOrNo
from chainmark.grader.parts.scheme import Working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.markup import join, paragraph


class UniqueSteadyState(YesOrNo, frozen=True, tag="unique_steady_state"):
    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Does this Markov chain have exactly one steady state?")]

    def shape(self, facts: Facts) -> Shape:
        return replace(super().shape(facts), about="unique")

    def holds(self, facts: Facts) -> bool:
        return len(facts.chain.structure.closed_classes) == 1

    def working(self, facts: Facts) -> Working:
        story, chain = facts.story, facts.chain
        rule = story.say("Look for groups of states that all lead to one another and that are never left.")
        if self.holds(facts):
            return [
                join(
                    rule,
                    story.say(
                        "There is just one, made up of {states}, so there is just one steady state.",
                        states=story.names(chain.structure.closed_classes[0]),
                    ),
                )
            ]
        vectors = story.language.listed([paragraph("${v}$", v=story.vector(steady)) for steady in chain.steady_states])
        return [
            join(
                rule,
                story.say(
                    "There are {count}, and each has a steady state of its own: {vectors}.",
                    count=len(chain.steady_states),
                    vectors=vectors,
                ),
            )
        ]

    def slips(self, facts: Facts) -> Slips:
        if not self.holds(facts):
            yield "assumed_unique", YES
        elif not facts.chain.structure.regular:
            yield "irregular_for_not_unique", NO
