"""Answers that a student could get without work."""

import pytest
from support import bank, run, write

import chainmark
from chainmark.api.setting import deal
from chainmark.generator.render.views import question_view
from chainmark.grader.text.document import Diagram, plain

THREE = "states: [A, B, C]"
FIXED = f"{THREE}, matrix: 0.5 0.2 0.15; 0.4 0.7 0.25; 0.1 0.1 0.6"
OWN = "{ask: choice, prompt: Which?, options: [{text: A, right: steady(A) > %s}, {text: B, right: steady(A) < %s}]}"


def report_on(question):
    return chainmark.check(bank(question))[0]


@pytest.mark.parametrize(
    ("question", "share"),
    [
        (f"{THREE}, parts: [regular]", "every sheet"),
        (f"{THREE}, structure: absorbing, parts: [absorbing_states]", "every sheet"),
        (f"{THREE}, structure: [sparse, absorbing], parts: [regular]", None),
        (f"states: [A, B], parts: [{OWN % (0.15, 0.15)}]", "% of sheets"),
        (f"states: [A, B], parts: [{OWN % (0.5, 0.5)}]", None),
        (f"{THREE}, parts: [meaning, valid_matrix]", None),
        (f"{THREE}, parts: [which_matrix]", None),
        (f"{FIXED}, parts: [regular]", None),  # one variant, which is reported as such
    ],
)
def test_a_choice_with_one_answer_for_nearly_everyone_is_reported(question, share):
    assert [share in line for line in report_on(question).predictable] == ([True] if share else [])


def test_check_prints_a_predictable_choice():
    write("bank.yaml", bank(f"{THREE}, parts: [regular]").text)
    assert "predictable: part (a) has the same answer on every sheet" in run("check", "bank.yaml").stdout


@pytest.mark.parametrize(
    ("question", "finding"),
    [
        (f"{FIXED}, parts: [missing]", "classmates' sheets print what part (a) hides"),
        (f"{FIXED}, parts: [parameter]", "classmates' sheets print what part (a) hides"),
        (f"{THREE}, given: diagram, parts: [missing, which_matrix]", "part (b) prints what part (a) hides"),
        (
            "states: [A, B], given: matrix, second: {given: matrix, transitions: {A: {A: 0.31, B: rest}}},"
            " parts: [missing, {ask: steady_state, chain: second}]",
            "the second matrix prints what part (a) hides",
        ),
        (f"{THREE}, parts: [missing, meaning]", None),
    ],
)
def test_a_hidden_entry_that_is_printed_after_all_is_reported(question, finding):
    found = [line for line in report_on(question).giveaways if "hides" in line]
    assert [finding in line for line in found] == ([True] if finding else [])


def last_prompts(question):
    [record] = deal(bank(question), versions=30, seed=1).questions
    return [(each, question_view(1, record, each, solved=False).parts[-1].prompt) for each in record.variants]


def test_the_meaning_of_a_hidden_entry_is_asked_by_its_letter():
    lettered = 0
    for variant, prompt in last_prompts(f"{THREE}, given: matrix, parts: [missing, meaning]"):
        missing, meaning = variant.parts
        letters = dict(zip(missing.cells, "abc", strict=True))
        cell = (meaning.to, meaning.source)
        printed = letters.get(cell, f"{float(variant.T[meaning.to][meaning.source]):g}")
        assert plain(prompt[0]) == f"What does the entry {printed} in T represent?"
        lettered += cell in letters
    assert 0 < lettered < 30


def test_a_diagram_to_complete_does_not_print_a_hidden_entry():
    for variant, prompt in last_prompts(f"{THREE}, given: matrix, parts: [missing, {{ask: diagram, blanks: 2}}]"):
        [diagram] = [block for block in prompt if isinstance(block, Diagram)]
        labels = dict(zip(diagram.arrows, diagram.labels, strict=True))
        assert {labels[source, to] for to, source in variant.parts[0].cells} <= {"a", "b", "c", ""}
