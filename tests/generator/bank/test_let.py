"""Named values, and how they are printed in an author's own words."""

import re
from fractions import Fraction

import jsonschema
import pytest
import yaml
from support import ROBIN, bank, new, read, run, write

import chainmark
from chainmark import ChainmarkError
from chainmark.api.setting import deal
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.issue.assignment import wording_of
from chainmark.grader.text.document import plain

GYM = """questions:
  - states: [Basic, Plus]
    let:
      p: 0.1..0.3
      back: p / 2
      n: 2..4
      members: 600..900
      name | she: [Ana | she, Bo | he]
    subject: "{name}"
    transitions:
      Basic: {Basic: 1 - p, Plus: p}
      Plus: {Basic: back, Plus: rest}
    start: {Basic: members, Plus: 1000 - members}
    given: text
    context: >
      {name} has {state(0, Basic)} Basic and {state(0, Plus)} Plus members. Each month {percent(p)} upgrade, and
      {percent(move(Plus, Basic))} go back. {she} keeps a record.
    parts:
      - matrix
      - {ask: count, of: Plus, steps: n, prompt: "Find $s_{n}$ for Plus."}
"""


def variants(source, versions=12, **options):
    return deal(source, versions=versions, seed=1, **options).questions[0].variants


def opening(variant):
    return plain(wording_of(variant).introduction[0])


def printed(context, more="", top=""):
    question = f'{ROBIN}, given: text, context: "{context}", parts: [eigenvalues]{more}'
    return opening(variants(bank(question, top=top), 1)[0])


def test_the_text_states_the_numbers_that_the_chain_has():
    dealt = variants(parse_bank(GYM, "gym.yaml"))
    for variant in dealt:
        basic, plus, up, down = map(Fraction, re.findall(r"\d+\.?\d*", opening(variant)))
        assert (basic, plus) == variant.start and basic + plus == 1000
        assert (up / 100, down / 100) == (variant.T[1][0], variant.T[0][1]) and up == 2 * down
        assert re.match(r"Ana .* She keeps|Bo .* He keeps", opening(variant))
        assert plain(wording_of(variant).prompts[1][0]) == f"Find s_{variant.parts[1].steps} for Plus."
        assert len(wording_of(variant).introduction) == 1
    assert {opening(variant)[:2] for variant in dealt} == {"An", "Bo"}
    jsonschema.validate(yaml.safe_load(GYM), chainmark.bank_schema())


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("4..9", "4 5 6 7 8 9"),
        ("200..400", "200 250 300 350 400"),
        ("0.1..0.2", "0.1 0.15 0.2"),
        ("10% to 20%", "0.1 0.15 0.2"),
        ("2..3 step 0.5", "2 2.5 3"),
        ("-1..1", "-1 0 1"),
        ("[1/3, 0.5, 2]", "1/3 0.5 2"),
        ("7", "7"),
    ],
)
def test_what_a_name_is_drawn_from(written, values):
    [drawn] = bank(f"states: [A, B], let: {{x: {written}}}, parts: [matrix]").questions[0].drawn
    assert [drawn.row(place)[0] for place in range(len(drawn))] == list(map(Fraction, values.split()))


@pytest.mark.parametrize(
    ("braces", "text"),
    [
        ("{move(Feeder, Hedge)}", "0.4"),
        ("{percent(move(Feeder, Hedge) / 16)}", "2.5%"),
        ("{percent(steady(Feeder))} or {percent(steady(Feeder), 0)}", "66.7% or 67%"),
        ("{steady(Feeder)} or {fraction(steady(Feeder))}", "0.667 or 2/3"),
        ("{move(Feeder, Hedge) / 3}", "2/15"),
        ("{money(4.5)}, {money(4)}, {sf(1234.5, 2)}, {dp(0.5, 2)}", "4.50, 4, 1200, 0.50"),
        ("{eigenvalue(2)}", "−0.2"),
        ("{Feeder, Hedge}, {Feeder}, {1, 2} and $x^{k+1}$", "{Feeder, Hedge}, {Feeder}, {1, 2} and x^k + 1"),
    ],
)
def test_how_a_value_is_printed(braces, text):
    assert printed(f"So {braces}.") == f"So {text}."


def test_values_take_the_languages_decimal_mark():
    text = printed("Soit {move(Feeder, Hedge)}, $p = {move(Hedge, Hedge)}$ et {percent(1/40)}.", top="language: fr")
    assert re.fullmatch(r"Soit 0,4, p = 0,2 et 2,5\s%\.", text)


def test_a_drawn_word_stays_text():
    assert printed("See {w}.", r", let: {w: ['$x^2$ \frac <b>']}") == r"See $x^2$ \frac <b>."


def test_a_draw_that_makes_a_probability_negative_is_made_again():
    question = (
        "states: [A, B, C], let: {p: 0.3..0.7, q: 0.3..0.7}, parts: [matrix],"
        " transitions: {A: {A: rest, B: p, C: q}, B: {A: 0.2, B: rest}, C: {B: 0.4, C: rest}}"
    )
    assert all(variant.T[0][0] > 0 and sum(row[0] for row in variant.T) == 1 for variant in variants(bank(question)))


@pytest.mark.parametrize(
    ("old", "new", "line", "remedy"),
    [
        ("p / 2", "q / 2", 5, '"q" stands for nothing'),
        ("p / 2", "Leeds", 5, r"back: \[Leeds\]"),
        ("0.1..0.3", "10..30", 11, "fall outside 0 to 1"),
        ("Basic: 1 - p,", "Basic: 0.8,", 11, 'make one of them "rest"'),
        ("Basic: back", "Basic: bak", 12, 'did you mean "back"'),
        ("Basic: back", "Basic: steady(Basic) * p", 12, "reads the chain"),
        ("Basic: members,", "Basic: members + 0.5,", 13, r"use round\("),
        ("Bo | he", "Bo", 8, "one value for each"),
        ("{she} keeps", "{shee} keeps", 15, "stands for nothing"),
        ('"{name}"', '"{p}"', 9, "only a word"),
        ("steps: n,", "steps: p,", 20, "steps must be a whole number"),
        ("n: 2..4", "2n: 2..4", 6, "cannot be a name"),
        ("- matrix", "- missing", 19, "give it as a matrix"),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(old, new, line, remedy):
    with pytest.raises(ChainmarkError, match=rf"^gym\.yaml:{line}: .*{remedy}"):
        parse_bank(GYM.replace(old, new), "gym.yaml")


def test_a_stored_assignment_can_be_reworded_but_not_given_other_values():
    new(write("gym.yaml", GYM))
    keys = read("work/teacher/key.csv")
    chainmark.render("work", bank=write("gym.yaml", GYM.replace("Ana", "Eva").replace("upgrade", "move up")))
    assert "move up" in read("work/handout/worksheet.html") and "Ana has" not in read("work/teacher/solutions.html")
    assert read("work/teacher/key.csv") == keys
    with pytest.raises(ChainmarkError, match='under "let" are not those'):
        chainmark.render("work", bank=write("gym.yaml", GYM.replace("n: 2..4", "m: 2..4\n      n: m + 1")))


def test_check_says_when_braces_are_left_as_text():
    write("plain.yaml", "questions: [{states: [A, B], context: 'It is {steady(A)}.', parts: [matrix]}]")
    assert "prints {steady(A)} as it stands" in run("check", "plain.yaml").output
