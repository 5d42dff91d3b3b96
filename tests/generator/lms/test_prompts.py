"""What exports tell students and teachers."""

import html
import re
import zipfile

import pytest
from lxml import etree
from support import ROBIN, bank

import chainmark

TARGETS = ("moodle", "canvas", "qti21")


def export(source, to):
    """Return the notes, and the text of each question."""
    out = "quiz.xml" if to == "moodle" else "quiz.zip"
    notes = chainmark.export(source, to, out, versions=1, seed=1).notes
    if to == "moodle":
        return notes, [html.unescape(text.text) for text in etree.parse(out).iterfind("*/questiontext/text")]
    package = zipfile.ZipFile(out)
    files = [etree.fromstring(package.read(name)) for name in package.namelist() if name.endswith(".xml")]
    path = ".//{*}presentation/{*}material" if to == "canvas" else "{*}itemBody"
    return notes, [html.unescape("".join(body.itertext())) for file in files for body in file.iterfind(path)]


@pytest.mark.parametrize("to", TARGETS)
def test_no_prompt_names_a_separator_or_shows_a_decimal(to):
    _, texts = export("all", to)
    sentences = {each for text in texts for each in re.findall(r"(?:Type|Do not|In your answers)\b.*?\.(?!\d)", text)}
    assert len(sentences) > 4
    assert not [each for each in sentences if re.search(r"point|comma|\d[.,]\d", each)]
    for text in texts:
        assert text.count("the decimal mark that this site expects") == int(
            "a decimal" in text or "Type a percentage" in text
        )


@pytest.mark.parametrize("top", ["", "notation: row"])
def test_canvas_names_its_one_entry_whatever_the_states_are_called(top):
    moves = "{from home: {from home: 0, Type B: 1}, Type B: {from home: 7/9, Type B: 2/9}}"
    chain = f"states: [from home, Type B], transitions: {moves}"
    _, [matrix, steady] = export(bank(chain + ", parts: [matrix, steady_state]", top=top), "canvas")
    assert "Enter only the entry from Type B to from home. Type a decimal" in matrix
    assert "Enter only the entry for Type B. Type a decimal" in steady


@pytest.mark.parametrize("to", TARGETS)
@pytest.mark.parametrize(
    ("first", "totals"), [("diagram", ["The quiz holds 4 of the assignment's 7 marks."]), ("matrix", [])]
)
def test_the_teacher_is_told_when_the_quiz_is_worth_less(to, first, totals):
    notes, _ = export(bank(ROBIN + f", parts: [{{ask: {first}, marks: 3}}, {{ask: steady_state, marks: 4}}]"), to)
    assert [note for note in notes if "quiz holds" in note] == totals
    assert any('"out of 10" column' in note for note in notes) == (to == "moodle")


@pytest.mark.parametrize("to", TARGETS)
def test_a_solution_gives_each_point_under_its_step(to):
    export(bank(ROBIN + ", parts: [{ask: state, steps: 3, marks: 3}]"), to)
    if to == "moodle":
        solution = etree.parse("quiz.xml").findtext("*/generalfeedback/text")
    else:
        package = zipfile.ZipFile("quiz.zip")
        solution = html.unescape("".join(package.read(name).decode() for name in package.namelist()))
    landmarks = re.findall(r"<b>([MAR]\d)</b>|(Answer:)|(M marks are for method)", solution)
    assert ["".join(each) for each in landmarks] == ["M1", "A1", "Answer:", "A1", "M marks are for method"]
    assert "Every entry of the state vector" in solution


@pytest.mark.parametrize("to", TARGETS)
def test_a_part_that_brings_in_a_second_matrix_keeps_its_task(to):
    second = "second: {transitions: {A: {A: 0.15, B: 0.85}}}, parts: [{ask: steady_state, of: B, chain: second}]"
    _, texts = export(bank(f"states: [A, B], {second}"), to)
    assert all("U" in text and "Find" in text for text in texts)
