"""Decide whether the chain is regular."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec.structs import replace

from chainmark.grader.parts.choosing import NO, YES, YesOrNo
from chainmark.grader.parts.cycle_working import CONCLUSION, cycle_working
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Slips
from chainmark.grader.parts.known import Fact, Period
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.stepping_working import power_working
from chainmark.grader.parts.working import matrix_of
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Paragraph
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, join, maths

POWER_WITHOUT_ZEROS = Criterion(
    "power_without_zeros", "R", message("A power of $T$ with no zero entries, or a reason why there is none")
)


def _positive_power(facts: Facts, rule: Paragraph) -> Working:
    story, chain = facts.story, facts.chain
    n = next(n for n in range(1, chain.size**2) if all(map(all, chain.power(n))))
    matrix = display("T = {matrix}", matrix=matrix_of(facts))
    if n == 1:
        return [join(rule, story.say("Here $T$ itself has none.")), matrix, Earns(POWER_WITHOUT_ZEROS, "T")]
    return [
        join(rule, story.say("Here $T^{n}$ has none.", n=n)),
        matrix,
        *power_working(facts, n),
        Earns(POWER_WITHOUT_ZEROS, maths("T^{n}", n=n)),
    ]


def _lasting_zeros(facts: Facts, rule: Paragraph) -> Working:
    story, names = facts.story, facts.story.states
    for source, reach in enumerate(facts.chain.structure.reach):
        if cut_off := [to for to in range(facts.size) if to not in reach]:
            slots = {"target": names[cut_off[0]], "source": names[source]}
            reason = story.say(
                "Here {target} can never be reached from {source}, so that entry is 0 in every power.", **slots
            )
            return [
                join(rule, reason),
                Earns(POWER_WITHOUT_ZEROS, story.say("no route from {source} to {target}", **slots)),
            ]
    cycle, period = cycle_working(facts)
    return [
        rule,
        *cycle,
        story.say("This chain has period {period}, so every power has zeros.", period=period),
        Earns(POWER_WITHOUT_ZEROS, story.say("period {period}", period=period)),
    ]


class Regular(YesOrNo, frozen=True, tag="regular"):
    scheme: ClassVar[Scheme] = {POWER_WITHOUT_ZEROS: 2, CONCLUSION: 1}

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Is this Markov chain regular?")]

    def shape(self, facts: Facts) -> Shape:
        return replace(super().shape(facts), about="regular")

    def holds(self, facts: Facts) -> bool:
        return facts.chain.structure.regular

    def working(self, facts: Facts) -> Working:
        rule = facts.story.say("A chain is regular if some power of $T$ has no zero entries.")
        if self.holds(facts):
            return _positive_power(facts, rule)
        return _lasting_zeros(facts, rule)

    def slips(self, facts: Facts) -> Slips:
        structure = facts.chain.structure
        if structure.regular and not all(map(all, facts.chain.whole)):
            yield "zero_entry_for_irregular", NO
        if not structure.regular and len(structure.closed_classes) == 1:
            yield "unique_for_regular", YES

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        all_connected = all(len(reach) == facts.size for reach in facts.chain.structure.reach)
        return [Period()] if all_connected and not self.holds(facts) else []
