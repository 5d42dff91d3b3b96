"""Marking points for eigenvalues, eigenvectors, diagonalising and formulas. Every answer was worked out separately."""

import pytest
from msgspec.structs import replace
from support import bank, mark_typed

from chainmark.api.setting import deal
from chainmark.grader.marking.markscheme import ONLY_ZEROS_AND_ONES
from chainmark.grader.marking.rules import mark_question

# Eigenvalues 1 and 0.7, with (1, 2) and (1, −1). The number in A is 800 + 400(0.7)ⁿ.
SHOPS = "states: [A, B], matrix: '0.8 0.1; 0.2 0.9', start: {A: 1200, B: 1200}"
# Eigenvalues 1 and −0.5, with (7, 8) and (1, −1). The probability of A is 7/15 + (8/15)(−0.5)ⁿ.
SWAP = "states: [A, B], matrix: '0.2 0.7; 0.8 0.3', start: A"
# Eigenvalues 1 and 0.456, with (35, 33) and (1, −1).
FINE = "states: [A, B], matrix: '0.736 0.28; 0.264 0.72', start: A"
# Eigenvalues 1, 0.7 and 0.2, with (8, 7, 9), (5, −2, −3) and (0, 1, −1). Polynomial λ³ − 1.9λ² + 1.04λ − 0.14.
THREE = "states: [A, B, C], matrix: '0.8 0.1 0.1; 0.1 0.5 0.3; 0.1 0.4 0.6', start: C"
# Eigenvalues 1 and 0.6, with (1, 1) and (1, −1).
EVEN = "states: [A, B], matrix: '0.8 0.2; 0.2 0.8', start: A"
POLYNOMIAL, VALUES, PAIR = "characteristic_polynomial", "eigenvalues", "diagonalise"
FIRST, SECOND, FORMULA = "eigenvector, which: 1", "eigenvector, which: 2", "formula, of: A"


def question(chain, ask, marks):
    return f"{chain}, parts: [{{ask: {ask}, marks: {marks}}}]"


@pytest.mark.parametrize(
    ("ask", "codes"),
    [
        (POLYNOMIAL, "M1 A1"),
        (VALUES, "A1"),
        (VALUES, "M1 A1 A1"),
        (VALUES, "M1 A1 M1 A1"),
        (FIRST, "M1 A1"),
        (FIRST, "M1 A1 A1"),
        (PAIR, "A1 A1"),
        (PAIR, "M1 A1 A1"),
        (FORMULA, "M1 A1 M1 A1"),
        (FORMULA, "A1 M1 A1 M1 A1"),
        (FORMULA, "M1 A1 M1 A1 M1 A1"),
    ],
)
def test_the_points_are_those_of_published_schemes(ask, codes):
    [policy] = deal(bank(question(SHOPS, ask, len(codes.split()))), seed=1).questions[0].policies
    assert " ".join(point.label for point in policy.points) == codes


@pytest.mark.parametrize(
    ("chain", "ask", "typed", "reason", "earned"),
    [
        (SHOPS, POLYNOMIAL, "(0.8 - x)(0.9 - x)", "determinant_from_diagonal", {1: 0, 2: 1, 3: 1}),
        (THREE, POLYNOMIAL, "(0.8 - x)(0.5 - x)(0.6 - x)", "determinant_from_diagonal", {1: 0, 2: 1, 3: 1}),
        (SHOPS, POLYNOMIAL, "x^2 - 1.7x + 0.74", "determinant_products_added", {2: 1, 3: 1}),
        (SHOPS, POLYNOMIAL, "x^2 - 0.7x + 1.7", "trace_for_determinant", {2: 1, 3: 1}),
        (SHOPS, POLYNOMIAL, "x^2 - 1.6x + 0.7", "one_coefficient_wrong", {2: 1, 3: 2}),
        (SHOPS, POLYNOMIAL, "2x^2 - 1.7x + 0.7", "one_coefficient_wrong", {2: 1}),
        (FINE, POLYNOMIAL, "x^2 - 1.5x + 0.46", "too_few_figures", {1: 0, 2: 1, 3: 2}),
        (FINE, POLYNOMIAL, "-x^2 + 1.45x - 0.46", "inaccurate", {3: 2}),
        (FINE, POLYNOMIAL, "x^2 - 1.4x + 0.44", "wrong", {3: 0}),
        (SHOPS, VALUES, "-1, -0.7", "eigenvalue_sign", {1: 0, 2: 1, 3: 2, 4: 3}),
        (SHOPS, VALUES, "1, -0.7", "eigenvalue_sign", {2: 1, 3: 2, 4: 3}),
        (THREE, VALUES, "1, -0.7, -0.2", "eigenvalue_sign", {3: 2}),
        (THREE, VALUES, "1, 0.7, 0.3", "one_entry_wrong", {3: 2, 4: 3}),
        (FINE, VALUES, "1, 0.46", "too_few_figures", {3: 2}),
        (SHOPS, VALUES, "0.8, 0.9", "diagonal_for_eigenvalues", {3: 0}),
        (SHOPS, VALUES, "1, 1", "every_eigenvalue_one", {3: 0}),
        (SWAP, FIRST, "8, 7", "entries_reversed", {1: 0, 2: 1, 3: 2}),
        (SWAP, FIRST, "0.8, 0.7", "entries_reversed", {3: 2}),
        (SWAP, FIRST, "7, -8", "eigenvector_sign", {1: 0, 2: 1, 3: 2}),
        (THREE, SECOND, "5, 2, -3", "eigenvector_sign", {3: 2}),
        (THREE, FIRST, "16, 14, 20", "one_entry_wrong", {2: 1, 3: 2}),
        (THREE, FIRST, "8, 6, 10", "wrong", {3: 0}),
        (SWAP, SECOND, "7, 8", "other_eigenvalue", {3: 0}),
        (SWAP, FIRST, "0.47, 0.53", "too_few_figures", {1: 0, 2: 1, 3: 2}),
        (SWAP, FIRST, "1, 1.1", "too_few_figures", {3: 2}),
        (SWAP, FIRST, "-0.66, -0.75", "too_few_figures", {3: 2}),
        (SWAP, FIRST, "1, 1.2", "wrong", {3: 0}),
        (SWAP, FIRST, "0.9, 1", "wrong", {3: 0}),
        (SWAP, FIRST, "13, 15", "wrong", {3: 0}),
        (SHOPS, PAIR, "P = [1 1; 2 -1], D = [0.7 0; 0 1]", "order_mismatch", {1: 0, 2: 1, 3: 2, 4: 3}),
        (SWAP, PAIR, "P = [7 8; 1 -1], D = [1 0; 0 -0.5]", "eigenvectors_as_rows", {2: 1, 3: 2}),
        (SHOPS, PAIR, "P = [1 1; 3 -1], D = [1 0; 0 0.7]", "one_eigenvector_wrong", {2: 1, 3: 2}),
        (SHOPS, PAIR, "P = [1 1; 2 -1], D = [1 0; 0 0.6]", "one_entry_wrong", {2: 1, 3: 2}),
        (FINE, PAIR, "P = [0.51 1; 0.49 -1], D = [1 0; 0 0.46]", "too_few_figures", {2: 1, 3: 2}),
        (FINE, PAIR, "P = [0.55 1; 0.45 -1], D = [1 0; 0 0.46]", "wrong", {3: 0}),
        (SHOPS, FORMULA, "800 + 400(0.7)^(n-1)", "one_step_short", {1: 0, 2: 1, 4: 1, 5: 2, 6: 3}),
        (SHOPS, FORMULA, "800 + 400(0.7)^(n+1)", "one_step_long", {4: 1}),
        (SHOPS, FORMULA, "800 + 400(-0.7)^n", "eigenvalue_sign", {4: 1, 5: 2}),
        (SHOPS, FORMULA, "1600 - 400(0.7)^n", "wrong_entry", {2: 1, 4: 3, 5: 4}),
        (SHOPS, FORMULA, "1/3 + (1/6)(0.7)^n", "probability_for_count", {4: 3}),
        (SWAP + ", population: 150", FORMULA, "70 + 80(-0.5)^n", "count_for_probability", {4: 3}),
        (SWAP, FORMULA, "7/15 - (7/15)(-0.5)^n", "wrong_start", {4: 1}),
        (SHOPS, FORMULA, "800 + 1200(0.7)^n", "one_term_wrong", {4: 1, 5: 2}),
        (SHOPS, FORMULA, "900 + 300(0.7)^n", "wrong", {4: 0}),
        (SHOPS, FORMULA, "800 + 1200(0.6)^n", "wrong", {4: 0}),
        (SWAP, FORMULA, "0.47 + 0.53(-0.5)^n", "too_few_figures", {1: 0, 4: 3, 5: 4}),
        (FINE, FORMULA, "0.515 + 0.485(0.46)^n", "too_few_figures", {4: 3}),
        (FINE, FORMULA, "0.51 + 0.484(0.46)^n", "inaccurate", {4: 3}),
    ],
)
def test_a_slip_earns_what_it_proves(chain, ask, typed, reason, earned):
    for marks, expected in earned.items():
        assert mark_typed(question(chain, ask, marks), typed) == [("incorrect", expected, reason)]


GUESSES = [
    (POLYNOMIAL, "x^2 - x"),
    (POLYNOMIAL, "x^2 - 1"),
    (VALUES, "1, 0.5"),
    (FIRST, "1, -1"),
    (SECOND, "1, 1"),
    (PAIR, "P = [1 1; 1 -1], D = [1 0; 0 0.5]"),
    (FORMULA, "0.5 - 0.5(0.5)^n"),
    (FORMULA, "0.5 + 0.5(0.5)^n"),
]


@pytest.mark.parametrize("chain", [SHOPS, EVEN, "states: [A, B], matrix: '0.6 0.8; 0.4 0.2', start: A"])
@pytest.mark.parametrize(("ask", "typed"), GUESSES)
def test_an_answer_written_without_reading_the_sheet_earns_nothing(chain, ask, typed):
    [(_, earned, _)] = mark_typed(question(chain, ask, 3), typed)
    assert earned == 0


def test_a_reversed_eigenvector_of_zeros_and_ones_earns_nothing():
    assert mark_typed(question(THREE, "eigenvector, which: 3", 3), "1, -1, 0") == [("incorrect", 0, "entries_reversed")]


def test_a_polynomial_whose_right_coefficients_are_all_one_earns_nothing():
    chain = "states: [A, B], matrix: '0.3 0.3; 0.7 0.7'"
    assert mark_typed(question(chain, POLYNOMIAL, 2), "x^2 - x + 0.5") == [("incorrect", 0, "wrong")]


def test_a_formula_that_is_right_to_one_figure_goes_to_the_teacher():
    assert mark_typed(question(FINE, FORMULA, 4), "0.5 + 0.5(0.5)^n") == [("review", 0, "may_be_a_guess")]


@pytest.mark.parametrize(
    ("chain", "ask", "typed", "earned"),
    [
        (EVEN, PAIR, "P = [1 1; 1 -1], D = [1 0; 0 0.5]", 2),
        (SHOPS, PAIR, "P = [1 1; 2 -1], D = [0.7 0; 0 1]", 0),
        (FINE, PAIR, "P = [0.51 1; 0.49 -1], D = [1 0; 0 0.46]", 0),
        (SHOPS, VALUES, "-1, -0.7", 0),
        (FINE, VALUES, "1, 0.5", 2),
        (SWAP, FIRST, "7, -8", 0),
        (SWAP, FIRST, "0.47, 0.53", 0),
        (THREE, FIRST, "16, 14, 20", 0),
        (SWAP, FORMULA, "0.47 + 0.53(-0.5)^n", 0),
        (SHOPS, FORMULA, "800 + 1200(0.7)^n", 0),
    ],
)
def test_an_assignment_in_format_1_keeps_its_marks(chain, ask, typed, earned):
    record = deal(bank(question(chain, ask, 3)), seed=1).questions[0]
    [variant], [policy] = record.variants, record.policies
    old = replace(policy, credits=((ONLY_ZEROS_AND_ONES, 1),))
    [mark] = mark_question(record.facts(variant), [(variant.parts[0], old, typed)])
    assert (mark.outcome, mark.earned) == ("incorrect", earned)
