"""A question must state all that its answers depend on, and print none of them."""

import pytest
from support import run, write

import chainmark
from chainmark import ChainmarkError
from chainmark.api.setting import deal

GYM = """questions:
  - states: [Basic, Plus]
    let: {p: 0.1..0.3, fee: 4..9}
    transitions:
      Basic: {Basic: 1 - p, Plus: p}
      Plus: {Basic: 0.05..0.15, Plus: rest}
    start: {Basic: 600..900, Plus: 100..300}
    given: text
    context: >
      A gym has {state(0, Basic)} Basic and {state(0, Plus)} Plus members. Each month {percent(p)} of Basic members
      upgrade, and {percent(move(Plus, Basic))} of Plus members go back.
    parts:
      - ask: matrix
      - ask: value
        prompt: Plus costs {fee} euros a month. Find the expected income from it after 3 months.
        answer: fee * state(3, Plus)
"""


def changed(*pairs):
    text = GYM
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return write("gym.yaml", text)


def test_a_sound_question_has_no_findings():
    [report] = chainmark.check(changed())
    assert (report.unstated, report.giveaways) == ([], []) and report.fair > 100


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{fee} euros", "a few euros", r':14: part \(b\) cannot be answered, .* "fee"; put \{fee\}'),
        ("{percent(p)}", "some", r':13: part \(a\) cannot be answered, .* "p"'),
        ("{percent(p)}", "{dp(p, 0)}", r':13: part \(a\) cannot be answered, .* "p"'),
        ("{percent(move(Plus, Basic))}", "some", r":13: .* put \{move\(Plus, Basic\)\}"),
        ("{state(0, Plus)}", "some", r":14: .* put \{state\(0, Plus\)\}"),
    ],
)
def test_a_drawn_value_that_is_never_stated_is_refused(old, new, message):
    for use in (chainmark.check, deal):
        with pytest.raises(ChainmarkError, match=message):
            use(changed(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{percent(p)} of", "all but {percent(1 - p)} of"),
        ("{state(0, Plus)} Plus members", "{population} members in all"),
    ],
)
def test_a_value_may_be_stated_indirectly(old, new):
    assert chainmark.check(changed(old, new))[0].unstated == []


@pytest.mark.parametrize(
    ("pairs", "finding"),
    [
        (("fee: 4..9", "fee: 13", "{fee} euros", "a few euros"), '"fee", which part (b) uses'),
        (("{fee} euros", "8 euros", "fee * state", "7 * state"), "the number 7, which part (b) uses"),
        (("0.05..0.15", "0.12", "{percent(move(Plus, Basic))}", "21%"), 'the probabilities of the moves from "Plus"'),
        (("100..300", "170", "{state(0, Plus)}", "some"), "how the chain starts"),
    ],
)
def test_a_fixed_number_that_is_not_in_the_text_is_reported(pairs, finding):
    assert f"not found in the text: {finding}" in run("check", changed(*pairs)).output


def test_a_fixed_number_may_be_typed_in_any_usual_way():
    pairs = (
        "0.05..0.15",
        "0.125",
        "{percent(move(Plus, Basic))}",
        "12,5 %",
        "100..300",
        "1200",
        "{state(0, Plus)}",
        "1,200",
    )
    assert chainmark.check(changed(*pairs))[0].unstated == []


def test_a_prompt_that_prints_another_answer_is_reported():
    later = "      - {ask: value, prompt: 'Halve {fee * state(3, Plus)}.', answer: 'fee * state(3, Plus) / 2'}\n"
    [report] = chainmark.check(write("gym.yaml", GYM + later))
    assert report.giveaways == ["the prompt of part (c) prints the answer to part (b)"]


def test_a_prompt_that_asks_about_another_time_than_its_answer_is_reported():
    [report] = chainmark.check(
        changed("state(3, Plus)", "state(4, Plus)", "given: text", "given: text\n    step: month")
    )
    assert report.mismatches == ["the prompt of part (b) asks about another number of steps than its answer uses"]
    assert chainmark.check(changed("given: text", "given: text\n    step: month"))[0].mismatches == []


def test_a_prompt_that_prints_a_letter_which_another_part_finds_is_reported():
    solve = "{ask: solve, prompt: 'It is {steady(A)}. Find $p$.', condition: steady(A)}"
    later = "{ask: probability, of: A, steps: 3, prompt: 'Given that $p = {p}$, {task}'}"
    chain = "states: [A, B], letters: p, start: A, transitions: {A: {A: 0.6..0.8, B: rest}, B: {A: p, B: rest}}"
    [report] = chainmark.check(write("p.yaml", f"questions: [{{{chain}, parts: [{solve}, {later}]}}]"))
    assert report.giveaways == ["the prompt of part (b) prints the answer to part (a)"]


@pytest.mark.parametrize(
    ("old", "new", "remedy"),
    [
        ("{fee} euros", "{money(fee) euros", "is not closed"),
        ("answer: fee", "answer: {fee}", "need no braces"),
        ("ask: value", "ask: show that", "write ask: written"),
    ],
)
def test_a_slip_in_typing_gets_its_remedy(old, new, remedy):
    with pytest.raises(ChainmarkError, match=rf"gym\.yaml:\d+: .*{remedy}"):
        chainmark.check(changed(old, new))
