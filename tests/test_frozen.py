"""What the released code stored must open whole. It wrote everything in tests/frozen, which is never regenerated."""

import html
import json
import shutil

import pytest
from support import ROOT, new, read, read_rows, without_points, write

import chainmark

FROZEN = ROOT / "tests/frozen"
FOLDERS = sorted(path.name for path in FROZEN.glob("format-*"))


@pytest.mark.parametrize("name", FOLDERS)
def test_a_released_folder_gives_the_same_marks(name):
    shutil.copytree(FROZEN / name, "work")
    marked = chainmark.mark("work", feedback=["html"])
    assert read_rows("work/results/marks.csv") == read_rows(FROZEN / name / "results/marks.csv")
    assert without_points(marked) == json.loads(read(FROZEN / name / "marks.json"))
    assert not marked.changes


@pytest.mark.parametrize("name", FOLDERS)
def test_a_released_folder_keeps_its_keys_when_it_is_extended_and_printed(name):
    shutil.copytree(FROZEN / name, "work")
    if chainmark.render("work", formats=["html"]).assignment.students:
        chainmark.add("work", ["Dara Late"])
    keys = read_rows(FROZEN / name / "teacher/key.csv")
    assert read_rows("work/teacher/key.csv")[: len(keys)] == keys


def test_marks_that_the_release_got_wrong_are_mended_and_listed():
    shutil.copytree(FROZEN / "faulty-1", "work")
    marked = chainmark.mark("work", feedback=())
    assert [(change.student, change.part, change.before, change.after) for change in marked.changes] == [
        ("Ada Example", "1b", "0", "4"),  # a formula in t
        ("Bao Sample", "1a", "0", "absent"),  # a row of dashes
        ("Bao Sample", "1b", "0", "absent"),
        ("Dara Pretend", "1b", "4", "0"),  # the blank of the hand-in that counts was filled from another
    ]
    # Chidi's row had been emptied, and Finn's set aside after it was corrected.
    statuses = ["final", "absent", "provisional", "final", "final", "absent"]
    assert [script.status for script in marked.scripts] == statuses
    assert chainmark.settle("work", 6, undo=True).scripts[5].earned == 6


def test_a_seed_deals_what_it_dealt_when_the_format_was_frozen():
    stored = json.loads(read(FROZEN / "format-1/assignment.json"))
    new(write("bank.yaml", stored["bank"]), [student["name"] for student in stored["students"]], seed=stored["seed"])
    assert read_rows("work/teacher/key.csv") == read_rows(FROZEN / "format-1/teacher/key.csv")


def test_a_released_bank_with_every_key_deals_and_prints_as_it_did():
    new(FROZEN / "bank-1/every-key.yaml", None, versions=2, seed="frozen")
    assert read_rows("work/teacher/key.csv") == read_rows(FROZEN / "bank-1/key.csv")
    sheet = html.unescape(read("work/handout/worksheet.html"))
    assert "The set {1, 2} and a price of $5 or $8 stay text." in sheet
    assert "The braces in {p} and {state(0, Loft)} are only text." in sheet
    assert "after 3 steps?" in sheet
