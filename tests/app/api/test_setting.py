import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from support import CLASS, ROBIN, bank, new, read, read_rows, run, totals, write, write_rows

import chainmark
from chainmark import ChainmarkError

PLAIN = "title: Chains\nquestions:\n  - {context: A robbin., states: [A, B], parts: [{ask: state, steps: 3}]}\n"


def test_an_assignment_is_never_overwritten():
    new("quick-quiz")
    before = read("work/assignment.json")
    assert "already exists" in run("new", "exam-short", "--out", "work").stderr
    assert read("work/assignment.json") == before


def test_the_seed_is_fresh_and_recorded():
    first, second = (new("quick-quiz", out=out, seed=None) for out in ("a", "b"))
    new("quick-quiz", out="c", seed=first.seed)
    assert first.seed != second.seed and read("a/handout/worksheet.html") == read("c/handout/worksheet.html")


def test_versions_are_shared_round_the_class():
    assignment = new("quick-quiz", [*CLASS, "Dara", "Elif"], versions=2)
    assert [student.sheet for student in assignment.students] == [0, 1, 0, 1, 0]


def test_the_answers_table_has_text_cells():
    new(bank(ROBIN + ", parts: [matrix, steady_state]"), ["=1+1"])
    sheet = openpyxl.load_workbook("work/teacher/answers.xlsx").active
    assert [cell.value for cell in sheet[1]] == ["student", "sheet", "1a", "1b"]
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["D2"].number_format) == ("=1+1", "s", "@")


def test_adding_changes_nobody_else_and_keeps_typed_answers():
    before = new("quick-quiz")
    keys = read_rows("work/teacher/key.csv")
    book = openpyxl.load_workbook("work/teacher/answers.xlsx")
    book.active["C2"] = "typed"
    book.save("work/teacher/answers.xlsx")
    after = chainmark.add("work", [*CLASS, "Dara Late"]).assignment
    assert after.sheets[:3] == before.sheets and [s.label for s in after.students] == [*CLASS, "Dara Late"]
    assert read_rows("work/teacher/key.csv")[:4] == keys
    assert openpyxl.load_workbook("work/teacher/answers.xlsx").active["C2"].value == "typed"
    assert (
        "Dara" in read("work/handout/added/04-Dara-Late.html")
        and "Ada" not in read("work/handout/added/04-Dara-Late.html").split("<body")[1]
    )


def test_a_resit_has_fresh_numbers_and_its_own_marks():
    new(write("bank.yaml", PLAIN))
    header, ada, *_ = read_rows("work/teacher/key.csv")
    chainmark.mark("work", write_rows("first.csv", [header, [ada[0], "0.5; 0.5"]]))
    chainmark.add("work", [CLASS[0]], resit=True)
    resit = read_rows("work/teacher/key.csv")[-1]
    marks = totals(chainmark.mark("work", write_rows("second.csv", [header, resit])))
    assert not chainmark.mark("work", write("all.csv", read("work/teacher/key.csv"))).missing
    assert resit[1] != ada[1] and (marks["Ada Example"], marks["Ada Example (resit)"]) == (0, 2)


def test_render_mends_wording_and_keeps_the_numbers():
    new(write("bank.yaml", PLAIN))
    keys = read("work/teacher/key.csv")
    chainmark.render("work", write("bank.yaml", PLAIN.replace("robbin", "robin").replace("steps: 3", "steps: 5")))
    sheet = read("work/handout/worksheet.html")
    assert "A robin." in sheet and "after 3 steps" in sheet and "after 5" not in sheet
    assert read("work/teacher/key.csv") == keys
    chainmark.add("work", ["Dara Late", "Example, Ada", "Bao Sample"])
    late = read("work/handout/added/04-Dara-Late.html")
    assert "A robin." in late and "after 3 steps" in late and "Example" not in late
    Path("bank.yaml").unlink()
    assert set(totals(chainmark.mark("work", write("copy.csv", keys))).values()) == {2, None}


@pytest.mark.parametrize(("old", "new_text"), [("ask: state", "ask: power"), ("[A, B]", "[B, A]")])
def test_render_refuses_a_different_question(old, new_text):
    new(write("bank.yaml", PLAIN))
    with pytest.raises(ChainmarkError, match="Only wording"):
        chainmark.render("work", write("bank.yaml", PLAIN.replace(old, new_text)))


def test_render_refuses_questions_in_another_order():
    first, second = "states: [A, B], parts: [matrix]", "states: [C, D], parts: [matrix]"
    new(bank(first, second))
    with pytest.raises(ChainmarkError, match="not in the order"):
        chainmark.render("work", bank(second, first))


def test_a_resit_goes_to_the_student_named_exactly():
    new("quick-quiz", ["Li Wang", "Wang Li"])
    assert chainmark.add("work", ["Wang Li"], resit=True).assignment.students[-1].label == "Wang Li (resit)"


def test_a_newer_or_damaged_record_is_explained():
    new("quick-quiz")
    write("work/assignment.json", json.dumps({"format": 99}))
    assert "newer Chainmark" in run("render", "work").stderr
    write("work/assignment.json", "{")
    assert "damaged" in run("render", "work").stderr


def test_the_demo_runs_twice_and_says_that_it_is_simulated():
    for folder in ("chainmark-demo", "chainmark-demo-2"):
        done = subprocess.run(
            [sys.executable, "-m", "chainmark", "demo"], capture_output=True, encoding="utf-8", check=True
        )
        assert "simulated" in done.stdout and "simulated" in read(f"{folder}/results/report.html")
    to_open = [line.strip() for line in done.stdout.split("Open these:")[1].splitlines() if line.startswith("  ")]
    assert len(to_open) >= 6 and all(Path(name).exists() for name in to_open)
    assert "right for the variant of Ada Example" in read("chainmark-demo/results/report.html")


def test_a_resit_for_a_name_without_its_accents_suggests_the_student():
    new("quick-quiz", ["Inés Ejemplo"])
    with pytest.raises(chainmark.ChainmarkError, match='did you mean "Inés Ejemplo"'):
        chainmark.add("work", ["Ines Ejemplo"], resit=True)
