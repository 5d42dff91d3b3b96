"""Real exam and textbook questions can be set whole and randomised, and their published answers earn full marks."""

import pytest
from support import ROOT, read

from chainmark.api.setting import deal
from chainmark.generator.bank.load import bank_of
from chainmark.generator.bank.tree import parse
from chainmark.generator.render.views import question_view
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.shapes.teacher_marked import TeacherMarked

CASES = parse(read(ROOT / "tests/real-questions.yaml"), "real-questions.yaml").plain()
each_case = pytest.mark.parametrize("source", CASES)


def test_at_least_21_are_set_whole():
    assert sum("whole" not in case for case in CASES.values()) >= 21


@each_case
def test_it_is_randomised_and_every_part_has_a_solution(source):
    record = deal(bank_of({"questions": [CASES[source]["question"]]}, source), versions=4, seed=1).questions[0]
    assert len({variant.keys for variant in record.variants}) == 4
    assert all(part.answer for part in question_view(1, record, record.variants[0], solved=True).parts)


@each_case
def test_the_published_answers_earn_full_marks_on_the_published_figures(source):
    case = CASES[source]
    question = case["question"] | case.get("published_keys", {})
    if "published" in case:
        question["let"] = question["let"] | case["published"]
    record = deal(bank_of({"questions": [question]}, source), seed=1).questions[0]
    variant, answers = record.variants[0], list(case["answers"])
    facts = record.facts(variant)
    if "entries" in case:
        [(to, origin)] = variant.parts[0].cells
        answers[0] = case["entries"][to][origin]
    marks = mark_question(facts, list(zip(variant.parts, record.policies, answers, strict=True)))
    outcomes = [
        "~" if isinstance(kind.shape(facts), TeacherMarked) else mark.outcome
        for kind, mark in zip(variant.parts, marks, strict=True)
    ]
    assert outcomes == ["~" if answer == "~" else "correct" for answer in answers], variant.keys
