"""An LMS stores an imported number as it stands, so each must be out of the maximum that the LMS has."""

import re

import pytest
from support import ROBIN, bank, new, read_rows, write, write_rows

import chainmark

CLASS_LIST = "name,email\nAda Example,ada@example.org\nBao Sample,bao@example.org\n"
MATRIX = "0.6 0.8; 0.4 0.2"


def set_work(*parts):
    listed = ", ".join(f"{{ask: {ask}, marks: {marks}}}" for ask, marks in parts)
    return new(bank(f"{ROBIN}, parts: [{listed}]"), write("class.csv", CLASS_LIST))


def moodle_grades(row=1):
    """Return one student's grade under each maximum."""
    rows = read_rows("work/results/gradebook-moodle.csv")
    maxima = [int(re.search(r"out of (\d+)", heading)[1]) for heading in rows[0][1:]]
    return list(zip(maxima, rows[row][1:], strict=True))


def canvas_points():
    """Return the points possible, and then each student's."""
    return [row[-1] for row in read_rows("work/results/gradebook-canvas.csv")[1:]]


@pytest.mark.parametrize(
    ("marks", "choice", "grades"),
    [
        ((3, 2), "Yes", [(10, "10"), (5, "5"), (100, "100")]),
        ((20, 10), "Yes", [(10, "10"), (30, "30"), (100, "100")]),
        ((20, 10), "No", [(10, "6.67"), (30, "20"), (100, "66.67")]),
        ((7, 3), "No", [(10, "7"), (100, "70")]),
    ],
)
def test_moodle_gets_the_grade_out_of_a_new_quizs_maximum_first(marks, choice, grades):
    set_work(("matrix", marks[0]), ("regular", marks[1]))
    chainmark.mark("work", write_rows("answers.csv", [["student", "1a", "1b"], ["Ada Example", MATRIX, choice]]))
    assert moodle_grades() == grades


def test_voiding_a_part_keeps_the_maximum_that_the_lms_has():
    set_work(("matrix", 3), ("regular", 2))
    chainmark.mark("work", write_rows("answers.csv", [["student", "1a", "1b"], ["Ada Example", MATRIX, "No"]]))
    assert canvas_points() == ["5", "3"]
    chainmark.decide("work", None, "1b", void=True)
    assert canvas_points() == ["5", "5"] and moodle_grades() == [(10, "10"), (5, "5"), (100, "100")]


def test_a_quiz_that_leaves_a_part_out_is_graded_out_of_its_own_total():
    code = set_work(("matrix", 3), ("regular", 1), ("diagram", 4)).sheets[0].code
    header = [
        "Last name",
        "First name",
        "Email address",
        "Status",
        "Duration",
        "Grade/10.00",
        "Question 1",
        "Response 1",
    ]
    response = "part 1: 0,6; part 2: 0,8; part 3: 0,4; part 4: 0,2; part 5: No"
    attempt = ["Example", "Ada", "ada@example.org", "Finished", "1 min", "7.50", f"Variant {code}-1. A robin", response]
    chainmark.mark("work", write_rows("responses.csv", [header, attempt]))
    assert canvas_points() == ["4", "3"] and moodle_grades() == [(10, "7.5"), (4, "3"), (100, "75")]
    on_paper = [["student", "1a", "1b", "1c"], ["Bao Sample", MATRIX, "Yes", "2"]]
    chainmark.mark("work", write_rows("answers.csv", on_paper))
    assert canvas_points() == ["4", "3", "3"]
    chainmark.decide("work", None, "1c", void=True)
    assert canvas_points() == ["4", "3", "4"]
    chainmark.decide("work", None, "1b", void=True)
    assert canvas_points() == ["4", "4", "4"]
