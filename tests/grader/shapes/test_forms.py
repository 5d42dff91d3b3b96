"""Answers that have many equivalent forms. The robin's steady state is (2/3, 1/3)."""

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from support import ROBIN, mark_typed


@pytest.mark.parametrize(
    ("part", "typed", "outcome", "earned"),
    [
        ("eigenvalues", "λ = -1/5 or λ = 1", "correct", 3),
        ("eigenvalues", "1, 0.2", "incorrect", 2),
        ("eigenvector", "(-4, -2)", "correct", 2),
        ("eigenvector", "0.894; 0.447", "correct", 2),
        ("eigenvector", "t(2, 1)", "correct", 2),
        ("eigenvector", "0 0", "incorrect", 0),
        ("diagonalise", "D = [-0.2 0; 0 1], P = [-3 4; 3 2]", "correct", 3),
        ("diagonalise", "P = [2 1; 1 -1] and D = diag(1, -0.2)", "correct", 3),
        ("diagonalise", "P = [2 1; 1 -1], D = [-0.2 0; 0 1]", "incorrect", 2),
        ("diagonalise", "P = [2 1; 1 -3], D = [1 0; 0 -0.2]", "incorrect", 2),
        ("{ask: formula, of: Feeder}", "p(n) = (2 + (-1/5)ⁿ)/3", "correct", 4),
        ("{ask: formula, of: Feeder}", "0.667 + 0.333 × (−0,2)^n", "correct", 4),
        ("{ask: formula, of: Feeder}", r"\frac{2}{3} - \frac{1}{15}(-0.2)^{n-1}", "correct", 4),
        ("{ask: formula, of: Feeder}", "2/3 + (-1)^n/(3*5^n)", "correct", 4),
        ("{ask: formula, of: Feeder}", "2/3 + (1/3)(0.2)^n", "incorrect", 1),
        ("{ask: formula, of: Feeder}", "2/3 + k(-0.2)^n", "review", 0),
        ("equations", "0.8y = 0.4x, x + y = 1", "correct", 2),
        ("equations", "0,6f + 0,8h = f\n0,4f + 0,2h = h\nh = 1 - f", "correct", 2),
        ("equations", "0.6x + 0.8y = x; 0.4x + 0.2y = y", "incorrect", 1),
        ("equations", "0.6x + 0.4y = x; x + y = 1", "incorrect", 0),
        ("equations", "Ts = s", "review", 0),
        ("regular", "yes, because T has no zeros", "correct", 1),
        ("equations", "0.8y = 0.4x (1)\nx + y = 1 (2)", "correct", 2),
        ("{ask: formula, of: Feeder}", "2/3 + ⅓(-0.2)^n, n ≥ 1", "correct", 4),
        ("{ask: formula, of: Feeder}", "0.667*1.004^n + 0.333*(-0.2)^n", "incorrect", 0),
        ("{ask: eigenvector, tolerance: 2 dp}", "0.89; 0.45", "correct", 2),
        ("eigenvalues", "1, 1", "incorrect", 0),
        ("regular", "Yes, actually no", "review", 0),
        ("regular", "yes or no", "review", 0),
        ("absorbing_states", "none", "correct", 1),
        ("absorbing_states", "hedge", "incorrect", 0),
    ],
)
def test_answers_with_many_forms(part, typed, outcome, earned):
    assert mark_typed(f"{ROBIN}, parts: [{part}]", typed)[0][:2] == (outcome, earned)


@given(st.integers(-3, 3), st.integers(1, 9), st.sampled_from([sympy.expand, sympy.factor, sympy.together]))
def test_sympy_rearranges_a_formula_and_it_is_still_right(shift, scale, rearrange):
    n, base = sympy.Symbol("n", integer=True), sympy.Rational(-1, 5)
    formula = rearrange((2 * scale + scale * base**-shift * base ** (n + shift)) / (3 * scale))
    assert mark_typed(ROBIN + ", parts: [{ask: formula, of: Feeder}]", str(formula))[0][0] == "correct"


@pytest.mark.parametrize(
    ("ask", "typed"),
    [("steady_state", "2/3"), ("limit", "2/3"), ("probability, steps: 1", "0.6"), ("formula", "2/3 + (-0.2)^n/3")],
)
def test_an_answer_that_names_the_other_state_is_not_given_the_marks(ask, typed):
    question = f"{ROBIN}, parts: [{{ask: {ask}, of: Feeder}}]"
    outcomes = [mark_typed(question, f"P({state}) = {typed}")[0][0] for state in ("Feeder", "Hedge")]
    assert outcomes == ["correct", "review"]
