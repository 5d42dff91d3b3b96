"""Finds careless rounding among the numbers of a formula, a polynomial or an eigenvector."""

from fractions import Fraction
from math import isqrt

from chainmark.grader.maths import linear
from chainmark.grader.maths.numbers import Vector, scale, sum_of
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.shapes.inaccuracy import beyond_one_figure, careless_rounding, reach_of_rounding

Pairs = list[tuple[Fraction, Fraction]]
"""Each of an answer's numbers with the true one."""
_PRECISION = 10**12


def _wrong(pairs: Pairs, tolerance: Tolerance) -> tuple[list[Fraction], list[Fraction]]:
    """Return the numbers that are not accepted, and their keys. A student rounds only those that run on."""
    wrong = [pair for pair in pairs if not tolerance.accepts(*pair)]
    return [own for own, _ in wrong], [true for _, true in wrong]


def rounding_in(pairs: Pairs, tolerance: Tolerance) -> str | None:
    """Name the careless rounding that gives every wrong number, if there is one."""
    entries, keys = _wrong(pairs, tolerance)
    if not entries or not tolerance.rounds:
        return None
    return careless_rounding(entries, keys, tolerance, count=False)


def is_close(pairs: Pairs, tolerance: Tolerance) -> bool:
    """Whether every wrong number is as near as careless rounding would leave it."""
    entries, keys = _wrong(pairs, tolerance)
    if not entries:
        return False
    reaches = reach_of_rounding(keys, tolerance, count=True)  # a coefficient may be cut to a whole number
    return all(abs(x - key) <= min(reach, abs(key)) for x, key, reach in zip(entries, keys, reaches, strict=True))


def usual_scalings(typed: Vector, key: Vector) -> list[Pairs]:
    """Pair a rounded eigenvector with the key as students scale it: by a whole entry, by its sum or by its length.

    Whole numbers are not taken to be rounded, and some multiple of almost any key is right to one figure.
    """
    if len(typed) != len(key) or not beyond_one_figure([x for x in typed if x.denominator > 1]):
        return []
    factors = [x / wanted for x, wanted in zip(typed, key, strict=True) if x and wanted and x.denominator == 1]
    length = Fraction(isqrt(int(linear.dot(key, key) * _PRECISION**2)), _PRECISION)
    for size in (sum_of(key), length):
        if size:
            factors += [1 / size, -1 / size]
    return [list(zip(typed, scale(key, factor), strict=True)) for factor in factors]
