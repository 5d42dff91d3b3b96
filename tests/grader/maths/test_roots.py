"""Characteristic polynomials and roots, against SymPy and NumPy."""

from fractions import Fraction

import numpy
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import roots, spectrum

X = sympy.Symbol("x")


@given(
    st.integers(1, 5).flatmap(
        lambda n: st.lists(st.lists(st.integers(-9, 9), min_size=n, max_size=n), min_size=n, max_size=n)
    )
)
def test_the_characteristic_polynomial_is_sympys(matrix):
    assert roots.characteristic(matrix) == sympy.Matrix(matrix).charpoly().all_coeffs()


@given(
    st.lists(st.integers(-20, 20), max_size=6), st.sampled_from([1, X**2 + 1, X**2 - 2, X**2 - 19 * X + 89, X**3 - 3])
)
def test_every_whole_root_is_found_as_often_as_it_is_repeated(whole, other):
    polynomial = sympy.Poly(sympy.prod(X - root for root in whole) * other, X)
    found, left = roots.whole_roots(list(map(int, polynomial.all_coeffs())), 21)
    assert (found, left) == (sorted(whole, reverse=True), sympy.Poly(other, X).all_coeffs())


@given(st.lists(st.integers(-300, 300), min_size=2, max_size=3))
def test_real_roots_are_numpys(hundredths):
    coefficients = [Fraction(1), *(Fraction(c, 100) for c in hundredths)]
    expected = numpy.roots(list(map(float, coefficients)))
    if abs(expected.imag).max() > 1e-3:
        with pytest.raises(Unanswerable):
            spectrum.real_roots(coefficients)
    elif len(set(expected.round(3))) == len(expected):
        assert list(map(float, spectrum.real_roots(coefficients))) == pytest.approx(
            sorted(expected.real)[::-1], abs=1e-8
        )


def test_a_double_root_is_real():
    assert spectrum.real_roots([Fraction(1), Fraction("-1.2"), Fraction("0.36")]) == pytest.approx([0.6, 0.6], abs=1e-6)
