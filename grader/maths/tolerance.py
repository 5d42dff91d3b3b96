"""How close a typed number must be to the key."""

import re
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import Literal

from msgspec import Struct

from chainmark.grader.errors import ChainmarkError
from chainmark.grader.maths.numbers import (
    ZERO,
    decimal_places,
    decimal_text,
    from_units,
    in_units,
    magnitude,
    plain_text,
    round_units,
)

_FIGURES = re.compile(r"(\d{1,2}) ?(?:(s\.? ?f\.?|sig\w*\.? fig\w*\.?)|d\.? ?p\.?|decimal places?)")
_DISTANCE = re.compile(r"(abs|rel) ?(\d{0,9}\.?\d{1,12}(?:e-\d)?) ?(%?)")
MAX_FIGURES = 10
VANISHING = Fraction(1, 10**7)
"""What a high power of T may show in place of a true 0."""


def negligible(x: Fraction) -> bool:
    """Whether a calculator, which stops at 1e-99, would show x as 0."""
    n, d = x.as_integer_ratio()
    return d.bit_length() - n.bit_length() > 320 and magnitude(x) < -99


class Tolerance(Struct, frozen=True):
    rule: Literal["sf", "dp", "exact", "abs", "rel"]
    figures: int = 3
    """The figures or places required. Under the other rules, the significant figures in which keys are shown."""
    distance: Fraction = ZERO

    def __str__(self) -> str:
        if self.rule in ("sf", "dp"):
            return f"{self.figures} {self.rule}"
        if self.rule == "rel":
            return f"rel {plain_text(self.distance * 100)}%"
        return "exact" if self.rule == "exact" else f"abs {plain_text(self.distance)}"

    @property
    def rounds(self) -> bool:
        return self.rule in ("sf", "dp")

    def _margin(self, key: Fraction) -> Fraction:
        return self.distance * abs(key) if self.rule == "rel" else self.distance

    def place(self, key: Fraction) -> int:
        """Return the power of ten of the last figure required of this key."""
        if self.rule == "dp":
            return -self.figures
        if not key:
            return 1 - self.figures
        place = magnitude(key) - self.figures + 1
        return place if self.rule in ("sf", "exact") else min(place, magnitude(self._margin(key)))

    def accepts(self, typed: Fraction, key: Fraction, *, count: bool = False) -> bool:
        (a, b), (n, d) = typed.as_integer_ratio(), key.as_integer_ratio()
        gap = abs(a * d - n * b)  # over bd
        if not gap or (not a and negligible(key)):
            return True
        if self.rule == "exact":
            return False
        if not n and abs(typed) < VANISHING:
            return True
        if count and b == 1 and 2 * gap <= d:
            return True
        if not self.rounds:
            return abs(typed - key) <= self._margin(key)
        # A unit of the last figure is at most this share of the key, so most wrong numbers need no rounding.
        if self.rule == "sf" and (not a or gap * 10 ** (self.figures - 1) > abs(n) * b):
            return False
        return self._rounds_alike(typed, key)

    def agree(self, a: Fraction, b: Fraction, *, count: bool = False) -> bool:
        """Whether either number would be accepted for the other."""
        return self.accepts(a, b, count=count) or self.accepts(b, a, count=count)

    def _rounds_alike(self, typed: Fraction, key: Fraction) -> bool:
        place, own = self.place(key), self.place(typed)
        if abs(own - place) > 1:
            return False
        wanted, given = round_units(key, place), round_units(typed, own)
        finer = min(place, own)
        if wanted * 10 ** (place - finer) == given * 10 ** (own - finer):
            return True
        # What remains: the key correctly rounded to more figures, or the other neighbour of a tie.
        if own == place and abs(wanted - given) > 1:
            return False
        places = decimal_places(typed)
        if places is None:
            return False
        last = -places if places else next((p for p in range(max(place, 0)) if typed % 10 ** (p + 1)), place)
        return 2 * abs(typed - key) <= from_units(1, min(place, last))

    def _rounding_interval(self, key: Fraction) -> tuple[Fraction, Fraction]:
        place = self.place(key)
        units = abs(round_units(key, place))
        # In twentieths of a unit, because significant figures are ten times finer just short of a power of ten.
        inward, outward = 10, 10
        if self.on_tie(key):
            inward = 20
        elif self.rule == "sf" and units == 10 ** (self.figures - 1):
            inward = 1
        if self.rule == "sf" and units == 10**self.figures:
            outward = 100
        low, high = units * 20 - inward, units * 20 + outward
        if key.numerator < 0:
            low, high = -high, -low
        return from_units(5 * low, place - 2), from_units(5 * high, place - 2)

    def intervals(self, key: Fraction, *, count: bool = False) -> list[tuple[Fraction, Fraction]]:
        """Return closed intervals that hold every accepted number, the one around the key first."""
        if self.rule == "exact":
            return [(key, key)]
        if not key and self.rule in ("sf", "rel"):
            return [(-VANISHING, VANISHING)]
        if self.rounds:
            low, high = self._rounding_interval(key)
        else:
            low, high = key - self._margin(key), key + self._margin(key)
        others = []
        if count:
            others += [whole for whole in {floor(key), ceil(key)} if 2 * abs(whole - key) <= 1]
        if negligible(key):
            others.append(0)
        return [(low, high), *((Fraction(x), Fraction(x)) for x in sorted(others) if not low <= x <= high)]

    def on_tie(self, key: Fraction) -> bool:
        denominator = key.denominator
        if (denominator % 2 and denominator > 1) or not self.rounds:
            return False
        n, d = in_units(key, self.place(key))
        return 2 * (n % d) == d

    def clearance(self, key: Fraction, *, count: bool = False) -> float:
        """Return how far off a slip must be to count as clearly wrong: three units of the last required figure."""
        if self.distance and (key or self.rule == "abs"):
            unit = float(min(self._margin(key), Fraction(10**99)))
        else:
            unit = 10.0 ** min(99, max(self.place(key), -99)) if key or self.rule == "dp" else float(VANISHING)
        if count:
            unit = max(unit, 1)
        return 2.999999 * unit

    def text(self, key: Fraction) -> str:
        """Write a key as a student should give it."""
        if negligible(key):
            return "0"
        place = self.place(key)
        n, d = in_units(key, place)
        if self.rule == "sf" and place < 0 and abs(round_units(key, place)) == 10**self.figures:
            place += 1
        return decimal_text(key, place, pad=n % d != 0)


THREE_FIGURES = Tolerance("sf", 3)
EXACT = Tolerance("exact")


@lru_cache(maxsize=64)
def parse_tolerance(text: str) -> Tolerance:
    words = " ".join(text.lower().replace(",", ".").split())
    if words == "exact":
        return EXACT
    if match := _FIGURES.fullmatch(words):
        figures, significant = int(match[1]), match[2]
        if significant and 1 <= figures <= MAX_FIGURES:
            return Tolerance("sf", figures)
        if not significant and figures <= MAX_FIGURES:
            return Tolerance("dp", figures)
    if (match := _DISTANCE.fullmatch(words)) and (distance := Fraction(match[2]) / (100 if match[3] else 1)):
        return Tolerance("abs" if match[1] == "abs" else "rel", distance=distance)
    raise ChainmarkError(
        f'"{text}" is not a tolerance; write 3 sf, 2 dp (up to {MAX_FIGURES} of either), exact, abs 0.01 or rel 1%'
    )
