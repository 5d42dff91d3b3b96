"""Written parts, an author's own choices and their own slips, from the bank to the feedback."""

import html
import zipfile
from pathlib import Path

import jsonschema
import pytest
import yaml
from classroom import code
from support import mark_typed, new, pdf_pages, read, run, write, write_rows

import chainmark
from chainmark import ChainmarkError
from chainmark.generator.bank.load import parse_bank

# s₃ = (568.75, 431.25), so the income is 3018.75. The steady state is (0.4, 0.6).
GYM = """questions:
  - states: [Basic, Plus]
    let: {fee: 7}
    matrix: 0.85 0.1; 0.15 0.9
    start: {Basic: 800, Plus: 200}
    parts:
      - ask: written
        prompt: Plus costs {fee} euros. Show that the income after 3 steps is about {fee * state(3, Plus)} euros.
        answer: There are {state(3, Plus)} members, who each pay.
        points:
          - M1 Finds {state(3, Plus)} members
          - A1 Multiplies by {fee}
      - ask: value
        prompt: The rent is 2900 euros. Find what is left.
        answer: fee * state(3, Plus) - 2900
        slips:
          - {answer: 'fee * state(3, Plus) + 2900', advice: "Rent ~ a cost: take it {away, now} #1.", marks: 1}
      - ask: choice
        prompt: Which is larger in the long run?
        options:
          - {text: Basic, right: steady(Basic) > 0.5, advice: It only starts larger.}
          - {text: Plus, right: steady(Plus) > 0.5}
          - They are equal.
"""
ADA, BAO = "Ada Example", "Bao Sample"


@pytest.fixture
def work():
    return new(write("gym.yaml", GYM), [ADA, BAO], formats=["html", "pdf"])


def letter(work, place):
    return "ABC"[work.questions[0].variants[0].parts[2].order.index(place)]


def marks(marked, student=0):
    return [(part.mark.outcome, part.mark.earned, part.mark.reason) for part in marked.scripts[student].parts]


def table(*cells):
    return write_rows("answers.csv", [["student", "1a", "1b", "1c"], [ADA, *cells]])


def test_the_model_answer_and_its_points_have_the_sheets_values_and_stay_off_the_sheet(work):
    jsonschema.validate(yaml.safe_load(GYM), chainmark.bank_schema())
    solutions = " ".join(pdf_pages("work/teacher/solutions.pdf"))
    assert "There are 431.25 members" in solutions and "Finds 431.25 members" in solutions
    for handout in Path("work/handout").glob("*.html"):
        assert "431.25" not in read(handout) and "starts larger" not in read(handout)
    assert "<textarea" in read("work/handout/answer-page.html")


@pytest.mark.parametrize(
    ("cell", "mark"),
    [
        ("2", ("correct", 2, "teacher")),
        ("1/2", ("incorrect", 1, "teacher")),
        ("0.34", ("review", 0, "teacher_marks")),
        ("It is 2", ("review", 0, "teacher_marks")),
        ("", ("review", 0, "teacher_marks")),
    ],
)
def test_the_teachers_cell_for_a_written_part_holds_its_mark(work, cell, mark):
    assert marks(chainmark.mark("work", table(cell, "118.75", letter(work, 1))))[0] == mark


def test_what_a_student_types_is_shown_to_the_teacher_and_is_never_a_mark(work):
    marked = chainmark.mark("work", write("ada.txt", code(work, answers={"1a": "2", "1b": "119"})))
    assert marks(marked)[:2] == [("review", 0, "teacher_marks"), ("correct", 2, "correct")]
    assert "wrote" in run("review", "work").output and marked.scripts[0].parts[0].typed == "2"


def test_of_two_hand_ins_the_writing_of_the_chosen_one_counts(work):
    first, second = (write(f"{text}.txt", code(work, answers={"1a": text})) for text in ("first", "second"))
    assert chainmark.mark("work", first, second).scripts[0].parts[0].mark.reason == "repeated"
    assert chainmark.settle("work", 2).scripts[0].parts[0].typed == "second"


def test_a_later_part_may_use_the_result_as_it_was_printed():
    shown = "{ask: written, prompt: 'Show that it is {sf(7 * state(3, Plus))}.', answer: So it is.}"
    later = "{ask: value, prompt: Find the rest., answer: 7 * state(3, Plus) - 2900}"
    question = "states: [Basic, Plus], matrix: '0.85 0.1; 0.15 0.9', start: {Basic: 800, Plus: 200}, parts: "
    assert mark_typed(f"{question}[{shown}, {later}]", "", "120")[1] == ("follow_through", 2, "carried_rounding")
    assert mark_typed(f"{question}[{later}]", "120")[0][1] < 2


def test_own_slips_earn_their_marks_and_their_advice_reaches_everyone(work):
    marked = chainmark.mark("work", table("2", "5918.75", letter(work, 0)))
    assert marks(marked)[1:] == [("incorrect", 1, "own_slip_1"), ("incorrect", 0, "own_slip_1")]
    [feedback] = Path("work/results/feedback").glob("*.html")
    for page in (feedback, "work/results/report.html"):
        assert "Rent ~ a cost" in html.unescape(read(page)) and "It only starts larger." in read(page)


def test_a_quiz_has_the_advice_and_leaves_out_the_written_part(work):
    notes = chainmark.export("work", "moodle", "quiz.xml").notes
    assert any("1a is left out" in note for note in notes)
    assert r"Rent &#126; a cost" in read("quiz.xml").replace("\\#", "#") and "starts larger" in read("quiz.xml")
    chainmark.export("work", "qti21", "quiz.zip")
    with zipfile.ZipFile("quiz.zip") as package:
        assert any(b"Rent ~ a cost" in package.read(name) for name in package.namelist())


def test_a_model_answer_and_advice_can_be_mended_but_not_an_answer(work):
    mended = GYM.replace("who each pay", "and all pay").replace("only starts", "merely starts")
    chainmark.render("work", write("gym.yaml", mended))
    assert "and all pay" in read("work/teacher/solutions.html")
    chainmark.mark("work", table("2", "1", letter(work, 0)))
    assert "merely starts" in read("work/results/report.html")
    with pytest.raises(ChainmarkError, match="an answer is not the one that was set"):
        chainmark.render("work", write("gym.yaml", GYM.replace("- 2900", "- 2800")))


@pytest.mark.parametrize(
    ("old", "new", "line", "remedy"),
    [
        ("marks: 1}", "marks: 2}", 13, "less than the part's 2 marks"),
        ("It only starts larger.", "'It is {fee}.'", 21, "no values in braces"),
        ("steady(Plus) > 0.5", "steady(Plus)", 22, "nothing is compared"),
        ("steady(Plus) > 0.5", "true", 20, "exactly one option"),
        ("Multiplies by {fee}", "Multiplies by {fees}", 12, 'did you mean "fee"'),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(old, new, line, remedy):
    with pytest.raises(ChainmarkError, match=rf"gym\.yaml:{line}: .*{remedy}"):
        parse_bank(GYM.replace(old, new), "gym.yaml")
