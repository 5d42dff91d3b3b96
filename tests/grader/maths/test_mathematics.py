"""The mathematics, against textbooks (credited in textbook-chains.json) and against SymPy."""

import json
import re
from fractions import Fraction
from pathlib import Path

import numpy
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import chainmark
from chainmark import ChainmarkError

TEXTBOOK = json.loads(Path(__file__).with_name("textbook-chains.json").read_text(encoding="utf-8"))
THREE_STATES = "0.8 0.3 0.2; 0.1 0.6 0.2; 0.1 0.1 0.6"


def agrees(ours, printed, slack=0):
    if isinstance(printed, list):
        return all(agrees(x, y, slack) for x, y in zip(ours, printed, strict=True))
    if printed == "inf":
        return ours is None
    half_unit = Fraction(1, 2 * 10 ** len(printed.partition(".")[2])) if "." in printed else 0
    return abs(ours - Fraction(printed)) <= max(half_unit, slack * max(1, abs(ours)))


@pytest.mark.parametrize("case", TEXTBOOK, ids=lambda case: case["id"])
def test_published_chain(case):
    def solve(steps=None):
        return chainmark.solve(case["matrix"], case["initial"], steps, case["convention"])

    ours, slack = solve(), 1e-4 * case.get("rounded_matrix", 0)
    for field, printed in case["published"].items():
        if field in ("state", "more_states", "power"):
            for each in printed if field == "more_states" else [printed]:
                assert agrees(getattr(solve(each["n"]), field.removeprefix("more_").removesuffix("s")), each["value"])
        elif field == "steady":
            assert agrees(ours.steady_states, [printed], slack)
        elif field == "steady_counts":
            assert agrees([x * sum(map(Fraction, case["initial"])) for x in ours.steady_states[0]], printed)
        elif field == "steady_basis":
            for steady, basis in zip(ours.steady_states, printed, strict=True):
                assert agrees([x * sum(map(Fraction, basis)) for x in steady], basis)
        elif field == "eigenvalues":
            assert sorted(ours.eigenvalues) == sorted(map(Fraction, printed))
        elif field in ("regular", "period", "absorbing", "closed_classes"):
            assert json.loads(ours.to_json())[field] == printed
        else:
            assert agrees(getattr(ours, field), printed, slack)


@st.composite
def chains(draw):
    size = draw(st.integers(2, 5))
    weights = st.lists(st.sampled_from([0, 0, 0, 1, 2, 7]), min_size=size, max_size=size).filter(any)
    columns = [draw(weights) for _ in range(size)]
    return sympy.Matrix([[sympy.Rational(x, sum(column)) for x in column] for column in columns]).T


@given(chains(), st.integers(0, 70))
def test_powers_and_steady_states_agree_with_sympy(T, n):
    start = sympy.Matrix(range(1, T.rows + 1))
    ours = chainmark.solve(T, start, n, "column")
    assert sympy.Matrix(ours.power) == T**n
    assert sympy.Matrix(ours.state) == T**n * start
    assert len(ours.steady_states) == len((T - sympy.eye(T.rows)).nullspace())
    for steady in map(sympy.Matrix, ours.steady_states):
        assert T * steady == steady and sum(steady) == 1 and min(steady) >= 0


@given(chains())
def test_classification_agrees_with_high_powers(T):
    ours = chainmark.solve(T, convention="column")
    floats = numpy.array(T, dtype=float)
    limit = numpy.linalg.matrix_power(floats, 60_000)
    assert ours.regular == all(x > 0 for x in T**17)  # Wielandt's bound for five states
    assert ours.period == next(
        k for k in range(1, 13) if numpy.allclose(limit @ numpy.linalg.matrix_power(floats, k), limit)
    )
    for source, row in zip(ours.transient, ours.absorption_probability, strict=True):
        assert [float(p) for p in row] == pytest.approx([limit[list(c), source].sum() for c in ours.closed_classes])


@given(chains())
def test_first_passage_times_agree_with_summing_the_series(T):
    times = chainmark.solve(T, convention="column").first_passage
    for to in range(T.rows):
        avoiding = numpy.array(T, dtype=float)
        avoiding[to] = 0
        total, power = numpy.eye(T.rows), avoiding
        for _ in range(22):
            total, power = total + power @ total, power @ power
        for source, steps in enumerate(total.sum(axis=0)):
            assert times[source][to] is None if steps > 2e4 else float(times[source][to]) == pytest.approx(steps)


@pytest.mark.parametrize(
    "matrix",
    [
        "0.6 0.8; 0.4 0.2",
        "0,6 0,4\n0,8 0,2",
        "T = [[3/5, 4/5], [2/5, 1/5]]",
        [[0.6, 0.8], [1 - 0.6, 1 - 0.8]],
        numpy.array([[0.6, 0.8], [0.4, 0.2]], dtype=numpy.float32),
        [numpy.array([0.6, 0.8]), numpy.array([0.4, 0.2])],
        sympy.Matrix([[3, 4], [2, 1]]) / 5,
    ],
)
def test_any_form_of_matrix(matrix):
    assert chainmark.solve(matrix).steady_states == ((Fraction(2, 3), Fraction(1, 3)),)


def test_the_sums_decide_the_convention():
    assert chainmark.solve("0.6 0.4; 0.8 0.2").convention == "row"
    both = chainmark.solve("0 1; 1 0")
    assert both.convention == "column" and "Both" in both.notes[0] and not both.settles


def test_a_rounded_matrix_is_rescaled_with_a_note():
    rounded = chainmark.solve("0.333 0.5 0; 0.333 0.5 0; 0.333 0 1")
    assert rounded.matrix[0][0] == Fraction(1, 3) and "rescaled" in rounded.notes[0]


@pytest.mark.parametrize(
    ("matrix", "notes"),
    [
        ("0.95 0.04; 0.05 0.96", []),
        ("0.95 0.05; 0.04 0.96", []),
        ("0.33 0.34 0.34; 0.33 0.33 0.33; 0.34 0.33 0.33", []),
        ("0.9 0.1; 0.1 0.9", ["Both the rows and the columns sum to 1"]),
        ("0.33 0.33 0.33; 0.33 0.33 0.33; 0.33 0.33 0.33", ["sum to nearly 1", "column 3 sums to 0.99"]),
        ("0.13 0.5; 0.88 0.5", ["column 1 sums to 1.01"]),  # eighths, rounded up
        ("0.17 0.17 0.67; 1 0 0; 1 0 0", ["row 1 sums to 1.01"]),
        ("0.5000005 0.3; 0.5 0.7", ["looks rounded"]),
    ],
)
def test_notes_are_true_and_name_what_was_rescaled(matrix, notes):
    for ours, words in zip(chainmark.solve(matrix).notes, notes, strict=True):
        assert words in ours


@pytest.mark.parametrize("sevenths", ["0.14285714285714285 0.8571428571428571", "0.142857142857143 0.8571428571428571"])
def test_pasted_floats_stand_for_their_fractions(sevenths):
    solution = chainmark.solve(f"{sevenths}; 0.1 0.9")
    assert solution.steady_states == ((Fraction(7, 67), Fraction(60, 67)),) and not solution.notes


def test_a_tiny_probability_is_not_taken_for_noise():
    assert chainmark.solve("1 0.5; 1e-20 0.5").regular


@pytest.mark.parametrize("precision", [numpy.float32, numpy.float64])
@given(st.integers(0, 10**6))
def test_any_matrix_that_a_computer_prints_is_solved(precision, seed):
    weights = numpy.random.default_rng(seed).random((3, 3)).astype(precision)
    T = weights / weights.sum(axis=0)
    solution = chainmark.solve("; ".join(" ".join(row) for row in T.astype(str)))
    assert numpy.allclose(numpy.array(solution.matrix, dtype=float), T)


@pytest.mark.parametrize(
    ("start", "note"),
    [
        ("s_0 = (0.5, 0.3, 0.2)", ""),
        ("400 0 100", ""),
        ("1.5 2.5 0", ""),
        ("0.33 0.33 0.33", "The start sums to 0.99, not 1, and is used as it stands."),
        ("0.5 2.3 1.4", "The start is taken as counts, with a total of 4.2."),
        ("9.5 0.5 0", "The start is taken as counts, with a total of 10."),
    ],
)
def test_a_start_is_probabilities_or_counts(start, note):
    assert "".join(chainmark.solve(THREE_STATES, start).notes) == note


def test_ten_thousand_steps_are_exact():
    top, bottom = json.loads(chainmark.solve("0.65 0.8; 0.35 0.2", "1 0", 10_000).to_json())["state"][0].split("/")
    assert len(bottom) > 13_000 and int(top[:20]) / int(bottom[:20]) == pytest.approx(
        16 / 23 * 10 ** (len(bottom) - len(top))
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["0.6 0.8; 0.4 0.15"], "column 2 sums to 0.95"),
        (["0.6 0.8; 0.395 0.2"], "column 1 sums to 0.995"),
        (["0.85 0.3; 0.16 0.7"], "column 1 sums to 1.01 (0.85 + 0.16)"),
        (["0.85 0.3; 0.14 0.7"], "column 1 sums to 0.99"),
        (["0.855 0.3; 0.146 0.7"], "column 1 sums to 1.001"),
        (["0.5000006 0.3; 0.5 0.7"], "column 1 sums to 1.0000006"),
        (["0.6 0.4; 0.8 0.3"], "row 2 sums to 1.1"),
        (["0.7 0.3; 0.3 0.6"], "entry in row 2, column 2"),
        (["0.5 0.3 0.2; 0.3 0.4 0.3; 0.2 0.4 0.5"], "entry in row 3, column 2"),
        (["0.6 0.5; 0.8 0.3"], "row 1 sums to 1.1 (0.6 + 0.5) and column 1 sums to 1.4"),
        (["0.6 0.8; 0.4 0.2", None, None, "row"], "The columns do"),
        (["0.6 0.4; 08 0.2"], "row 2, column 1 is 8"),
        (["0.6 0.8; 0.4"], "row 2 needs 2 entries, but has 1"),
        (["0.6 0 .8; 0.4 0.2"], "row 1 needs 2 entries, but has 3"),
        (["1 0 0; 0 1 0"], "2 rows of 3 entries"),
        (["0.6 0.8 0.4"], "one line of 3 entries"),
        (["1.2 0; -0.2 1"], "row 2, column 1 is -0.2; a probability cannot be negative"),
        (["O.6 0.8; 0.4 0.2"], 'row 1, column 1, "O.6", cannot be read'),
        (["T = [[0.6,0.8],[0.4,0..2]]"], 'row 2, column 2, "0..2"'),
        (["0,6 0,8\r\n\r\n0,4 o,2"], 'row 2, column 2, "o"'),
        (["0.6 0.8; 0.4 =1"], 'row 2, column 2, "=1"'),
        (["0.6 1/0; 0.4 0.2"], 'row 1, column 2, "1/0"'),
        ([[[0.6, 0.8], [float("nan"), 0.2]]], 'row 2, column 1, "nan"'),
        ([""], "type it row by row"),
        ([THREE_STATES, "0.5 3 0.2"], "entry 2 of the start is 3"),
        ([THREE_STATES, "0.5 0.3 20"], "entry 3 of the start is 20"),
        ([THREE_STATES, "8.5 0.5 0"], "entry 1 of the start is 8.5"),
        ([THREE_STATES, "0.5 0.3 0.3"], "the start sums to 1.1"),
        ([THREE_STATES, "1 0.5 0"], "the start sums to 1.5"),
        ([THREE_STATES, "0.5; O.3; 0.2"], 'entry 2 of the start, "O.3"'),
        ([THREE_STATES, "0.5 0.7 -0.2"], "entry 3 of the start is -0.2"),
        ([THREE_STATES, "0 0 0"], "every entry of the start is 0"),
        (["1 0; 0 1", "1 0 0"], "needs 2 probabilities or counts, one for each state, but has 3"),
        (["1 0; 0 1", "1 0", 10_001], "10,000"),
        ([numpy.eye(51)], "limit of 50"),
    ],
)
def test_solve_refuses(arguments, message):
    with pytest.raises(ChainmarkError, match=re.escape(message)):
        chainmark.solve(*arguments)


def test_fifty_states_are_allowed():
    assert chainmark.solve(numpy.roll(numpy.eye(50), 1, axis=0)).period == 50
