"""Choose among the author's own options. Which one is right may depend on the numbers."""

from string import ascii_uppercase
from typing import ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.expression import MOST_STEPS, Call
from chainmark.grader.parts.blanks import filled
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Pick, Slips
from chainmark.grader.parts.known import Need, ValueOf
from chainmark.grader.parts.own_mistakes import Offer, own_reason
from chainmark.grader.parts.readings import needs_of, value_of
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.value_working import compared, gathering
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Options, Paragraph, plain
from chainmark.grader.text.language import message

WEIGHING = Criterion("weighing", "R", message("A valid reason for the choice"))
RIGHT_OPTION = Criterion("right_option", "A", message("The right option"))


class OwnChoice(Kind, frozen=True, tag="choice"):
    skill = "explaining"
    marks = 1
    worded_by_author = True
    scheme: ClassVar[Scheme] = {WEIGHING: 2, RIGHT_OPTION: 1}
    options: ClassVar[dict[str, Option]] = {
        "options": Option("offers", "A list of options, each with its text, and right: true or a comparison.")
    }

    offers: tuple[Offer, ...] = field(name="options")
    order: tuple[int, ...] = ()
    """The places of the offers, as they are printed."""

    @property
    def reads(self) -> tuple[Need, ...]:
        return (*self.needs, ValueOf, *needs_of(offer.right for offer in self.offers))

    @property
    def last_step(self) -> int:
        return MOST_STEPS

    def complete(self, facts: Facts, pick: Pick) -> Self:
        if len({filled(offer.text, facts) for offer in self.offers}) < len(self.offers):
            raise Unanswerable("two of its options read the same")
        left = list(range(len(self.offers)))
        return replace(self, order=tuple(left.pop(pick(len(left))) for _ in self.offers))

    def essence(self) -> Self:
        return replace(self, order=())

    def shape(self, facts: Facts) -> Shape:
        texts = tuple(plain(filled(self.offers[place].text, facts)) for place in self.order)
        return Choice(tuple(ascii_uppercase[: len(self.offers)]), texts=texts)

    def prompt(self, facts: Facts) -> list[Block]:
        texts = [filled(self.offers[place].text, facts) for place in self.order]
        return [Paragraph(()), Options(tuple(zip(ascii_uppercase, texts, strict=False)))]

    def _right(self, facts: Facts) -> int:
        right = [place for place, offer in enumerate(self.offers) if value_of(offer.right, facts)]
        if len(right) != 1:
            raise Unanswerable(f"{len(right)} of its options are right, and exactly one must be")
        return right[0]

    def solve(self, facts: Facts) -> tuple[int, ...]:
        return (self.order.index(self._right(facts)),)

    def working(self, facts: Facts) -> Working:
        offer = self.offers[self._right(facts)]
        reasons = (
            [*gathering(offer.right, facts), compared(offer.right, facts)] if isinstance(offer.right, Call) else []
        )
        verdict = facts.story.say("The right option is: {option}", option=filled(offer.text, facts))
        return [*reasons, verdict, Earns(WEIGHING)]

    def slips(self, facts: Facts) -> Slips:
        right = self._right(facts)
        for place, offer in enumerate(self.offers):
            if place != right and offer.advice:
                yield own_reason(place), (self.order.index(place),)
