"""One number that an author's expression gives. It may be money, a change or a proportion, and may be negative."""

import re
from fractions import Fraction

from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Grade
from chainmark.grader.text.story import Story

_SIGN_AND_CURRENCY = re.compile(r"(?<=-) ?[£€¥₹] ?")


class Amount(Scalar, frozen=True):
    def read(self, text: str, story: Story | None = None) -> list[Fraction | None]:
        """Only the author's words say whether 28% is 0.28 or 28 here, so both are tried."""
        values = super().read(vocabulary(story).without_units(_SIGN_AND_CURRENCY.sub("", text)), story)
        if "%" in text and self.unit == "number":
            return [*values, *(x * 100 for x in values if x is not None)]
        return values

    def doubt(self, text: str, value: Fraction, key: Fraction, tolerance: Tolerance, story: Story | None) -> str | None:
        if value is not None and self.compare(-value, key, tolerance).grade is Grade.RIGHT:
            return "opposite_sign"
        if value is not None and self.unit == "number" and "%" not in text:
            if abs(key) < 10 and self.compare(value / 100, key, tolerance).grade is Grade.RIGHT:
                return "percent_without_sign"
            if abs(key) <= 100 and self.compare(value * 100, key, tolerance).grade is Grade.RIGHT:
                return "not_a_percentage"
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
            text = re.sub(rf"^[^\W\d] ?(?:{'>=?' if self.side > 0 else '<=?|≤'}) ?", "", text)
        return super().read(text, story)
