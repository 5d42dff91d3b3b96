"""Writes the ends of intervals as plain decimals, never moving them inwards."""

from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from chainmark.grader.maths.numbers import decimal_places, in_units, magnitude


def decimal(x: Fraction, *, up: bool = False) -> str:
    """Write x in full, or to 12 significant figures rounded down (or `up`). Exponents are avoided."""
    places = decimal_places(x)
    if places is not None and places <= 14:
        return f"{Decimal(f'{x.numerator * 10**places // x.denominator}e-{places}'):f}"
    place = magnitude(x) - 11
    return f"{Decimal(f'{(ceil if up else floor)(Fraction(*in_units(x, place)))}e{place}'):f}"


def ends(interval: tuple[Fraction, Fraction]) -> tuple[str, str]:
    return decimal(interval[0]), decimal(interval[1], up=True)
