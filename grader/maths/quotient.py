"""Exact algebra in one or two letters: quotients of polynomials, which are saved in assignment.json.

Nothing here cancels a common factor, so that marking needs no computer algebra. `simplest` does, for printing.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from msgspec import Struct

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import ONE, ZERO, over_one_denominator

MAX_LETTERS = 2
MAX_DEGREE = 12
_MOST_BITS = 2000
Powers = tuple[int, int]
Monomials = tuple[tuple[Powers, Fraction], ...]
"""A polynomial, as the powers of the letters in each term with its coefficient, from the lowest powers."""
_NO_LETTERS = (0, 0)


def _collected(terms: Sequence[tuple[Powers, Fraction]]) -> Monomials:
    sums: dict[Powers, Fraction] = {}
    for powers, coefficient in terms:
        sums[powers] = sums.get(powers, ZERO) + coefficient
    return tuple(sorted(((powers, c) for powers, c in sums.items() if c), key=lambda term: (sum(term[0]), term[0][1])))


def _product(left: Monomials, right: Monomials) -> Monomials:
    return _collected([((i + k, j + m), c * d) for (i, j), c in left for (k, m), d in right])


def _at(terms: Monomials, values: Sequence[Fraction]) -> Fraction:
    return sum((c * prod(x**n for x, n in zip(values, powers, strict=False)) for powers, c in terms), ZERO)


def degree(terms: Monomials) -> int:
    return max((sum(powers) for powers, _ in terms), default=0)


class Quotient(Struct, frozen=True, array_like=True):
    top: Monomials
    bottom: Monomials = ((_NO_LETTERS, ONE),)

    def __add__(self, other: "Quotient") -> "Quotient":
        if self.bottom == other.bottom:
            return _made(_collected(self.top + other.top), self.bottom)
        top = _collected(_product(self.top, other.bottom) + _product(other.top, self.bottom))
        return _made(top, _product(self.bottom, other.bottom))

    def __neg__(self) -> "Quotient":
        return Quotient(tuple((powers, -c) for powers, c in self.top), self.bottom)

    def __sub__(self, other: "Quotient") -> "Quotient":
        return self + -other

    def __mul__(self, other: "Quotient") -> "Quotient":
        return _made(_product(self.top, other.top), _product(self.bottom, other.bottom))

    def __truediv__(self, other: "Quotient") -> "Quotient":
        if self.bottom == other.bottom:
            return _made(self.top, other.top)
        return self * Quotient(other.bottom, other.top)

    def __pow__(self, other: "Quotient") -> "Quotient":
        n = other.number
        if n is None or n.denominator != 1 or abs(n) > MAX_DEGREE:
            raise Unanswerable(f"a power in algebra must be a whole number, up to {MAX_DEGREE}")
        raised = prod([self] * abs(int(n)), start=constant(1))
        return raised if n >= 0 else constant(1) / raised

    @property
    def is_polynomial(self) -> bool:
        return not degree(self.bottom)

    @property
    def number(self) -> Fraction | None:
        """Its value, if it holds no letter."""
        return _at(self.top, ()) if self.is_polynomial and not degree(self.top) else None

    def same_as(self, other: "Quotient") -> bool:
        return _product(self.top, other.bottom) == _product(other.top, self.bottom)

    def at(self, values: Sequence[Fraction]) -> Fraction:
        if not (bottom := _at(self.bottom, values)):
            raise Unanswerable("it divides by zero")
        return _at(self.top, values) / bottom

    def given(self, values: Mapping[int, Fraction]) -> "Quotient":
        """Put numbers in place of the letters at these places."""

        def within(terms: Monomials) -> Monomials:
            put = []
            for (i, j), c in terms:
                factor = values.get(0, ONE) ** i * values.get(1, ONE) ** j
                put.append(((0 if 0 in values else i, 0 if 1 in values else j), c * factor))
            return _collected(put)

        return _made(within(self.top), within(self.bottom))


def _made(top: Monomials, bottom: Monomials) -> Quotient:
    if not bottom:
        raise Unanswerable("it divides by zero")
    sizes = [abs(whole).bit_length() for _, c in top + bottom for whole in c.as_integer_ratio()]
    if max(degree(top), degree(bottom)) > MAX_DEGREE or max(sizes) > _MOST_BITS:
        raise Unanswerable("its algebra is too long")
    if degree(bottom):
        return Quotient(top, bottom)
    return Quotient(tuple((powers, c / bottom[0][1]) for powers, c in top))


def constant(x: Fraction | int) -> Quotient:
    return Quotient(((_NO_LETTERS, Fraction(x)),) if x else ())


def letter(place: int) -> Quotient:
    return Quotient((((1 - place, place), ONE),))


def _cancelled(quotient: Quotient) -> Quotient:
    from sympy import QQ, ring

    polynomials, _, _ = ring("p, q", QQ)
    top, bottom = (
        polynomials({powers: QQ(*c.as_integer_ratio()) for powers, c in terms})
        for terms in (quotient.top, quotient.bottom)
    )
    sides = [
        _collected([(powers, Fraction(int(c.numerator), int(c.denominator))) for powers, c in side.terms()])
        for side in top.cancel(bottom)
    ]
    return _made(*sides)


def simplest(quotient: Quotient) -> Quotient:
    """Cancel common factors with SymPy, and scale what is left as a person would write it."""
    if quotient.is_polynomial:
        return quotient
    quotient = _cancelled(quotient)
    if quotient.is_polynomial:
        return quotient
    coefficients = [c for _, c in quotient.top + quotient.bottom]
    lead = quotient.bottom[-1][1]
    factor = 1 / abs(lead)
    if any(100 % (c * factor).denominator for c in coefficients):
        factor = Fraction(over_one_denominator(coefficients)[1])
    if quotient.bottom[0][1] < 0 and (lead < 0 or (quotient.top and quotient.top[0][1] < 0)):
        factor = -factor
    top, bottom = (tuple((powers, c * factor) for powers, c in terms) for terms in (quotient.top, quotient.bottom))
    return Quotient(top, bottom)
