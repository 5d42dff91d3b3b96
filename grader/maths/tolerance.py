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
        if typed == key or (not typed and negligible(key)):
            return True
        if self.rule == "exact":
            return False
        if not key and abs(typed) < VANISHING:
            return True
        if count and typed.denominator == 1 and 2 * abs(typed - key) <= 1:
            return True
        if not self.rounds:
            return abs(typed - key) <= self._margin(key)
        if self.rule == "sf" and not (typed and key):
            return False
        place, own = self.place(key), self.place(typed)
        wanted, given = round_units(key, place), round_units(typed, own)
        if abs(own - place) > 1:
            return False
        if wanted * 10 ** (place > own) == given * 10 ** (own > place):
            return True
        # What remains: the key correctly rounded to more figures, or the other neighbour of a tie.
        if own == place and abs(wanted - given) > 1:
            return False
        places = decimal_places(typed)
        if places is None:
            return False
        last = -places if places else next((p for p in range(max(place, 0)) if typed % 10 ** (p + 1)), place)
        return 2 * abs(typed - key) <= from_units(1, min(place, last))

    def intervals(self, key: Fraction, *, count: bool = False) -> list[tuple[Fraction, Fraction]]:
        """Return closed intervals that hold every accepted number, the one around the key first."""
        if self.rule == "exact":
            return [(key, key)]
        if not key and self.rule in ("sf", "rel"):
            return [(-VANISHING, VANISHING)]
        if self.rounds:
            place = self.place(key)
            units = round_units(key, place)
            # In twentieths of a unit, because significant figures are ten times finer just short of a power of ten.
            size = abs(units) * 20
            carried, lowest = (self.rule == "sf" and abs(units) == 10 ** (self.figures - k) for k in (0, 1))
            near, far = size - (20 if self.on_tie(key) else 1 if lowest else 10), size + (100 if carried else 10)
            low, high = (from_units(5 * end, place - 2) for end in ((near, far) if key >= 0 else (-far, -near)))
        else:
            low, high = key - self._margin(key), key + self._margin(key)
        others = [whole for whole in {floor(key), ceil(key)} if 2 * abs(whole - key) <= 1] if count else []
        others += [0] * negligible(key)
        return [(low, high), *((Fraction(x), Fraction(x)) for x in sorted(others) if not low <= x <= high)]

    def on_tie(self, key: Fraction) -> bool:
        if not self.rounds or (key.denominator % 2 and key.denominator > 1):
            return False
        n, d = in_units(key, self.place(key))
        return 2 * (n % d) == d

    def clearance(self, key: Fraction, *, count: bool = False) -> float:
        """Return how far off a slip must be to count as clearly wrong: three units of the last required figure."""
        if self.distance and (key or self.rule == "abs"):
            unit = float(min(self._margin(key), Fraction(10**99)))
        else:
            unit = 10.0 ** min(99, max(self.place(key), -99)) if key or self.rule == "dp" else float(VANISHING)
        return 2.999999 * max(unit, count)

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
    if (match := _FIGURES.fullmatch(words)) and bool(match[2]) <= int(match[1]) <= MAX_FIGURES:
        return Tolerance("sf" if match[2] else "dp", int(match[1]))
    if (match := _DISTANCE.fullmatch(words)) and (distance := Fraction(match[2]) / (100 if match[3] else 1)):
        return Tolerance("abs" if match[1] == "abs" else "rel", distance=distance)
    raise ChainmarkError(
        f'"{text}" is not a tolerance; write 3 sf, 2 dp (up to {MAX_FIGURES} of either), exact, abs 0.01 or rel 1%'
    )
