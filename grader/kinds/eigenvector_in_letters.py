"""Find an eigenvector for the eigenvalue 1, in terms of the letters."""

from collections.abc import Iterable
from typing import Any, ClassVar

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import lettered
from chainmark.grader.maths.lettered import LetteredEntries
from chainmark.grader.parts.eigen_working import EIGENVECTOR, SETTING_UP
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.in_terms_of import InTermsOf
from chainmark.grader.parts.kind import Slips
from chainmark.grader.parts.known import NOTHING, BalancingWeights, Fact, Known
from chainmark.grader.parts.letter_working import balancing, ratio_of_weights, steady_entries, the_letters
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.steady_working import balance_equation
from chainmark.grader.shapes.in_letters import InLetters
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Display


class EigenvectorInLetters(InTermsOf, frozen=True, tag="eigenvector_in_letters"):
    scheme: ClassVar[Scheme] = {SETTING_UP: 2, EIGENVECTOR: 1}
    proves: ClassVar[dict[str, Criterion]] = {"entries_reversed": SETTING_UP}

    def shape(self, facts: Facts) -> Shape:
        return InLetters(facts.letters, "direction", facts.story.states, facts.story.by_rows)

    def prompt(self, facts: Facts) -> list[Block]:
        story, letters = facts.story, the_letters(facts)
        if story.by_rows:
            return [story.say("Find a non-zero row vector $v$ with $vT = v$, in terms of {letters}.", letters=letters)]
        return [story.say("Find an eigenvector of $T$ for the eigenvalue 1, in terms of {letters}.", letters=letters)]

    def worked_out(self, facts: Facts) -> LetteredEntries:
        return lettered.balancing_weights(facts.in_letters())

    def working(self, facts: Facts) -> Working:
        return [
            *balancing(facts),
            Earns(SETTING_UP, balance_equation(facts.story)),
            Display((ratio_of_weights(facts),)),
        ]

    def slips(self, facts: Facts) -> Slips:
        yield "entries_reversed", self.worked_out(facts)[::-1]

    def teaches(self, answer: LetteredEntries, facts: Facts) -> Known:
        try:
            return steady_entries(tuple(entry / lettered.total(answer) for entry in answer))
        except Unanswerable:
            return NOTHING

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [BalancingWeights()]
