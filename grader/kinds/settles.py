"""Decide whether the state vector approaches a limit."""

from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import NO, YES, Slips, YesOrNo
from chainmark.grader.text.document import Block
from chainmark.grader.text.markup import paragraph


class Settles(YesOrNo, frozen=True, tag="settles"):
    def prompt(self, facts: Facts) -> list[Block]:
        return [paragraph("Whatever the initial state, does the state vector $s_n$ approach a limit as $n$ increases?")]

    def holds(self, facts: Facts) -> bool:
        return facts.chain.structure.settles

    def working(self, facts: Facts) -> list[Block]:
        structure = facts.chain.structure
        if not self.holds(facts):
            why = "From some starts the chain goes round a cycle of {period} steps for ever. It has a steady state, but"
            return [paragraph(why + " it need not approach it.", period=structure.period)]
        which = "is the steady state" if len(structure.closed_classes) == 1 else "depends on the initial state"
        why = "The chain cannot be trapped in a fixed cycle of states, so $s_n$ has a limit. The limit {which}."
        return [paragraph(why, which=which)]

    def slips(self, facts: Facts) -> Slips:
        if not self.holds(facts):
            yield "steady_for_limit", YES
        elif not facts.chain.structure.regular:
            yield "irregular_for_no_limit", NO
