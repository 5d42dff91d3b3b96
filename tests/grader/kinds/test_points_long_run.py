"""The marking points of steady states, unknown probabilities, classification and absorption.

The chains are small enough for each answer here to be worked out on paper.
"""

from fractions import Fraction

import pytest
from support import bank, mark_typed

from chainmark.api.setting import deal
from chainmark.grader.kinds.parameter import Parameter
from chainmark.grader.kinds.parameter_from_steady_state import ParameterFromSteadyState
from chainmark.grader.marking.rules import mark_question

TWO = "states: [A, B], matrix: '0.6 0.8; 0.4 0.2'"  # settles at 2 : 1
THREE = "states: [A, B, C], matrix: '0.5 0.2 0.1; 0.3 0.7 0.2; 0.2 0.1 0.7'"  # settles at 7 : 13 : 9
SLOW = "states: [A, B], matrix: '0.9 0.05; 0.1 0.95'"  # the first column of T⁵ is 0.629, 0.371
CROWD = f"{TWO}, population: 1000"
# From A and B, it ends in C with probabilities 15/28 and 3/4, after 65/28 and 5/4 steps.
ENDING = "states: [A, B, C, D], matrix: '0.3 0 0 0; 0.5 0.2 0 0; 0 0.6 1 0; 0.2 0.2 0 1'"
ENDS_IN_C, ENDS = "absorption_probability, from: A, to: C", "absorption_time, from: A"


def question(chain, ask, marks):
    return f"{chain}, parts: [{{ask: {ask}, marks: {marks}}}]"


def mark_with(kind, chain, typed):
    """Mark out of 3, with the test and not the dealer choosing which entries are hidden."""
    record = deal(bank(question(chain, kind.ask(), 3)), seed=1).questions[0]
    [mark] = mark_question(record.facts(record.variants[0]), [(kind, record.policies[0], typed)])
    return mark.earned, mark.reason


@pytest.mark.parametrize(
    ("chain", "ask", "codes"),
    [
        (TWO, "steady_state", ["A1", "M1 A1", "M1 A1 A1", "M1 A1 M1 A1"]),
        (TWO, "exact_steady_state, of: A", ["A1", "M1 A1", "M1 A1 A1"]),
        (TWO, "equations", ["A1", "M1 A1", "M1 A1 A1"]),
        (CROWD, "long_run_count", ["A1", "M1 A1", "M1 A1 A1", "M1 A1 M1 A1"]),
        (f"{TWO}, start: A", "limit, of: A", ["A1", "M1 A1"]),
        (TWO, "parameter", ["A1", "M1 A1", "M1 A1 A1"]),
        (TWO, "parameter_from_steady_state", ["A1", "M1 A1", "M1 A1 A1", "M1 A1 M1 A1"]),
        (ENDING, ENDS_IN_C, ["A1", "M1 A1", "M1 A1 A1", "M1 A1 M1 A1"]),
        (ENDING, ENDS, ["A1", "M1 A1", "M1 A1 A1", "M1 A1 M1 A1"]),
        (THREE, "first_passage, from: A, to: C", ["A1", "M1 A1", "M1 A1 A1", "M1 A1 M1 A1"]),
        (TWO, "regular", ["A1", "R1 A1"]),
        (TWO, "periodic", ["A1", "R1 A1"]),
        (TWO, "settles", ["A1", "R1 A1"]),
        (TWO, "unique_steady_state", ["A1", "R1 A1"]),
        (ENDING, "absorbing_states", ["A1", "R1 A1"]),
    ],
)
def test_the_points_are_those_of_a_published_scheme(chain, ask, codes):
    for marks, expected in enumerate(codes, start=1):
        [policy] = deal(bank(question(chain, ask, marks)), seed=1).questions[0].policies
        assert " ".join(point.label for point in policy.points) == expected


@pytest.mark.parametrize(
    ("chain", "ask", "typed", "reason", "earned"),
    [
        (THREE, "steady_state", "0.24; 0.45; 0.31", "too_few_figures", (0, 1, 2, 3)),
        (TWO, "steady_state", "2; 1", "unscaled_eigenvector", (0, 1, 2, 3)),
        (TWO, "steady_state", "8; 4", "unscaled_eigenvector", (0, 1, 2, 3)),
        (TWO, "steady_state", "-0.894; -0.447", "unscaled_eigenvector", (0, 1, 2, 3)),
        (TWO, "steady_state", "0.66; 0.33", "unscaled_eigenvector", (0, 1, 2, 3)),
        (THREE, "steady_state", "0.07; 0.13; 0.09", "unscaled_eigenvector", (0, 1, 2, 3)),
        (THREE, "steady_state", "0.538; 1; 0.692", "unscaled_eigenvector", (0, 1, 2, 3)),
        (THREE, "exact_steady_state", "7/30; 13/30; 9/30", "unscaled_eigenvector", (0, 1, 2, 3)),
        (THREE, "exact_steady_state", "0.538; 1; 0.692", "unscaled_eigenvector", (0, 1, 2, 3)),
        (TWO, "steady_state", "0.667; 0.334", "inaccurate", (0, 1, 2, 3)),
        (THREE, "steady_state", "7; 13; 10", "impossible", (0, 0, 0, 0)),
        (THREE, "steady_state", "0; 0; 0", "impossible", (0, 0, 0, 0)),
        (THREE, "steady_state", "7; 13", "wrong_size", (0, 0, 0, 0)),
        (THREE, "steady_state", "1/3; 1/3; 1/3", "mixed_conventions", (0, 0, 0, 0)),
        (SLOW, "steady_state", "0.629; 0.371", "not_converged", (0, 1, 1, 1)),
        (THREE, "steady_state, of: A", "0.448", "wrong_entry", (0, 1, 2, 3)),
        (CROWD, "steady_state", "667; 333", "count_for_probability", (0, 1, 2, 3)),
        (CROWD, "long_run_count, of: A", "666", "truncated", (0, 1, 2, 3)),
        (CROWD, "long_run_count, of: A", "0.667", "probability_for_count", (0, 1, 2, 2)),
        (CROWD, "long_run_count, of: A", "333", "wrong_entry", (0, 1, 2, 3)),
        (CROWD, "long_run_count", "2; 1", "unscaled_eigenvector", (0, 1, 1, 1)),
        (CROWD, "long_run_count", "500; 500", "mixed_conventions", (0, 0, 0, 0)),
        (f"{TWO}, start: A", "limit, of: A", "0.333", "wrong_entry", (0, 1, 2, 3)),
        (TWO, "equations", "0.6x + 0.8y = x; 0.4x + 0.2y = y", "missing_total", (0, 1, 2, 3)),
        (TWO, "equations", "0.6x + 0.7y = x; x + y = 1", "coefficient_miscopied", (0, 1, 1, 2)),
        (TWO, "equations", "0.6x + 0.7y = x; 0.4x + 0.3y = y; x + y = 1", "coefficient_miscopied", (0, 1, 1, 2)),
        (TWO, "equations", "0.5x + 0.7y = x; x + y = 1", "wrong", (0, 0, 0, 0)),
        (TWO, "equations", "0.6x + 0.7y = x", "wrong", (0, 0, 0, 0)),
        (TWO, "equations", "x = y; x + y = 1", "mixed_conventions", (0, 0, 0, 0)),
        (ENDING, ENDS_IN_C, "0.464", "wrong_entry", (0, 1, 1, 1)),
        (ENDING, ENDS_IN_C, "0.75", "wrong_start", (0, 1, 1, 1)),
        (ENDING, ENDS_IN_C, "0", "first_step_only", (0, 0, 0, 0)),
        (ENDING, ENDS_IN_C, "0.3", "waiting_left_out", (0, 0, 0, 0)),
        (ENDING, ENDS, "1.32", "one_step_short", (0, 1, 1, 1)),
        (ENDING, ENDS, "1.25", "wrong_start", (0, 1, 1, 1)),
        (ENDING, ENDS, "1.43", "mixed_conventions", (0, 0, 0, 0)),
        # The mean times to C are 20/3 from A and 70/9 from B. From C to A it is 50/7, and back to C 29/9.
        (THREE, "first_passage, from: A, to: C", "7.67", "one_step_long", (0, 1, 1, 1)),
        (THREE, "first_passage, from: A, to: C", "7.78", "wrong_start", (0, 1, 1, 1)),
        (THREE, "first_passage, from: A, to: C", "7.14", "direction_reversed", (0, 1, 1, 1)),
        (THREE, "first_passage, from: A, to: C", "5.56", "mixed_conventions", (0, 0, 0, 0)),
        (THREE, "first_passage, from: A, to: C", "3.22", "return_for_passage", (0, 0, 0, 0)),
        (THREE, "first_passage, from: C, to: C", "9/29", "reciprocal_not_taken", (0, 1, 2, 3)),
        (TWO, "periodic", "Yes", "return_for_periodic", (0, 0, 0, 0)),
        (ENDING, "unique_steady_state", "Yes", "assumed_unique", (0, 0, 0, 0)),
        (ENDING, "absorbing_states", "A; B; C; D", "loop_for_absorbing", (0, 0, 0, 0)),
    ],
)
def test_a_mistake_earns_what_it_proves_out_of_one_to_four_marks(chain, ask, typed, reason, earned):
    marked = [mark_typed(question(chain, ask, marks), typed)[0][1:] for marks in (1, 2, 3, 4)]
    assert marked == [(each, reason) for each in earned]


def test_decimals_for_an_exact_steady_state_are_not_taken_for_a_multiple_of_it():
    [(_, earned, reason)] = mark_typed(question(THREE, "exact_steady_state", 3), "0.241; 0.448; 0.310")
    assert earned == 2
    assert reason != "unscaled_eigenvector"


def test_a_multiple_of_one_absorbing_state_shows_no_method():
    chain = "states: [A, B], matrix: '0.6 0; 0.4 1'"
    assert mark_typed(question(chain, "steady_state", 3), "0; 5")[0][1:] == (0, "impossible")


@pytest.mark.parametrize(
    ("typed", "reason", "earned"),
    [
        # The moves from A are p, 2p + 0.05 and 0.56, so 3p = 0.39.
        ("0.39", "did_not_divide", 2),
        ("0.195", "terms_miscollected", 1),
        ("0.147", "terms_miscollected", 1),
        ("0.163", "terms_miscollected", 1),
        ("0.72", "summed_the_wrong_way", 0),
    ],
)
def test_mistakes_in_finding_an_unknown_from_a_sum(typed, reason, earned):
    chain = "states: [A, B, C], matrix: '0.13 0.2 0.08; 0.31 0.7 0.22; 0.56 0.1 0.7'"
    assert mark_with(Parameter(0, 0, 1, 2, Fraction("0.05")), chain, typed) == (earned, reason)


@pytest.mark.parametrize(
    ("typed", "reason", "earned"),
    [
        # The move from A to B is p, so 7p + 0.7 × 13 + 0.2 × 9 = 13. The wrong way round, 7(0.8 − p) + 13p + 1.8 = 7.
        ("0.0724", "did_not_divide", 2),
        ("-1/15", "mixed_conventions", 0),
        ("13/29", "steady_for_transition", 0),
    ],
)
def test_mistakes_in_finding_an_unknown_from_the_steady_state(typed, reason, earned):
    assert mark_with(ParameterFromSteadyState(0, 1), THREE, typed) == (earned, reason)
