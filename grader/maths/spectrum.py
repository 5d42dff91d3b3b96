"""Eigenvalues and eigenvectors."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import linear, roots
from chainmark.grader.maths.chain import Chain, Whole
from chainmark.grader.maths.numbers import Vector

_LARGEST_COEFFICIENT = 10**9


@lru_cache(maxsize=256)
def _factored(matrix: Whole) -> tuple[list[int], list[int]]:
    bound = 1 + max(sum(map(abs, row)) for row in matrix)
    return roots.whole_roots(roots.characteristic(matrix), bound)


def rational_eigenvalues(chain: Chain) -> Vector:
    """Return the rational eigenvalues, largest first, each as often as it is repeated."""
    return tuple(Fraction(root, chain.denominator) for root in _factored(chain.whole)[0])


def irrational_eigenvalues(chain: Chain) -> Vector:
    """Return approximations to the other eigenvalues, provided that they are all real."""
    remaining = _factored(chain.whole)[1]
    return real_roots([Fraction(c, chain.denominator**place) for place, c in enumerate(remaining)])


def eigenvalues(chain: Chain) -> Vector:
    """Return all the eigenvalues, largest first, provided that they can be written exactly."""
    values = rational_eigenvalues(chain)
    if len(values) < chain.size:
        raise Unanswerable("an eigenvalue is irrational or complex, and this part is set only when all are rational")
    return values


def eigenvector(chain: Chain, value: Fraction) -> Vector:
    space = linear.null_space(chain.shifted(value))
    if len(space) != 1:
        raise Unanswerable("the eigenvalue has no single line of eigenvectors")
    return linear.whole_multiple(space[0])


def real_roots(coefficients: Sequence[Fraction]) -> Vector:
    """Return approximations to a polynomial's roots, largest first, provided that they are all real."""
    if max(map(abs, coefficients)) >= _LARGEST_COEFFICIENT * abs(coefficients[0]):
        raise Unanswerable("a root is enormous")
    found = roots.approximate_roots(coefficients)
    if not all(abs(root.imag) <= 1e-6 for root in found):
        raise Unanswerable("a root is complex")
    return tuple(sorted((Fraction(root.real).limit_denominator(10**9) for root in found), reverse=True))
