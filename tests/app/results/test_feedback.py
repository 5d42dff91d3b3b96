"""Feedback says which marking points were earned and which lost, and spends paper only on what went wrong."""

from pathlib import Path

import pytest
from documents import print_page
from support import CLASS, ROBIN, bank, new, pdf_pages, read, read_rows, serious_violations, write, write_rows

import chainmark
from chainmark.generator.progress import untracked
from chainmark.generator.render.printing import Printer
from chainmark.results.feedback import write_feedback

ADA = Path("work/results/feedback/01-Ada-Example.html")
# From the Feeder, s2 is (0.68, 0.32) and s3 is (0.664, 0.336).
RIGHT, ONE_STEP_SHORT = "0.664 0.336", "0.68 0.32"


def mark(typed, marks=3, formats=("html",)):
    new(bank(f"{ROBIN}, parts: [{{ask: state, steps: 3, marks: {marks}}}, matrix]"))
    rows = [["student", "1a", "1b"], *([name, typed, "?"] for name in CLASS)]
    return chainmark.mark("work", write_rows("answers.csv", rows), feedback=formats)


def listed(page):
    page.goto(ADA.resolve().as_uri())
    for folded in page.locator("summary").all():
        folded.click()
    return [" ".join(text.split()) for text in page.locator(".points li").all_inner_texts()]


def verdicts(page):
    return [line.partition(".")[0] for line in listed(page)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (RIGHT, ["✓ M1 earned", "✓ A1 earned", "✓ A1 earned"]),
        (ONE_STEP_SHORT, ["✓ M1 earned", "✗ A1 lost", "✗ A1 lost"]),
        ("0.1 0.9", ["✗ M1 lost", "✗ A1 lost", "✗ A1 lost"]),
        ("", []),
        ("no idea", []),
    ],
)
def test_each_point_is_ticked_or_crossed_unless_the_answer_is_blank_or_waiting(page, typed, expected):
    mark(typed)
    assert verdicts(page) == expected


def test_a_lost_point_has_its_line_the_students_numbers_and_the_reason(page):
    mark(ONE_STEP_SHORT, formats=["html", "pdf"])
    page.set_viewport_size({"width": 340, "height": 700})
    last = listed(page)[-1]
    assert "Every entry of the state vector" in last and "0.664" in last
    assert "one step too few" in page.locator(".result").first.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340 and not serious_violations(page)
    printed = pdf_pages("work/results/feedback.pdf")[0]
    assert (printed.count("✔"), printed.count("✘"), printed.count("A1 lost.")) == (1, 2, 2)


@pytest.mark.parametrize(
    ("marks", "award", "expected"),
    [
        (3, [1, 0, 1], ["✓ M1 earned", "✗ A1 lost", "✓ A1 earned"]),
        (4, [1, 0, 0], ["✗ M2 earned in part: 1 / 2", "✗ A1 lost", "✗ A1 lost"]),
    ],
)
def test_the_points_are_those_that_the_teacher_gave(page, marks, award, expected):
    mark("0.1 0.9", marks)
    chainmark.decide("work", CLASS[0], "1a", award)
    assert verdicts(page) == expected


def test_a_voided_part_has_no_points(page):
    mark(ONE_STEP_SHORT)
    chainmark.decide("work", None, "1a", void=True)
    assert verdicts(page) == []


def test_a_drawing_is_not_said_to_be_above_its_points(page):
    new(bank(f"{ROBIN}, parts: [diagram]"))
    chainmark.mark("work", write_rows("answers.csv", [["student", "1a"], [CLASS[0], "0"]]))
    lines = listed(page)
    assert lines and not [line for line in lines if "above" in line]


def test_only_the_pages_asked_for_are_written_under_their_usual_numbers():
    marked = mark(ONE_STEP_SHORT)
    with Printer(marked.assignment, None, untracked) as printer:
        write_feedback(Path("some"), printer, marked.scripts, ["html"], only={CLASS[1]})
    assert [path.name for path in Path("some/feedback").iterdir()] == ["02-Bao-Sample.html"]
    assert read("some/feedback/02-Bao-Sample.html") == read("work/results/feedback/02-Bao-Sample.html")


PRINTED = "work/results/feedback.pdf"
MATRIX, STEADY = "0.6 0.8; 0.4 0.2", "2/3 1/3"


def mark_two_questions(*answers):
    robin = f"{ROBIN}, context: A robin hops., parts: [matrix, {{ask: state, steps: 3}}]"
    new(bank(robin, f"{ROBIN}, context: A wren flits., parts: [steady_state]"), CLASS[:1])
    rows = [["student", "1a", "1b", "2a"], [CLASS[0], *answers]]
    chainmark.mark("work", write_rows("answers.csv", rows), feedback=["html", "pdf"])


def on_paper(page):
    return " ".join(pdf_pages(PRINTED)), " ".join(print_page(page, ADA))


def test_a_perfect_script_is_a_line_for_each_question_on_a_leaf_of_its_own():
    new("exam-short", CLASS[:2])
    chainmark.mark("work", write_rows("answers.csv", read_rows("work/teacher/key.csv")), feedback=["pdf"])
    first, back, second = pdf_pages(PRINTED)
    assert CLASS[0] in first and not back and CLASS[1] in second
    assert first.count("Full marks.") == 5 and len(first) < 250


def test_only_the_part_that_lost_marks_is_worked_and_its_question_is_set_out_once(page):
    mark_two_questions(MATRIX, ONE_STEP_SHORT, STEADY)
    for text in on_paper(page):
        assert text.count("A robin hops.") == text.count("Answer:") == text.count("Your answer:") == 1
        assert all(piece in text for piece in (ONE_STEP_SHORT, "one step too few", "A1 lost", "0.664", "2 / 2."))
        assert "A wren flits." not in text and "3 / 3. Full marks." in text


def test_the_page_keeps_the_rest_folded_away(page):
    mark_two_questions(MATRIX, ONE_STEP_SHORT, STEADY)
    page.goto(ADA.resolve().as_uri())
    assert page.locator(".solution:visible").count() == 1
    listed(page)
    assert page.locator(".solution:visible").count() == 3 and page.get_by_text("A wren flits.").is_visible()


def test_a_right_part_keeps_the_teachers_comment(page):
    mark_two_questions(MATRIX, RIGHT, STEADY)
    chainmark.decide("work", CLASS[0], "2a", 3, comment="Neatly done.")
    for text in on_paper(page):
        assert "Neatly done." in text and "Answer:" not in text and "Your teacher gave" not in text


def test_a_part_that_follows_through_says_so(page):
    mark_two_questions("0.5 0.8; 0.5 0.2", "0.605 0.395", STEADY)
    for text in on_paper(page):
        assert "not penalised again" in text and text.count("Answer:") == 1


def test_a_part_that_is_waiting_says_why_and_prints_no_solution(page):
    mark_two_questions(MATRIX, "no idea", STEADY)
    for text in on_paper(page):
        assert "2 / 4 so far." in text and "Not marked yet." in text and "0.664" not in text


def test_a_change_to_the_chain_is_shown_though_the_part_that_brought_it_was_right(page):
    change = "second: {context: A cat arrives., matrix: '0.5 0.5; 0.5 0.5'}"
    parts = "[{ask: state, steps: 1, chain: second}, {ask: steady_state, chain: second}]"
    new(bank(f"{ROBIN}, {change}, parts: {parts}"), CLASS[:1])
    rows = [["student", "1a", "1b"], [CLASS[0], "0.5 0.5", "0.1 0.9"]]
    chainmark.mark("work", write_rows("answers.csv", rows), feedback=["html", "pdf"])
    for text in on_paper(page):
        assert "A cat arrives." in text and text.count("Answer:") == 1


def test_a_teachers_copy_of_the_released_feedback_still_shows_every_part():
    released = Path(__file__).parents[2] / "generator/render/released_templates/feedback.typ.j2"
    write("ours/feedback.typ.j2", read(released))
    new(bank(f"{ROBIN}, parts: [matrix]"), CLASS[:1], templates="ours")
    chainmark.mark("work", write_rows("answers.csv", [["student", "1a"], [CLASS[0], MATRIX]]), feedback=["pdf"])
    assert "Answer:" in pdf_pages(PRINTED)[0]
