"""A chain with a letter: T = (0.4 p; 0.6 1 − p), whose steady state is p : 0.6. Every figure is worked by hand."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import bank, mark_typed, new, write_rows

from chainmark import ChainmarkError
from chainmark.api.setting import deal
from chainmark.generator.render.views import question_view
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.text.document import plain

CHAIN = "states: [A, B], let: {p: 0.7}, letters: p, start: A, transitions: {A: {A: 0.4, B: 0.6}, B: {A: p, B: rest}}"
MATRIX, SHARE = "matrix_in_letters", "{ask: steady_state_in_letters, of: A}"
STEADY, VECTOR, VALUE = "steady_state_in_letters", "eigenvector_in_letters", "eigenvalue_in_letters"
LEAST = "{ask: solve, prompt: Find the least., condition: steady(A) >= 0.6}"
KNOWN = "{ask: solve, prompt: 'It is {steady(A)}. Find $p$.', condition: steady(A)}"
WHOLE = "{ask: solve, prompt: Find it., condition: steady(A) > 0.55, multiple_of: 1%, percent: true}"


@pytest.mark.parametrize(
    ("part", "typed", "reason"),
    [
        (MATRIX, "0.4 p; 0.6 1-p", "correct"),
        (MATRIX, "0.4\tP\n0.6\t1 − p", "correct"),
        (MATRIX, "T = [[0.4, p], [0.6, 1 - p]]", "correct"),
        (MATRIX, "0,4 p; 0,6 (1 - p)", "correct"),
        (MATRIX, "2/5 3/5; p 1 - p", "row_convention"),
        (MATRIX, "0.4 p; 0.6 p", "one_entry_wrong"),
        (MATRIX, "0.6 1-p; 0.4 p", "stay_and_leave_swapped"),
        (MATRIX, "0.4\tp\n0.6\t_", "empty_entry"),
        (MATRIX, "0.4 0.7; 0.6 0.3", "wrong"),
        (VALUE, "λ = 0.4 - p", "correct"),
        (VALUE, "(2-5p)/5", "correct"),
        (VALUE, "p - 0.4", "eigenvalue_sign"),
        (VALUE, "1, 0.4 - p", "not_a_formula"),
        (VALUE, "0.4 - q", "not_a_formula"),
        (VECTOR, "(5p, 3)", "correct"),
        (VECTOR, "1\n0.6/p", "correct"),
        (VECTOR, "0.6; p", "entries_reversed"),
        (VECTOR, "0; 0", "wrong"),
        (SHARE, "p/(p+0.6)", "correct"),
        (SHARE, r"\frac{5p}{5p+3}", "correct"),
        (SHARE, "x = 1 - 0,6/(0,6 + p)", "correct"),
        (SHARE, "p/p+0.6", "brackets_left_out"),
        (SHARE, "1.67p/(1.67p + 1)", "rounded_algebra"),
        (SHARE, "0.6/(p+0.6)", "wrong_entry"),
        (SHARE, "0.538", "wrong"),
        (SHARE, "p/(p-p)", "not_a_formula"),
        (SHARE, "(p+1)^9^9", "not_a_formula"),
        (STEADY, "x = p/(p+0.6), y = 0.6/(p+0.6)", "correct"),
        (STEADY, "(p/(p + 0.6), 3/(5p + 3))", "correct"),
        (STEADY, "p; 0.6", "unscaled_eigenvector"),
        (LEAST, "0.9", "correct"),
        (LEAST, "p ≥ 9/10", "correct"),
        (LEAST, "0.9 ≤ p ≤ 1", "correct"),
        (LEAST.replace("0.6", "0.55"), "0.74", "too_few_figures"),
        (LEAST, "p < 0.9", "not_a_number"),
        (LEAST.replace("0.6", "0.55"), "0.734", "rounded_fairly"),
        (LEAST.replace("0.6", "0.55"), "0.733", "correct"),
        (KNOWN, "0.7", "correct"),
        (KNOWN, "0.699", "carried_rounding"),
        (WHOLE, "74", "correct"),
        (WHOLE, "73%", "condition_not_met"),
        (WHOLE.replace("0.55", "0.6"), "91", "correct"),
    ],
)
def test_one_answer(part, typed, reason):
    assert mark_typed(f"{CHAIN}, parts: [{part}]", typed)[0][2] == reason


@pytest.mark.parametrize(
    ("parts", "typed"),
    [
        (f"{MATRIX}, {SHARE}", ["0.6 p; 0.4 1-p", "p/(p+0.4)"]),
        (f"{MATRIX}, {VALUE}", ["0.6 p; 0.4 1-p", "0.6-p"]),
        (f"{MATRIX}, {LEAST}", ["0.6 p; 0.4 1-p", "0.6"]),
        (f"{SHARE}, {LEAST}", ["0.6/(p+0.6)", "0.4"]),
        (f"{VECTOR}, {SHARE}", ["0.6; p", "0.6/(p+0.6)"]),
        (f"{MATRIX}, {{ask: state, steps: 2, prompt: 'With $p = {{p}}$, {{task}}'}}", ["0.6 p; 0.4 1-p", "0.64 0.36"]),
    ],
)
def test_follow_through(parts, typed):
    assert mark_typed(f"{CHAIN}, parts: [{parts}]", *typed)[1][0] == "follow_through"


def test_the_sheet_has_the_letter_and_the_solution_its_simplest_form():
    record = deal(bank(f"{CHAIN}, parts: [{SHARE}]"), seed=1).questions[0]
    view = question_view(1, record, record.variants[0], solved=True)
    assert plain(view.introduction[1].lines[0]) == "T = (0.4 p; 0.6 1 − p)"
    assert record.variants[0].keys == ("(p)/(p+0.6)",)


def test_a_part_in_numbers_needs_the_letters_value_to_have_been_stated_or_found():
    varying = CHAIN.replace("p: 0.7", "p: 0.5..0.9")
    assert deal(bank(f"{varying}, parts: [{KNOWN}, state]"))
    with pytest.raises(ChainmarkError, match='never states "p"'):
        deal(bank(f"{varying}, parts: [{LEAST}, state]"))
    with pytest.raises(ChainmarkError, match='never states "p"'):
        deal(bank(f"{CHAIN}, parts: [state]"))


@pytest.mark.parametrize(
    ("old", "new", "remedy"),
    [
        ("letters: p, ", "", 'add "letters: p"'),
        ("letters: p", "letters: [p, q]", 'in none of the "transitions"'),
        ("letters: p", "letters: x", "cannot be the unknown"),
        ("p: 0.7", "k: 0.3, p: 1 - k", "not computed"),
        (">= 0.6", ">= 0.9", "equal for 0 possible values"),
    ],
)
def test_a_mistake_gets_a_remedy(old, new, remedy):
    with pytest.raises(ChainmarkError, match=rf"bank\.yaml:3: .*{remedy}"):
        deal(bank(f"{CHAIN}, parts: [{LEAST}]".replace(old, new)))


@pytest.fixture(scope="module")
def dealt():
    record = deal(bank(f"{CHAIN}, parts: [{MATRIX}, {VECTOR}, {SHARE}, {LEAST}]"), seed=1).questions[0]
    return record.facts(record.variants[0]), record.variants[0].parts, record.policies


@given(
    st.lists(st.lists(st.sampled_from([*"p1()[]+-*/^;, =_", "0.6", "12", "\n"]), max_size=14), min_size=4, max_size=4)
)
def test_any_typing_gets_a_mark(dealt, answers):
    facts, kinds, policies = dealt
    marks = mark_question(facts, list(zip(kinds, policies, map("".join, answers), strict=True)))
    assert all(0 <= mark.earned <= mark.available for mark in marks)


def test_marking_never_loads_sympy():
    new(bank(f"{CHAIN}, parts: [{MATRIX}, {SHARE}]"), ["Ada Example"])
    write_rows("answers.csv", [["student", "1a", "1b"], ["Ada Example", "0.6 p; 0.4 1-p", "p/(p+0.4)"]])
    program = "import chainmark, sys; marked = chainmark.mark('work', 'answers.csv', feedback=[])"
    program += "; print(marked.scripts[0].earned, 'sympy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], encoding="utf-8").split() == ["3", "False"]


def test_the_value_of_a_letter_that_no_part_uses_never_makes_a_sheet_unfair():
    alike = "states: [A, B], let: {p: [0.4, 0.5]}, letters: p, transitions: {A: {A: 0.4, B: 0.6}, B: {A: p, B: rest}}"
    for seed in range(8):
        assert deal(bank(f"{alike}, parts: [{SHARE}]"), seed=seed).questions[0].variants
