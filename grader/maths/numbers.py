"""Exact numbers: their types, their rounding and their plain-text spellings."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import floor, lcm, log10
from typing import TypeVar

Vector = tuple[Fraction, ...]
Matrix = tuple[Vector, ...]
Geometric = tuple[tuple[Fraction, Fraction], ...]
"""A sum of terms c × bⁿ, as (b, c) with the largest b first."""
_Each = TypeVar("_Each")

ZERO = Fraction(0)
ONE = Fraction(1)
_MOST_REMEMBERED = 10**4
_remembered = lru_cache(maxsize=8192)(Fraction)


def transpose(rows: Iterable[Sequence[_Each]]) -> tuple[tuple[_Each, ...], ...]:
    return tuple(zip(*rows, strict=True))


def unit_vector(size: int, index: int, length: Fraction = ONE) -> Vector:
    return tuple(length if i == index else ZERO for i in range(size))


def identity_matrix(size: int) -> Matrix:
    return tuple(unit_vector(size, index) for index in range(size))


def scale(vector: Vector, factor: Fraction | int) -> Vector:
    return vector if factor == 1 else tuple(x * factor for x in vector)


def over_one_denominator(values: Iterable[Fraction | int]) -> tuple[list[int], int]:
    """Return whole numerators and their common denominator. Integers are far quicker than fractions."""
    ratios = [x.as_integer_ratio() for x in values]
    common = lcm(*[d for _, d in ratios])
    return [n * (common // d) for n, d in ratios], common


def fractions_over(numerators: Iterable[int], denominator: int) -> Vector:
    """Undo `over_one_denominator`. Short fractions come up again and again, and are quicker to look up than to make."""
    make = _remembered if denominator <= _MOST_REMEMBERED else Fraction
    return tuple([make(x, denominator) for x in numerators])


def sum_of(values: Iterable[Fraction]) -> Fraction:
    """Add fractions, reducing only the total."""
    numerators, denominator = over_one_denominator(values)
    return Fraction(sum(numerators), denominator)


def magnitude(x: Fraction) -> int:
    """Return the power of ten of the leading digit of a non-zero number."""
    n, d = x.as_integer_ratio()
    estimate = log10(abs(n)) - log10(d)
    power = floor(estimate + 1e-9)
    if estimate - power > 1e-9:
        return power
    top, bottom = in_units(x, power)
    return power - 1 if abs(top) < bottom else power


def in_units(x: Fraction, place: int) -> tuple[int, int]:
    """Return x / 10**place as a numerator and a denominator."""
    n, d = x.as_integer_ratio()
    return (n * 10**-place, d) if place < 0 else (n, d * 10**place)


def round_units(x: Fraction, place: int) -> int:
    """Return the nearest whole number of units of 10**place, with halves rounded away from zero."""
    n, d = x.as_integer_ratio()
    if place < 0:
        n *= 10**-place
    else:
        d *= 10**place
    return (2 * n + d) // (2 * d) if n >= 0 else -((d - 2 * n) // (2 * d))


def from_units(units: int, place: int) -> Fraction:
    return _remembered(units, 10**-place) if place < 0 else _remembered(units * 10**place)


def round_at(x: Fraction, place: int) -> Fraction:
    return from_units(round_units(x, place), place)


def decimal_places(x: Fraction) -> int | None:
    """Return how many decimal places x needs, or None if it recurs or needs more than 400."""
    d = x.denominator
    twos = (d & -d).bit_length() - 1
    d >>= twos
    fives = 0
    while d % 5 == 0 and fives <= 400:
        d, fives = d // 5, fives + 1
    return max(twos, fives) if d == 1 and twos <= 400 else None


def decimal_text(x: Fraction, place: int, *, pad: bool = True) -> str:
    """Write x rounded at 10**place. Numbers below 0.00001 are written like 1.23e-7."""
    units = round_units(x, place)
    if place >= 0 or units == 0:
        return str(units * 10 ** max(place, 0))
    sign = "-" if units < 0 else ""
    digits, exponent = str(abs(units)), ""
    if len(digits) + place < -4:
        exponent, place = f"e{len(digits) + place - 1}", 1 - len(digits)
    digits = digits.rjust(1 - place, "0")
    point = len(digits) + place
    decimals = digits[point:] if pad else digits[point:].rstrip("0")
    if not decimals:
        return f"{sign}{digits[:point]}{exponent}"
    return f"{sign}{digits[:point]}.{decimals}{exponent}"


def figures_text(x: Fraction, figures: int) -> str:
    """Write x to at most this many significant figures, keeping every digit before the point."""
    return decimal_text(x, min(0, magnitude(x) - figures + 1), pad=False) if x else "0"


def fraction_text(x: Fraction) -> str:
    """Write x as a fraction. Unlike `str`, this works past 4,300 digits."""
    top, bottom = [str(n) if n.bit_length() < 2000 else f"{Decimal(n):f}" for n in x.as_integer_ratio()]
    return top if bottom == "1" else f"{top}/{bottom}"


def short_text(x: Fraction) -> str | None:
    """Write x exactly, as a decimal or else a fraction, if that is short enough to copy by hand."""
    return _short_text(*x.as_integer_ratio())


@lru_cache(maxsize=4096)
def _short_text(n: int, d: int) -> str | None:
    if 10**10 % d == 0:
        return decimal_text(Fraction(n, d), -10, pad=False)
    return f"{n}/{d}" if d < 100_000 else None


def plain_text(x: Fraction) -> str:
    """Write x exactly where that is short, and otherwise to 10 significant figures."""
    return short_text(x) or figures_text(x, 10)
