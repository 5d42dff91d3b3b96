"""A stored assignment keeps its marks by construction: what was issued is stored, and is what counts."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from support import ROBIN, ROOT, bank, new, read, totals, without_points, write, write_rows

import chainmark
from chainmark import ChainmarkError
from chainmark.grader.kinds import KINDS


def edit(name, change):
    stored = json.loads(read(name))
    change(stored)
    write(name, json.dumps(stored))


def variant(stored):
    return stored["questions"][0]["variants"][0]


def mark_ada():
    return totals(chainmark.mark("work", write_rows("a.csv", [["student", "1a"], ["Ada Example", "2/3"]])))[
        "Ada Example"
    ]


@pytest.fixture
def robin():
    new(bank(ROBIN + ", parts: [{ask: steady_state, of: Feeder}]"))


@pytest.mark.parametrize(
    "job",
    [mark_ada, lambda: chainmark.render("work"), lambda: chainmark.export("work", "moodle", "quiz.xml")],
    ids=["mark", "render", "export"],
)
def test_a_solver_that_has_drifted_from_the_stored_key_is_refused(robin, monkeypatch, job):
    monkeypatch.setattr(KINDS["steady_state"], "solve", lambda self, facts: Fraction("0.6667"))
    with pytest.raises(ChainmarkError, match="was issued with the key 2/3"):
        job()
    assert not Path("work/results").exists() and not Path("quiz.xml").exists()


def test_a_key_that_is_only_spelt_differently_is_accepted(robin):
    edit("work/assignment.json", lambda stored: variant(stored).update(keys=["0.6666666667"]))
    assert mark_ada() == 3


def test_a_kind_from_a_newer_release_is_not_called_damage(robin):
    edit("work/assignment.json", lambda stored: variant(stored).update(parts=[{"ask": "from_the_future"}]))
    with pytest.raises(ChainmarkError, match="If a newer Chainmark made it, upgrade") as error:
        chainmark.review("work")
    assert "damaged" not in str(error.value)


def test_a_download_is_read_against_the_layout_that_was_exported():
    issued = chainmark.export(bank(ROBIN + ", parts: [regular, steady_state]"), "moodle", "quiz.xml", folder="work")
    # As if an earlier release had asked the parts the other way round.
    edit("work/quizzes.json", lambda stored: stored["layouts"]["moodle"]["0"]["0"].reverse())
    row = ["Example", "Ada", "ada@example.org", "Finished", "", "4", f"Variant {issued.assignment.sheets[0].code}-1."]
    header = ["Last name", "First name", "Email address", "Status", "Started", "Grade", "Question 1", "Response 1"]
    write_rows("responses.csv", [header, [*row, "part 1: 0.667; part 2: 0.333; part 3: Yes"]])
    assert totals(chainmark.mark("work", "responses.csv")) == {"Ada Example": 4}
    with pytest.raises(ChainmarkError, match="exported before with other boxes"):
        chainmark.export("work", "moodle", "again.xml")


def test_downloads_of_a_quiz_that_the_first_release_exported_read_as_they_did():
    frozen = ROOT / "tests/frozen/format-1-quiz"
    Path("work").mkdir()
    shutil.copy(frozen / "assignment.json", "work")
    marked = chainmark.mark("work", *sorted((frozen / "submissions").iterdir()), feedback=())
    released = json.loads(read(frozen / "marks.json"))
    assert sorted(without_points(marked), key=str) == sorted(released, key=str)


def test_a_resit_is_known_by_its_record_and_not_by_its_label():
    shutil.copytree(ROOT / "tests/frozen/format-1-class", "work")
    students = chainmark.add("work", ["Chidi Madeup"], resit=True).assignment.students
    assert [(student.label, student.person) for student in students[-2:]] == [
        ("Chidi Madeup (resit)", "Chidi Madeup"),
        ("Chidi Madeup (resit 2)", "Chidi Madeup"),
    ]
