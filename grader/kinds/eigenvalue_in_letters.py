"""Find the eigenvalue that is not 1, in terms of the letters."""

from fractions import Fraction
from typing import ClassVar

from chainmark.grader.maths import lettered
from chainmark.grader.maths.expression import Call, Number
from chainmark.grader.maths.lettered import LetteredEntries
from chainmark.grader.maths.quotient import constant
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.in_terms_of import InTermsOf
from chainmark.grader.parts.kind import Slips
from chainmark.grader.parts.known import AlgebraFor, Known
from chainmark.grader.parts.letter_working import the_letters, trace_working
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.in_letters import InLetters
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message

AN_EQUATION = Criterion(
    "an_equation", "M", message("Using the characteristic equation, the sum of the diagonal or an eigenvector")
)
THE_EIGENVALUE = Criterion("the_eigenvalue", "A", message("The eigenvalue"))


class EigenvalueInLetters(InTermsOf, frozen=True, tag="eigenvalue_in_letters"):
    scheme: ClassVar[Scheme] = {AN_EQUATION: 2, THE_EIGENVALUE: 1}
    proves: ClassVar[dict[str, Criterion]] = {"eigenvalue_sign": AN_EQUATION, "unfinished": AN_EQUATION}

    def shape(self, facts: Facts) -> Shape:
        return InLetters(facts.letters)

    def prompt(self, facts: Facts) -> list[Block]:
        letters = the_letters(facts)
        return [facts.story.say("One eigenvalue of $T$ is 1. Find the other, in terms of {letters}.", letters=letters)]

    def worked_out(self, facts: Facts) -> LetteredEntries:
        return (lettered.other_eigenvalue(facts.in_letters()),)

    def working(self, facts: Facts) -> Working:
        return [*trace_working(facts), Earns(AN_EQUATION)]

    def slips(self, facts: Facts) -> Slips:
        [value] = self.worked_out(facts)
        yield "eigenvalue_sign", (-value,)
        yield "unfinished", (value + constant(1),)

    def teaches(self, answer: LetteredEntries, facts: Facts) -> Known:
        return AlgebraFor(Call("eigenvalue", (Number(Fraction(2)),))).being(answer[0])
