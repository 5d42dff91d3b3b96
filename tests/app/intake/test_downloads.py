"""Downloads from an LMS whose users have other languages."""

import pytest
from support import bank, write_rows

import chainmark

CHAIN = "states: [A, B], matrix: '0.6 0.8; 0.4 0.2'"
MOODLE = ["Nom", "Prénom", "Adresse de courriel", "Statut", "Commencé", "Note/10,00", "Question 1", "Réponse 1"]


def export(parts, to):
    out = "quiz.xml" if to == "moodle" else "quiz.zip"
    issued = chainmark.export(bank(f"{CHAIN}, population: 200, parts: [{parts}]"), to, out, folder="work", versions=1)
    return f"Variant {issued.assignment.sheets[0].code}-1"


def sit_in_moodle(variant, response):
    row = ["Example", "Ada", "ada@example.org", "Terminé", "", "10,00", f"{variant}. In a transition", response]
    return chainmark.mark("work", write_rows("responses.csv", [MOODLE, row])).scripts[0]


@pytest.mark.parametrize(
    "label", ["partie {}\xa0: ", "partie {} : ", "子问题 {}：", "部件{}: ", "{}. zatia: ", "Teil {}: ", "{}번 부분: "]
)
def test_moodle_s_numbering_of_blanks_in_any_language(label):
    entries = ["0,6", "0.8", "0.4", "0.2"] * 3 + ["0.667", "1/3"]
    response = "; ".join(label.format(n) + entry for n, entry in enumerate(entries, start=1))
    script = sit_in_moodle(export("matrix, matrix, matrix, steady_state", "moodle"), response)
    assert (script.earned, script.status) == (9, "final")


def test_a_numbering_that_is_not_understood_shows_the_teacher_the_answers():
    script = sit_in_moodle(export("steady_state", "moodle"), "first 0.667; second 0.333")
    assert [(part.mark.reason, part.typed) for part in script.parts] == [("cut_off", "first 0.667; second 0.333")]


@pytest.mark.parametrize(
    ("kind", "typed", "reason"),
    [
        ("steady_state", "0.667", "correct"),
        ("steady_state", "667.0", "decimal_mark_lost"),
        ("steady_state", "6667", "decimal_mark_lost"),
        ("steady_state", "25", "decimal_mark_lost"),
        ("steady_state", "0.25", "wrong"),
        ("long_run_count", "133", "correct"),
        ("long_run_count", "1333.0", "decimal_mark_lost"),
        ("long_run_count", "150", "wrong"),
    ],
)
def test_a_number_whose_decimal_mark_canvas_may_have_dropped(kind, typed, reason):
    variant = export(f"{{ask: {kind}, of: A}}", "canvas")
    rows = [["name", "id", f"501: {variant}a.", "3.0", "n correct"], ["Ada Example", "301", typed, "0.0", "0"]]
    assert chainmark.mark("work", write_rows("analysis.csv", rows)).scripts[0].parts[0].mark.reason == reason
