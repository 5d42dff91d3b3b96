"""Whose answers count. Where the evidence conflicts, the total is provisional and the teacher is asked."""

import re
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
from classroom import ADA, BAO, HEADER, STEADY, ZOE, T, code, mark, queries, standing
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import ROBIN, bank, new, read_rows, run, write, write_rows

import chainmark
from chainmark import ChainmarkError
from chainmark.generator.issue.assignment import Student
from chainmark.intake.receiving import Arrival, take_in
from chainmark.results.classwork import mark_class
from chainmark.store.records import Records, Submission

WRONG, TYPO = "0.9; 0.1", "0.6 0.8; 0.4 0.3"
BAOS = [BAO, T, WRONG]


def settle(number, **how):
    return chainmark.settle("work", number, feedback=(), **how)


def in_gradebook():
    path = Path("work/results/gradebook-canvas.csv")
    return [row[0] for row in read_rows(path)[2:]] if path.exists() else []


@pytest.mark.parametrize("name", ["answers.csv", "answers, mended.csv"])
@pytest.mark.parametrize(
    "later",
    [
        [BAOS],
        [BAOS, [ADA, "", ""]],
        [BAOS, [ADA, "-", "-"]],
        [BAOS, [ZOE, T, STEADY]],
        [[ADA, "", ""], [BAO, T, STEADY]],
        [[ADA, "", ""], [BAO, T, "0.8; 0.2"]],
    ],
    ids=["deleted", "emptied", "dashed", "moved", "moved over another", "emptied beside an edit"],
)
def test_answers_taken_back_give_no_final_mark(work, name, later):
    mark([ADA, T, STEADY], BAOS)
    marked = mark(*later, name=name)
    assert standing(marked)[ADA] == (5, "provisional") and queries(marked) == [("taken back", ADA)]
    assert ADA not in in_gradebook() and BAO in in_gradebook()
    assert ADA not in standing(settle(1, ignore=True))
    assert standing(settle(1, undo=True))[ADA] == (5, "provisional")
    assert standing(settle(1, keep=True))[ADA] == (5, "final") and ADA in in_gradebook()


def test_a_table_emptied_of_everything_is_asked_about(work):
    mark([ADA, T, STEADY])
    assert queries(mark([ADA, "", ""], name="other.csv")) == [("taken back", ADA)]


def test_a_row_that_comes_back_needs_no_answer(work):
    mark([ADA, T, STEADY], BAOS)
    mark(BAOS)
    assert standing(mark([ADA, T, STEADY], BAOS))[ADA] == (5, "final")


def test_a_new_batch_under_an_old_name_is_asked_about_once(work):
    mark([ADA, T, STEADY], BAOS)
    assert queries(mark([ZOE, T, ""])) == [("taken back", f"{ADA}, {BAO}")]
    settle(2, keep=True)
    assert not queries(mark([ZOE, T, STEADY]))
    assert queries(mark(BAOS)) == [("taken back", ADA)]  # but this is the first table again, less a row


@pytest.mark.parametrize(
    "later",
    [
        [[ZOE, T, STEADY]],
        [[ADA, "", ""], [BAO, "", ""], [ZOE, TYPO, STEADY]],
        [[BAO, "", STEADY]],
        [[BAO, T, STEADY]],
    ],
    ids=["another student", "a fresh copy of the empty table", "one answer", "one row"],
)
def test_a_batch_or_correction_under_a_new_name_asks_nothing(work, later):
    mark([ADA, T, STEADY], BAOS)
    marked = mark(*later, name="more.csv")
    assert not queries(marked) and standing(marked)[ADA] == (5, "final")


def test_a_cell_cleared_in_the_same_file_is_withdrawn(work):
    mark([ADA, T, STEADY])
    assert standing(mark([ADA, T, ""])) == {ADA: (2, "final")}


@pytest.mark.parametrize("later", [[ADA, T, ""], [ADA, T, "-"]])
def test_a_cell_cleared_under_a_new_name_is_asked_about(work, later):
    mark([ADA, T, STEADY])
    marked = mark(later, name="mended.csv")
    assert standing(marked) == {ADA: (5, "provisional")} and "leaves 1b empty" in marked.problems[0].why
    assert standing(settle(2)) == {ADA: (2, "final")}
    settle(2, undo=True)
    assert standing(settle(2, keep=True)) == {ADA: (5, "final")}


def test_an_answer_moved_to_another_column_is_asked_about(work):
    mark([ADA, STEADY, ""])
    assert queries(mark([ADA, "", STEADY], name="mended.csv")) == [("taken back", ADA)]


def test_two_copies_given_together_are_not_guessed_between(work):
    write_rows("first.csv", [HEADER, [ADA, T, STEADY]])
    marked = chainmark.mark("work", "first.csv", write_rows("second.csv", [HEADER, [ADA, T, ""]]))
    assert standing(marked) == {ADA: (2, "provisional")} and queries(marked) == [("repeated", ADA)]


@pytest.mark.parametrize("name", ["second.csv", "third.csv"])
@pytest.mark.parametrize("together", [False, True])
def test_the_row_that_was_chosen_can_then_be_corrected(work, name, together):
    files = write_rows("first.csv", [HEADER, [ADA, T, WRONG]]), write_rows("second.csv", [HEADER, [ADA, T, ""]])
    for batch in [files] if together else zip(files):
        chainmark.mark("work", *batch)
    settle(2)
    assert standing(mark([ADA, T, STEADY], name=name)) == {ADA: (5, "final")}


def test_a_file_given_again_after_another_copy_replaced_it_is_asked_about(work):
    mark([ADA, T, STEADY], name="tuesday.csv")
    mark([ADA, T, WRONG], name="monday.csv")
    assert not queries(chainmark.mark("work", "monday.csv", "tuesday.csv"))
    mark(BAOS, name="late.csv")
    assert standing(chainmark.mark("work", "tuesday.csv"))[ADA] == (2, "provisional")
    assert standing(settle(1))[ADA] == (5, "final")
    settle(1, undo=True)
    assert standing(settle(2, keep=True))[ADA] == (2, "final")


def workbook(day, steady):
    book = openpyxl.Workbook()
    for row in (HEADER, [ADA, T, steady]):
        book.active.append(row)
    book.save("now.xlsx")
    with zipfile.ZipFile("now.xlsx") as now, zipfile.ZipFile(f"{day}.xlsx", "w") as then:
        for name in now.namelist():
            then.writestr(name, re.sub(rb">\d{4}-\d\d-\d\dT", b">2026-03-0%dT" % day, now.read(name)))
    return f"{day}.xlsx"


@pytest.mark.parametrize(("days", "status"), [((2, 3), "final"), ((3, 2), "provisional")])
def test_a_workbook_saved_before_the_one_that_it_corrects_is_asked_about(work, days, status):
    chainmark.mark("work", workbook(days[0], STEADY))
    assert standing(chainmark.mark("work", workbook(days[1], WRONG))) == {ADA: (2, status)}


def test_setting_a_row_aside_does_not_bring_back_its_earlier_self(work):
    mark([ADA, T, WRONG])
    mark([ADA, T, STEADY], name="second.csv")
    assert not standing(settle(2, ignore=True))
    assert standing(settle(1)) == {ADA: (2, "final")}


@pytest.mark.parametrize("cells", [["-", "-"], ["–", ""], ["'-", "--"], ["absent", ""], ["ABS", "abs"], ["n/a", "-"]])
def test_a_row_of_dashes_is_an_absence(work, cells):
    marked = mark([ADA, *cells], BAOS)
    assert ADA in marked.missing and not marked.problems


def hand_in(work, name, matrix, steady):
    return chainmark.mark("work", write(name, code(work, answers={"1a": matrix, "1b": steady})))


def test_the_hand_in_that_counts_is_exactly_that_one(work):
    hand_in(work, "first.txt", T, "")
    assert standing(hand_in(work, "second.txt", TYPO, STEADY)) == {ADA: (0, "provisional")}
    assert standing(settle(1)) == {ADA: (2, "final")}
    assert standing(settle(2)) == {ADA: (4, "final")}
    assert standing(settle(2, undo=True)) == {ADA: (2, "final")}
    assert standing(hand_in(work, "third.txt", T, STEADY)) == {ADA: (2, "provisional")}


@pytest.mark.parametrize("how", [{"ignore": True}, {"student": BAO}])
def test_a_hand_in_that_lost_counts_again_if_the_one_preferred_goes(work, how):
    hand_in(work, "first.txt", T, "")
    hand_in(work, "second.txt", TYPO, STEADY)
    settle(1)
    assert standing(settle(1, **how))[ADA] == (4, "final")


def test_hand_ins_that_differ_only_in_a_blank_are_put_together_only_on_request(work):
    hand_in(work, "monday.txt", T, "")
    assert queries(hand_in(work, "tuesday.txt", "", STEADY)) == [("repeated", ADA)]
    assert standing(settle(1, keep=True)) == {ADA: (5, "final")}


def test_any_hand_in_can_be_set_aside_and_brought_back(work):
    hand_in(work, "only.txt", T, STEADY)
    assert "#1  only.txt  Ada Example  counts for Ada Example" in run("review", "work", "--submissions").stdout
    assert "Missing, so given no mark: Ada Example" in run("review", "work", "--ignore", 1).stdout
    assert "is set aside. To take this back: --undo 1" in run("review", "work", "--submissions").stdout
    assert "Ada Example  5 / 5" in run("review", "work", "--undo", 1).stdout
    assert "nothing to undo" in run("review", "work", "--undo", 1).stderr


def test_choosing_a_hand_in_keeps_the_mark_for_a_diagram():
    work = new(bank(ROBIN + ", parts: [matrix, steady_state, diagram]"))
    hand_in(work, "first.txt", T, "")
    hand_in(work, "second.txt", TYPO, STEADY)
    mark([ADA, "", "", "3"], header=[*HEADER, "1c"])
    assert standing(settle(1)) == {ADA: (5, "final")}


def test_a_choice_against_a_typed_answer_outlasts_an_edit_elsewhere_in_its_row(work):
    chainmark.mark("work", write("ada.txt", code(work, answers={"1b": STEADY})))
    mark([ADA, TYPO, WRONG])
    settle(1)
    assert standing(mark([ADA, T, WRONG])) == {ADA: (5, "final")}


def test_a_hand_in_with_nothing_in_it_is_not_a_final_zero(work):
    assert queries(hand_in(work, "empty.txt", "", "-")) == [("blank", ADA)] and not in_gradebook()
    assert standing(settle(1, keep=True)) == {ADA: (0, "final")}


@pytest.fixture
def emmas():
    """Return the answers of the second of two Emma Smiths, who have sheets of their own."""
    new(bank("states: [A, B, C], parts: [matrix, steady_state]"), ["Emma Smith", "Emma Smith", ADA])
    return read_rows("work/teacher/key.csv")[2][1:]


def test_a_row_given_to_the_wrong_student_is_queried_and_can_be_given_again(emmas):
    assert queries(mark(["Emma Smith", *emmas])) == [("unknown", "Emma Smith")]
    marked = settle(1, student="Emma Smith (1)")
    assert standing(marked) == {"Emma Smith (1)": (0, "provisional")}
    assert "which is Emma Smith (2)'s" in marked.problems[0].why
    assert standing(settle(1, student="Emma Smith (2)")) == {"Emma Smith (2)": (5, "final")}
    assert standing(mark(["Emma Smith", emmas[0], ""])) == {"Emma Smith (2)": (2, "final")}


def test_answers_typed_on_the_wrong_row_or_from_a_swapped_sheet(emmas):
    assignment = chainmark.render("work").assignment
    ada, emma = (assignment.sheets[assignment.students[place].sheet].code for place in (2, 1))
    marked = mark([ADA, ada, *emmas], header=["student", "sheet", "1a", "1b"])
    assert standing(marked) == {ADA: (0, "provisional")} and queries(marked) == [("wrong sheet", ADA)]
    assert standing(settle(1, student="Emma Smith (2)")) == {"Emma Smith (2)": (5, "final")}
    settle(1, undo=True)
    assert standing(settle(1, sheet=emma)) == {ADA: (5, "final")}
    settle(1, undo=True)
    assert not queries(settle(1, keep=True))


def test_a_row_that_is_rewritten_does_not_go_to_the_student_whom_it_was_given_to(emmas):
    mark([ADA, *emmas])
    settle(1, student="Emma Smith (2)")
    marked = mark([ADA, *read_rows("work/teacher/key.csv")[3][1:]], ["Emma Smith (2)", *emmas])
    assert standing(marked) == {"Emma Smith (2)": (5, "final"), ADA: (5, "final")}


def test_one_answer_from_a_classmate_s_sheet_asks_nothing(emmas):
    assert standing(mark([ADA, emmas[0], "0.2; 0.2; 0.6"]))[ADA] == (0, "final")


@pytest.mark.parametrize("how", [{"student": "Nobody"}, {"sheet": "MK-0000"}, {"keep": True}, {"undo": True}])
def test_a_settlement_that_makes_no_sense_is_refused(work, how):
    mark([ADA, T, STEADY])
    with pytest.raises(ChainmarkError):
        settle(1, **how)
    assert standing(chainmark.review("work")) == {ADA: (5, "final")}


@pytest.fixture
def no_list():
    new(bank(ROBIN + ", parts: [matrix, steady_state]"), None, versions=3)


def mark_versions(*rows, name="answers.csv"):
    return mark(*rows, name=name, header=["student", "version", "1a", "1b"])


@pytest.mark.parametrize("name", ["answers.csv", "class B.csv"])
@pytest.mark.parametrize("steady", [WRONG, STEADY])
def test_namesakes_in_two_classes_are_asked_about(no_list, name, steady):
    mark_versions(["Sam Lee", "1", T, STEADY], [ADA, "2", T, ""])
    marked = mark_versions(["Sam Lee", "1", T, steady], [BAO, "2", TYPO, ""], name=name)
    assert ("namesakes", "Sam Lee") in queries(marked) and "Sam Lee" not in in_gradebook()
    marked = settle(3, keep=True)
    assert standing(marked)["Sam Lee"][0] == 5 and standing(marked)["Sam Lee (2)"][1] == "final"
    settle(3, undo=True)
    assert ("namesakes", "Sam Lee") not in queries(settle(3, student="Sam Lee"))


def test_with_no_class_list_an_edit_to_one_class_s_table_is_a_correction(no_list):
    mark_versions(["Sam Lee", "1", T, WRONG], [ADA, "2", T, ""])
    marked = mark_versions(["Sam Lee", "3", T, STEADY], [ADA, "2", T, ""])
    assert standing(marked) == {ADA: (2, "final"), "Sam Lee": (5, "final")} and not marked.problems


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Wang Li", "Li Wang"),
        ("Ann Finch", "Ann F"),
        ("Ann Finch", "A. Finch"),
        ("Ann Finch", "ann"),
        ("Ann Marie Finch", "Ann Finch"),
        ("Ann Finch", "Ann Fnich"),
    ],
)
def test_names_that_may_be_one_student_s_are_asked_about(no_list, first, second):
    mark_versions([first, "1", T, STEADY])
    marked = mark_versions([second, "1", T, WRONG], name="more.csv")
    assert standing(marked) == {first: (5, "provisional"), second: (2, "provisional")}
    assert standing(settle(1, keep=True)) == {first: (5, "final"), second: (2, "final")}


def test_names_that_are_plainly_different_are_not(no_list):
    names = ["Ann Finch", "Dan Finch", "Ann Fisher", "Student 1", "Student 2", "Student 12", "Student A", "Student B"]
    assert not mark_versions(*([name, "1", T, STEADY] for name in names)).problems


def test_one_student_on_two_versions_and_under_two_names_can_be_merged():
    work = new(bank(ROBIN + ", parts: [matrix, steady_state]"), None, versions=3)
    work.students = [Student(name, label=name, sheet=sheet) for name, sheet in (("Ann Finch", 0), ("Ann Finch", 2))]
    codes = [code(work, 0), code(work, 1, answers={"1a": T, "1b": ""}), code(work, 0, student="Ann F")]
    marked = chainmark.mark("work", write("codes.txt", "\n".join(codes)))
    assert queries(marked) == [("namesakes", "Ann Finch, Ann Finch (2), Ann F")]
    assert queries(settle(3, student="ann finch")) == [("namesakes", "Ann Finch, Ann Finch (2)")]
    assert queries(settle(2, student="Ann Finch")) == [("repeated", "Ann Finch")]
    assert standing(settle(2, ignore=True)) == {"Ann Finch": (5, "final")}


def test_a_row_with_no_version_can_be_given_one(no_list):
    assert queries(mark_versions([ADA, "", T, STEADY])) == [("unknown", ADA)]
    assert standing(settle(1, sheet="2")) == {ADA: (5, "final")}


CELLS = st.tuples(st.sampled_from(["", T, TYPO]), st.sampled_from(["", STEADY, WRONG]))
TABLES = st.dictionaries(st.sampled_from([ADA, BAO, ZOE]), CELLS, min_size=1)


def marks_of(work, tables):
    records = Records()
    for table in tables:
        rows = [Submission("a.csv", 0, Student(n), answers={"1a": a, "1b": b}) for n, (a, b) in table.items()]
        take_in(records, [Arrival(rows)], class_listed=True)
    return standing(mark_class(work, records))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.lists(TABLES, min_size=2, max_size=5))
def test_however_a_table_is_edited_a_final_mark_is_that_of_its_last_copy(work, tables):
    last = marks_of(work, tables[-1:])
    marks = marks_of(work, tables)
    assert last.keys() <= marks.keys()
    assert all(last.get(name) == mark for name, mark in marks.items() if mark[1] == "final")


@pytest.mark.parametrize("how", [{}, {"student": BAO}, {"ignore": True}, {"keep": True}])
def test_undoing_a_settlement_restores_everything(work, how):
    hand_in(work, "first.txt", T, "")
    hand_in(work, "second.txt", "", STEADY)
    shutil.copytree("work", "before")
    assert standing(settle(1, **how)) != standing(chainmark.review("before"))
    settle(1, undo=True)
    assert read_rows("work/results/marks.csv") == read_rows("before/results/marks.csv")
    assert chainmark.review("work").problems == chainmark.review("before").problems
