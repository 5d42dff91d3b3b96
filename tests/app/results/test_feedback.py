"""Feedback says which marking points were earned and which lost."""

from pathlib import Path

import pytest
from support import CLASS, ROBIN, bank, new, pdf_pages, read, serious_violations, write_rows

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
