"""Whole questions. The molecule's s₂ is (0.7, 0.21, 0.09), and the robin's steady state is (2/3, 1/3)."""

import re

import pytest
from support import KIOSKS, MOLECULE, ROBIN, ROOT, mark_typed

from chainmark.grader.marking.rules import RULES

COLUMNS, ROWS = "0.8 0.4 0; 0.15 0.6 0; 0.05 0 1", "0.8 0.15 0.05; 0.4 0.6 0; 0 0 1"
THEN_STATE = MOLECULE + ", parts: [matrix, {ask: state, steps: 2}]"


def test_the_reference_examples():
    parts = ", parts: [matrix, {ask: state, steps: 1}, {ask: state, steps: 100}, steady_state]"
    marks = mark_typed(MOLECULE + parts, COLUMNS, "0.8 0.15 0.05", "0.0187 0.00769 0.974", "0 0 1")
    marks += mark_typed(ROBIN + ", parts: [steady_state, {ask: power, steps: 100}]", "2/3 1/3", ".667 .667; .333 .333")
    assert [outcome for outcome, _, _ in marks] == ["correct"] * 6


@pytest.mark.parametrize(
    ("part", "typed", "reason"),
    [
        ("{ask: state, steps: 2}", "0.8 0.15 0.05", "one_step_short"),
        ("{ask: state, steps: 2}", "0.644 0.231 0.125", "one_step_long"),
        ("{ask: state, steps: 2}", "0.7 0.56 0", "mixed_conventions"),
        ("{ask: state, steps: 2}", "0.56 0.42 0.02", "wrong_start"),
        ("{ask: state, steps: 2}", "0.64 0.0225 0.0025", "entrywise_power"),
        ("{ask: state, steps: 2}", "0 0 1", "wrong"),  # the steady state, and also a start in Bleached
        ("{ask: probability, of: Off, steps: 2}", "0.09", "wrong_entry"),
        ("steady_state", "0.0187 0.00769 0.974", "not_converged"),
    ],
)
def test_a_named_mistake(part, typed, reason):
    [(outcome, _, named)] = mark_typed(f"{MOLECULE}, parts: [{part}]", typed)
    assert (outcome, named) == ("incorrect", reason)


@pytest.mark.parametrize(
    ("question", "typed", "reason"),
    [
        (ROBIN + ", parts: [steady_state]", "2 1", "unscaled_eigenvector"),
        (ROBIN + ", parts: [steady_state]", "0.894 0.447", "unscaled_eigenvector"),
        (ROBIN + ", parts: [{ask: state, steps: 2}]", "0.667 0.333", "steady_for_state"),
        (ROBIN + ", parts: [{ask: state, steps: 2}]", "0.68 0.64", "mixed_conventions"),  # the first entry is right
        (ROBIN + ", population: 500, parts: [{ask: count, of: Hedge, steps: 2}]", "0.32", "probability_for_count"),
    ],
)
def test_a_named_mistake_with_two_states(question, typed, reason):
    [(outcome, _, named)] = mark_typed(question, typed)
    assert (outcome, named) == ("incorrect", reason)


@pytest.mark.parametrize(
    ("matrix", "state", "first", "second"),
    [
        (ROWS, "0.7 0.21 0.09", ("correct", 2, "row_convention"), ("correct", 2, "correct")),
        (ROWS, "0.7 0.56 0", ("correct", 2, "row_convention"), ("incorrect", 1, "mixed_conventions")),
        # One mistyped entry, as columns and as rows. The matrix need not be stochastic.
        (
            "0.7 0.4 0; 0.15 0.6 0; 0.05 0 1",
            "0.55 0.195 0.085",
            ("incorrect", 1, "one_entry_wrong"),
            ("follow_through", 2, "earlier_error"),
        ),
        (
            "0.7 0.15 0.05; 0.4 0.6 0; 0 0 1",
            "0.55 0.195 0.085",
            ("incorrect", 1, "one_entry_wrong"),
            ("follow_through", 2, "earlier_error"),
        ),
        (
            "0.7 0.4 0; 0.15 0.6 0; 0.05 0 1",
            "0.7 0.21 0.09",
            ("incorrect", 1, "one_entry_wrong"),
            ("correct", 2, "correct"),
        ),
        # Entries rearranged within one column, and within two, which is two errors.
        (
            "0.8 0.6 0; 0.15 0.4 0; 0.05 0 1",
            "0.73 0.18 0.09",
            ("incorrect", 1, "misread_probability"),
            ("follow_through", 2, "earlier_error"),
        ),
        (
            "0.8 0.6 0; 0.05 0.4 0; 0.15 0 1",
            "0.67 0.06 0.27",
            ("incorrect", 0, "wrong"),
            ("review", 0, "follows_from_far_off"),
        ),
        # Further off, and trivial.
        ("0.5 0.1 0; 0.5 0.9 0; 0 0 1", "0.3 0.7 0", ("incorrect", 0, "wrong"), ("review", 0, "follows_from_far_off")),
        ("1 0 0; 0 1 0; 0 0 1", "1 0 0", ("incorrect", 0, "wrong"), ("incorrect", 0, "wrong")),
        (".5 .5 .5; .3 .3 .3; .2 .2 .2", ".5 .3 .2", ("incorrect", 0, "wrong"), ("incorrect", 0, "wrong")),
        # An impossible result.
        (
            "8 0.4 0; 0.15 0.6 0; 0.05 0 1",
            "64.06 1.29 0.45",
            ("incorrect", 0, "impossible"),
            ("incorrect", 0, "impossible"),
        ),
    ],
)
def test_follow_through_from_the_matrix(matrix, state, first, second):
    assert mark_typed(THEN_STATE, matrix, state) == [first, second]


def test_a_steady_state_follows_only_from_a_stochastic_matrix():
    question = ROBIN + ", parts: [matrix, steady_state]"
    assert mark_typed(question, "0.4 0.8; 0.6 0.2", "4/7 3/7")[1] == ("follow_through", 3, "earlier_error")
    assert mark_typed(question, "0.6 0.8; 0.6 0.2", "4/7 3/7")[1][:2] == ("incorrect", 0)


def test_a_rounded_answer_may_be_carried():
    # s₄ = (0.6076, 0.2352, 0.1572), so s₅ = (0.580, 0.232, 0.188); from the rounded s₄ its last entry is 0.1874.
    question = MOLECULE + ", parts: [{ask: state, steps: 4}, {ask: state, steps: 5}]"
    assert mark_typed(question, "0.608 0.235 0.157", "0.580 0.232 0.187")[1] == (
        "follow_through",
        2,
        "carried_rounding",
    )


def test_copying_a_wrong_answer_again_is_not_followed():
    question = KIOSKS + ", start: A, parts: [{ask: state, steps: 1}, {ask: state, steps: 2}]"
    assert mark_typed(question, "0.389 0.333 0.278", "0.389 0.333 0.278")[1][:2] == ("incorrect", 0)


@pytest.mark.parametrize(
    ("parts", "typed"),
    [
        ("{ask: state, steps: 1}, {ask: probability, of: Feeder, steps: 2}", ["2/3 1/3", "2/3"]),
        ("steady_state, {ask: exact_steady_state, of: Feeder}", ["0.9 0.1", "0.9"]),
        ("eigenvalues, diagonalise", ["7, 5", "P = [2 1; 1 -1], D = [7 0; 0 5]"]),
    ],
)
def test_trivial_or_impossible_work_is_not_followed(parts, typed):
    assert mark_typed(f"{ROBIN}, parts: [{parts}]", *typed)[1][:2] == ("incorrect", 0)


def test_the_allowance_for_rows_can_be_turned_off():
    assert mark_typed(MOLECULE + ", accept_transpose: false, parts: [matrix]", ROWS) == [("incorrect", 0, "transposed")]


def test_a_bank_in_the_row_convention_accepts_columns():
    marks = [mark_typed(MOLECULE + ", parts: [matrix]", typed, top="notation: row")[0] for typed in (ROWS, COLUMNS)]
    assert marks == [("correct", 2, "correct"), ("correct", 2, "column_convention")]


@pytest.mark.parametrize(
    ("part", "typed", "marks"),
    [
        ("eigenvector", "1 1", 2),
        ("{ask: eigenvector, which: 2}", "1 -2", 2),
        ("diagonalise", "P = [1 1; 1 -2] and D = diag(1, -0.2)", 3),
    ],
)
def test_an_answer_that_is_right_for_the_transpose_needs_rows_to_be_shown(part, typed, marks):
    square, rows, columns = "{ask: power, steps: 2}", "0.68 0.32; 0.64 0.36", "0.68 0.64; 0.32 0.36"
    before, after = f"{ROBIN}, parts: [{square}, {part}]", f"{ROBIN}, parts: [{part}, {square}]"
    unknown, mixed = ("review", 0, "convention_unknown"), ("incorrect", 0, "mixed_conventions")
    assert (
        mark_typed(before, rows, typed)[1] == mark_typed(after, typed, rows)[0] == ("correct", marks, "row_convention")
    )
    assert mark_typed(before, "", typed)[1] == mark_typed(after, typed, columns)[0] == unknown
    assert mark_typed(before, columns, typed)[1] == mixed
    assert mark_typed(f"accept_transpose: false, {ROBIN}, parts: [{part}]", typed) == [mixed]


def test_the_convention_is_carried_through_a_question():
    question = ROBIN + ", parts: [matrix, eigenvector]"
    assert mark_typed(question, "0.6 0.4; 0.8 0.2", "1 1")[1] == ("correct", 2, "row_convention")
    assert mark_typed(question, "0.6 0.8; 0.4 0.2", "1 1")[1] == ("incorrect", 0, "mixed_conventions")


@pytest.mark.parametrize(
    ("question", "part", "typed", "earned", "reason"),
    [
        (MOLECULE, "steady_state", "0 0 7", 0, "impossible"),
        (MOLECULE, "steady_state", "0 0 0", 0, "impossible"),
        (MOLECULE, "{ask: state, steps: 2}", "0.7 0.21 -0.09", 0, "impossible"),
        (MOLECULE, "{ask: state, steps: 2}", "0.7 0.21 1.01", 0, "impossible"),
        (MOLECULE, "{ask: state, steps: 2}", "0.7 0.21 1", 1, "one_entry_wrong"),
        (MOLECULE + ", population: 1000", "{ask: count, steps: 2}", "700 210 1001", 0, "impossible"),
        (MOLECULE + ", population: 1000", "{ask: count, steps: 2}", "700 210 1000", 1, "one_entry_wrong"),
        (
            ROBIN + ", population: 100",
            "{ask: arrivals, arrivals: {Feeder: 90}, steps: 1}",
            "150 45",
            2,
            "one_entry_wrong",
        ),
        (ROBIN, "eigenvalues", "1, -1.01", 0, "impossible"),
        (ROBIN, "diagonalise", "P = [2 1; 1 -1], D = [1 0; 0 99]", 0, "impossible"),
        (ROBIN, "diagonalise", "P = [2 0; 1 0], D = [1 0; 0 -0.2]", 0, "impossible"),
        # What is right in these is right on any sheet, so it proves no method.
        (ROBIN, "eigenvalues", "1, -1", 0, "wrong"),
        (MOLECULE, "steady_state", "0 0 0.5", 0, "wrong"),
        (ROBIN, "eigenvalues", "0.9, -0.2", 2, "one_entry_wrong"),
    ],
)
def test_one_entry_out_earns_marks_only_if_it_is_possible(question, part, typed, earned, reason):
    assert mark_typed(f"{question}, parts: [{part}]", typed) == [("incorrect", earned, reason)]


def test_the_manual_lists_the_rules_in_their_order():
    manual = (ROOT / "docs/marking-rules.md").read_text(encoding="utf-8")
    names = re.findall(r"^\| \d+ \| ([^|]+) \|", manual, re.MULTILINE)
    assert [re.sub(r"\W", "_", name.lower()) for name in names] == [rule.__name__ for rule in RULES]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("x = 2/3", "solution_for_equations"),
        ("x = 2/3, y = 1/3", "solution_for_equations"),
        ("x = 2/3, x + y = 1", "solution_for_equations"),
        ("0.6x + 0.8(1 - x) = x", "correct"),
        ("x = 2y, x + y = 1", "correct"),
        ("0.4x = 0.8y, x + y = 1, x = 2/3", "correct"),
    ],
)
def test_the_solution_alone_does_not_pass_for_the_equations(typed, reason):
    assert mark_typed(ROBIN + ", parts: [equations]", typed)[0][2] == reason
