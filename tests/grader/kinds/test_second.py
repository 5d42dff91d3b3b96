"""A second matrix. s₂ = (625, 375); from there U gives (350, 650) and then (240, 760), and settles at 1 : 5."""

import zipfile

import jsonschema
import pytest
import yaml
from support import bank, documented_questions, mark_typed, new, read

import chainmark
from chainmark import ChainmarkError
from chainmark.api.setting import deal
from chainmark.generator.bank.load import bank_of
from chainmark.generator.render.views import question_view
from chainmark.grader.kinds import KINDS
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import LetteredMatrix
from chainmark.grader.text.document import Paragraph, plain

FIRST = "states: [Basic, Plus], matrix: '0.85 0.1; 0.15 0.9', start: {Basic: 800, Plus: 200}"
CHANGE = FIRST + ", second: {after: 2, transitions: {Basic: {Basic: 0.5, Plus: 0.5}}}"
RIVAL = CHANGE.replace("after: 2, ", "")
LATER = "{ask: count, chain: second, steps: 2}"
GAIN = "{ask: value, prompt: Find the gain., answer: 'second(state(1, Plus)) - state(3, Plus)'}"


@pytest.mark.parametrize(
    ("question", "parts", "typed", "outcomes"),
    [
        (CHANGE, LATER, ["240 760"], "correct"),
        (RIVAL, LATER, ["268 732"], "correct"),
        (CHANGE, "{ask: matrix, chain: second}", ["0.5 0.1; 0.5 0.9"], "correct"),
        (CHANGE, "{ask: steady_state, chain: second, of: Basic, percent: true}", ["16.7"], "correct"),
        (CHANGE, GAIN, ["218.75"], "correct"),
        (CHANGE, f"{{ask: count, steps: 2}}, {LATER}", ["700 300", "252 748"], "incorrect follow_through"),
        (
            CHANGE,
            f"{{ask: matrix, chain: second}}, {LATER}",
            ["0.4 0.1; 0.6 0.9", "186 814"],
            "incorrect follow_through",
        ),
        (
            CHANGE,
            f"{LATER}, {{ask: count, chain: second, steps: 3}}",
            ["350 650", "240 760"],
            "incorrect follow_through",
        ),
        (CHANGE, f"{LATER}, {{ask: count, steps: 3}}", ["350 650", "362.5 637.5"], "incorrect incorrect"),
        (
            CHANGE,
            "matrix, {ask: matrix, chain: second}",
            ["0.85 0.2; 0.15 0.8", "0.5 0.2; 0.5 0.8"],
            "incorrect follow_through",
        ),
        (CHANGE, f"{{ask: count, chain: second, steps: 1}}, {GAIN}", ["240 760", "328.75"], "incorrect follow_through"),
    ],
)
def test_marking(question, parts, typed, outcomes):
    assert [mark[0] for mark in mark_typed(f"{question}, parts: [{parts}]", *typed)] == outcomes.split()


def test_it_is_brought_in_with_the_first_part_that_needs_it_and_later_parts_name_their_matrix():
    source = bank(f"{CHANGE}, parts: [steady_state, {LATER}, {{ask: power, chain: second, steps: 2}}, long_run_count]")
    jsonschema.validate(yaml.safe_load(source.text), chainmark.bank_schema())
    record = deal(source, seed=1).questions[0]
    view = question_view(1, record, record.variants[0], solved=True)
    a, b, c, d = ([plain(block) for block in part.prompt if isinstance(block, Paragraph)] for part in view.parts)
    assert len(a) == 1 and "matrix" not in a[0] and "change after 2 steps" in b[0]
    assert b[1].endswith("2 steps after the change. Use the matrix U.")
    assert "U^2" in c[0] and d[0].endswith("Use the matrix T.")
    assert "u_0 = s_2" in " ".join(plain(block) for block in view.parts[1].working if isinstance(block, Paragraph))


def suits_a_second_matrix(ask):
    return not KINDS[ask].worded_by_author and KINDS[ask].masks is Kind.masks and LetteredMatrix not in KINDS[ask].needs


@pytest.mark.parametrize("ask", [ask for ask in KINDS if suits_a_second_matrix(ask)])
def test_any_kind_can_be_set_solved_and_marked_on_it(ask):
    [example] = documented_questions()[ask].questions
    record = deal(bank_of({"questions": [example.source]}, "example"), seed=1).questions[0]
    place, variant = [part.kind.ask() for part in example.parts].index(ask), record.variants[0]
    part = example.source["parts"][place]
    source = {key: value for key, value in example.source.items() if key in ("states", "start", "population")}
    source |= {
        "second": {"matrix": "; ".join(" ".join(map(str, row)) for row in variant.T)},
        "parts": [({"ask": part} if isinstance(part, str) else part) | {"chain": "second"}],
    }
    second = deal(bank_of({"questions": [source]}, "second"), seed=1).questions[0]
    dealt, facts = second.variants[0], second.facts(second.variants[0])
    assert facts.on_second().chain.T == variant.T
    assert mark_question(facts, [(dealt.parts[0], second.policies[0], dealt.keys[0])])[0].outcome == "correct"
    assert question_view(1, second, dealt, solved=True).parts[0].working


def test_it_survives_storage_and_each_canvas_item_that_needs_it_has_it():
    one = "{ask: count, chain: second, of: Plus, steps: 2}"
    new(bank(f"{CHANGE}, parts: [{one}, {GAIN}]"))
    chainmark.export("work", "moodle", "quiz.xml")
    assert read("quiz.xml").count("probabilities change") == 1
    chainmark.export("work", "canvas", "quiz.zip")
    with zipfile.ZipFile("quiz.zip") as package:
        assert sum(package.read(name).count(b"probabilities change") for name in package.namelist()) == 2


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (f"{FIRST}, parts: [{LATER}]", "has no second matrix"),
        (f"{FIRST}, parts: [{GAIN}]", "give the question one"),
        (f"{CHANGE}, parts: [matrix]", "no part uses the second matrix"),
        (f"{CHANGE}, parts: [{{ask: missing, chain: second}}]", "only the first matrix"),
        (
            f"{CHANGE.replace('after: 2', 'after: 2..4, context: It changes.')}, parts: [{LATER}]",
            "when the matrix changes",
        ),
    ],
)
def test_mistakes(question, message):
    with pytest.raises(ChainmarkError, match=message):
        deal(bank(question))
