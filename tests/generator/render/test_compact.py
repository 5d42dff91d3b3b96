"""The layout for exercise books."""

import re
from pathlib import Path

import pytest
from documents import EVERY_FORMAT, every_kind, worksheets_in_each_format
from support import CLASS, ROBIN, bank, new, pdf_pages, read

import chainmark

SHEETS = "work/handout/worksheet.pdf"


@pytest.mark.parametrize("language", ["en", "es", "fr"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_short_exam_takes_one_leaf_for_each_student(page, language, paper):
    assignment = new("exam-short", CLASS[:2], formats=EVERY_FORMAT, layout="compact", language=language, paper=paper)
    for pages in worksheets_in_each_format(page):
        assert len(pages) <= 4
        for first, student in zip(pages[::2], assignment.students, strict=True):
            assert student.name in first and assignment.sheets[student.sheet].code in first
        assert len(re.findall(r"\[\d\]", "".join(pages))) == 2 * len(assignment.part_names())


def test_it_has_no_boxes_or_codes_and_the_teacher_is_not_blamed():
    issued = chainmark.new("quick-quiz", "work", students=CLASS[:1], formats=["pdf"], layout="compact")
    assert not issued.notes and not Path("work/.printed").exists() and '"part"' not in read("work/layout.json")
    assert "exercise book" in pdf_pages(SHEETS)[0] and "in the boxes" not in pdf_pages(SHEETS)[0]


def test_nothing_is_left_to_be_written_on_the_sheet(page):
    assignment = new(every_kind(), CLASS[:1], formats=EVERY_FORMAT, layout="compact")
    for pages in worksheets_in_each_format(page):
        text = " ".join(pages).replace(" ", "")
        assert len(re.findall(r"\[\d\]", text)) == len(assignment.part_names())
        assert "Completethetransitiondiagram.Copyitintoyourbookfirst." in text
        assert "Choosefrom:A;B;C;Noneofthem." in text and "Choosefrom:Yes" not in text
    assert not page.locator(".room i, .tick").count()
    assert "your book" not in read("work/handout/answer-page.html") + read("work/teacher/solutions.html")


@pytest.mark.parametrize("layout", ["exam", "compact"])
def test_a_part_carried_over_to_a_new_page_has_its_question_number(page, layout):
    parts = ", ".join(f"{{ask: state, steps: {steps}}}" for steps in range(1, 21))
    long = f"{ROBIN}, given: diagram, context: {'The robin hops. ' * 120}, parts: [{parts}]"
    new(bank(f"{ROBIN}, parts: [matrix]", long), CLASS[:1], formats=EVERY_FORMAT, layout=layout)
    for pages in worksheets_in_each_format(page):
        assert "(t)" in pages[-1] and "(a)" not in pages[-1]
        assert re.search(r"(?<!\d)2\.(?!\d)", pages[-1]), pages[-1]
