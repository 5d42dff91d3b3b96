"""What a teacher may rely on in the built-in questions."""

from collections import Counter

import pytest
from support import ROOT, read

import chainmark
from chainmark.api.setting import deal
from chainmark.generator.bank.library import compose
from chainmark.generator.bank.model import DIFFICULTIES
from chainmark.grader.shapes.chosen import Choice


def questions(name="all"):
    return chainmark.load_bank(name).questions


@pytest.mark.parametrize("name", ["exam-short", "exam-long", "first-lesson", "quick-quiz"])
def test_a_ready_made_paper_keeps_within_the_syllabus(name):
    assert all(question.in_syllabus for question in questions(name))


@pytest.mark.parametrize("only_within", [False, True])
def test_every_skill_has_an_easy_question_with_fresh_numbers(only_within):
    pool = [each for each in questions() if each.in_syllabus or not only_within]
    easy = [each for each in pool if each.difficulty == "easy" and not each.fixed]
    assert {skill for each in easy for skill in each.skills} == {skill for each in pool for skill in each.skills}


def test_the_first_lesson_goes_from_easy_to_harder():
    steps = [(DIFFICULTIES.index(each.difficulty), each.size) for each in questions("first-lesson")]
    assert steps == sorted(steps) and steps[0] < steps[-1]
    assert [each.position + 1 for each in questions("first-lesson") if each.fixed] == [1, 4]
    assert "Questions 1 and 4 are the same" in chainmark.load_bank("first-lesson").instructions


def is_choice(record, place):
    variant = record.variants[0]
    return isinstance(variant.parts[place].shape(record.facts(variant)), Choice)


def test_no_choice_has_one_answer_on_nearly_every_sheet_of_a_class():
    records = deal("all", seed=1).questions
    choosing = [
        questions()[each.position] for each in records if any(is_choice(each, n) for n in range(len(each.policies)))
    ]
    assert len(choosing) >= 8
    for record in deal(compose("Choices", choosing), versions=30, seed=1).questions:
        assert len(record.variants) == 30
        for place in range(len(record.policies)):
            if is_choice(record, place):
                assert max(Counter(each.keys[place] for each in record.variants).values()) <= 25, record.title


def test_the_manual_counts_them_rightly():
    page = read(ROOT / "docs/built-in-questions.md")
    assert f"There are {len(questions())}," in page
    assert f"{sum(each.in_syllabus for each in questions())} of the questions" in page
