"""Numbers and sums as they are printed in a document."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from chainmark.grader.maths.numbers import decimal_text, figures_text, fraction_text
from chainmark.grader.maths.tolerance import negligible
from chainmark.grader.text.document import Indexed, Item, Maths, Ratio

WORKING_FIGURES = 5
_LOOKS_LIKE_A_TIE = re.compile(r"-?[0.]*(?:\d\.?){3}5|\d+\.5")


def decimal(text: str) -> Item:
    """Print a plain decimal, turning 1.2e-7 into standard form."""
    text = text.replace("-", "−")
    if "e" not in text:
        return text
    mantissa, exponent = text.split("e")
    return Maths((mantissa, "×", Indexed("10", sup=exponent)))


def fraction(x: Fraction) -> Item:
    if x.denominator == 1:
        return decimal(fraction_text(x))
    ratio = Ratio(*fraction_text(abs(x)).split("/"))
    return ratio if x > 0 else Maths(("−", ratio))


@lru_cache(maxsize=4096)
def _exact(n: int, d: int, fractions: bool) -> Item:
    x = Fraction(n, d)
    return fraction(x) if fractions or 10**10 % d else decimal(decimal_text(x, -10, pad=False))


def exact(x: Fraction, fractions: bool = False) -> Item:
    """Print x as a decimal if it is a short one and fractions are not wanted, and otherwise as a fraction."""
    return _exact(*x.as_integer_ratio(), fractions)


def is_short(x: Fraction) -> bool:
    """Whether `near` prints x exactly."""
    n, d = x.as_integer_ratio()
    return (10**6 if abs(n) < 10 * d else 100) % d == 0


def near(x: Fraction) -> Item:
    """Print x as it stands in working: exactly if it is short, and otherwise with figures to spare."""
    if is_short(x):
        return exact(x)
    if negligible(x):
        return "0"
    # Figures that end in 5 would look like a tie, and so seem to be rounded the wrong way in the answer.
    text = figures_text(x, WORKING_FIGURES)
    return decimal(figures_text(x, WORKING_FIGURES + 3) if _LOOKS_LIKE_A_TIE.fullmatch(text) else text)


def closely(x: Fraction, figures: int) -> Item:
    """Print x exactly if it is a short decimal, and otherwise to this many figures."""
    if is_short(x):
        return exact(x)
    return "0" if negligible(x) else decimal(figures_text(x, figures))


def factor(x: Fraction) -> Item:
    """Print x where it is multiplied or divided, closely enough that a calculator gives the printed result."""
    if x.denominator < 10_000 or is_short(x):
        return exact(x, not is_short(x))
    return "0" if negligible(x) else decimal(figures_text(x, 9))


def equals(values: Iterable[Fraction]) -> str:
    """Return the sign to print before values that are shown with `near`."""
    return "=" if all(map(is_short, values)) else "≈"


def bracketed(x: Fraction, fractions: bool = False) -> Item:
    """Print x as a factor or as the base of a power."""
    return Maths(("(", exact(x, fractions), ")"))


def joined(items: Iterable[Item], operator: str) -> Maths:
    parts: list[Item] = []
    for item in items:
        if parts:
            parts.append(operator)
        parts.append(item)
    return Maths(tuple(parts))


def combination(terms: Iterable[tuple[Fraction, Item | None]], fractions: bool = False) -> Maths:
    """Print a sum such as 0.6x − y + 2, from coefficients and what they multiply."""
    items: list[Item] = []
    for coefficient, symbol in terms:
        n, d = coefficient.as_integer_ratio()
        if not n:
            continue
        if items or n < 0:
            items.append("−" if n < 0 else "+")
        if symbol is None or abs(n) != d:
            items.append(_exact(abs(n), d, fractions))
        if symbol is not None:
            items.append(symbol)
    return Maths(tuple(items) or ("0",))


def unknowns(size: int) -> tuple[str, ...]:
    """Return the letters that stand for the entries of a steady state."""
    return tuple("xyzw"[:size] if size <= 4 else "abcdefghijkl"[:size])
