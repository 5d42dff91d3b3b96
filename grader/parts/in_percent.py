"""A part whose probabilities, proportions or counts are asked for as percentages."""

from fractions import Fraction
from typing import Any, Self

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Pick, Slips
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.wrapper import Inner, Wrapper
from chainmark.grader.shapes.amount import Amount
from chainmark.grader.shapes.numeric import Numbers, scaled
from chainmark.grader.shapes.shape import Shape


class InPercent(Wrapper[Inner], frozen=True, tag="in_percent"):
    def _numbers(self, facts: Facts) -> Numbers:
        shape = self.part.shape(facts)
        if not isinstance(shape, Numbers) or (
            shape.unit not in ("probability", "count") and not isinstance(shape, Amount)
        ):
            raise Unanswerable('its answer is no probability, proportion or count; take out "percent"')
        return shape

    def _factor(self, facts: Facts) -> Fraction:
        if self._numbers(facts).unit == "count":
            return 100 / Fraction(self.part.most_counted(facts))
        return Fraction(100)

    def outward(self, value: Any, facts: Facts) -> Any:
        return scaled(value, self._factor(facts))

    def inward(self, value: Any, facts: Facts) -> Any:
        return scaled(value, 1 / self._factor(facts))

    def _named(self, slips: Slips, facts: Facts) -> Slips:
        factor = self._factor(facts)
        for name, value in slips:
            if name == "count_for_probability":
                yield name, value
            elif name != "probability_for_count":
                yield name, scaled(value, factor)

    def complete(self, facts: Facts, pick: Pick) -> Self:
        completed = super().complete(facts, pick)
        completed._numbers(facts)
        return completed

    def shape(self, facts: Facts) -> Shape:
        return replace(self._numbers(facts), unit="percent")

    def form_of_answer(self, facts: Facts) -> str:
        language, shape = facts.story.language, self._numbers(facts)
        if shape.unit == "count":
            return language.phrase("Give your answer as a percentage of the total.")
        return language.phrase("Give your answer as a percentage.")

    def working(self, facts: Facts) -> Working:
        story = facts.story
        if self._numbers(facts).unit != "count":
            return [*self.part.working(facts), story.say("Multiply by 100 for a percentage.")]
        total = story.number(Fraction(self.part.most_counted(facts)))
        return [*self.part.working(facts), story.say("Divide by ${total}$, and multiply by 100.", total=total)]
