"""Marking an author's own expression. Every figure is worked by hand."""

import re

import pytest
from support import bank, mark_typed

from chainmark import ChainmarkError
from chainmark.api.setting import deal
from chainmark.generator.render.views import question_view
from chainmark.grader.text.document import Bullets, Display, plain

GYM = "states: [Basic, Plus], matrix: '0.85 0.1; 0.15 0.9', start: {Basic: 800, Plus: 200}"
# s₁ = (700, 300), s₂ = (625, 375), s₃ = (568.75, 431.25), and the steady state is (0.4, 0.6).


def value(answer, more=""):
    return f"{{ask: value, prompt: 'Each uses 7 litres. Find it.', answer: {answer}{more}}}"


INCOME = value("7 * state(3, Plus)", ", marks: 3")
FALL = value("(state(0, Basic) - state(3, Basic)) / state(0, Basic)")
COACHES = value("ceil(state(3, Plus) / 4)")
SHARE = value("100 * share(3, Plus)")
TO_THE_CENT = "{ask: value, prompt: Find it to the nearest cent., answer: 7 * state(3, Plus)}"
STAYERS = value("state(1, Basic) * move(Basic, Basic) + state(1, Plus) * move(Plus, Plus)")


@pytest.mark.parametrize(
    ("part", "typed", "outcome", "earned", "reason"),
    [
        (INCOME, "3018.75", "correct", 3, "correct"),
        (INCOME, "€3,020", "correct", 3, "correct"),
        (INCOME, "$3019", "correct", 3, "correct"),
        (INCOME, "3020 litres per step", "correct", 3, "correct"),
        (INCOME, "7 × 431.25 = 3018,75 euros", "correct", 3, "correct"),
        (INCOME, "3020 thousand", "review", 0, "extra_words"),
        (INCOME, "2625", "incorrect", 1, "one_step_short"),
        (INCOME, "431", "incorrect", 1, "unfinished"),
        (INCOME, "3981.25", "incorrect", 1, "wrong_entry"),
        (INCOME, "3.02", "incorrect", 1, "probability_for_count"),
        (INCOME, "4200", "incorrect", 0, "steady_for_state"),
        (INCOME, "7", "incorrect", 0, "wrong"),
        (FALL, "0.289", "correct", 2, "correct"),
        (FALL, "28.9%", "correct", 2, "correct"),
        (FALL, "28.9", "review", 0, "percent_without_sign"),
        (FALL, "-0.289", "review", 0, "opposite_sign"),
        (FALL, "0.407", "incorrect", 1, "wrong_base"),
        (STAYERS, "865", "correct", 2, "correct"),
        (STAYERS, "860", "incorrect", 0, "start_copied"),
        (COACHES, "108", "correct", 2, "correct"),
        (COACHES, "107.6", "review", 0, "rounded_otherwise"),
        (COACHES, "107", "incorrect", 1, "inaccurate"),
        (value("round(70 * state(3, Plus) / 100) * 100"), "30249", "review", 0, "rounded_otherwise"),
        (SHARE, "43.1%", "correct", 2, "correct"),
        (SHARE, "4310%", "incorrect", 0, "wrong"),
        (FALL, "0.289%", "review", 0, "extra_words"),
        (TO_THE_CENT, "3018.75", "correct", 2, "correct"),
        (TO_THE_CENT, "3020", "incorrect", 1, "inaccurate"),
        (value("state(3, Basic) - 560"), "9", "correct", 2, "correct"),
        (value("(state(3, Basic) - 560) * 4"), "36", "follow_through", 2, "rounded_fairly"),
        (value("(state(3, Basic) - 560) * 4", ", tolerance: exact"), "36", "incorrect", 1, "rounded_each_step"),
        (value("state(2, Basic) - state(0, Basic)"), "-£175", "correct", 2, "correct"),
    ],
)
def test_one_answer(part, typed, outcome, earned, reason):
    assert mark_typed(f"{GYM}, parts: [{part}]", typed) == [(outcome, earned, reason)]


@pytest.mark.parametrize(
    ("parts", "typed", "outcome"),
    [
        (f"matrix, {INCOME}", ["0.8 0.1; 0.2 0.9", "3546.2"], "follow_through"),
        (f"{{ask: count, steps: 2}}, {INCOME}", ["700 300", "2625"], "follow_through"),
        (f"{{ask: count, steps: 3, of: Plus}}, {INCOME}", ["375", "2625"], "follow_through"),
        (f"{INCOME}, {value('7 * state(3, Plus) - 1000')}", ["2625", "1625"], "follow_through"),
        (f"{INCOME}, {value('9 * state(3, Plus)')}", ["2625", "3375"], "follow_through"),
        (f"{INCOME}, {{ask: count, steps: 3, of: Basic}}", ["2625", "625"], "follow_through"),
        (f"{INCOME}, {value('7 * state(3, Plus) - 2900')}", ["3020", "120"], "follow_through"),
        (f"{INCOME}, {value('7 * state(3, Plus) - 1000')}", ["1234", "234"], "review"),
        (f"{INCOME}, {value('7 * state(3, Plus) - 1000')}", ["3018.75", "1625"], "incorrect"),
        (f"steady_state, {value('population * steady(Plus) * 7')}", ["0.6 0.4", "2800"], "follow_through"),
    ],
)
def test_follow_through(parts, typed, outcome):
    assert mark_typed(f"{GYM}, parts: [{parts}]", *typed)[1][0] == outcome


def working(parts):
    record = deal(bank(f"{GYM}, parts: [{parts}]"), seed=1).questions[0]
    lines = []
    for block in question_view(1, record, record.variants[0], solved=True).parts[-1].working:
        lines += block.lines if isinstance(block, Display) else block.items if isinstance(block, Bullets) else [block]
    return [re.sub(r" *([=+]) *", r" \1 ", plain(line)) for line in lines]


def test_the_working_finds_each_value_and_then_shows_the_sum():
    assert working(INCOME)[-2:] == ["The number for Plus after 3 steps: 431.25", "7 × 431.25 = 3018.75"]
    assert working(STAYERS)[-1] == "700 × 0.85 + 300 × 0.9 = 865"
    assert working(f"{INCOME}, {value('2 * (7 * state(3, Plus) - 18.75)')}")[1:] == [
        "The result of (a): 3018.75",
        "2 × (3018.75 − 18.75) = 6000",
    ]


def test_a_part_with_no_value_on_any_sheet_is_named_with_its_line():
    with pytest.raises(ChainmarkError, match=r"bank\.yaml:3: .*part \(a\).*divides by zero"):
        deal(bank(f"{GYM}, parts: [{value('1 / (state(0, Plus) - 200)')}]"))
    with pytest.raises(ChainmarkError, match='value needs "prompt"'):
        bank(f"{GYM}, parts: [{{ask: value, answer: 2}}]")


def test_an_option_may_be_given_in_its_own_words():
    choice = "{ask: choice, prompt: Does Plus grow?, options: [{text: It does., right: true}, It does not.]}"
    marks = [mark_typed(f"{GYM}, parts: [{choice}]", typed)[0][0] for typed in ("it does", "It does not.", "it may")]
    assert marks == ["correct", "incorrect", "review"]


def test_a_count_may_be_followed_by_the_authors_word_for_what_is_counted():
    parts = "{ask: count, of: Plus, steps: 3}, {ask: value, prompt: Add 5 bikes., answer: 5 + population}"
    assert mark_typed(f"{GYM}, parts: [{parts}]", "431 bikes", "")[0][0] == "correct"
