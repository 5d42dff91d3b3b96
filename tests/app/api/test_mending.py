"""Mending an assignment that has been set and marked."""

import shutil
from pathlib import Path

import pytest
from classroom import ADA, BAO, STEADY, ZOE, T, code, mark, queries, standing
from support import CLASS, ROBIN, ROOT, bank, new, read, read_rows, run, totals, write, write_rows

import chainmark
from chainmark import ChainmarkError
from chainmark.store import folder

TWO_QUESTIONS = (ROBIN + ", parts: [matrix]", ROBIN + ", context: A second robin., parts: [steady_state]")


def everything_shown():
    paths = [path for shelf in ("handout", "teacher", "results") for path in Path("work", shelf).rglob("*")]
    return "".join(read(path) for path in paths if path.suffix in (".html", ".csv"))


def test_a_renamed_student_keeps_their_sheet_answers_and_marks(work):
    mark([ADA, T, "0.9; 0.1"], [BAO, T, STEADY])
    chainmark.decide("work", ADA, "1b", 1, comment="Nearly")
    before = standing(chainmark.review("work"))
    issued = chainmark.mend("work", rename={ADA: "Adah Exemplar"})
    assert (issued.assignment.sheets, issued.assignment.questions) == (work.sheets, folder.load(Path("work")).questions)
    assert standing(chainmark.review("work")) == {"Adah Exemplar": before[ADA], BAO: before[BAO]}
    assert "Nearly" in read("work/results/feedback/01-Adah-Exemplar.html")
    assert ADA not in everything_shown() and not list(Path("work/results/feedback").glob("*Ada-*"))
    assert not [note for note in issued.notes if "→" in note]


def test_work_handed_in_later_under_the_old_name_still_counts(work):
    chainmark.mend("work", rename={ADA: "Adah Exemplar"})
    chainmark.mend("work", rename={"adah exemplar": "Adah Final"})
    marked = chainmark.mark("work", write("ada.txt", code(work)))
    assert list(standing(marked)) == ["Adah Final"] and not queries(marked)


def test_a_resit_is_renamed_too_and_a_namesake_is_told_apart(work):
    chainmark.add("work", [ADA], resit=True)
    students = chainmark.mend("work", rename={ADA: BAO}).assignment.students
    assert [each.label for each in students] == [f"{BAO} (2)", BAO, ZOE, f"{BAO} (2) (resit)"]
    assert students[3].person == students[0].label


def test_an_answer_that_fitted_two_namesakes_is_not_settled_by_renaming_one():
    new(bank(ROBIN + ", parts: [matrix, steady_state]"), ["Sam Lee", "Sam Lee"])
    assert queries(mark(["Sam Lee", T, STEADY]))
    chainmark.mend("work", rename={"Sam Lee (2)": "Sam Li"})
    assert not chainmark.review("work").handed_in


def test_a_removed_student_appears_nowhere_and_comes_back_with_their_marks(work):
    before = standing(mark([ADA, T, STEADY], [BAO, T, "0.9; 0.1"]))
    chainmark.mend("work", remove=["0429"])
    assert list(totals(chainmark.review("work"))) == [BAO, ZOE]
    assert ADA not in everything_shown()
    with pytest.raises(ChainmarkError, match="was removed"):
        chainmark.add("work", [ADA])
    chainmark.decide("work", BAO, "1b", 0)
    chainmark.mend("work", restore_students=[ADA])
    assert standing(chainmark.review("work")) == before


def test_without_a_class_list_a_name_on_work_is_mended_or_removed():
    new(bank(ROBIN + ", parts: [matrix, steady_state]"), None)
    mark(["Ada Exmple", T, "0.9; 0.1"], [BAO, T, STEADY])
    chainmark.decide("work", "Ada Exmple", "1b", 1)
    earned = totals(chainmark.review("work"))["Ada Exmple"]
    chainmark.mend("work", rename={"Ada Exmple": ADA}, remove=[BAO])
    assert {name: mark for name, mark in totals(chainmark.review("work")).items() if mark} == {ADA: earned}


def test_a_dropped_question_leaves_the_sheets_and_totals_until_it_is_restored():
    work = new(bank(*TWO_QUESTIONS))
    chainmark.mark("work", write_rows("a.csv", [["student", "1a", "2a"], [ADA, "0 1; 1 0", STEADY]]))
    chainmark.decide("work", ADA, "1a", 1)
    chainmark.export("work", "moodle", "quiz.xml")
    second = work.questions[1].marks
    chainmark.mend("work", drop=[1])
    script = chainmark.review("work").scripts[0]
    assert (script.earned, script.available, script.status) == (second, second, "final")
    assert "A second robin" in read("work/handout/worksheet.html")
    assert read("work/handout/worksheet.html").count("Feeder") < read("work/handout/answer-page.html").count("Feeder")
    assert read_rows("work/teacher/key.csv")[1][1] == ""
    assert f"{second} marks" in read("work/handout/worksheet.html")
    chainmark.export("work", "moodle", "quiz.xml")
    assert read("quiz.xml").count('type="cloze"') == 1
    chainmark.mend("work", restore_questions=[1])
    assert chainmark.review("work").scripts[0].earned == second + 1


def test_headings_are_mended_and_survive_a_corrected_bank():
    source = bank(ROBIN + ", parts: [matrix]")
    new(source)
    assert run("mend", "work", "--title", "A <b> & B", "--instructions", "Use $T$.", "--class", "12B").exit_code == 0
    assignment = chainmark.render("work", source).assignment
    assert (assignment.title, assignment.instructions, assignment.group) == ("A <b> & B", "Use $T$.", "12B")
    assert "A &lt;b&gt; &amp; B" in read("work/handout/worksheet.html")


@pytest.mark.parametrize(
    ("change", "remedy"),
    [
        ({"title": " "}, "cannot be empty"),
        ({"instructions": r"Use $\nonsense$"}, "nonsense"),
        ({"rename": {"Ada Exampel": "A"}}, "Ada Example"),
        ({"rename": {ADA: " "}}, "the new name"),
        ({"ids": {ADA: "0430"}}, "each needs their own"),
        ({"remove": [ADA, BAO, ZOE]}, "no student"),
        ({"drop": [1]}, "no question"),
        ({"drop": [2]}, "from 1 to 1"),
    ],
)
def test_a_refused_change_changes_nothing(work, change, remedy):
    before = read("work/assignment.json")
    with pytest.raises(ChainmarkError, match=remedy):
        chainmark.mend("work", class_name="12B", **change)
    assert read("work/assignment.json") == before


def test_a_folder_from_the_first_release_is_mended():
    released = next(path for path in sorted((ROOT / "tests/frozen").rglob("marking.json"))).parent
    shutil.copytree(released, "work")
    before = totals(chainmark.review("work"))
    first = next(iter(before))
    chainmark.mend("work", rename={first: "Renamed Sample"})
    assert list(totals(chainmark.review("work")).values()) == list(before.values())


def test_a_deleted_assignment_is_restored_whole_even_if_its_name_is_taken(work):
    before = standing(mark([ADA, T, STEADY]))
    assert run("delete", "work").exit_code == 0 and not Path("work").exists()
    new(bank(ROBIN + ", parts: [matrix]"))
    assert chainmark.restore("work").name == "work-2"
    assert standing(chainmark.review("work-2")) == before
    with pytest.raises(ChainmarkError, match="nothing to restore"):
        chainmark.restore("work")
    with pytest.raises(ChainmarkError, match="there is no assignment"):
        chainmark.delete(".")


def test_a_class_is_used_again_with_its_ids_name_and_large_print(work):
    chainmark.mend("work", class_name="12B", remove=[BAO])
    chainmark.render("work", large_print=[ADA])
    chainmark.add("work", [ADA], resit=True)
    again = new(bank(ROBIN + ", parts: [matrix]"), "work", out="next")
    assert [(each.label, each.id, each.large_print) for each in again.students] == [
        (ADA, "0429", True),
        (ZOE, "0431", False),
    ]
    assert again.group == "12B"


@pytest.mark.parametrize("name", ["Zoe Muller", "Müller Zoë", "Zoë Müler", "Sam Lee"])
def test_a_newcomer_who_may_already_have_a_sheet_is_asked_about(name):
    new(bank(ROBIN + ", parts: [matrix]"), ["Zoë Müller", "Sam Lee", *CLASS])
    with pytest.raises(ChainmarkError, match=f'nobody was added: is "{name}"'):
        chainmark.add("work", [name])
    assert len(chainmark.add("work", [name], new=True).assignment.students) == 6


def test_the_whole_class_list_adds_only_its_newcomers():
    new(bank(ROBIN + ", parts: [matrix]"), ["Zoë Müller", "Sam Lee", *CLASS])
    students = chainmark.add("work", ["Zoë Müller", "Zoe Muller", "Sam Lee", "Sam Lee", *CLASS]).assignment.students
    assert [each.label for each in students[5:]] == ["Zoe Muller", "Sam Lee (2)"]
