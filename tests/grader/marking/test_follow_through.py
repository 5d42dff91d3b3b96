"""Follow-through. The later answers here were worked from the earlier ones without the grader.

The robin has s₁ = (0.6, 0.4), s₂ = (0.68, 0.32), the steady state (2/3, 1/3) and the eigenvalues 1 and -0.2.
The towns have s₂ = (0.33, 0.4, 0.27) and the steady state (7, 13, 9)/29. The expectations are model-labelled.
"""

import json

import pytest
from support import MOLECULE, ROBIN, ROOT, mark_typed, new, write, write_rows

import chainmark

SCRIPTS = json.loads((ROOT / "tests/grader/marking/follow-scripts.json").read_text(encoding="utf-8"))
ROBINS = ROBIN + ", population: 1000"
TOWNS = "states: [A, B, C], matrix: '0.5 0.2 0.1; 0.3 0.7 0.2; 0.2 0.1 0.7', start: A, population: 1000"
TIDY = "states: [A, B, C], matrix: '0.7 0.4 0.2; 0.2 0.5 0.3; 0.1 0.1 0.5'"
LAKE = "states: [Upper, Lower], matrix: '0.7 0.05; 0.3 0.95', start: {Upper: 800, Lower: 300}"
COURSE = "states: [A, B, Pass, Fail], matrix: '0.5 0 0 0; 0.3 0.5 0 0; 0 0.4 1 0; 0.2 0.1 0 1', start: A"
EXAM = "states: [A, Pass, Fail], matrix: '0.5 0 0; 0.3 1 0; 0.2 0 1', start: A"
FORMULA, SLIPPED_FORMULA = "{ask: formula, of: Feeder}", "3/4 + (-0.2)^n/4"
SLIPPED_FACTORS = "P = [3 1; 1 -1], D = [1 0; 0 -0.2]"
SQUARE, SLIPPED_SQUARE = "{ask: power, steps: 2}", "0.78 0.64; 0.22 0.36"
ROWS = "0.6 0.4; 0.8 0.2"


def state(n):
    return f"{{ask: state, steps: {n}}}"


def last_mark(question, parts, typed, top=""):
    outcome, _, reason = mark_typed(f"{question}, parts: [{parts}]", *typed, top=top)[-1]
    return outcome, reason


@pytest.mark.parametrize("case", SCRIPTS, ids=lambda case: case["why"])
def test_a_whole_script(case):
    assignment = new(write("bank.yaml", json.dumps({"questions": [case["question"]]})), ["Ada Example"])
    write_rows("answers.csv", [["student", *assignment.part_names()], ["Ada Example", *case["answers"]]])
    [script] = chainmark.mark("work", "answers.csv", feedback=()).scripts
    for part, expected in zip(script.parts, case["expect"], strict=True):
        mark = part.mark
        got = {0: "zero", mark.available: "full"}.get(mark.earned, "part")
        got = "review" if mark.outcome == "review" else got
        assert got in (["zero", "part", "review"] if expected == "not full" else expected.split(" or ")), mark


@pytest.mark.parametrize(
    ("question", "parts", "typed"),
    [
        (ROBIN, f"start, {state(2)}", ["0 1", "0.64 0.36"]),
        (ROBINS, f"{state(2)}, {{ask: count, of: Hedge, steps: 2}}", ["0.6 0.4", "400"]),
        (TOWNS, f"{state(2)}, {state(3)}", ["0.43 0.4 0.17", "0.312 0.443 0.245"]),
        (TOWNS, f"{state(2)}, {state(3)}", ["0.43 0.4 0.27", "0.322 0.463 0.315"]),
        (ROBIN, f"{{ask: probability, of: Feeder, steps: 2}}, {state(3)}", ["0.32", "0.736 0.264"]),
        (ROBIN, f"{state(2)}, {{ask: journey, from: Feeder, to: Feeder, steps: 3}}", ["0.32 0.68", "0.736"]),
        (ROBIN, f"{{ask: journey, from: Feeder, to: Feeder, steps: 2}}, {state(3)}", ["0.64", "0.672 0.328"]),
        (LAKE, f"{state(1)}, {{ask: threshold, of: Lower, above: 680}}", ["545 555", "2"]),
        (LAKE, f"{state(1)}, {{ask: arrivals, arrivals: {{Upper: 40}}, steps: 1}}", ["585 515", "625 515"]),
        (LAKE, "start, {ask: count, steps: 1}", ["700 300", "505 495"]),
        # A student's own T², wherever it stands among the steps.
        (ROBIN, f"{SQUARE}, {state(3)}", [SLIPPED_SQUARE, "0.724 0.276"]),
        (ROBIN, f"{SQUARE}, {state(3)}", [SLIPPED_SQUARE, "0.644 0.356"]),
        (ROBIN, f"{SQUARE}, {state(4)}", [SLIPPED_SQUARE, "0.7492 0.2508"]),
        (ROBIN, f"{SQUARE}, {state(4)}", [SLIPPED_SQUARE, "0.6552 0.3448"]),
        (ROBIN, f"{SQUARE}, {state(4)}", [SLIPPED_SQUARE, "0.7352 0.2648"]),
        (ROBIN, f"{SQUARE}, {{ask: power, steps: 3}}", ["0.78 0.22; 0.64 0.36", "0.724 0.276; 0.752 0.248"]),
        # A wrong T, and a right s₂ that was found without it.
        (ROBIN, f"matrix, {state(2)}, {state(3)}", ["0.7 0.8; 0.3 0.2", "0.68 0.32", "0.732 0.268"]),
        # The long run.
        (ROBINS, "steady_state, long_run_count", ["0.67 0.33", "670 330"]),
        (ROBINS, "long_run_count, steady_state", ["333 667", "0.333 0.667"]),
        (ROBIN, "equations, steady_state", ["0.7x + 0.8y = x, x + y = 1", "8/11 3/11"]),
        (ROBIN, "equations, steady_state", ["0.6x + 0.6y = x, 0.4x + 0.2y = y, x + y = 1", "0.6 0.4"]),
        (ROBIN, "steady_state, {ask: first_passage, from: Hedge, to: Hedge}", ["1/3 2/3", "1.5"]),
        (ROBIN, "{ask: steady_state, of: Feeder}, {ask: steady_state, of: Hedge}", ["1/3", "2/3"]),
        (ROBIN, "eigenvector, steady_state", ["1 2", "1/3 2/3"]),
        (TOWNS, "eigenvector, steady_state", ["7 13 5", "0.28 0.52 0.2"]),
        (ROBIN, "steady_state, eigenvector", ["1/3 2/3", "1 2"]),
        (ROBIN, f"steady_state, {FORMULA}", ["1/3 2/3", "1/3 + (2/3)(-0.2)^n"]),
        (
            EXAM,
            "{ask: absorption_probability, from: A, to: Pass}, {ask: absorption_probability, from: A, to: Fail}",
            ["0.3", "0.7"],
        ),
        # One first-step equation. From Hedge the robin takes 1.25 steps, and from B absorption takes 2.
        (
            ROBIN,
            "{ask: first_passage, from: Hedge, to: Feeder}, {ask: first_passage, from: Feeder, to: Feeder}",
            ["2.5", "2"],
        ),
        (COURSE, "{ask: absorption_time, from: B}, {ask: absorption_time, from: A}", ["3", "3.8"]),
        (
            COURSE,
            "{ask: absorption_probability, from: B, to: Pass}, {ask: absorption_probability, from: A, to: Pass}",
            ["0.4", "0.24"],
        ),
        # Eigenvalues and formulas.
        (ROBIN, "eigenvalues, diagonalise", ["1, 0.2", "P = [2 2; 1 -1], D = [1 0; 0 0.2]"]),
        (ROBIN, "matrix, eigenvalues, {ask: eigenvector, which: 2}", [ROWS, "1, 0.2", "0 1"]),
        (ROBIN, "eigenvalues, diagonalise", ["1, 0.2", "P = [2 1; 1 -1], D = [1 0; 0 0.2]"]),
        (ROBIN, "eigenvalues, {ask: eigenvector, which: 2}", ["1, 0.2", "2 -1"]),
        (TIDY, "matrix, eigenvalues", ["0.7 0.4 0.2; 0.2 0.45 0.3; 0.1 0.15 0.5", "1, 0.428, 0.222"]),
        (ROBIN, f"diagonalise, {FORMULA}", [SLIPPED_FACTORS, SLIPPED_FORMULA]),
        (ROBIN, f"diagonalise, {state(2)}", [SLIPPED_FACTORS, "0.76 0.24"]),
        (ROBIN, f"diagonalise, {SQUARE}", [SLIPPED_FACTORS, "0.76 0.72; 0.24 0.28"]),
        (ROBIN, "diagonalise, steady_state", [SLIPPED_FACTORS, "0.75 0.25"]),
        (ROBIN, f"{FORMULA}, {{ask: probability, of: Feeder, steps: 2}}", [SLIPPED_FORMULA, "0.76"]),
        (ROBIN, f"{FORMULA}, {state(2)}", [SLIPPED_FORMULA, "0.76 0.24"]),
        (ROBIN, f"{FORMULA}, {{ask: limit, of: Feeder}}", [SLIPPED_FORMULA, "0.75"]),
        (ROBIN, f"{FORMULA}, {{ask: formula, of: Hedge}}", [SLIPPED_FORMULA, "1/4 - (-0.2)^n/4"]),
        (ROBIN, f"{FORMULA}, {{ask: previous_state, from: Feeder, to: Hedge, steps: 2}}", [SLIPPED_FORMULA, "14/17"]),
        # The same in rows, where the right eigenvectors are (1, 1) and (1, -2).
        (ROBIN, f"matrix, diagonalise, {FORMULA}", [ROWS, "P = [1 1; 1 -3], D = [1 0; 0 -0.2]", SLIPPED_FORMULA]),
        (ROBIN, "matrix, eigenvalues, diagonalise", [ROWS, "1, 0.2", "P = [1 1; 1 -2], D = [1 0; 0 0.2]"]),
    ],
)
def test_an_honest_route_from_a_slip_earns_its_marks(question, parts, typed):
    assert last_mark(question, parts, typed) == ("follow_through", "earlier_error")


def test_a_slip_is_followed_on_a_sheet_in_rows():
    typed = ["P = [1 1; 1 -3], D = [1 0; 0 -0.2]", SLIPPED_FORMULA]
    assert last_mark(ROBIN, f"diagonalise, {FORMULA}", typed, "notation: row") == ("follow_through", "earlier_error")


def test_a_wrongly_chosen_matrix_is_followed():
    marks = [last_mark(ROBIN, f"which_matrix, {state(2)}", [letter, "0.28 0.72"]) for letter in "ABCD"]
    assert marks.count(("follow_through", "earlier_error")) == 1  # staying and leaving swapped


@pytest.mark.parametrize(
    ("question", "parts", "typed"),
    [
        (ROBINS, "steady_state, long_run_count", ["0.55 0.45", "550 450"]),
        (ROBINS, "steady_state, long_run_count", ["0.7 0.3", "700 300"]),  # right to one figure, as a guess may be
        (ROBIN, "{ask: steady_state, of: Feeder}, {ask: steady_state, of: Hedge}", ["0.55", "0.45"]),
        (TOWNS, f"{state(2)}, {state(3)}", ["0.6 0.25 0.15", "0.365 0.385 0.25"]),
        (TOWNS, f"{state(2)}, {state(3)}", ["0.43 0.4 0.1", "0.305 0.429 0.196"]),  # two errors
        (MOLECULE, f"{state(1)}, {state(2)}", ["0.5 0.5 0", "0.6 0.375 0.025"]),
        (LAKE, f"{state(1)}, {state(2)}", ["640 460", "471 629"]),  # the total is right, but they are not close
        (ROBIN, "matrix, steady_state", ["0.7 0.9; 0.3 0.1", "3/4 1/4"]),
        (ROBIN, "equations, steady_state", ["x = 3y, x + y = 1", "3/4 1/4"]),
        (ROBIN, "eigenvalues, diagonalise", ["1, 0.5", "P = [2 1; 1 -1], D = [1 0; 0 0.5]"]),
        (ROBIN, "eigenvector, steady_state", ["3 1", "3/4 1/4"]),
        (ROBIN, f"diagonalise, {FORMULA}", ["P = [1 1; 1 -1], D = [1 0; 0 -0.2]", "1/2 + (-0.2)^n/2"]),
        (ROBIN, f"{FORMULA}, {{ask: limit, of: Feeder}}", ["3/4 + (0.5)^n/4", "0.75"]),
        # Each of these would be followed alone.
        (ROBIN, f"matrix, start, {state(2)}", ["0.7 0.8; 0.3 0.2", "0 1", "0.72 0.28"]),
    ],
)
def test_work_on_an_invention_or_on_two_errors_goes_to_review(question, parts, typed):
    assert last_mark(question, parts, typed) == ("review", "follows_from_far_off")


@pytest.mark.parametrize(
    ("question", "parts", "typed"),
    [
        (ROBINS, "steady_state, long_run_count", ["0.5 0.5", "500 500"]),
        (TOWNS, "steady_state, long_run_count", ["1/3 1/3 1/3", "333 333 333"]),
        (TOWNS, f"{state(2)}, {state(3)}", ["0 1 0", "0.2 0.7 0.1"]),
        (ROBINS, "steady_state, long_run_count", ["0.55 0.45", "123 877"]),
    ],
)
def test_work_on_a_trivial_answer_or_on_nothing_earns_nothing(question, parts, typed):
    assert mark_typed(f"{question}, parts: [{parts}]", *typed)[-1][:2] == ("incorrect", 0)


@pytest.mark.parametrize("held", [None, "one or the other"])
@pytest.mark.parametrize(
    ("parts", "typed", "waits"),
    [
        ("matrix, steady_state", "8/11 3/11", True),
        ("matrix, steady_state", "2/3 0.3", True),
        ("which_matrix, steady_state", "8/11 3/11", True),
        (f"{state(2)}, {state(3)}", "0.3 0.7", True),
        ("steady_state, {ask: first_passage, from: Hedge, to: Hedge}", "7", True),
        ("eigenvalues, {ask: eigenvector, which: 2}", "1 5", True),
        ("matrix, steady_state", "8 3", False),
        (f"{state(3)}, {state(2)}", "0.3 0.7", False),
        (f"steady_state, {state(2)}", "0.3 0.7", False),
        (f"{state(2)}, steady_state", "0.3 0.7", False),
        ("matrix, start", "0 1", False),
        ("start, {ask: limit, of: Hedge}", "0.1", False),
        ("steady_state, {ask: first_passage, from: Feeder, to: Hedge}", "7", False),
        ("eigenvalues, eigenvector", "1 5", False),
        ("diagram, steady_state", "8/11 3/11", False),
    ],
)
def test_a_wrong_answer_waits_only_with_an_answer_that_it_could_use(parts, typed, waits, held):
    first, (outcome, _, reason) = mark_typed(f"{ROBIN}, parts: [{parts}]", held, typed)
    assert first[0] == "review"
    assert (outcome, reason == "follows_from_review") == ("review" if waits else "incorrect", waits)


def test_right_answers_blanks_and_choices_do_not_wait():
    marks = mark_typed(f"{ROBIN}, parts: [matrix, steady_state, {state(2)}]", None, "2/3 1/3", "")
    assert [outcome for outcome, _, _ in marks] == ["review", "correct", "blank"]
    assert {last_mark(ROBIN, "matrix, meaning", [None, letter])[0] for letter in "ABCD"} == {"correct", "incorrect"}


@pytest.mark.parametrize("matrix", ["0.7 0.4 _; 0.15 0.6 _; 0.05 _ 1", "0.7 0.15 0.05; 0.4 0.6 _; _ _ 1"])
def test_a_slip_beside_boxes_left_empty_for_zeros_is_followed(matrix):
    marks = mark_typed(f"{MOLECULE}, parts: [matrix, {state(2)}]", matrix, "0.55 0.195 0.085")
    assert marks == [("incorrect", 1, "one_entry_wrong"), ("follow_through", 2, "earlier_error")]


def test_waiting_is_passed_on():
    parts = f"eigenvalues, {FORMULA}, {{ask: limit, of: Feeder}}"
    assert last_mark(ROBIN, parts, [None, SLIPPED_FORMULA, "0.1"]) == ("review", "follows_from_review")
    assert last_mark(ROBIN, parts, [None, "", "0.1"]) == ("incorrect", "wrong")


@pytest.mark.parametrize(
    ("matrix", "part", "typed", "reason"),
    [
        ("0.6 0.8; 1e-300 0.2", state(10_000), "0.3 0.7", "too_long"),
        ("0.6 0.8; 1e-300 0.2", "{ask: threshold, of: Hedge, above: 0.35}", "9", "too_long"),
        ("0.6 0.8; 1e-300 0.2", "eigenvalues", "1, 0.3", "too_long"),
        ("0.6 0.8; 1e-30 0.2", "{ask: power, steps: 10000}", "0.3 0.2; 0.7 0.8", "too_long"),
        ("0.6 0.8; 1e-30 0.2", state(2), "0.3 0.7", "wrong"),
        ("0.7001 0.8; 0.2999 0.2", state(10_000), "0.727 0.273", "earlier_error"),
        ("0.70001 0.8; 0.29999 0.2", state(10_000), "0.727 0.273", "too_long"),
        ("0.6 0.8; 1e-300 0.2", state(10_000), "2/3 1/3", "correct"),
        (f"0.6 0.8; 0.4{'0' * 1900}1 0.2", state(100), "0.3 0.7", "too_long"),
        (f"0.6 0.8; 0.{'3' * 1900} 0.2", state(100), "0.3 0.7", "too_long"),
    ],
    ids=lambda value: value[:30],
)
def test_following_is_bounded_by_the_size_of_its_numbers(matrix, part, typed, reason):
    reasons = [reason for _, _, reason in mark_typed(f"{ROBIN}, parts: [matrix, {part}]", matrix, typed)]
    assert reasons[1] == reason or reasons == [reason, "follows_from_review"]


@pytest.mark.parametrize(("digits", "reason"), [(1900, "too_long"), (100, "one_entry_wrong")])
def test_a_wrong_answer_with_an_enormous_entry_goes_to_review(digits, reason):
    assert last_mark(ROBIN, "matrix", [f"0.6 0.8; 0.{'3' * digits} 0.2"])[1] == reason


@pytest.mark.parametrize("unstated_start", ["Feeder", "Hedge"])
@pytest.mark.parametrize(("source", "reason"), [("Feeder", "earlier_error"), ("Hedge", "wrong")])
def test_one_journey_follows_from_another_only_from_the_same_state(unstated_start, source, reason):
    # One step too many gives 0.664 for the first, and so 0.336 for its complement.
    journeys = (
        f"{{ask: journey, from: Feeder, to: Feeder, steps: 2}}, {{ask: journey, from: {source}, to: Hedge, steps: 2}}"
    )
    question = f"states: [Feeder, Hedge], matrix: '0.6 0.8; 0.4 0.2', start: {unstated_start}, parts: [{journeys}]"
    assert mark_typed(question, "0.664", "0.336")[1][2] == reason


# For this matrix, the polynomial is λ² − 0.8λ − 0.2, whose roots are 1 and −0.2.
@pytest.mark.parametrize(
    ("polynomial", "roots", "reasons"),
    [
        ("(1 - λ)(-0.2 - λ) = 0", "1, -0.2", ["correct", "correct"]),
        ("λ^2 - 0.8λ + 0.12", "0.6, 0.2", ["determinant_from_diagonal", "follows_from_far_off"]),
        ("x^2 - 0.8x - 0.1", "0.910, -0.110", ["one_coefficient_wrong", "follows_from_far_off"]),
        ("x^2 - 0.8x - 0.1", "1, -0.2", ["one_coefficient_wrong", "correct"]),
        ("x^2 - 0.8x + 0.44", "0.4, 0.4", ["determinant_products_added", "wrong"]),
    ],
)
def test_the_roots_of_the_students_own_polynomial_go_to_the_teacher(polynomial, roots, reasons):
    question = "states: [Feeder, Hedge], matrix: '0.6 0.8; 0.4 0.2', parts: [characteristic_polynomial, eigenvalues]"
    assert [mark[2] for mark in mark_typed(question, polynomial, roots)] == reasons


@pytest.mark.parametrize("polynomial", ["x^2 - 0.7x + 0.1", "x^3 - 0.7x^2 + 0.1x", "x - 0.5", "5", "x^2 - 1e300x + 1"])
def test_the_roots_of_an_invented_polynomial_earn_nothing_by_themselves(polynomial):
    question = "states: [Feeder, Hedge], matrix: '0.6 0.8; 0.4 0.2', parts: [characteristic_polynomial, eigenvalues]"
    assert mark_typed(question, polynomial, "0.5, 0.2")[1][1] == 0


@pytest.mark.parametrize("top", ["", "language: fr"])
def test_one_eigenvalue_with_a_decimal_comma_is_not_taken_for_two_impossible_ones(top):
    question = "states: [A, B], matrix: '0.7 0.2; 0.3 0.8', parts: [eigenvalues]"
    assert mark_typed(question, "0,5", top=top) == mark_typed(question, "0.5", top=top)


@pytest.mark.parametrize(
    ("part", "typed"), [("steady_state", "1200; 1800"), ("{ask: probability, of: A, steps: 1}", "2100")]
)
def test_a_count_given_for_a_probability_is_named(part, typed):
    question = f"states: [A, B], matrix: '0.7 0.2; 0.3 0.8', start: A, population: 3000, parts: [{part}]"
    assert mark_typed(question, typed)[0][2] == "count_for_probability"
