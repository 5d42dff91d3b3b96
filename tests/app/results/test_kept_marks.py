"""A decision or an addition marks nobody again, unless what the marks came from has changed."""

from pathlib import Path

import pytest
from support import CLASS, ROBIN, bank, new, read, write, write_rows

import chainmark
from chainmark.generator.issue.assignment import encode
from chainmark.results import classwork, kept_marks

RIGHT, ONE_STEP = "0.68; 0.32", "0.6; 0.4"


@pytest.fixture
def marked_again(monkeypatch):
    """Mark a class, and then list what was typed in each script that is marked afterwards."""
    new(bank(ROBIN + ", parts: [{ask: state, steps: 2}]"))
    chainmark.mark("work", write_rows("answers.csv", [["student", "1a"], [CLASS[0], RIGHT], [CLASS[1], ONE_STEP]]))
    seen, mark = [], classwork.mark_answers
    monkeypatch.setattr(classwork, "mark_answers", lambda *a: seen.append(a[2]["1a"][0].text) or mark(*a))
    return seen


def test_a_decision_and_an_addition_mark_nobody_and_give_the_same_marks(marked_again):
    chainmark.add("work", ["Dara Late"])
    decided = chainmark.decide("work", CLASS[1], "1a", 0.5)
    assert not marked_again
    assert encode(decided.scripts) == encode(chainmark.review("work").scripts)


def test_only_answers_that_have_changed_are_marked(marked_again):
    chainmark.mark("work", write_rows("late.csv", [["student", "1a"], [CLASS[2], "0.1; 0.9"]]))
    assert len(marked_again) == 3, "marking itself always starts afresh"
    marked_again.clear()
    write("work/marking.json", read("work/marking.json").replace(ONE_STEP, RIGHT))
    scripts = chainmark.expect_working("work", False).scripts
    assert marked_again == [RIGHT] and scripts[1].earned == scripts[0].earned > 0


@pytest.mark.parametrize("what", ["release", "rules", "damage"])
def test_everyone_is_marked_again_after_a_change_of(marked_again, monkeypatch, what):
    if what == "release":
        monkeypatch.setattr(kept_marks, "VERSION", "99")
    elif what == "rules":
        text = read("work/assignment.json")
        write("work/assignment.json", text.replace('"accept_transpose":true', '"accept_transpose":false'))
    else:
        write("work/.automatic-marks.json", "{")
    chainmark.decide("work", CLASS[1], "1a", 1)
    assert marked_again == [RIGHT, ONE_STEP]


@pytest.mark.parametrize(("most", "kept"), [(3, True), (2, False)])
def test_the_marks_of_a_very_large_class_are_not_kept(monkeypatch, most, kept):
    monkeypatch.setattr(kept_marks, "_MOST_SHEETS", most)
    new(bank(ROBIN + ", parts: [{ask: state, steps: 2}]"))
    chainmark.mark("work", "work/teacher/key.csv")
    assert Path("work/.automatic-marks.json").exists() == kept
