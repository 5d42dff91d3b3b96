"""Typed answers. The outcomes in typed-answers.json are model-labelled."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import three_figures

from chainmark import Outcome, check_answer
from chainmark.generator.render.engine import reasons
from chainmark.grader.marking.marks import Policy, mark_alone
from chainmark.grader.maths.tolerance import parse_tolerance
from chainmark.grader.shapes.algebraic import Formula, System
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.shapes.eigen import Direction, Factors, Unordered
from chainmark.grader.shapes.numeric import Column, Scalar
from chainmark.grader.shapes.square import Square

TYPED = json.loads(Path(__file__).with_name("typed-answers.json").read_text(encoding="utf-8"))
T = [["0.6", "0.8"], ["0.4", "0.2"]]


@pytest.mark.parametrize("row", TYPED, ids=lambda row: row["why"])
def test_typed_answer(row):
    assert (
        check_answer(row["typed"], row["key"], shape=row["shape"], states=row.get("states")).outcome == row["outcome"]
    )


@pytest.mark.parametrize(
    ("key", "typed", "outcome", "reason"),
    [
        ("2/3", "P(On) = 0.667 (3 s.f.)", "correct", "correct"),
        ("2/3", "1 - 1/3 = 0.667", "correct", "correct"),
        ("2/3", "about 66.7 percent", "correct", "correct"),
        ("2/3", "0.667 (2/3)", "correct", "correct"),
        ("2/3", "²/₃", "correct", "correct"),
        ("2/3", "٠٫٦٦٧", "correct", "correct"),
        ("2/3", "$6.67\\times10^{-1}$", "correct", "correct"),
        ("2/3", "6.67·10⁻¹", "correct", "correct"),
        ("2/3", "0.666...", "correct", "correct"),
        ("2/3", "2 out of 3", "correct", "correct"),
        ("3/11", "0.2̇7̇", "correct", "correct"),
        ("2/3", "0.667.", "correct", "correct"),
        ("2/3", "66 2/3%", "correct", "correct"),
        ("0", "3.12e-19", "correct", "correct"),
        ("2/3", "maybe 0.5, maybe p = 0.667", "review", "two_answers"),
        ("2/3", "1 - p = 0.667", "review", "not_the_unknown"),
        ("2/3", "0.667 -> 0.5", "review", "two_answers"),
        ("2/3", "0.67", "incorrect", "too_few_figures"),
        ("2/3", "0.666", "incorrect", "truncated"),
        ("2/3", "0.667 or 0.7", "review", "two_answers"),
        ("2/3", "0.667, 0.333", "review", "two_answers"),
        ("2/3", "not 0.667", "review", "extra_words"),
        ("2/3", "<0.667", "review", "not_a_number"),
        ("2/3", "2 thirds", "review", "extra_words"),
        ("2/3", "1-1/3", "review", "unevaluated"),
        ("1/3", "2026-03-01 00:00:00", "review", "looks_like_date"),
        ("1/3", "01. Mrz", "review", "looks_like_date"),
        ("1/3", "46082", "review", "looks_like_date"),
        ("1/3", "__import__('os').getcwd()", "review", "not_a_number"),
        ("1/3", "1e300", "incorrect", "wrong"),
        ("1/3", "1e301", "review", "too_long"),
        ("1/3", "0." + "3" * 1998, "correct", "correct"),
        ("1/3", "0." + "3" * 1999, "review", "too_long"),
        ("0", "", "blank", "blank"),
    ],
    ids=lambda value: value[:30],
)
def test_one_number(key, typed, outcome, reason):
    mark = check_answer(typed, key, shape="probability")
    assert (mark.outcome, mark.reason) == (outcome, reason)


@pytest.mark.parametrize(
    ("key", "typed", "outcome", "earned"),
    [
        (["2/3", "1/3"], "y = 1/3, x = 2/3", "correct", 2),
        (["2/3", "1/3"], "(y, x) = (1/3, 2/3)", "correct", 2),
        (["2/3", "1/3"], "0.333 off and 0.667 on", "correct", 2),
        (["2/3", "1/3"], "P(Off) = 33,3%; P(On) = 66,7%", "correct", 2),
        (["2/3", "1/3"], "1/3 (2, 1)", "correct", 2),
        (["2/3", "1/3"], "(2/3, 1/3) = (0.667, 0.333)", "correct", 2),
        (["2/3", "1/3"], "array([0.66666667, 0.33333333])", "correct", 2),
        (["2/3", "1/3"], "0,667, 0,333", "correct", 2),
        (["2/3", "1/3"], "0.667; 0.3", "incorrect", 1),
        (["2/3", "1/3"], "66.7 33.3", "review", 0),
        (["2/3", "1/3"], "foo = 2/3, bar = 1/3", "review", 0),
        (["2/3", "1/3"], "Off, On: 1/3, 2/3", "correct", 2),
        (["2/3", "1/3"], "Off, On: 2/3, 1/3", "incorrect", 0),
        (["2/3", "1/3"], "On-0.667, Off-0.333", "correct", 2),
        (["2/3", "1/3"], "[1] 0.6666667 0.3333333", "correct", 2),
        (["2/3", "1/3"], "1. 0.667\n2. 0.333", "review", 0),
        (["2/3", "1/3"], "(1/3, 2/3) or x = 2/3, y = 1/3", "review", 0),
        (["1200", "800"], "400(3, 2)", "correct", 2),
        (["1200", "800"], "1200 people, 800 people", "correct", 2),
        (T, "0.6 0.8 / 0.4 0.2", "correct", 2),
        (T, "Row 1: 0.6 0.8\nRow 2: 0.4 0.2", "correct", 2),
        (["9/16", "7/16"], "0.563 0.438", "correct", 2),
        (["0.98764", "0.01236"], "0.988 0.012", "follow_through", 2),
        (["1200", "800"], "1,200; 800", "correct", 2),
        (["1200", "800"], "1,200, 800", "correct", 2),
        (["1200", "800"], "1 200\t800", "correct", 2),
        (["1", "0"], "1,0", "correct", 2),
        (["1", "0"], "1\n_", "review", 0),
        (T, "np.array([[0.6, 0.8],\n [0.4, 0.2]])", "correct", 2),
        (T, "Matrix([[3/5, 2/5], [4/5, 1/5]])", "correct", 2),
        (T, r"\left[\begin{array}{cc}\frac35&0{,}8\\0.4&20\%\end{array}\right]", "correct", 2),
        (T, "0,6 0,8; 0,4 0,2", "correct", 2),
        (T, "0.6 0.4; 0.8 0.3", "incorrect", 1),
        (T, "0.6 0.8 0; 0.4 0.2 0; 0 0 1", "incorrect", 0),
    ],
)
def test_vectors_and_matrices(key, typed, outcome, earned):
    mark = check_answer(typed, key, shape="matrix" if key is T else "vector", states=["On", "Off"])
    assert (mark.outcome, mark.earned) == (outcome, earned)


@pytest.mark.parametrize(
    ("tolerance", "key", "right", "wrong"),
    [
        ("abs 0.01", "0.8", ["0.81", "0.79"], ["0.8101"]),
        ("rel 1%", "0.5", ["0.505", "0.495"], ["0.5051"]),
        ("2 dp", "1/130", ["0.01", "0.008", "0.0077"], ["0", "0.02"]),
        ("3 sf", "0.12346", ["0.1235", "0.123"], ["0.1236", "0.124"]),
        ("3 sf", "1234.6", ["1235", "1230", "1234"], ["1239", "1240"]),
        ("3 sf", "1000", ["1000", "1004"], ["996", "999"]),
        ("3 s.f.", "0.6125", ["0.612", "0.613"], ["0.611", "0.614"]),
        ("exact", "2/3", ["4/6", "0.(6)"], ["0.6666666667"]),
    ],
)
def test_tolerance(tolerance, key, right, wrong):
    outcomes = [check_answer(typed, key, shape="probability", tolerance=tolerance).outcome for typed in right + wrong]
    assert outcomes == ["correct"] * len(right) + ["incorrect"] * len(wrong)


@pytest.mark.parametrize(
    ("key", "typed", "outcome"),
    [("66.51", "67", "correct"), ("66.49", "67", "incorrect"), ("66.51", "66", "incorrect"), ("66.5", "66", "correct")],
)
def test_a_count_may_be_the_nearest_whole_number_and_no_other(key, typed, outcome):
    assert check_answer(typed, key, shape="count").outcome == outcome


@pytest.mark.parametrize(("typed", "outcome"), [("9.9e-8", "correct"), ("1e-7", "incorrect"), ("0.0005", "incorrect")])
def test_only_a_vanishing_number_passes_for_zero(typed, outcome):
    assert check_answer(typed, "0", shape="probability").outcome == outcome


def test_a_close_decimal_earns_part_marks_when_exactness_is_asked():
    mark = check_answer("0.667", "2/3", shape="probability", tolerance="exact")
    assert (mark.earned, mark.reason) == (1, "not_exact")


KEYS = st.fractions(-2000, 2000, max_denominator=10**5) | st.fractions(
    Fraction("0.0999"), Fraction("0.1001"), max_denominator=10**6
)


@given(KEYS)
def test_the_rounded_key_is_accepted_and_three_units_off_is_not(key):
    rule, rounded = parse_tolerance("3 sf"), three_figures(key)
    assert Fraction(rule.text(key)) == rounded and rule.accepts(rounded, key)
    assert not key or not rule.accepts(three_figures(key * Fraction(103, 100)), key)


@given(KEYS, st.sampled_from(["3 sf", "1 sf", "2 dp", "abs 0.01", "rel 2%"]), st.booleans())
def test_the_intervals_hold_exactly_what_is_accepted(key, name, count):
    rule = parse_tolerance(name)
    intervals, step = rule.intervals(key, count=count), Fraction(10) ** (rule.place(key) - 2)
    for typed in [round(key), *((round(key / step) + k) * step for k in range(-600, 600, 13))]:
        if rule.accepts(Fraction(typed), key, count=count):
            assert any(low <= typed <= high for low, high in intervals)
        elif not rule.on_tie(key):
            assert not any(low < typed < high for low, high in intervals)


HALF = Fraction(1, 2)
SHAPES = [
    (Scalar(), HALF),
    (Scalar(unit="whole"), Fraction(4)),
    (Column(("A", "B"), unit="count"), (HALF, HALF)),
    (Square(("A", "B")), ((HALF, HALF), (HALF, HALF))),
    (Unordered(("", "")), (Fraction(1), HALF)),
    (Direction(("A", "B")), (Fraction(1), HALF)),
    (Factors(2), ((Fraction(1), (HALF, HALF)), (HALF, (HALF, -HALF)))),
    (Formula(), ((Fraction(1), HALF), (HALF, HALF))),
    (System(("A", "B")), ((HALF, -HALF, Fraction(0)), (Fraction(1),) * 3)),
    (Choice(("A", "B"), many=True), (0,)),
]
PIECES = [
    *"0123456789",
    *" .,;/^()[]{}=-+*%_:\n\t'eEnxyAB½²·",
    "P=",
    "D=",
    "or",
    " so ",
    " people",
    "A B",
    "^T",
    "r",
    r"\frac",
    "10^",
    "1e300",
    "0.5",
    "\u0307",
]
ODD_TEXT = st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@given(ODD_TEXT, st.sampled_from([1, 1, 1, 2, 4, 150, 700]))
def test_no_text_crashes_any_reader(text, times):
    for shape, key in SHAPES:
        mark = mark_alone(text * times, key, shape, Policy(2))
        assert mark.outcome in set(Outcome) and mark.reason in reasons()


@pytest.mark.parametrize(
    "error", ["#NAME?", "#DIV/0!", "#VALUE!", "#N/A", "#¿NOMBRE?", "#¡VALOR!", "#WERT!", "#ИМЯ?", "#####", "Err:502"]
)
def test_a_spreadsheet_error_goes_to_review_in_every_shape(error):
    for shape, key in SHAPES:
        for typed in (error, f"0.5\t{error}", f"{error} = 0.5"):
            mark = mark_alone(typed, key, shape, Policy(2))
            assert (mark.outcome, mark.reason) == ("review", "spreadsheet_error")


def test_a_state_may_have_a_hash_in_its_name():
    assert mark_alone("C#; #1", (0, 1), Choice(("C#", "#1"), many=True), Policy(2)).outcome == "correct"


@pytest.mark.parametrize(
    "text",
    ["9^9^9^9^n", "(" * 900 + "n" + ")" * 900, "(2^n+3^n+5^n)" * 150, "2^(n*n)", "-" * 1900 + "1"],
    ids=lambda t: t[:12],
)
def test_a_huge_formula_goes_to_review(text):
    shape, key = SHAPES[7]
    assert mark_alone(text, key, shape, Policy(2)).outcome == "review"
