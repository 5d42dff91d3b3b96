"""Chainmark destroys only what it wrote, changes a folder all together, and leaves nothing stale."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from support import CLASS, ROOT, new, read, read_rows, run, write, write_rows

import chainmark
from chainmark import ChainmarkError
from chainmark.results.publishing import is_current

BANK = "title: Chains\nquestions:\n  - {context: A robbin., states: [A, B], parts: [{ask: state, steps: 3}]}\n"
WORK = Path("work")
QUIZZES = [("moodle", "quiz.xml"), ("canvas", "quiz.zip"), ("qti21", "quiz.zip")]


def contents(folder="work"):
    """Return every file that a teacher sees."""
    paths = (path for path in Path(folder).rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def marked():
    new(write("bank.yaml", BANK))
    chainmark.mark("work", write_rows("answers.csv", read_rows("work/teacher/key.csv")[:3]))


def forget_what_was_written():
    """Make the folder as the first release left it."""
    Path("work/.written.json").unlink()
    for last in WORK.glob("results/.last-marks.json"):
        write(last, json.dumps({key: value for key, value in json.loads(read(last)).items() if key != "made_from"}))


def hold_open(monkeypatch, name):
    """Refuse to move or replace a file, as Windows does while another program has it open."""
    held, replace = Path(name).resolve(), os.replace

    def guarded(source, target):
        if held in (Path(source).resolve(), Path(target).resolve()):
            raise PermissionError(13, "Access is denied", str(source), None, str(target))
        replace(source, target)

    monkeypatch.setattr(os, "replace", guarded)


def kill(call, before):
    """Make a call in a process that dies just as it would move something to the path `before`."""
    script = f"""
import os, pathlib, chainmark
def dying(move):
    return lambda a, b: os._exit(9) if pathlib.Path(b).resolve() == pathlib.Path({before!r}).resolve() else move(a, b)
os.replace, os.rename = dying(os.replace), dying(os.rename)
chainmark.{call}
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9


@pytest.mark.parametrize("released", [False, True])
def test_a_teachers_own_files_are_never_touched(marked, released):
    chainmark.add("work", ["Dara Late"])
    if released:
        forget_what_was_written()
    theirs = [
        "results/feedback - Copy.pdf",
        "results/feedback-2.pdf",
        "results/feedback/01-Ada-Example copy.html",
        "results/feedback/notes.html",
        "handout/added/worksheet for Dara.html",
        "templates/html/notes.txt",
        "exports/our quiz.xml",
        "essay.unfinished",
    ]
    for name in theirs:
        write(WORK / name, "mine")
    chainmark.decide("work", CLASS[0], "1a", 1, feedback=())
    write("ours/worksheet.html.j2", '{% extends "html/paper.html.j2" %}')
    chainmark.render("work", write("bank.yaml", BANK.replace("robbin", "robin")), templates="ours")
    assert [read(WORK / name) for name in theirs] == ["mine"] * len(theirs)
    assert "results/feedback/01-Ada-Example.html" not in contents()


def test_untouched_files_leave_no_copies(marked):
    before = contents().keys()
    chainmark.decide("work", CLASS[0], "1a", 1)
    assert not chainmark.render("work", paper="letter").notes
    assert contents().keys() == before


@pytest.mark.parametrize("name", ["results/marks.csv", "results/feedback/01-Ada-Example.html", "teacher/key.csv"])
def test_a_file_edited_in_place_is_kept_each_time(marked, name):
    path = WORK / name
    for text, tag in (("first", "edited"), ("second", "edited 2")):
        write(path, text)
        notes = chainmark.render("work").notes
        kept = path.with_stem(f"{path.stem} ({tag})")
        assert read(kept) == text and CLASS[0] in read(path) and kept.name in " ".join(notes)


def test_edited_feedback_is_kept_when_feedback_is_withdrawn(marked):
    write("work/results/feedback/01-Ada-Example.html", "mine")
    assert "(edited)" in run("mark", "work", "--feedback", "none").output
    assert contents("work/results/feedback") == {"01-Ada-Example (edited).html": b"mine"}


def test_a_table_with_only_a_name_changed_is_kept():
    new("quick-quiz")
    book = openpyxl.load_workbook("work/teacher/answers.xlsx")
    book.active["A2"] = "Ada (away)"
    book.save("work/teacher/answers.xlsx")
    chainmark.add("work", ["Dara Late"])
    assert openpyxl.load_workbook("work/teacher/answers (edited).xlsx").active["A2"].value == "Ada (away)"
    assert openpyxl.load_workbook("work/teacher/answers.xlsx").active["A5"].value == "Dara Late"


def test_new_templates_take_over_from_the_old_and_an_edited_one_is_kept():
    template = '{%% extends "html/paper.html.j2" %%}{%% block opening %%}%s{%% endblock %%}'
    write("first/worksheet.html.j2", template % "Riverside")
    write("second/solutions.html.j2", template % "Hilltop")
    new("quick-quiz", templates="first")
    write("work/templates/html/worksheet.html.j2", template % "Lakeside")
    chainmark.render("work", templates="work/templates")
    assert list(contents("work/templates")) == ["html/worksheet.html.j2"]
    write("work/templates/html/worksheet.html.j2", template % "Seaside")
    chainmark.render("work", templates="second")
    chainmark.render("work")
    assert "Seaside" in read("work/templates/html/worksheet.html (edited).j2")
    assert "Seaside" not in read("work/handout/worksheet.html") and "Hilltop" in read("work/teacher/solutions.html")


def test_a_released_folders_results_are_set_aside_once_and_its_changes_listed(marked):
    forget_what_was_written()
    write("work/results/marks.csv", "mine")
    write("work/results/.last-marks.json", json.dumps({"format": 1, "marks": {CLASS[0]: [0], CLASS[1]: [2]}}))
    assert not is_current(WORK)
    notes = " ".join(chainmark.add("work", ["Dara Late"]).notes)
    assert "Ada Example, 1a: 0 → 2" in notes and '"earlier"' in notes and is_current(WORK)
    kept = contents("work/earlier")
    assert kept["results/marks.csv"] == b"mine"
    assert '"earlier"' not in " ".join(chainmark.decide("work", CLASS[0], "1a", 1).notes)
    assert contents("work/earlier") == kept


def test_a_damaged_record_of_files_loses_nothing(marked):
    write("work/.written.json", "{")
    write("work/results/marks.csv", "mine")
    chainmark.mark("work")
    assert read("work/earlier/results/marks.csv") == "mine"


@pytest.mark.parametrize(("to", "out"), QUIZZES)
def test_an_export_overwrites_only_its_own_earlier_quiz(to, out):
    new(write("bank.yaml", BANK))
    chainmark.export("bank.yaml", to, f"other/{out}", versions=2, seed=2)
    for path in (Path("other", out), Path(write(f"essay/{out}", "mine"))):
        before = path.read_bytes()
        for source in ("work", "bank.yaml"):
            with pytest.raises(ChainmarkError, match="already exists"):
                chainmark.export(source, to, path)
        assert path.read_bytes() == before
    chainmark.export("other/quiz-assignment", to, f"other/{out}")
    chainmark.export("work", to, out)
    chainmark.add("work", ["Dara Late"])
    chainmark.export("work", to, out)
    assert not list(Path().rglob("*(earlier)*")) and not list(Path().rglob("*.unfinished"))


@pytest.mark.parametrize(("to", "out"), QUIZZES)
def test_an_unrecorded_export_is_recognised_and_kept(to, out):
    new(write("bank.yaml", BANK))
    chainmark.export("work", to, out)
    before = Path(out).read_bytes()
    chainmark.add("work", ["Dara Late"])
    forget_what_was_written()
    assert "quiz (earlier)" in chainmark.export("work", to, out).notes[-1]
    assert Path(out).with_stem("quiz (earlier)").read_bytes() == before != Path(out).read_bytes()


def test_a_zip_of_something_else_is_not_taken_for_an_export():
    new("quick-quiz")
    with zipfile.ZipFile("photos.zip", "w") as package:
        package.writestr("one.jpg", "")
    assert "already exists" in run("export", "work", "--to", "canvas", "--out", "photos.zip").stderr


def meanwhile(action):
    """Return a progress tracker that does something once, in the middle of the work."""
    waiting = [action]

    def track(items, total, doing):
        while waiting:
            waiting.pop()()
        return items

    return track


def test_a_file_that_appears_during_an_export_survives():
    new("quick-quiz")
    with pytest.raises(ChainmarkError, match="already exists"):
        chainmark.export("work", "qti21", "quiz.zip", track=meanwhile(lambda: write("quiz.zip", "mine")))
    assert read("quiz.zip") == "mine"


def test_a_quiz_may_go_inside_its_own_new_folder():
    WORK.mkdir()
    chainmark.export("quick-quiz", "moodle", "work/exports/quiz.xml", folder="work", versions=2)
    assert contents().keys() == {"assignment.json", "quizzes.json", "teacher/key.csv", "exports/quiz.xml"}


@pytest.mark.parametrize("empty_folder", [False, True])
def test_of_two_new_assignments_in_one_folder_the_later_is_refused(empty_folder):
    if empty_folder:
        WORK.mkdir()
    with pytest.raises(ChainmarkError, match="already exists"):
        new("quick-quiz", ["Dara Late"], track=meanwhile(lambda: new("quick-quiz")))
    assert [row[0] for row in read_rows("work/teacher/key.csv")[1:]] == CLASS
    assert os.listdir() == ["work"]


def test_the_next_command_clears_what_a_killed_one_left():
    kill("new('quick-quiz', 'work', formats=['html'])", before="work")
    assert len(os.listdir()) == 1
    old, recent = Path(".0123456789ab.unfinished"), Path(".ba9876543210.unfinished")
    old.mkdir()
    recent.mkdir()
    os.utime(old, (0, 0))
    new("quick-quiz")
    assert sorted(os.listdir()) == [recent.name, "work"]


@pytest.mark.parametrize("name", ["marks.csv", "gradebook-canvas.csv", "report.html", "feedback/02-Bao-Sample.html"])
def test_an_open_result_is_named_and_the_results_still_agree(marked, monkeypatch, name):
    before = contents("work/results")
    with monkeypatch.context() as windows:
        hold_open(windows, f"work/results/{name}")
        with pytest.raises(ChainmarkError, match=f"{Path(name).name}: .* close it"):
            chainmark.decide("work", CLASS[1], "1a", 1)
    assert contents("work/results") == before and not is_current(WORK)
    assert [(each.student, each.after) for each in chainmark.mark("work").changes] == [(CLASS[1], "1")]
    assert read_rows("work/results/gradebook-canvas.csv")[-1][-1] == "1" and is_current(WORK)
    assert contents("work/results").keys() == before.keys()


def added_sheet(resit):
    return "handout/added/04-Ada-Example-resit.html" if resit else "handout/added/04-Dara-Late.html"


@pytest.mark.parametrize("resit", [False, True])
@pytest.mark.parametrize("name", ["handout/worksheet.html", None, "results/marks.csv", "assignment.json"])
def test_an_open_file_stops_an_addition_whole(marked, monkeypatch, name, resit):
    joining = [CLASS[0]] if resit else ["Dara Late"]
    before, name = contents(), name or added_sheet(resit)
    with monkeypatch.context() as windows:
        hold_open(windows, WORK / name)
        with pytest.raises(ChainmarkError, match=f"{Path(name).name}: .* close it"):
            chainmark.add("work", joining, resit=resit)
    assert contents() == before
    assert len(chainmark.add("work", joining, resit=resit).assignment.students) == 4
    assert joining[0] in read(WORK / added_sheet(resit))


@pytest.mark.parametrize("resit", [False, True])
@pytest.mark.parametrize("before", ["assignment.json", None, "teacher/key.csv"])
def test_a_killed_addition_is_finished_by_the_next(marked, before, resit):
    joining = [CLASS[0]] if resit else ["Dara Late"]
    kill(f"add('work', {joining}, resit={resit})", before=f"work/{before or added_sheet(resit)}")
    assert not is_current(WORK)
    issued = chainmark.add("work", joining, resit=resit)
    assert len(issued.assignment.students) == 4 and issued.notes[0].startswith(f"Added {joining[0]}")
    assert joining[0] in read(WORK / added_sheet(resit)) and len(read_rows("work/results/marks.csv")) == 5
    assert not list(WORK.glob("*.unfinished")) and not list(WORK.rglob("*edited*")) and not (WORK / "earlier").exists()


def test_results_are_not_current_after_a_killed_write_or_a_change_to_the_answers(marked):
    assert is_current(WORK)
    kill("mark('work', feedback=())", before="work/.written.json")
    assert not is_current(WORK)
    chainmark.mark("work")
    shutil.copytree("work", "copy")
    assert is_current(Path("copy"))
    write("copy/marking.json", read("copy/marking.json") + " ")
    assert not is_current(Path("copy")) and not is_current(ROOT / "tests/frozen/format-1")


def test_adding_and_rewording_bring_the_results_up_to_date(marked):
    chainmark.add("work", ["Dara Late"])
    assert read_rows("work/results/marks.csv")[-1][0] == "Dara Late" and "2 of 4" in read("work/results/report.html")
    chainmark.render("work", write("bank.yaml", BANK.replace("robbin", "robin")))
    assert "A robin." in read("work/results/feedback/01-Ada-Example.html") and is_current(WORK)


def test_the_marks_of_the_key_never_reach_a_gradebook():
    new("quick-quiz")
    chainmark.mark("work", "work/teacher/key.csv")
    chainmark.add("work", ["Dara Late"])
    assert not list(WORK.glob("results/gradebook*"))


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize(
    ("versions", "change", "stale"),
    [
        (None, lambda: chainmark.add("work", ["Dara Late"]), True),
        (2, lambda: chainmark.add("work", ["Dara Late"]), False),
        (None, lambda: chainmark.render("work", write("bank.yaml", BANK.replace("robbin", "robin"))), True),
        (None, lambda: chainmark.render("work", paper="letter"), False),
    ],
)
def test_a_quiz_is_withdrawn_only_when_it_is_out_of_date(versions, change, stale, released):
    new(write("bank.yaml", BANK), versions=versions)
    chainmark.export("work", "moodle", "work/exports/quiz-moodle.xml")
    if released:
        forget_what_was_written()
    assert ("export it again" in " ".join(change().notes)) == stale
    assert Path("work/exports/quiz-moodle.xml").exists() != stale
