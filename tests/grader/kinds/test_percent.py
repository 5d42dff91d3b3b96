"""Parts that ask for percentages. From Feeder, s₂ = (0.68, 0.32), and the steady state is (2/3, 1/3)."""

import re

import openpyxl
import pytest
from support import ROBIN, bank, mark_typed, new, read, totals

import chainmark
from chainmark import ChainmarkError
from chainmark.api.setting import deal

ONE = "{ask: probability, of: Hedge, steps: 2, percent: true}"
ALL = "{ask: steady_state, percent: true}"
COUNT = "{ask: count, of: Hedge, steps: 2, percent: true}"
CHANGE = "{ask: value, prompt: Find the change., answer: (state(2, Hedge) - 0.4) / 0.4, percent: yes}"


@pytest.mark.parametrize(
    ("part", "typed", "outcome", "reason"),
    [
        (ONE, "32", "correct", "correct"),
        (ONE, "32 %", "correct", "correct"),
        (ONE, "32,0 per cent", "correct", "correct"),
        (ONE, "0.32 = 32%", "correct", "correct"),
        (ONE, "0.32", "review", "not_a_percentage"),
        (ONE, "0.32%", "incorrect", "wrong"),
        (ONE, "40", "incorrect", "one_step_short"),
        (ONE, "132", "incorrect", "impossible"),
        (ALL, "66.7, 33.3", "correct", "correct"),
        (ALL, "66.7 and 33.3%", "correct", "correct"),
        (ALL, "Hedge 33.3%, Feeder 66.7%", "correct", "correct"),
        (ALL, "2/3, 1/3", "review", "not_a_percentage"),
        (ALL, "67%, 33%", "incorrect", "too_few_figures"),
        (COUNT, "32", "correct", "correct"),
        (CHANGE, "−20%", "correct", "correct"),
        (CHANGE, "20", "review", "opposite_sign"),
        ("{ask: power, steps: 2, percent: true}", "68 64; 32 36", "correct", "correct"),
    ],
)
def test_one_answer(part, typed, outcome, reason):
    [(got, _, why)] = mark_typed(f"{ROBIN}, parts: [{part}]", typed)
    assert (got, why) == (outcome, reason)


def test_percentages_are_followed_through_both_ways():
    assert mark_typed(f"{ROBIN}, parts: [matrix, {ONE}]", "0.7 0.8; 0.3 0.2", "27")[1][0] == "follow_through"
    later = "{ask: count, of: Hedge, steps: 2}"
    assert mark_typed(f"{ROBIN}, population: 50, parts: [{ONE}, {later}]", "40", "20")[1][0] == "follow_through"


def test_the_sheet_asks_for_one_and_a_percentage_cell_is_marked():
    new(bank(f"{ROBIN}, parts: [{ONE}]"), ["Ada Example"])
    assert "Give your answer as a percentage." in read("work/handout/worksheet.html")
    book = openpyxl.Workbook()
    book.active.append(["student", "1a"])
    book.active.append(["Ada Example", 0.32])
    book.active["B2"].number_format = "0.0%"
    book.save("answers.xlsx")
    assert totals(chainmark.mark("work", "answers.xlsx")) == {"Ada Example": 2}


def test_a_quiz_takes_the_number_without_its_sign():
    chainmark.export(bank(f"{ROBIN}, parts: [{ONE}]"), "moodle", "quiz.xml", versions=1)
    assert "without its % sign" in read("quiz.xml") and re.search(r"(=|%100%)32[.:]", read("quiz.xml"))


def test_what_is_no_proportion_cannot_be_a_percentage():
    with pytest.raises(ChainmarkError, match='take out "percent"'):
        deal(bank(f"{ROBIN}, parts: [{{ask: eigenvalues, percent: true}}]"))
    with pytest.raises(ChainmarkError, match="take the 100 out"):
        bank(f"{ROBIN}, parts: [{CHANGE.replace('answer: ', 'answer: 100 * ')}]")
