"""The marking points of parts about the matrix, future states and paths, and what each slip earns of them."""

from fractions import Fraction

import pytest
from support import bank, mark_typed

from chainmark.api.setting import deal
from chainmark.generator.bank.library import built_in
from chainmark.generator.bank.load import bank_of
from chainmark.generator.render.solution import worked_solution
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.text.document import Display, Table, plain

# From A, by hand: s1 = (.5, .3, .2), s2 = (.33, .4, .27), s3 = (.272, .433, .295), s4 = (.2521, .4437, .3042).
THREE = "states: [A, B, C], matrix: '0.5 0.2 0.1; 0.3 0.7 0.2; 0.2 0.1 0.7'"
FROM_A = f"{THREE}, start: A"
CROWD = f"{THREE}, start: {{A: 1000, B: 0, C: 0}}"
TWO = "states: [A, B], matrix: '0.99 0.11; 0.01 0.89', given: words"
# B holds 100, 185, 257.25, 318.66, 370.86, 415.23.
DRIFT = "states: [A, B], matrix: '0.9 0.05; 0.1 0.95', start: {A: 1000, B: 0}"
TRAINING = "states: [A, B, C, D], matrix: '0.2 0 0 0; 0.7 0.3 0 0; 0 0.6 1 0; 0.1 0.1 0 1', start: A"
WORDS = f"{THREE}, given: words"
# With 40 joining B at each step: s1 = (500, 340, 200), s2 = (338, 468, 274), s3 = (290, 523.8, 306.2).
JOINING = "arrivals, arrivals: {B: 40}"
SAME = "same_state, of: B, steps: 2, gap: 1"
BEFORE = "previous_state, from: A, to: B, steps: 3"

SLIPS = [
    # The chain, the part, what is typed, the reason, and what it earns out of 1, 2, 3 and 4.
    (TWO, "matrix", "0.9 0.11; 0.1 0.89", "misread_probability", (0, 1, 2, 3)),
    (TWO, "matrix", "0.9 0.1; 0.11 0.89", "misread_probability", (0, 1, 2, 3)),
    (TWO, "matrix", "0.99 0.11; 0.1 0.89", "one_entry_wrong", (0, 1, 2, 3)),
    (TWO, "matrix", "0.9 0.11; 0.2 0.89", "wrong", (0, 0, 0, 0)),
    (TWO, "matrix", "0.9 0.2; 0.1 0.8", "wrong", (0, 0, 0, 0)),
    (TWO, "matrix", "1.1 0.11; -0.1 0.89", "impossible", (0, 0, 0, 0)),
    (TWO, "matrix", "0 0.11; 0.01 0", "staying_left_out", (0, 1, 1, 2)),
    (TWO, "matrix", "0.01 0.89; 0.99 0.11", "stay_and_leave_swapped", (0, 1, 1, 2)),
    (TWO, "matrix", "0.89 0.01; 0.11 0.99", "states_out_of_order", (0, 1, 1, 2)),
    (WORDS, "matrix", "0.45 0.2 0.1; 0.35 0.7 0.2; 0.2 0.1 0.7", "misread_probability", (0, 1, 2, 3)),
    (WORDS, "matrix", "0.4 0.2 0.1; 0.35 0.7 0.2; 0.25 0.1 0.7", "wrong", (0, 0, 0, 0)),
    (WORDS, "matrix", "0.4 0.3 0.1; 0.3 0.7 0.2; 0.2 0.1 0.7", "wrong", (0, 0, 0, 0)),
    ("states: [A, B], matrix: '0.7 0; 0.3 1', given: words", "matrix", "0.5 0; 0.5 1", "wrong", (0, 0, 0, 0)),
    (
        f"{TRAINING}, given: words",
        "matrix",
        "0.2 0 0 0; 0.7 0.3 0 0; 0 0.6 0 0; 0.1 0.1 0 0",
        "absorbing_loop_left_out",
        (0, 1, 2, 3),
    ),
    (f"{THREE}, start: {{A: 250, B: 350, C: 400}}", "start", "0.25 0.35 0.4", "probability_for_count", (0, 1, 2, 3)),
    (FROM_A, "start", "0 1 0", "wrong_start", (0, 0, 0, 0)),
    (FROM_A, "state, steps: 3", "0.2521; 0.4437; 0.3042", "one_step_long", (0, 1, 1, 2)),
    (FROM_A, "state, steps: 2", "0.33 0.25 0.16", "mixed_conventions", (0, 1, 1, 2)),
    (FROM_A, "state, steps: 2", "0.25 0.09 0.04", "entrywise_power", (0, 0, 0, 0)),
    (FROM_A, "state, steps: 1", "1 0 0", "start_copied", (0, 0, 0, 0)),
    (FROM_A, "probability, of: A, steps: 3", "0.33", "one_step_short", (0, 1, 1, 2)),
    (FROM_A, "probability, of: A, steps: 3", "0.433", "wrong_entry", (0, 1, 2, 3)),
    (FROM_A, "probability, of: A, steps: 3", "0.241", "steady_for_state", (0, 0, 0, 0)),
    (FROM_A, "probability, of: A, steps: 3", "0.812", "wrong", (0, 0, 0, 0)),
    (CROWD, "probability, of: A, steps: 3", "272", "count_for_probability", (0, 1, 2, 3)),
    (
        f"{THREE}, start: {{A: 550, B: 150, C: 300}}",
        "probability, of: A, steps: 1",
        "0.55",
        "start_copied",
        (0, 0, 0, 0),
    ),
    (TRAINING, "probability, of: C, steps: 3", "0", "mixed_conventions", (0, 0, 0, 0)),
    (f"{TRAINING}, population: 500", "count, of: C, steps: 3", "0", "mixed_conventions", (0, 0, 0, 0)),
    (TRAINING, "journey, from: A, to: C, steps: 3", "0", "mixed_conventions", (0, 0, 0, 0)),
    (CROWD, "count, of: B, steps: 3", "0.433", "probability_for_count", (0, 1, 2, 3)),
    (CROWD, "count, steps: 3", "330 400 270", "one_step_short", (0, 1, 1, 2)),
    (THREE, "power, steps: 3", "0.33 0.25 0.16; 0.4 0.57 0.31; 0.27 0.18 0.53", "one_step_short", (0, 1, 1, 2)),
    (THREE, "power, steps: 2", "0.5 0.2 0.1; 0.3 0.7 0.2; 0.2 0.1 0.7", "matrix_copied", (0, 0, 0, 0)),
    (THREE, "power, steps: 2", "0.25 0.04 0.01; 0.09 0.49 0.04; 0.04 0.01 0.49", "entrywise_power", (0, 0, 0, 0)),
    (DRIFT, "threshold, of: B, above: 400", "5", "last_before_the_level", (0, 1, 2, 3)),
    (DRIFT, "threshold, of: B, above: 400", "7", "one_step_long", (0, 1, 1, 2)),
    (DRIFT, "threshold, of: B, above: 400", "4", "wrong", (0, 0, 0, 0)),
    (DRIFT, "threshold, of: B, above: 150", "1", "last_before_the_level", (0, 1, 2, 3)),
    (DRIFT, "threshold, of: B, above: 50", "0", "wrong", (0, 0, 0, 0)),
    (CROWD, f"{JOINING}, steps: 2, of: A", "330", "arrivals_left_out", (0, 0, 1, 1)),
    (CROWD, f"{JOINING}, steps: 2, of: B", "400", "arrivals_left_out", (0, 0, 1, 1)),
    (CROWD, f"{JOINING}, steps: 2, of: B", "440", "arrivals_added_once", (0, 0, 1, 1)),
    (CROWD, f"{JOINING}, steps: 2", "330 480 270", "arrivals_never_move", (0, 0, 1, 1)),
    (CROWD, f"{JOINING}, steps: 2", "500 340 200", "one_step_short", (0, 1, 2, 2)),
    (CROWD, f"{JOINING}, steps: 2, of: A", "274", "wrong_entry", (0, 1, 2, 3)),
    (CROWD, f"{JOINING}, steps: 1", "1000 0 0", "start_copied", (0, 0, 0, 0)),
    (THREE, "path, path: [A, B, B, C]", "0.028", "mixed_conventions", (0, 1, 1, 2)),
    (THREE, "path, path: [A, B, B, C]", "0.07", "first_move_left_out", (0, 1, 1, 2)),
    (THREE, "path, path: [A, B, B, C]", "0.295", "every_path_counted", (0, 0, 0, 0)),
    (THREE, "path, path: [A, B, C]", "0.4", "added_not_multiplied", (0, 0, 0, 0)),
    (THREE, "journey, from: A, to: C, steps: 2", "0.16", "mixed_conventions", (0, 1, 2, 3)),
    (THREE, "journey, from: A, to: C, steps: 2", "0.295", "one_step_long", (0, 1, 1, 2)),
    (THREE, "journey, from: A, to: C, steps: 2", "0.2", "one_step_short", (0, 0, 0, 0)),
    (FROM_A, SAME, "0.1732", "assumed_independent", (0, 0, 1, 1)),
    (FROM_A, SAME, "0.4", "second_time_left_out", (0, 0, 1, 1)),
    (FROM_A, SAME, "0.175", "mixed_conventions", (0, 0, 1, 1)),
    (FROM_A, SAME, "0.7", "first_time_left_out", (0, 0, 0, 0)),
    (FROM_A, BEFORE, "0.099", "joint_for_conditional", (0, 1, 1, 2)),
    (FROM_A, BEFORE, "0.33", "condition_ignored", (0, 0, 0, 1)),
    (FROM_A, BEFORE, "0.3", "forward_for_backward", (0, 0, 0, 0)),
]


@pytest.mark.parametrize(("chain", "part", "typed", "reason", "earned"), SLIPS)
def test_a_slip_earns_the_points_that_it_proves(chain, part, typed, reason, earned):
    marks = [mark_typed(f"{chain}, parts: [{{ask: {part}, marks: {n}}}]", typed)[0] for n in (1, 2, 3, 4)]
    assert marks == [("incorrect", each, reason) for each in earned]


@pytest.mark.parametrize("typed", ["0.9 0.1; 0.11 0.89", "0.9 0.11; 0.1 0.89"])
def test_a_misread_probability_loses_one_mark_on_a_sheet_in_rows(typed):
    assert mark_typed(f"{TWO}, parts: [matrix]", typed, top="notation: row") == [
        ("incorrect", 1, "misread_probability")
    ]


@pytest.mark.parametrize(("stays", "earned"), [("0.895", 1), ("0.894", 0), ("0.905", 1), ("0.906", 0)])
def test_a_misread_column_may_sum_to_one_only_roughly(stays, earned):
    assert mark_typed(f"{TWO}, parts: [matrix]", f"{stays} 0.11; 0.1 0.89")[0][1] == earned


def stepped(rows, vector, times):
    for _ in range(times):
        vector = [sum(p * x for p, x in zip(row, vector, strict=True)) for row in rows]
    return vector


def test_the_likeliest_slips_are_named_in_long_questions():
    [apprenticeship] = [each for each in built_in("absorbing-chains").questions if each.title == "Apprenticeship"]
    source = built_in("exam-long").questions[0].source
    with_arrivals = source | {
        "parts": [{"ask": "arrivals", "arrivals": {"Canteen": "20..60"}, "steps": 2, "of": "Library"}]
    }
    both = bank_of({"questions": [with_arrivals, apprenticeship.source]}, "both")
    cups, apprentice = deal(both, versions=30, seed=1).questions
    for variant in cups.variants:
        facts = cups.facts(variant)
        without_arrivals = round(stepped(facts.chain.T, facts.start, 2)[0])
        [mark] = mark_question(facts, [(variant.parts[0], cups.policies[0], str(without_arrivals))])
        if without_arrivals % 10:  # a round number may also be the key to two figures
            assert (mark.reason, mark.earned) == ("arrivals_left_out", 1)
    for variant in apprentice.variants:
        facts = apprentice.facts(variant)
        turned = stepped(list(zip(*facts.chain.T, strict=True)), facts.start, 3)[2]
        [mark] = mark_question(facts, [(variant.parts[0], apprentice.policies[0], str(turned))])
        assert (mark.reason, mark.earned) == ("mixed_conventions", 0)


def solution(chain, part, top=""):
    record = deal(bank(f"{chain}, parts: [{{ask: {part}}}]", top=top), seed=1).questions[0]
    variant = record.variants[0]
    return worked_solution(variant.parts[0], record.facts(variant), record.policies[0])


def text_of(worked):
    return " ".join(plain(line) for block in worked.blocks if isinstance(block, Display) for line in block.lines)


@pytest.mark.parametrize(
    ("chain", "part", "labels"),
    [
        (WORDS, "matrix", "M1 A1"),
        (WORDS, "matrix, marks: 3", "M1 A1 A1"),
        (WORDS, "diagram", "M1 A1 A1"),
        (THREE, "missing, blanks: 1, marks: 1", "A1"),
        (f"{TWO.removesuffix('words')}matrix", "meaning", "A1"),
        (f"{TWO.removesuffix('words')}matrix", "meaning, marks: 2", "R1 A1"),
        (FROM_A, "state, steps: 2", "M1 A1"),
        (FROM_A, "probability, of: A, steps: 2", "M1 A1"),
        (FROM_A, "probability, of: B, steps: 3, marks: 3", "M1 A1 A1"),
        (DRIFT, "threshold, of: B, above: 400", "M1 A1 A1"),
    ],
)
def test_the_points_are_those_of_published_schemes(chain, part, labels):
    assert " ".join(point.label for point in solution(chain, part).points) == labels


@pytest.mark.parametrize(
    "part",
    [
        "journey, from: A, to: C, steps: 2",
        "power, steps: 2",
        "threshold, of: C, above: 250",
        f"{JOINING}, steps: 2",
        "previous_state, from: A, to: B, steps: 1",
        SAME,
    ],
)
def test_a_solution_that_uses_the_matrix_writes_it_down(part):
    start = "start: {A: 600, B: 300, C: 100}"
    assert "(0.5 0.2 0.1; 0.3 0.7 0.2; 0.2 0.1 0.7)" in text_of(solution(f"{THREE}, {start}, given: table", part))


def test_a_vector_in_working_has_one_precision():
    chain = "states: [A, B], matrix: '0.9 0.95; 0.1 0.05', start: A"
    stays = Fraction(19, 21) + Fraction(2, 21) * Fraction(-1, 20) ** 4
    assert f"≈ ({float(stays):.5f}; {float(1 - stays):.5f})" in text_of(solution(chain, "state, steps: 4"))


def test_a_table_in_working_has_one_precision():
    [table] = [block for block in solution(DRIFT, "threshold, of: B, above: 400").blocks if isinstance(block, Table)]
    assert [plain(cell) for cell in table.rows[0][1]] == ["257.25", "318.66", "370.86", "415.23"]
