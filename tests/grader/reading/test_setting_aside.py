"""What may stand around an answer, and what may not. The outcomes here and in the scripts are model-labelled."""

import json
from pathlib import Path

import pytest
from support import CLASS, MOLECULE, ROBIN, bank, mark_typed, new, write, write_rows

import chainmark
from chainmark.api.setting import deal
from chainmark.grader.marking.marks import Answer, Mark, Policy, read_answer
from chainmark.grader.shapes.algebraic import Formula
from chainmark.grader.shapes.numeric import Scalar

SCRIPTS = json.loads(Path(__file__).with_name("reading-scripts.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script["why"])
def test_a_script_in_a_plain_csv(script):
    new(write("bank.yaml", json.dumps({"questions": [script["question"]]})), CLASS[:1])
    marked = chainmark.mark("work", write_rows("answers.csv", [["student", "1a"], [CLASS[0], *script["answers"]]]))
    [part] = marked.scripts[0].parts
    mark = part.mark
    full, in_review = mark.earned == mark.available, mark.outcome == "review"
    met = {
        "full": full,
        "full or review": full or in_review,
        "not full": not full,
        "zero": not (mark.earned or in_review),
    }
    assert met[script["expect"][0]], mark


MEMBERS = (
    "states: [Daily, Never], matrix: '0.6 0.8; 0.4 0.2', population: 900, subject: a member, step: week, "
    "phrases: {Daily: practises daily, Never: does not practise}"
)
HOUSES = "states: [A, B], matrix: '0.9 0.05; 0.1 0.95', start: {A: 1000, B: 0}, step: year, subject: a house"
RAIN = "states: [R, S], matrix: '0.3 0.3; 0.7 0.7', start: R"
SIXTHS = "states: [A, B], matrix: '0.5 0.1; 0.5 0.9', start: A"

# Each question and part, then the reason that each answer is to get.
CASES = {
    (ROBIN, "{ask: steady_state, of: Feeder}"): {
        "correct": [
            "the long-run probability is 2/3", "3x = 2 so x = 2/3", "0.8/(0.4 + 0.8) = 2/3", ".8 / 1.2",
            "2/3 at Feeder", "2/3 of the time", "P(X = 1) = 2/3", "0.4x = 0.8y, x = 2/3",
            "P(Feeder) = 0.667", "0.666 666 667", "2/3 (600 people)", "x + y = 1, hence x = 0.667", "0.5(4/3) = 2/3",
        ],
        "extra_words": ["0.667 is wrong", "complement = 0.667", "P(not Feeder) = 2/3", "0.667?"],
        "two_answers": ["0.667 so 0.333", "0.333 so 0.667", "0.333 (0.667)", "x = 1/3, y = 2/3", "1/3 and 2/3"],
        "not_the_unknown": ["2x = 0.667", "x^2 = 0.667", "x <= 0.667"],
    },
    (MEMBERS, "{ask: long_run_count, of: Never}"): {
        "correct": [
            "300 members", "300 members do not practise", "about 300 (members)", "300 out of 900", "1/3 so 300",
            "300 (33.3%)", "900 x 1/3 = 300 people", "£300", "300 in the long run", "300 after 50 weeks",
        ],
        "extra_words": ["300 too many", "300 fewer", "300 not members", "3 hundred", "300 each"],
        "two_answers": ["600 (300)", "600 so 300"],
    },
    (HOUSES, "{ask: threshold, of: B, above: 400}"): {
        "correct": [
            "year 6", "in the 6th year", "after 6 years", "n >= 6", "n > 5.64 so n = 6", "6 (5.64)", "5.64 → 6",
            "415 houses (6 years)", "n = log(0.4)/log(0.85) = 5.64, so 6 years",
        ],
        "last_before_the_level": ["5.64 so 5 years", "5 years (371 houses)"],
        "extra_words": ["6 weeks", "within 6", "6 years too late"],
        "two_answers": ["6 (5)", "5.64 or 7", "5 so 6"],
    },
    (MEMBERS, "steady_state"): {
        "correct": [
            "1/3 do not practise, 2/3 practise daily", "1/3 2/3 (Never, Daily)", "(1/3, 2/3) in the order Never, Daily",
            "N = 1/3, D = 2/3", "s = (y = 1/3, x = 2/3)", "Ts = s so s = (2/3, 1/3)", "T s = (2/3, 1/3)",
            "1/3 → Never, 2/3 → Daily", "1/3 2/3 y x", "π_Never = 1/3, π_Daily = 2/3", "u = 2/3, v = 1/3",
            "0.4x = 0.8y so x = 2/3, y = 1/3", "{'Never': 0.333, 'Daily': 0.667}", "Never Daily\n1/3 2/3",
            "1/3(2,1)",
        ],
        "unknown_labels": ["Never first: 2/3 1/3", "2/3 1/3 Never", "ND: 2/3 1/3", "x = 2/3", "2/3 1/3 not practise"],
        "extra_words": ["2/3 1/3 reversed", "reversed: 2/3 1/3"],
        "letters_in_other_order": ["x = 1/3, y = 2/3", "u = 1/3, v = 2/3"],
        "looks_like_date": ["2-Mar\t1-Mar"],
    },
    (RAIN, "{ask: state, steps: 1}"): {"correct": ["s = 0.7 r = 0.3", "0.7 S, 0.3 R", "0.3 R 0.7 S"]},
    (ROBIN, "matrix"): {
        "correct": [
            "Hedge Feeder\nHedge 0.2 0.4\nFeeder 0.8 0.6", "\tHedge\tFeeder\nFeeder\t0.8\t0.6\nHedge\t0.2\t0.4",
            "H F\nH 0.2 0.4\nF 0.8 0.6", "Hedge: 0.4 0.2; Feeder: 0.6 0.8", "T = [0.2 0.4; 0.8 0.6] (Hedge, Feeder)",
            "[0.6 0.4; 0.8 0.2]^T", "[0.6 0.4; 0.8 0.2]'",
        ],
        "unknown_labels": ["Hedge first: 0.6 0.8; 0.4 0.2", "(u, v): 0.6 0.8; 0.4 0.2"],
        "extra_words": ["from Feeder: 0.6 0.8; from Hedge: 0.4 0.2"],
        "not_the_unknown": ["T^T = [0.6 0.8; 0.4 0.2]"],
        "wrong_size": ["[[1,0,0],[0,1,0],[0,0,1]]"],
        "ambiguous_commas": ["T = [[1,0,0],[0,1,0],[0,0,1]]"],
    },
    ("states: [1, 2], matrix: '0.6 0.8; 0.4 0.2'", "matrix"): {
        "correct": ["2: 0.2 0.4; 1: 0.8 0.6"],
        "unknown_labels": ["2 1\n0.2 0.4\n0.8 0.6", "1 0.6 0.8\n2 0.4 0.2"],
    },
    (ROBIN, "eigenvalues"): {
        "correct": ["λ1 = 1, λ2 = -0.2", "k = 1 and k = -0.2", "λ^2 - 0.8λ - 0.2 = 0 so λ = 1, -0.2"],
    },
    (ROBIN, "eigenvector"): {
        "correct": ["(1, 2) (Hedge, Feeder)", "Hedge: -1, Feeder: -2", "λ = 1: (2, 1)", "v = k(2, 1) for λ = 1"],
        "entries_reversed": ["(2, 1) for λ = 1 in the order Hedge, Feeder"],
        "two_answers": ["(2, 1) for λ = 1 or (1, 2)"],
    },
    (ROBIN, "diagonalise"): {
        "correct": [
            "(Hedge, Feeder): P = [1 -1; 2 1], D = [1 0; 0 -0.2]", "P = [1 -1; 2 1], D = [1 0; 0 -0.2] (Hedge, Feeder)",
            "P = Hedge: 1 -1; Feeder: 2 1, D = diag(1, -0.2)", "P = [2 1; -1 1]^T, D = [1 0; 0 -0.2]",
            "T = PDP^-1 where P = [2 1; 1 -1], D = [1 0; 0 -0.2], P^-1 = 1/3 [1 1; 1 -2]",
            "P = 2\t1\n1\t-1\nD = 1\t_\n_\t-0.2",
        ],
        "extra_words": ["not P = [2 1; 1 -1], D = [1 0; 0 -0.2]"],
        "empty_entry": ["P = 2\t1\n1\t-1\nD = _\t_\n_\t_"],
    },
    (ROBIN, "{ask: formula, of: Feeder}"): {
        "correct": [
            "2/3 + 1/3 x (-0.2)^x", "2/3 + 1/3 x -1 x -1 x (-0.2)^n", "p_t = 2/3 + (-0.2)^t/3, t >= 1",
            "0.(6) + 0.(3)(-0.2)^r", "2/3 + ⅓(-0.2)ᵗ",
            "2/3 + 1/3(-0.2)^e", "2/3 + 1/3(-0.2)^a", "2/3 + (-0.2)^n/3 = 0.667 + 0.333(-0.2)^n",
            "T^n s0 = 2/3 + (-0.2)^n/3",
        ],
        "two_answers": ["1 + 0.5^n = 2/3 + (-0.2)^n/3", "a = 2/3 + (-0.2)^n/3, b = 1/3 - (-0.2)^n/3"],
        "not_the_unknown": ["p(n+1) = 2/3 + (-0.2)^n/3", "1 - p = 2/3 + (-0.2)^n/3"],
        "extra_words": ["2/3 + (-0.2)^n/3 when even"],
        "looks_like_date": ["03/02/2026"],
    },
    (SIXTHS, "{ask: formula, of: A}"): {"recurring_or_product": ["0.1(6) + 0.8(3)(0.4)^n"]},
    (ROBIN, "equations"): {
        "correct": [
            "0.4Feeder = 0.8Hedge; Feeder + Hedge = 1", "0.4P(Feeder) = 0.8P(Hedge), P(Feeder) + P(Hedge) = 1",
            "0.4π₁ = 0.8π₂, π₁ + π₂ = 1", "0.4e1 = 0.8e2; e1 + e2 = 1", "0.8e-0.4t = 0; 2e-2 = -2t",
            "0.4v = 0.8(1 - v)",
            "0.8y = 0.4(1 - y)", "0.2(2)x = 0.8y, x + y = 1", "- 0.4x = 0.8y\n- x + y = 1", "0.4b = 0.8a, a + b = 1",
        ],
        "missing_total": ["0.4v = 0.8u"],
        "letters_in_other_order": ["0.4h = 0.8f, f + h = 1", "0.4y = 0.8x, x + y = 1"],
        "coefficient_miscopied": ["- 0.4x - 0.8y = 0\nx + y = 1", "0.3u = 0.8v, u + v = 1"],
        "unknown_labels": ["0.4x = 0.8y, x + y + z = 1"],
        "not_equations": ["0.4x = = 0.8y"],
    },
    (ROBIN, "regular"): {
        "correct": ["Yes, T has no zeros", "yes - every entry is positive"],
        "two_answers": ["Yes. No it isn't", "Yes, sorry, no", "Yes, I mean no"],
    },
}  # fmt: skip


@pytest.mark.parametrize(
    ("question", "part", "typed", "reason"),
    [(*asked, typed, reason) for asked, table in CASES.items() for reason, texts in table.items() for typed in texts],
    ids=lambda value: value[:30],
)
def test_an_answer_among_other_text(question, part, typed, reason):
    assert mark_typed(f"{question}, parts: [{part}]", typed)[0][2] == reason


@pytest.mark.parametrize(
    ("key", "typed"), [("0.7771", "0.777..."), ("7/9", "0.777..."), ("3/11", "0.27 recurring"), ("5/18", "0.27r")]
)
def test_a_decimal_that_runs_on_may_do_so_in_any_way(key, typed):
    assert chainmark.check_answer(typed, key, shape="probability").outcome == "correct"


@pytest.mark.parametrize(
    ("shape", "own", "other"),
    [
        (Scalar(unit="count", of=1), "300 do not practise", "300 practise daily"),
        (Scalar(of=1), "P(Never) = 1/3", "p_Daily = 1/3"),
        (Formula(of=1), "Never: 1 - 0.5^n", "Daily: 1 - 0.5^n"),
    ],
)
def test_a_value_said_to_be_for_another_state_goes_to_review(shape, own, other):
    record = deal(bank(f"{MEMBERS}, parts: [matrix]"), seed=1).questions[0]
    story = record.facts(record.variants[0]).story
    assert isinstance(read_answer(own, shape, Policy(2), story), Answer)
    assert read_answer(other, shape, Policy(2), story) == Mark("review", 0, 2, "names_another_state")


@pytest.mark.parametrize(
    ("parts", "first", "then"),
    [
        ("matrix, {ask: state, steps: 2}", "0.7\t0.4\t_\n0.15\t0.6\t_\n0.15\t_\t1", "0.55\n0.195\n0.255"),
        ("matrix, {ask: state, steps: 2}", "0.85\t0.4\t_\n0.15\t0.6\t_\n_\t_\t1", "0.7825\n0.2175\n_"),
        ("matrix, {ask: state, steps: 2}", "0.85\t0.4\t0\n0.15\t0.6\t0\n_\t0\t1", "0.7825\n0.2175\n0"),
        ("{ask: state, steps: 1}, {ask: state, steps: 2}", "0.8\n0.15\n_", "0.7\n0.21\n0.04"),
    ],
)
def test_empty_boxes_are_marked_and_followed_as_zeros_or_go_to_review(parts, first, then):
    question = f"{MOLECULE}, parts: [{parts}]"
    marks = mark_typed(question, first, then)
    with_zeros = mark_typed(question, first.replace("_", "0"), then.replace("_", "0"))
    assert with_zeros[1][0] in ("follow_through", "review")
    assert all(mark == typed or mark[0] == "review" for mark, typed in zip(marks, with_zeros, strict=True))


def test_an_eigenvector_with_an_empty_box_for_a_zero_goes_to_review():
    assert mark_typed(f"{MOLECULE}, parts: [eigenvector]", "_\n_\n5") == [("review", 0, "empty_entry")]
