"""Eigenvalues and eigenvectors. SymPy and NumPy are slow to import, so they are loaded only when called for."""

from fractions import Fraction
from functools import lru_cache

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import linear
from chainmark.grader.maths.chain import Chain, Whole
from chainmark.grader.maths.numbers import Vector


@lru_cache(maxsize=256)
def _whole_roots(matrix: Whole) -> list[int]:
    from sympy import ZZ, Dummy, Poly
    from sympy.polys.matrices import DomainMatrix

    characteristic = Poly(DomainMatrix.from_list(matrix, ZZ).charpoly(), Dummy(), domain=ZZ)
    return [int(root) for root, times in characteristic.ground_roots().items() for _ in range(times)]


def rational_eigenvalues(chain: Chain) -> Vector:
    """Return the rational eigenvalues, largest first, each as often as it is repeated."""
    return tuple(Fraction(root, chain.denominator) for root in sorted(_whole_roots(chain.whole), reverse=True))


def other_eigenvalues(chain: Chain) -> list[complex]:
    """Return approximations to the irrational and complex eigenvalues."""
    import numpy

    found = [complex(value) for value in numpy.linalg.eigvals(numpy.array(chain.T, dtype=float))]
    for exact in rational_eigenvalues(chain):
        distances = [abs(value - float(exact)) for value in found]
        del found[distances.index(min(distances))]
    return sorted(found, key=lambda value: (-value.real, -value.imag))


def _could_be_rational(chain: Chain) -> bool:
    """Screen in floats, loosely enough for the error at a repeated eigenvalue."""
    import numpy

    roots = numpy.linalg.eigvals(numpy.array(chain.whole, dtype=float))
    return chain.denominator > 1000 or bool(abs(roots - roots.real.round()).max() < 0.05)


def eigenvalues(chain: Chain) -> Vector:
    """Return all the eigenvalues, largest first, provided that they can be written exactly."""
    if chain.size < 4 or _could_be_rational(chain):
        values = rational_eigenvalues(chain)
        if len(values) == chain.size:
            return values
    raise Unanswerable("an eigenvalue is irrational or complex, and this part is set only when all are rational")


def eigenvector(chain: Chain, value: Fraction) -> Vector:
    space = linear.null_space(chain.shifted(value))
    if len(space) != 1:
        raise Unanswerable("the eigenvalue has no single line of eigenvectors")
    return linear.whole_multiple(space[0])


def real_roots(coefficients: Vector) -> Vector:
    """Return approximations to a polynomial's roots, largest first, provided that they are all real."""
    import numpy

    roots = numpy.roots([float(c) for c in coefficients])
    if abs(roots.imag).max() > 1e-6:
        raise Unanswerable("a root is complex")
    return tuple(sorted((Fraction(root).limit_denominator(10**9) for root in roots.real), reverse=True))
