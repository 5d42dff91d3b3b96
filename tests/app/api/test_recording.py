"""The robin's question has 2 marks for its matrix and 3 for its steady state."""

import os
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
from classroom import ADA, BAO, CHIDI, HEADER, STEADY, T
from msgspec.structs import replace
from support import CLASS, ROBIN, ROOT, bank, new, run, write_rows

import chainmark
from chainmark.store import folder as folders

QUESTION = ROBIN + ", parts: [matrix, steady_state]"
WRONG, UNCLEAR = "0.9; 0.1", "0.1 or 0.2"


def hand_in(folder, *rows, header=HEADER):
    chainmark.mark(folder, write_rows(f"{folder}.csv", [header, *rows]), feedback=[])


def amend(folder, **changes):
    folders.write_json(Path(folder, folders.ASSIGNMENT), replace(folders.load(Path(folder)), **changes))


def week(number, *rows, students=CLASS, question=QUESTION):
    folder = f"week{number}"
    new(bank(question, top=f"title: Week {number}"), students, folder, seed=number)
    amend(folder, made=f"2026-09-0{number}")
    if rows:
        hand_in(folder, *rows)
    return folder


def shown(table):
    return [[f"{s.earned:g}/{s.available}" if s.available else s.word for s in row] for row in table.rows]


def term():
    first = week(1, [ADA, T, STEADY], [BAO, T, WRONG])
    second = week(2, [ADA, T, WRONG], [CHIDI, T, UNCLEAR], students=[CHIDI, ADA])
    return [week(3), second, first]


def test_absent_provisional_and_unmarked_work_is_in_no_total():
    book = chainmark.record(*term())
    assert book.students == CLASS
    assert [topic.title for topic in book.by_assignment.columns] == ["Week 1", "Week 2", "Week 3", "Overall"]
    assert shown(book.by_assignment) == [
        ["5/5", "2/5", "not marked", "7/10"],
        ["2/5", "", "not marked", "2/5"],
        ["absent", "provisional", "not marked", ""],
    ]
    assert book.by_assignment.means == [70, 40, None, 55]
    [skills] = book.by_skill
    assert [topic.title for topic in skills.columns] == ["Steady states", "Transition matrices"]
    assert shown(skills) == [["3/6", "4/4"], ["0/3", "2/2"], ["", ""]]


def test_the_teachers_latest_word_counts():
    folder = week(1, [ADA, T, UNCLEAR], [BAO, "", WRONG])
    chainmark.decide(folder, ADA, "1b", 1.5)
    assert [row[0] for row in shown(chainmark.record(folder).by_assignment)] == ["3.5/5", "0/5", "absent"]
    assert run("review", folder, "--void", "1b").exit_code == 0
    book = chainmark.record(folder)
    assert [row[0] for row in shown(book.by_assignment)] == ["2/2", "0/2", "absent"]
    assert [topic.title for topic in book.by_skill[0].columns] == ["Transition matrices"]


def test_a_resit_replaces_only_an_absence():
    folder = week(1, [ADA, T, STEADY], [BAO, T, WRONG])
    chainmark.add(folder, [BAO, CHIDI], resit=True)
    hand_in(folder, [f"{BAO} (resit)", T, STEADY], [f"{CHIDI} (resit)", T, WRONG], [ADA, T, STEADY], [BAO, T, WRONG])
    book = chainmark.record(folder)
    assert book.by_assignment.columns[1].detail == "2026-09-01\nresit"
    assert shown(book.by_assignment) == [["5/5", "", "5/5"], ["2/5", "5/5", "2/5"], ["absent", "2/5", "2/5"]]
    assert shown(book.by_skill[1]) == [["", ""], ["3/3", "2/2"], ["", ""]]


def test_a_follow_up_is_out_of_its_own_questions_and_comes_after_its_source():
    source = week(2, [ADA, T, STEADY], [BAO, T, WRONG])
    again = new(bank(QUESTION, QUESTION), [BAO], "again")
    sheets = [replace(again.sheets[0], left_out=(1,))]
    amend("again", follows=folders.load(Path(source)).id, sheets=sheets, made="2026-09-01")
    hand_in("again", [BAO, T, STEADY])
    book = chainmark.record("again", source)
    assert shown(book.by_assignment) == [["5/5", "", "5/5"], ["2/5", "5/5", "2/5"], ["absent", "", ""]]
    assert "follow-up" in book.by_assignment.columns[1].detail


def test_an_authors_own_skills_are_used():
    book = chainmark.record(week(1, [ADA, T, WRONG], question=QUESTION + ", skill: birds"))
    assert [topic.title for topic in book.by_skill[0].columns] == ["Birds"]
    assert shown(book.by_skill[0])[0] == ["2/5"]


def test_a_trial_with_the_key_is_not_a_mark():
    chainmark.mark(week(1), "week1/teacher/key.csv")
    assert shown(chainmark.record("week1").by_assignment)[0] == ["not marked", ""]


def test_without_a_class_list_nobody_is_absent():
    book = chainmark.record(week(1, [ADA, T, WRONG]), week(2, [BAO.lower(), T, STEADY], students=None))
    assert [row[1] for row in shown(book.by_assignment)] == ["", "5/5", ""]
    assert book.students == CLASS
    assert "week2 has no class list" in book.notes[0]


def test_unmatched_work_and_a_copied_folder_are_pointed_out():
    shutil.copytree(week(1, [ADA, T, STEADY], ["Nobody Known", T, STEADY]), "copy")
    notes = " ".join(chainmark.record("week1", "copy", "./week1").notes)
    assert "week1: some work is not matched" in notes and notes.count("looks like a copy") == 1


def test_released_folders_are_dated_by_their_files_and_are_not_changed():
    for name, seconds in (("format-1", 1_700_000_000), ("format-1-class", 1_600_000_000)):
        shutil.copytree(ROOT / "tests/frozen" / name, Path("old", name))
        os.utime(Path("old", name, folders.ASSIGNMENT), (seconds, seconds))

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in Path("old").rglob("*")}

    before = contents()
    table = chainmark.record("old/format-1", "old/format-1-class", out="term.xlsx").by_assignment
    assert (table.columns[0].detail[:7], table.columns[-2].detail[:7]) == ("2020-09", "2023-11")
    assert any(row[0].available for row in table.rows)
    assert contents() == before


def test_the_workbook_has_coloured_numbers_and_frozen_headings():
    assert "The record of 3 students" in run("record", *term(), "--out", "out/term.xlsx").stdout
    book = openpyxl.load_workbook("out/term.xlsx")
    assert book.sheetnames == ["By assignment", "By skill", "Marks", "Notes"]
    sheet = book["By assignment"]
    assert list(sheet.values)[1:] == [
        (ADA, 1, 0.4, "not marked", 0.7),
        (BAO, 0.4, None, "not marked", 0.4),
        (CHIDI, "absent", "provisional", "not marked", None),
        ("Class mean", 0.7, 0.4, None, 0.55),
    ]
    assert sheet.freeze_panes == "B2" and sheet["B2"].number_format == "0%"
    assert sheet["B2"].fill.fgColor != sheet["C2"].fill.fgColor == sheet["B3"].fill.fgColor
    assert sheet["B4"].fill.fill_type is None
    assert list(book["Marks"].values)[1] == (ADA, 5, 5, 2, 5, "not marked", None, 7, 10)


def test_users_text_never_becomes_a_formula_or_a_link():
    names = ["=1+1", "{=SUM(A1)}", "https://example.org", "<r><t>Kit & Co</r>"]
    new(bank(QUESTION + ", skill: '=2+2'", top="title: '=3+3'"), names, "=4+4")
    hand_in("=4+4", [names[1], T, STEADY], [names[2], T, UNCLEAR])
    chainmark.record("=4+4", out="term.xlsx")
    book = openpyxl.load_workbook("term.xlsx")
    assert [cell.value for cell in book["By skill"]["A"][1:5]] == names
    assert book["By skill"]["B1"].value == "=2+2" and book["Marks"]["B1"].value.startswith("=3+3")
    assert [cell.value for cell in openpyxl.load_workbook("=4+4/results/marks.xlsx").active["A"][1:]] == names
    with zipfile.ZipFile("term.xlsx") as package:
        sheets = b"".join(package.read(name) for name in package.namelist() if "worksheets/" in name)
    assert b"<f" not in sheets and b"hyperlink" not in sheets


@pytest.mark.parametrize(
    ("folder", "out", "why"),
    [
        ("week1", "term.csv", "name it like"),
        ("week1", "week1/teacher/answers.xlsx", "inside one of the assignments"),
        ("nowhere", "term.xlsx", "there is no assignment.json"),
    ],
)
def test_a_wrong_place_is_refused(folder, out, why):
    week(1)
    with pytest.raises(chainmark.ChainmarkError, match=why):
        chainmark.record(folder, out=out)


def test_a_mended_class_and_its_follow_up_keep_their_rows():
    first, second = week(1, [ADA, T, STEADY], [BAO, T, WRONG]), week(2, [BAO, T, WRONG], [CHIDI, T, STEADY])
    chainmark.mend(second, rename={BAO: "Bo Simple"}, remove=[ADA])
    again = chainmark.follow_up(second, "again", seed=1).folder
    hand_in(again, ["Bo Simple", "", "0; 0"])
    book = chainmark.record(again, second, first)
    assert book.students == [ADA, "Bo Simple", CHIDI]
    assert shown(book.by_assignment) == [
        ["5/5", "", "", "5/5"],
        ["2/5", "2/5", "0/5", "4/10"],
        ["absent", "5/5", "", "5/5"],
    ]
