"""One number that an author's expression gives. It may be money, a change or a proportion, and may be negative."""

import re
from fractions import Fraction

from chainmark.grader.maths.tolerance import EXACT, Tolerance
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.shapes.numeric import Scalar, scaled
from chainmark.grader.shapes.shape import Grade
from chainmark.grader.text.story import Story

_SIGN_AND_CURRENCY = re.compile(r"(?<=-) ?[£€¥₹] ?")
_WITHIN_RANGE = {
    1: re.compile(r"^(\S+?) ?(?:<=?|≤) ?[^\W\d](?: ?(?:<=?|≤) ?1)?$"),
    -1: re.compile(r"^0 ?(?:<=?|≤) ?[^\W\d] ?(?:<=?|≤) ?(\S+)$"),
}
"""A bound that is given with the far end of a probability's range, as in 0.7 ≤ p ≤ 1."""


class Amount(Scalar, frozen=True):
    made_whole: bool = False
    """Whether the author rounds it, as with the number of coaches that are needed. Then 134.6 is not 135."""
    out_of_100: bool = False
    """Whether the author multiplies by 100, so that 28% is 28 and not 0.28."""

    def read(self, text: str, story: Story | None = None) -> list[Fraction | None]:
        values = super().read(vocabulary(story).without_units(_SIGN_AND_CURRENCY.sub("", text)), story)
        if "%" in text and self.unit == "number" and self.out_of_100:
            return [scaled(x, 100) for x in values]
        return values

    def rule(self, tolerance: Tolerance) -> Tolerance:
        return EXACT if self.made_whole else tolerance

    def inaccuracy(self, value: Fraction, key: Fraction, tolerance: Tolerance) -> str | None:
        return None if self.made_whole else super().inaccuracy(value, key, tolerance)

    def doubt(self, text: str, value: Fraction, key: Fraction, tolerance: Tolerance, story: Story | None) -> str | None:
        def right(x: Fraction) -> bool:
            return self.compare(x, key, tolerance).grade is Grade.RIGHT

        if value is None:
            return None
        if right(-value):
            return "opposite_sign"
        if self.made_whole and tolerance.accepts(value, key, count=True):
            return "rounded_otherwise"
        if self.unit == "number" and "%" not in text:
            if abs(key) < 10 and right(value / 100):
                return "percent_without_sign"
            if abs(key) <= 100 and right(value * 100):
                return "not_a_percentage"
        elif self.unit == "number" and not self.out_of_100 and right(value * 100):
            return "extra_words"  # only the author's words say whether the key is a percentage
        return super().doubt(text, value, key, tolerance, story)

    def suits_fractions(self, value: Fraction) -> bool:
        return abs(value) < 1 and super().suits_fractions(value)

    def worth_following(self, value: Fraction, key: Fraction) -> bool:
        return value not in (0, 1) or key in (0, 1)


class Bound(Amount, frozen=True):
    side: int = 0
    """1 for a least value, which may be written as p ≥ 0.9, and −1 for a greatest."""

    def read(self, text: str, story: Story | None = None) -> list[Fraction | None]:
        if self.side:
            text = _WITHIN_RANGE[self.side].sub(r"\1", text)
            text = re.sub(rf"^[^\W\d] ?(?:{'>=?' if self.side > 0 else '<=?|≤'}) ?", "", text)
        return super().read(text, story)
