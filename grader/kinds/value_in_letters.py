"""Find the author's own expression in terms of the letters."""

from typing import ClassVar

from chainmark.grader.maths.expression import Expression
from chainmark.grader.maths.lettered import LetteredEntries
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.in_terms_of import InTermsOf
from chainmark.grader.parts.kind import Option, Slips
from chainmark.grader.parts.known import AlgebraFor, Known, Need
from chainmark.grader.parts.letter_algebra import in_letters, slips_in_letters
from chainmark.grader.parts.letter_working import gathering_in_letters
from chainmark.grader.parts.readings import needs_of
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.stepping_slips import STEPPING_PROOFS
from chainmark.grader.parts.value_working import VALUES_NEEDED
from chainmark.grader.shapes.in_letters import InLetters
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Paragraph
from chainmark.grader.text.language import message

THE_EXPRESSION = Criterion("the_expression", "A", message("The expression"))


class ValueInLetters(InTermsOf, frozen=True, tag="value_in_letters"):
    worded_by_author = True
    scheme: ClassVar[Scheme] = {VALUES_NEEDED: 2, THE_EXPRESSION: 1}
    proves: ClassVar[dict[str, Criterion]] = dict.fromkeys(STEPPING_PROOFS, VALUES_NEEDED)
    options: ClassVar[dict[str, Option]] = {"answer": Option("expression", "An expression, such as state(2, A).")}

    answer: Expression

    @property
    def reads(self) -> tuple[Need, ...]:
        return (*self.needs, *needs_of([self.answer]))

    def shape(self, facts: Facts) -> Shape:
        return InLetters(facts.letters)

    def prompt(self, facts: Facts) -> list[Block]:
        return [Paragraph(())]

    def worked_out(self, facts: Facts) -> LetteredEntries:
        return (in_letters(self.answer, facts),)

    def working(self, facts: Facts) -> Working:
        return [*gathering_in_letters(self.answer, facts), Earns(VALUES_NEEDED)]

    def slips(self, facts: Facts) -> Slips:
        for name, value in slips_in_letters(self.answer, facts):
            yield name, (value,)

    def teaches(self, answer: LetteredEntries, facts: Facts) -> Known:
        return AlgebraFor(self.answer).being(answer[0])
