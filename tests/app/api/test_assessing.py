import datetime
import json
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest
from classroom import ADA, BAO, CHIDI, HEADER, STEADY, T, code, mark, problems
from support import ROBIN, bank, new, pdf_pages, read, read_rows, run, totals, write, write_rows

import chainmark
from chainmark import ChainmarkError
from chainmark.generator.files import MAX_FILE


def test_marks_are_in_class_order_and_the_absent_have_none(work):
    mark([BAO, T, "0.8^5"], [ADA, "0.6 0.8; 0.4 0.3", ""], ["Zoë O'Marrow", "", ""])
    assert [[row[0], *row[4:]] for row in read_rows("work/results/marks.csv")] == [
        ["student", "1a", "1b", "total", "out of", "percent", "status"],
        [ADA, "1", "0", "1", "5", "20", "final"],
        [BAO, "2", "review", "2", "5", "40", "provisional"],
        ["Zoë O'Marrow", "", "", "", "", "", "absent"],
    ]
    assert [cell.value for cell in openpyxl.load_workbook("work/results/marks.xlsx").active[2]][:2] == [ADA, "0429"]
    assert read_rows("work/results/gradebook-moodle.csv")[1:] == [["ada@example.org", "2", "1", "20"]]
    assert read_rows("work/results/gradebook-canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Markov chains"],
        ["Points Possible", "", "", "", "", "5"],
        [ADA, "", "0429", "ada@example.org", "", "1"],
    ]


def test_json_is_all_that_is_printed(work):
    result = run("mark", "work", write_rows("answers.csv", [HEADER, ["429", "0.6 0.4; 0.8 0.2", ""]]), "--json")
    marks = [
        [m[key] for key in ("student", "part", "outcome", "earned", "available", "reason")]
        for m in json.loads(result.stdout)["marks"]
    ]
    assert marks == [[ADA, "1a", "correct", 2, 2, "row_convention"], [ADA, "1b", "blank", 0, 3, "blank"]]


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ([HEADER, ["Zoë O'Marrow", "0,6 0,8; 0,4 0,2", "0,667; 0,333"]], {"delimiter": ";", "encoding": "cp1252"}),
        ([HEADER, ["ZOË O’MARROW", T, STEADY]], {"delimiter": "\t", "encoding": "utf-16"}),
        (
            [["Test 1"], [], ["Name", "Q1 (a)", " 1B "], ["", "", ""], ["O'Marrow, Zoe", T, STEADY]],
            {"encoding": "utf-8-sig"},
        ),
        ([["1b", "notes", "E-mail", "1a"], [STEADY, "late", "Zoe@Example.org", T]], {}),
        ([["First name", "Last name", "1a", "1b"], ["Zoë", "O'Marrow", T.replace("; ", "\n"), STEADY]], {}),
    ],
)
def test_a_table_as_people_save_it(work, rows, options):
    assert totals(chainmark.mark("work", write_rows("answers.csv", rows, **options)))["Zoë O'Marrow"] == 5


def test_a_workbook_with_numbers_and_a_date():
    new(bank(ROBIN + ", parts: [{ask: steady_state, of: Hedge}]"))
    book = openpyxl.load_workbook("work/teacher/answers.xlsx")
    book.active["C2"], book.active["C3"] = 1 / 3, datetime.datetime(2026, 3, 1)
    book.active["C3"].number_format = "d-mmm"
    book.save("answers.xlsx")
    marked = chainmark.mark("work", "answers.xlsx")
    assert [s.parts[0].mark.reason for s in marked.handed_in] == ["correct", "looks_like_date"] and marked.missing == [
        CHIDI
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [
            [
                "Timestamp",
                "Username",
                "Total score",
                "(a) Matrix",
                "(a) Matrix [Score]",
                "(a) Matrix [Feedback]",
                "(b) Steady",
                "(b) Steady [Score]",
            ],
            ["2026/03/03 9:00:11 AM GMT+1", "bao@example.org", "0.00 / 0", T, "-- / 0", "", STEADY, "-- / 0"],
        ],
        [
            ["ID", "Start time", "Email", "Name", "Name2", "1a\xa0Matrix", "Points - 1a\xa0Matrix", "1b. Steady state"],
            ["429", "03.03.2026 09:00", "anonymous", "", BAO, T, "", STEADY],
        ],
    ],
    ids=["google", "microsoft"],
)
def test_a_download_from_a_form(work, rows):
    assert totals(chainmark.mark("work", write_rows("form.csv", rows))) == {ADA: None, BAO: 5, "Zoë O'Marrow": None}


def test_codes_in_files_zips_text_and_forms(work):
    write("inbox/ada.txt", code(work))
    write("inbox/photo.jpg", "\x00\x01")
    with zipfile.ZipFile("more.zip", "w") as archive:
        wrapped = code(work, 1)
        archive.writestr("../bao.txt", f"Here it is:\r\n{wrapped[:50]}\r\n{wrapped[50:]}\r\nThanks")
        archive.writestr("__MACOSX/._bao.txt", b"\x00")
    write_rows(
        "form.csv",
        [["Timestamp", "Email Address", "Paste your code"], ["3/3/2026 9:00", "zoe@example.org", code(work, 2)]],
    )
    marked = chainmark.mark("work", "inbox", "more.zip", "form.csv")
    assert set(totals(marked).values()) == {5} and problems(marked) == [("unreadable", "")]


def test_every_stray_submission_is_listed(work):
    codes = [
        code(work, assignment="ELSEWHERE"),
        code(work, 1)[:-12] + "A" + code(work, 1)[-11:],
        code(work, 2, student=BAO),
    ]
    chainmark.mark("work", write("codes.txt", "\n".join(codes)))
    marked = mark(["Nobody", T, STEADY])
    assert problems(marked) == [("wrong assignment", ADA), ("unreadable", ""), ("unknown", BAO), ("unknown", "Nobody")]
    assert len(marked.missing) == 3
    chainmark.settle("work", 1, ignore=True)
    marked = chainmark.settle("work", 4, student="ada@example.org")
    assert totals(marked)[ADA] == 5 and [problem.open for problem in marked.problems] == [False, True, True]


def test_differing_repeats_wait_for_the_teacher(work):
    chainmark.mark("work", write("first.txt", code(work)))
    assert not chainmark.mark("work", write("copy.txt", code(work))).problems
    marked = chainmark.mark("work", write("second.txt", code(work, answers={"1a": T, "1b": "0.5; 0.5"})))
    assert problems(marked) == [("repeated", ADA)] and [part.mark.reason for part in marked.scripts[0].parts] == [
        "correct",
        "repeated",
    ]
    assert totals(chainmark.settle("work", 2))[ADA] == 2
    assert totals(chainmark.settle("work", 1))[ADA] == 5


def test_two_rows_for_one_student_are_not_guessed_between(work):
    assert mark([ADA, T, STEADY], [ADA, T, "1 0"]).scripts[0].status == "provisional"
    assert totals(chainmark.settle("work", None))[ADA] == 5


def test_namesakes():
    new(bank(ROBIN + ", parts: [matrix, steady_state]"), write("class.csv", "name,id\nSam Lee,01\nSam Lee,02\nAda,2\n"))
    marked = mark(["Sam Lee", T, STEADY], ["02", T, ""], ["Sam Lee (1)", "", STEADY], ["002", T, STEADY])
    assert totals(marked) == {"Sam Lee (1)": 3, "Sam Lee (2)": 2, "Ada": None}
    assert problems(marked) == [("unknown", "Sam Lee"), ("unknown", "002")]
    assert len(list(Path("work/results/feedback").iterdir())) == 2


def test_versions_without_a_class_list():
    assignment = new("quick-quiz", None, versions=3)
    header, one, two, _ = read_rows("work/teacher/key.csv")
    marked = mark(
        [ADA, "2", *two[2:]], [BAO, assignment.sheets[0].code.lower(), *one[2:]], [CHIDI, "", *one[2:]], header=header
    )
    assert totals(marked) == {ADA: 11, BAO: 11} and problems(marked) == [("unknown", CHIDI)]


def test_batches_corrections_and_decisions(work):
    mark([ADA, T, "0.667 or 0.5"], ["Bau", T, STEADY])
    chainmark.decide("work", ADA, "1b", 1.5, comment="Method")
    marked = mark([ADA, "0.6 0.8; 0.4 0.3", "0.667 or 0.5"], [BAO, T, STEADY])
    assert [(c.student, c.part, c.before, c.after) for c in marked.changes] == [(ADA, "1a", "2", "1")]
    assert totals(marked)[ADA] == 2.5 and not marked.problems
    marked = mark(["431", STEADY], name="late.csv", header=["id", "1b"])
    assert list(totals(marked).values()) == [2.5, 5, 3]
    assert list(totals(chainmark.decide("work", None, "1a", void=True)).values()) == [1.5, 3, 3]
    shutil.rmtree("work/results")
    assert [(script.earned, script.available) for script in chainmark.mark("work").scripts] == [
        (1.5, 3),
        (3, 3),
        (3, 3),
    ]
    assert totals(mark([ADA, T, STEADY]))[ADA] == 3  # the decision was about another answer
    assert len(list(Path("work/submissions").iterdir())) == 4


def test_marking_a_folder_again_does_not_undo_a_correction(work):
    Path("inbox").mkdir()
    write_rows("inbox/first.csv", [HEADER, [ADA, T, "0.5 0.5"]])
    chainmark.mark("work", "inbox")
    mark([ADA, T, STEADY], name="mended.csv")
    assert totals(chainmark.mark("work", "inbox"))[ADA] == 5


def test_two_files_of_one_name_do_not_erase_each_other(work):
    mark([ADA, T, ""])
    assert totals(mark([ADA, "", STEADY]))[ADA] == 5


def test_an_unknown_row_stays_listed_while_it_is_in_the_file(work):
    mark(["Zed", T, STEADY])
    assert problems(mark(["Zed", T, STEADY], [ADA, T, STEADY])) == [("unknown", "Zed")]


def test_editing_an_old_table_leaves_a_later_correction_alone(work):
    mark([ADA, "1 0; 0 1", "1 0"])
    mark([ADA, "", STEADY], name="mended.csv")
    assert totals(mark([ADA, T, "1 0"]))[ADA] == 5
    assert totals(mark([ADA, "1 0; 0 1", "1 0"]))[ADA] == 3


def test_a_bare_name_after_a_resit_never_replaces_the_first_sitting(work):
    mark([ADA, T, STEADY])
    chainmark.add("work", [ADA], resit=True)
    marked = mark([ADA, T, "1 0"], name="resit.csv")
    assert totals(marked)[ADA] == 5 and problems(marked) == [("unknown", ADA)]
    assert marked.scripts[0].status == "provisional"


def test_a_correction_is_marked_against_the_version_that_was_sat():
    new(bank("states: [A, B], parts: [matrix, steady_state]"), versions=2)
    _, _, (_, matrix, steady), _ = read_rows("work/teacher/key.csv")
    mark([ADA, "2", matrix, ""], header=["student", "version", "1a", "1b"])
    assert totals(mark([ADA, steady], name="mended.csv", header=["student", "1b"]))[ADA] == 5


def test_the_key_is_still_the_key_after_students_are_added():
    new(bank("states: [A, B], parts: [matrix]"), ["Sam Lee"])
    shutil.copy("work/teacher/key.csv", "key (1).csv")
    chainmark.add("work", ["Sam Lee", "Sam Lee"])
    assert totals(chainmark.mark("work", "work/teacher/key.csv")) == {"Sam Lee": 2, "Sam Lee (2)": 2}
    mark(["Sam Lee (2)", "1 0; 0 1"], header=["student", "1a"])
    chainmark.mark("work", "key (1).csv")
    assert totals(chainmark.review("work")) == {"Sam Lee": None, "Sam Lee (2)": 0}


def test_a_part_that_never_arrived_keeps_the_total_provisional(work):
    assert mark([ADA, T], header=["student", "1a"]).scripts[0].status == "provisional"
    assert not Path("work/results/gradebook-moodle.csv").exists()
    assert chainmark.decide("work", None, "1b", void=True).scripts[0].status == "final"


def test_identities_that_disagree_are_not_guessed_between(work):
    rows = [
        ["Timestamp", "Name", "Code", "1a", "1b"],
        ["9:00", BAO, code(work), "", ""],
        ["9:01", "Zoë O'Marrow", "", T, STEADY],
    ]
    chainmark.mark("work", write_rows("form.csv", rows))
    marked = mark(["Zed Stranger", "0430", T, STEADY], header=["name", "id", "1a", "1b"])
    assert problems(marked) == [("unknown", ADA), ("unknown", "Zed Stranger")]
    assert list(totals(marked).values()) == [None, None, 5]


def test_a_mark_for_an_answer_that_has_since_changed_is_refused(work):
    mark([ADA, T, STEADY])
    with pytest.raises(ChainmarkError, match="has changed"):
        chainmark.decide("work", ADA, "1b", 0, seen="0.8^5")


def test_the_key_never_mixes_with_real_marks(work):
    assert set(totals(chainmark.mark("work", "work/teacher/key.csv")).values()) == {5}
    assert list(totals(mark([ADA, T, ""])).values()) == [2, None, None]
    before = read("work/results/marks.csv")
    chainmark.mark("work", "work/teacher/key.csv")
    assert read("work/results/marks.csv") == before and totals(chainmark.review("work"))[BAO] is None


def test_only_the_teacher_can_mark_a_diagram():
    assignment = new(bank(ROBIN + ", parts: [diagram, steady_state]"))
    marked = chainmark.mark("work", write("ada.txt", code(assignment, answers={"1a": "3", "1b": STEADY})))
    assert [part.mark.reason for _, part in marked.queue] == ["teacher_marks"]
    assert totals(mark([ADA, "2,5", ""], [BAO, "4", ""])) == {ADA: 5.5, BAO: 0, CHIDI: None}


def test_the_queue_shows_what_the_teacher_needs(work):
    mark([ADA, T, "66.7 33.3\x1b[2J"], [BAO, T, "66.7 33.3"])
    shown = run("review", "work").stdout
    assert all(
        text in shown for text in ("typed    66.7 33.3", "read as  66.7; 33.3", "key      2/3; 1/3", "rule     3 sf")
    )
    assert "\x1b" not in shown


def test_feedback_is_private_and_names_the_mistake():
    new(bank(ROBIN + ", parts: [matrix, steady_state]"), ["=1+1", "../Bao <b>"], formats=["pdf"])
    mark(["=1+1", T, "2 1"], ["../Bao <b>", "<script>😀\U0010fffd", "x" * 300_000])
    first, second = map(read, sorted(Path("work/results/feedback").iterdir()))
    assert "Divide by their total" in first and "Answer:" in first and "Bao" not in first.split("<body")[1]
    assert "&lt;script&gt;😀" in second and "too long" in second
    assert "Divide by their total" in pdf_pages("work/results/feedback.pdf")[0]
    assert read_rows("work/results/marks.csv")[1][0] == "'=1+1"
    assert openpyxl.load_workbook("work/results/marks.xlsx").active["A2"].data_type == "s"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no answers here"),
        ("student,1a,1b\n", "Nothing has been handed in"),
        ("student,score\nAda,3\n", "no column is headed with a part"),
        ("1a,1b\n1,2\n", "no column says whose"),
        ("student,1a,7c\nAda,1,2\n", '"7c" is not a part'),
        ("student,1a,1A\nAda,1,2\n", "two columns"),
        ("student,1a,1b\nAda,1,0.6,0.4\n", "answers.csv:2: this row has more cells"),
        ("student,1a,1b,\nAda,1,0.6,0.4\n", "answers.csv:2: an answer runs on"),
        ("PK\x03\x04 broken", "damaged"),
    ],
)
def test_a_broken_answers_file_changes_nothing(work, text, message):
    result = run("mark", "work", write("answers.csv", text))
    assert result.exit_code == 1 and message in result.stderr
    assert not {"results", "marking.json", "submissions"} & {path.name for path in Path("work").iterdir()}


def test_a_zip_that_unpacks_past_the_limit_is_refused(work):
    with (
        zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.txt", "w") as file,
    ):
        for _ in range(MAX_FILE // 10**7 + 1):
            file.write(bytes(10**7))
    with pytest.raises(ChainmarkError, match="limit of 200 MB"):
        chainmark.mark("work", "bomb.zip")


def test_two_writers_lose_nothing(work):
    mark(*([student.label, T, ""] for student in work.students))
    jobs = [(student.label, part) for student in work.students for part in ("1a", "1b")]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda job: chainmark.decide("work", *job, 0.5, feedback=()), jobs))
    assert set(totals(chainmark.review("work")).values()) == {1}


KILLED = """
import os, sys, chainmark
left, replace = int(sys.argv[1]), os.replace
def dying(*paths):
    global left
    left -= 1
    if left < 0:
        os._exit(9)
    replace(*paths)
os.replace = dying
chainmark.mark("work", "late.csv") if sys.argv[2] == "mark" else chainmark.add("work", ["Dara Late"])
"""


@pytest.mark.parametrize("command", ["mark", "add"])
@pytest.mark.parametrize("writes", [0, 1, 2, 3, 5])
def test_being_killed_part_way_loses_nothing(work, command, writes):
    mark([ADA, T, "?"])
    chainmark.decide("work", ADA, "1b", 2)
    write_rows("late.csv", [HEADER, [BAO, T, STEADY]])
    assert subprocess.run([sys.executable, "-c", KILLED, str(writes), command], check=False).returncode == 9
    assert totals(chainmark.review("work"))[ADA] == 4
    assert chainmark.add("work", ["Dara Late"]).assignment.sheets[:3] == work.sheets
    marked = chainmark.mark("work", "late.csv")
    assert list(totals(marked).values()) == [4, 5, None, None] and not marked.problems
    assert "Dara Late" in read("work/handout/worksheet.html")
