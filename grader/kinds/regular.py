"""Decide whether the chain is regular."""

from msgspec.structs import replace

from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import NO, YES, Slips, YesOrNo
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.stepping_working import power_working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.markup import join


class Regular(YesOrNo, frozen=True, tag="regular"):
    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Is this Markov chain regular?")]

    def shape(self, facts: Facts) -> Shape:
        return replace(super().shape(facts), about="regular")

    def holds(self, facts: Facts) -> bool:
        return facts.chain.structure.regular

    def working(self, facts: Facts) -> Working:
        chain, names = facts.chain, facts.story.states
        rule = facts.story.say("A chain is regular if some power of $T$ has no zero entries.")
        if self.holds(facts):
            n = next(n for n in range(1, chain.size**2) if all(map(all, chain.power(n))))
            if n == 1:
                return [join(rule, facts.story.say("Here $T$ itself has none."))]
            return [join(rule, facts.story.say("Here $T^{n}$ has none.", n=n)), power_working(facts, n)]
        for source, reach in enumerate(chain.structure.reach):
            if cut_off := [to for to in range(chain.size) if to not in reach]:
                return [
                    join(
                        rule,
                        facts.story.say(
                            "Here {target} can never be reached from {source}, so that entry is 0 in every power.",
                            target=names[cut_off[0]],
                            source=names[source],
                        ),
                    )
                ]
        return [
            join(
                rule,
                facts.story.say(
                    "This chain has period {period}, so every power has zeros.", period=chain.structure.period
                ),
            )
        ]

    def slips(self, facts: Facts) -> Slips:
        structure = facts.chain.structure
        if structure.regular and not all(map(all, facts.chain.whole)):
            yield "zero_entry_for_irregular", NO
        if not structure.regular and len(structure.closed_classes) == 1:
            yield "unique_for_regular", YES
