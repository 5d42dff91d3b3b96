"""The markscheme for marking by hand."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from documents import EVERY_FORMAT, NAME, NASTY, TITLE, compile_latex, every_kind, nasty_assignment
from pypdf import PdfReader
from support import CLASS, ROBIN, bank, new, pdf_pages, read, serious_violations, three_figures, write, write_rows

import chainmark
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.render import printing
from chainmark.generator.render.engine import reasons
from chainmark.generator.render.slip_names import SLIP_NAMES

PDF, TEX, PAGE = (Path(f"work/teacher/markscheme.{ending}") for ending in ("pdf", "tex", "html"))
THIRTY = [f"{first} {last}" for first in ["Ada", "Bao", "Chidi", "Dara", "Elif", "Farid"] for last in "VWXYZ"]
LONG_NAME = "Maximiliana Wolfeschlegelsteinhausenbergerdorff-Example de la Muestra"


def rows(page):
    """Return the text of each cell. A matrix comes out as its entries, row by row."""
    page.goto(PAGE.resolve().as_uri())
    return page.locator("tbody tr").evaluate_all("""rows => rows.map(row => {
        row.querySelectorAll("mtd").forEach(entry => entry.append(" "));
        return [...row.cells].map(cell => cell.textContent.replace(/\\s+/g, " ").trim());
    })""")


def test_thirty_short_exams_take_about_six_pages_each_with_headings():
    assignment = new("exam-short", THIRTY, formats=["pdf"])
    pages = pdf_pages(PDF)
    assert 5 <= len(pages) <= 7
    assert all(re.search(r"Question \d Sheet \(a\)", text) for text in pages)
    text = " ".join(pages)
    assert all(text.count(f"{s.name} {assignment.sheets[s.sheet].code}") == 5 for s in assignment.students)
    assert text.count("Every entry of the state vector") == 1


def test_each_row_has_that_students_own_answer_and_steps(page):
    assignment = new(bank("states: [A, B, C], start: A, parts: [{ask: probability, of: B, steps: 3..6}]"), THIRTY)
    for student, (name, code, answer) in zip(assignment.students, rows(page), strict=True):
        sheet = assignment.sheets[student.sheet]
        variant = assignment.questions[0].variants[sheet.variants[0]]
        state, steps = [1, 0, 0], variant.parts[0].steps
        for _ in range(steps):
            state = [sum(p * x for p, x in zip(row, state, strict=True)) for row in variant.T]
        assert (name, code) == (student.name, sheet.code)
        assert Fraction(answer.split()[0]) == three_figures(state[1]) and answer.endswith(f" [n = {steps}]")


@pytest.mark.parametrize(
    ("part", "answer", "guidance"),
    [
        ("matrix", "(0.6 0.8 0.4 0.2 )", "in the order Feeder, Hedge"),
        ("diagram", "(0.6 0.8 0.4 0.2 )", "any layout"),
        ("{ask: state, steps: 4}", "(0.667, 0.333)", "3 significant figures"),
        ("{ask: state, steps: 4, tolerance: 2 dp}", "(0.67, 0.33)", "2 decimal places"),
        ("steady_state", "(0.667, 0.333) or (2/3, 1/3)", "3 significant figures"),
        ("exact_steady_state", "(2/3, 1/3)", "must be exact"),
        ("eigenvalues", "1, −0.2", "any order"),
        ("eigenvector", "(2, 1)", "non-zero multiple"),
        ("regular", "Yes", "regular"),
    ],
)
def test_an_answer_is_written_as_a_student_would_write_it(page, part, answer, guidance):
    new(bank(f"{ROBIN}, parts: [{part}]"))
    assert rows(page) == [["Every sheet", "", answer]]
    assert guidance in page.inner_text("main")


@pytest.mark.parametrize(("birds", "answer"), [(2000, "1333"), (50, "33 or 33.3")])
def test_a_count_is_whole(page, birds, answer):
    start = f"start: {{Feeder: {birds}, Hedge: 0}}"
    new(bank(f"{ROBIN.replace('start: Feeder', start)}, parts: [{{ask: long_run_count, of: Feeder}}]"))
    assert rows(page)[0][2] == answer


@pytest.mark.parametrize(
    ("slip", "typed"), [("One step too few.", "0.68 0.32"), ("Each entry raised to the power.", "0.216 0.064")]
)
@pytest.mark.parametrize("marks", [2, 3, 5])
def test_a_slip_is_listed_with_what_marking_gives_it(slip, typed, marks):
    new(bank(f"{ROBIN}, parts: [{{ask: state, steps: 3, marks: {marks}}}]"))
    marked = chainmark.mark("work", write_rows("answers.csv", [["student", "1a"], [CLASS[0], typed]]), feedback=())
    award = re.search(rf"<b>([MAR\d ]+)</b>[^<]*{slip}", read(PAGE))[1]
    assert tuple(int(point[1:]) for point in award.split()) == marked.scripts[0].parts[0].mark.points


def test_every_named_slip_is_a_reason():
    assert set(SLIP_NAMES) <= set(reasons())


@pytest.mark.parametrize("students", [None, THIRTY])
def test_versions_have_a_row_each(page, students):
    assignment = new(bank("states: [A, B], parts: [matrix]"), students, versions=2)
    assert [row[:2] for row in rows(page)] == [[f"Version {n + 1}", assignment.sheets[n].code] for n in range(2)]


def test_it_is_written_again_for_a_newcomer_and_a_new_format_and_is_never_handed_out(page):
    new(bank("states: [A, B], parts: [matrix]"))
    chainmark.add("work", ["Dara Late"])
    assert [row[0] for row in rows(page)] == [*CLASS, "Dara Late"]
    chainmark.render("work", formats=["pdf"], paper="letter")
    assert round(PdfReader(PDF).pages[0].mediabox.width) == 612
    assert {path.parent.name for path in Path("work").rglob("markscheme*")} == {"teacher"}


def test_a_large_class_has_a_whole_markscheme_for_each_pdf_of_sheets(monkeypatch):
    monkeypatch.setattr(printing, "SHEETS_TO_A_PDF", 2)
    new(bank("states: [A, B], parts: [matrix]", f"{ROBIN}, parts: [matrix]"), formats=["pdf"])
    first, second = (" ".join(pdf_pages(path)) for path in (PDF, PDF.with_stem("markscheme-2")))
    assert [name in first for name in CLASS] == [True, True, False]
    assert [name in second for name in CLASS] == [False, False, True]
    assert "Every sheet" in first and "Every sheet" in second


def assert_fits(page):
    compile_latex("pdflatex", TEX)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(PAGE.resolve().as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360 and not serious_violations(page)
    page.set_viewport_size({"width": 680, "height": 700})  # the printed width of A4
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") <= 680


@pytest.mark.parametrize("notation", ["column", "row"])
def test_every_kind_fits_in_every_format(page, notation):
    source = parse_bank(f"notation: {notation}\n{every_kind().text}", "")
    assignment = new(source, [LONG_NAME, "Ada Example"], formats=EVERY_FORMAT)
    assert len(re.findall(r"\[\d\]", "".join(pdf_pages(PDF)))) == len(assignment.part_names())
    assert_fits(page)


def test_twelve_states_fit(page):
    parts = "matrix, {ask: power, steps: 9}, equations, steady_state, {ask: state, steps: 50, tolerance: exact}"
    new(bank(f"states: {list('ABCDEFGHIJKL')}, given: table, parts: [{parts}]"), CLASS[:2], formats=EVERY_FORMAT)
    assert [len(row[2].split()) for row in rows(page)[:4]] == [145] * 4
    assert_fits(page)


@pytest.mark.parametrize(("code", "heading"), [("es", "Esquema de calificación"), ("fr", "Barème")])
def test_it_is_in_the_assignments_language(page, code, heading):
    new("all", CLASS[:2], language=code, formats=["html", "latex"])
    assert_fits(page)
    text = page.text_content("main")
    assert heading in text and not re.search(r"\d\.\d|\b(the|Accept|Sheet)\b", text)


def test_a_teachers_text_stays_text(page):
    nasty_assignment()
    page.goto(PAGE.resolve().as_uri())
    for text in ("".join(pdf_pages(PDF)), "".join(compile_latex("pdflatex", TEX)), page.inner_text("main")):
        assert all(piece.replace(" ", "") in text.replace(" ", "") for piece in (TITLE, NAME, NASTY))


def test_a_teacher_may_replace_its_template():
    write("ours/markscheme.html.j2", "{% for question in questions %}{{ question.heading }};{% endfor %}")
    new(bank(f"{ROBIN}, parts: [matrix]"), templates="ours")
    assert read(PAGE) == "Question 1;"


def test_sheets_with_different_settings_each_give_their_order_of_states(page):
    contexts = "[{context: A lamp., states: [Lit, Dark]}, {context: A tap., states: [Open, Shut]}]"
    assignment = new(bank(f"states: [A, B], contexts: {contexts}, parts: [matrix]"), THIRTY)
    record = assignment.questions[0]
    dealt = [record.variants[assignment.sheets[student.sheet].variants[0]] for student in assignment.students]
    assert [row[2] for row in rows(page)] == [("Lit, Dark", "Open, Shut")[variant.story] for variant in dealt]
