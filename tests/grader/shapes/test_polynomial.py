"""Polynomials. That of [0.6 0.8; 0.4 0.2] is λ² − 0.8λ − 0.2, or (λ − 1)(λ + 0.2)."""

from fractions import Fraction

import pytest
import sympy

from chainmark.grader.marking.marks import Policy, mark_alone
from chainmark.grader.maths.tolerance import EXACT, THREE_FIGURES, Tolerance
from chainmark.grader.shapes.polynomial import Polynomial
from chainmark.grader.text.document import plain
from chainmark.grader.text.language import ENGLISH

KEY = (Fraction(1), Fraction("-0.8"), Fraction("-0.2"))
SIXTHS = (Fraction(1), Fraction(-5, 6), Fraction(-1, 6))


def mark(typed, key=KEY, tolerance=THREE_FIGURES):
    found = mark_alone(typed, key, Polynomial(len(key) - 1), Policy(2, tolerance))
    return found.outcome, found.earned, found.reason


@pytest.mark.parametrize(
    "typed",
    [
        "λ² − 0.8λ − 0.2",
        "x^2-0,8x-0,2=0",
        "lambda^2 - 0.8*lambda - 0.2",
        r"\lambda^{2} - \frac{4}{5}\lambda - \frac{1}{5}",
        "(0.6-λ)(0.2-λ)-0.32",
        "(0.6-λ)(0.2-λ) - 0.8x0.4",
        "(0,6-t)(0,2-t) = 0,32",
        "p(λ) = (λ - 1)(λ + 0.2)",
        "χ_T(X) = (1 - X)(X + 1/5)",
        "y = x**2 - 0.8x - 0.2",
        "det(T-λI) = (0.6-λ)(0.2-λ)-0.32 = λ²-0.8λ-0.2 = 0",
        "|T - λI| = 0 so 5λ² - 4λ - 1 = 0",
        "(0.6-λ)(0.2-λ)-0.32 = λ²-0.8λ-0.2",
        "(0.6-λ)(0.2-λ)-0.32 = 0\nλ²-0.8λ-0.2 = 0",
        "λ² = 0.8λ + 0.2",
        "0 = 1 + 4k - 5k^2",
        "(e - 0.4)^2 - 0.36",
        "x(x - 0.8) = 0.2",
    ],
)
def test_right_in_any_form(typed):
    assert mark(typed) == ("correct", 2, "correct")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("λ² - 0.8λ + 0.2", ("incorrect", 1, "one_coefficient_wrong")),
        ("5λ² + 4λ - 1", ("incorrect", 1, "one_coefficient_wrong")),
        ("-λ² - 0.8λ - 0.2", ("incorrect", 1, "one_coefficient_wrong")),
        ("λ² + 0.7λ + 0.1", ("incorrect", 0, "wrong")),
        ("λ³ - 0.8λ² - 0.2λ", ("incorrect", 0, "wrong")),
        ("λ + 0.2", ("incorrect", 0, "wrong")),
        ("-3", ("incorrect", 0, "wrong")),
        ("λ^12", ("incorrect", 0, "wrong")),
        ("λ^13", ("review", 0, "too_long")),
        ("(λ+1)^99999999999", ("review", 0, "too_long")),
        ("0", ("review", 0, "not_a_formula")),
        ("λ2 - 0.8λ - 0.2", ("review", 0, "not_a_formula")),
        ("λ² - 0.8x - 0.2", ("review", 0, "not_a_formula")),
        ("2^λ", ("review", 0, "not_a_formula")),
        ("λ - 0.8 - 0.2/λ", ("review", 0, "not_a_formula")),
        ("det(T - λI) = 0", ("review", 0, "not_a_formula")),
        ("(0.6-λ)(0.2-λ)-0.32 = λ²-0.8λ+0.2", ("review", 0, "two_answers")),
        ("λ²-0.8λ-0.2 = 0 so λ = 1", ("review", 0, "two_answers")),
        ("not λ²-0.8λ-0.2", ("review", 0, "extra_words")),
    ],
)
def test_wrong_or_unclear(typed, expected):
    assert mark(typed) == expected


@pytest.mark.parametrize(
    ("typed", "tolerance", "reason"),
    [
        ("x^2 - 0.833x - 0.167", THREE_FIGURES, "correct"),
        ("2x^2 - 1.67x - 0.333", THREE_FIGURES, "correct"),
        ("x^2 - 0.834x - 0.167", THREE_FIGURES, "rounded_algebra"),
        ("x^2 - 0.833x - 0.167", EXACT, "not_exact"),
        ("6x^2 - 5x - 1", EXACT, "correct"),
        ("x^2 - 0.83x - 0.17", Tolerance("dp", 2), "correct"),
        ("0.001x^2", Tolerance("dp", 2), "wrong"),
    ],
)
def test_coefficients_are_held_to_the_tolerance(typed, tolerance, reason):
    assert mark(typed, SIXTHS, tolerance)[2] == reason


@pytest.mark.parametrize("degree", [1, 2, 3, 7, 12])
def test_a_key_reads_back_however_it_is_written(degree):
    x = sympy.Symbol("x")
    product = sympy.prod(sympy.Rational((-1) ** i * (i + 1), 70) - x for i in range(degree))
    key = tuple(Fraction(c.p, c.q) for c in sympy.Poly(product, x).monic().all_coeffs())
    written = Polynomial(degree).write(key, EXACT)
    assert written.isascii() and written.startswith("x")
    for typed in (written, str(product), str(sympy.expand(product))):
        assert mark(typed, key, EXACT)[0] == "correct"


def test_it_is_printed_in_lambda():
    printed = plain(Polynomial(2).show(KEY, EXACT, ENGLISH))
    assert printed.startswith("λ")
    assert mark(printed.removesuffix(", or any equivalent form"))[0] == "correct"
