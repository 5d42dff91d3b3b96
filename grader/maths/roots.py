"""Characteristic polynomials and their roots, with no library, so that the grader also runs in a browser.

A polynomial is its coefficients, highest power first.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod
from operator import mul
from typing import TypeVar

_Value = TypeVar("_Value", int, complex)
_REFINEMENTS = 200
_OFF_THE_AXES = 0.4 + 0.9j


def characteristic(matrix: Sequence[Sequence[int]]) -> list[int]:
    """Return det(xI − M) by Berkowitz's method, which takes in one more row and column at a time and never divides."""
    polynomial = [1]
    for size, row in enumerate(matrix):
        column = [above[size] for above in matrix[:size]]
        factors = [1, -row[size]]
        for _ in range(size):
            factors.append(-sum(map(mul, row, column)))
            column = [sum(map(mul, above, column)) for above in matrix[:size]]
        polynomial = [sum(map(mul, polynomial, factors[power::-1])) for power in range(size + 2)]
    return polynomial


def _horner(polynomial: Sequence[_Value], x: _Value) -> list[_Value]:
    """Return the quotient on dividing out the root x, followed by the polynomial's value there."""
    partial = [polynomial[0]]
    for coefficient in polynomial[1:]:
        partial.append(partial[-1] * x + coefficient)
    return partial


def _beside_roots(polynomial: list[int], bound: int) -> set[int]:
    """Return whole numbers among which are both neighbours of each real root, of this and of every derivative."""
    degree = len(polynomial) - 1
    if not degree:
        return {-bound, bound}
    marks = _beside_roots([c * (degree - place) for place, c in enumerate(polynomial[:-1])], bound)
    # Between marks that are not neighbours the polynomial only rises or only falls, so it has one root at most.
    signs = {mark: _horner(polynomial, mark)[-1] > 0 for mark in sorted(marks)}
    for (low, starts_above), (high, ends_above) in pairwise(signs.items()):
        if starts_above == ends_above:
            continue
        while high - low > 1:
            middle = (low + high) // 2
            if (_horner(polynomial, middle)[-1] > 0) == starts_above:
                low = middle
            else:
                high = middle
        marks |= {low, high}
    return marks


def whole_roots(polynomial: list[int], bound: int) -> tuple[list[int], list[int]]:
    """Return the whole roots, as often as each is repeated, and what is left. No root is as large as `bound`."""
    found = []
    for x in sorted(_beside_roots(polynomial, bound), reverse=True):
        while not (divided := _horner(polynomial, x))[-1]:
            found.append(x)
            polynomial = divided[:-1]
    return found, polynomial


def approximate_roots(polynomial: Sequence[Fraction]) -> list[complex]:
    """Refine guesses at all the roots together, by the method of Durand and Kerner. It suits a low degree."""
    monic = [complex(c / polynomial[0]) for c in polynomial]
    guesses = [_OFF_THE_AXES**power for power in range(1, len(monic))]
    for _ in range(_REFINEMENTS):
        for place, x in enumerate(guesses):
            if spread := prod(x - other for other in guesses[:place] + guesses[place + 1 :]):
                guesses[place] = x - _horner(monic, x)[-1] / spread
    return guesses
