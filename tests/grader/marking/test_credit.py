"""Part marks. The expectations in method-marks.json are model-labelled."""

import json
from pathlib import Path

import pytest
from support import ROBIN, mark_typed, new, write, write_rows

import chainmark

CASES = json.loads(Path(__file__).with_name("method-marks.json").read_text(encoding="utf-8"))
THREE = "states: [A, B, C], matrix: '0.5 0.2 0.1; 0.3 0.7 0.2; 0.2 0.1 0.7', start: A"
# By hand: s2 = (0.33, 0.4, 0.27) and s3 = (0.272, 0.433, 0.295).
AFTER_THREE = THREE + ", parts: [{ask: probability, of: %s, steps: 3, marks: 3}]"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_method_marks(case):
    new(write("bank.yaml", json.dumps({"questions": [case["question"]]})), ["Ada Example"])
    answers = write_rows("answers.csv", [["student", "1a"], ["Ada Example", *case["answers"]]])
    [script] = chainmark.mark("work", answers, feedback=()).scripts
    expected = {"zero": [0], "part": range(1, script.available)}.get(case["expect"][0]) or [int(case["expect"][0])]
    assert script.status == "final" and script.earned in expected


@pytest.mark.parametrize(
    ("state", "typed", "expected"),
    [
        ("B", "0.43", ("incorrect", 2, "too_few_figures")),
        ("B", "0.431", ("incorrect", 2, "inaccurate")),  # nearer than 0.43
        ("B", "0.436", ("incorrect", 2, "inaccurate")),  # as near as 0.43
        ("B", "0.437", ("incorrect", 0, "wrong")),
        ("B", "0.4", ("review", 0, "several_explanations")),  # one figure, or one step short
        ("A", "0.3", ("review", 0, "may_be_a_guess")),
    ],
)
def test_an_inaccurate_answer_loses_only_the_last_point(state, typed, expected):
    assert mark_typed(AFTER_THREE % state, typed) == [expected]


@pytest.mark.parametrize(
    ("steps", "typed", "earned"),
    [(2, "0.6; 0.4", 0), (3, "0.68; 0.32", 1)],
)
def test_one_step_short_proves_nothing_if_it_can_be_copied_from_the_sheet(steps, typed, earned):
    question = ROBIN + f", parts: [{{ask: state, steps: {steps}}}]"
    assert mark_typed(question, typed) == [("incorrect", earned, "one_step_short")]


def test_a_slip_in_work_from_an_earlier_slip_earns_its_method():
    # With 0.5 for 0.6, by hand: s2 = (0.65, 0.35), s3 = (0.605, 0.395).
    question = ROBIN + ", parts: [matrix, {ask: state, steps: 2}]"
    marks = mark_typed(question, "0.5 0.8; 0.5 0.2", "0.605; 0.395")
    assert marks == [("incorrect", 1, "misread_probability"), ("incorrect", 1, "one_step_long")]


def test_work_from_an_answer_that_may_be_a_guess_is_not_final_but_other_work_is():
    question = THREE + ", parts: [{ask: state, steps: 3}, {ask: state, steps: 4}]"
    assert mark_typed(question, "0.3; 0.4; 0.3", "0.26; 0.43; 0.31")[1] == ("review", 0, "follows_from_far_off")
    assert mark_typed(question, "0.3; 0.4; 0.3", "0.9; 0.05; 0.05")[1] == ("incorrect", 0, "wrong")


@pytest.mark.parametrize(
    ("question", "typed", "expected"),
    [
        (ROBIN + ", parts: [steady_state]", "0.8; 0.4", ("incorrect", 2, "unscaled_eigenvector")),
        (ROBIN + ", parts: [{ask: exact_steady_state, marks: 1}]", "0.667; 0.333", ("incorrect", 0.5, "not_exact")),
        (ROBIN + ", parts: [{ask: exact_steady_state, marks: 3}]", "0.67; 0.33", ("incorrect", 2, "inaccurate")),
        (ROBIN + ", parts: [{ask: state, steps: 1}]", "0.6; 0.2", ("incorrect", 0, "wrong")),  # the diagonal
        (ROBIN + ", parts: [{ask: state, steps: 1}]", "0.6; 0.3", ("incorrect", 1, "one_entry_wrong")),
        (
            ROBIN + ", parts: [diagonalise]",
            "P = [-1 1; 4 2], D = [-0.2 0; 0 1]",
            ("incorrect", 2, "eigenvectors_as_rows"),
        ),
        # The eigenvalues sum to the trace, so the second is 0.45.
        (
            "states: [A, B], matrix: '0.7 0.25; 0.3 0.75', parts: [eigenvalues]",
            "1, 0.5",
            ("review", 0, "may_be_a_guess"),
        ),
    ],
)
def test_the_edges_of_what_shows_method(question, typed, expected):
    assert mark_typed(question, typed) == [expected]


@pytest.mark.parametrize(("accepted", "earned"), [("true", 1), ("false", 0)])
@pytest.mark.parametrize(
    ("part", "typed"), [("matrix", "0.5 0.5; 0.8 0.2"), ("{ask: power, steps: 3}", "0.66 0.34; 0.67 0.33")]
)
def test_a_slip_earns_nothing_in_a_convention_that_is_refused(part, typed, accepted, earned):
    assert mark_typed(ROBIN + f", accept_transpose: {accepted}, parts: [{part}]", typed)[0][:2] == ("incorrect", earned)


@pytest.mark.parametrize(
    ("question", "matrix", "later"),
    [
        (
            "states: [A, B, C], matrix: '.6 .2 .1; .2 .6 .2; .2 .2 .7', start: A,"
            " parts: [matrix, {ask: formula, of: B}]",
            ".6 .2 .07; .2 .6 .23; .2 .2 .7",
            "53/150 - (7/30)(0.4)^n - 0.12(0.5)^n",  # one more term than the key has
        ),
        (
            "states: [A, B], matrix: '.9 .4; .1 .6', start: {A: 850, B: 150},"
            " parts: [matrix, {ask: same_state, steps: 2, gap: 1}]",
            ".93 .4; .07 .6",  # for which the start is almost steady
            "0.881",
        ),
    ],
)
def test_unusual_work_from_a_misread_matrix_is_followed(question, matrix, later):
    assert mark_typed(question, matrix, later)[1][0] == "follow_through"
