"""How students round and spell numbers, and when two numbers count as the same."""

from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context
from fractions import Fraction
from math import floor, log10

from simulation.arithmetic import figures, places

TIES = (ROUND_HALF_UP, ROUND_HALF_DOWN)


def accepted(x, key, count=False):
    """Whether a number is right to three significant figures, or is the nearest whole number to a count."""
    if abs(x - key) > max(abs(key) / 50, count):
        return False
    allowed = {figures(key, digits, tie) for digits in range(3, 9) for tie in TIES}
    if count:
        allowed |= {places(key, 0, tie) for tie in TIES}
    return x in allowed or figures(x, 3) == figures(key, 3)


def as_near_as_two_figures(x, key):
    """Whether a number is within half a unit of the key's second significant figure."""
    return abs(x - key) <= Fraction(10) ** (floor(log10(key)) - 1) / 2


def telling(numbers):
    """Return the sizes of the numbers that say anything about a sheet."""
    return {abs(x) for x in numbers} - {0, 1}


def decimal(x):
    """Write a number as a decimal if that is exact and fits on a calculator, and otherwise as a fraction."""
    x = Fraction(x)
    if figures(x, 10) != x:
        return str(x)
    return f"{Context(prec=10).divide(x.numerator, x.denominator):f}"


def with_comma(x):
    return decimal(x).replace(".", ",")


def percentage(x):
    if figures(x, 10) != x:
        return str(x)
    return decimal(100 * x) + "%"


def listed(vector, rng):
    number, opening, between, closing = rng.choice(
        [
            (decimal, "(", ", ", ")"),
            (decimal, "[", " ", "]"),
            (decimal, "", "\n", ""),
            (decimal, "", "\t", ""),
            (with_comma, "", "; ", ""),
            (str, "", ", ", ""),
        ]
    )
    return opening + between.join(map(number, vector)) + closing


def grid(rows, rng):
    number, opening, between, next_row, closing = rng.choice(
        [
            (decimal, "", " ", "; ", ""),
            (decimal, "[[", ", ", "], [", "]]"),
            (decimal, "[", " ", "; ", "]"),
            (with_comma, "", "\t", "\n", ""),
            (str, "", " ", "\n", ""),
        ]
    )
    return opening + next_row.join(between.join(map(number, row)) for row in rows) + closing


def summed(terms):
    """Write a sum of coefficients, each with what it multiplies."""
    written = []
    for size, factor in terms:
        number = decimal(abs(size))
        if "/" in number and factor:
            number = f"({number})"
        if size:
            written.append(f"{'-' if size < 0 else '+'} {number}{factor}")
    return " ".join(written).removeprefix("+ ") or "0"
