"""Large print is measured in the PDFs, letter by letter."""

import ctypes
from math import hypot
from pathlib import Path

import pypdfium2
import pytest
from documents import EVERY_FORMAT, every_kind, print_page, worksheets_in_each_format
from paperwork import scan, script, set_on_paper
from support import CLASS, ROBIN, ROOT, bank, new, pdf_pages, read, write, write_rows

import chainmark
from chainmark.generator.render.large_print import legible
from chainmark.grader.text.document import Diagram, Maths, Table, plain
from chainmark.grader.text.language import ENGLISH

ADA, BAO = CLASS[:2]
PDFS = ("work/handout/worksheet.pdf", "work/handout/tex.pdf", "printed.pdf")
NAMES = [f"Neighbourhood {letter}" for letter in "ABCDEFGHIJKL"]
AWKWARD = (
    f"states: {NAMES[:6]}, given: table, parts: [matrix, {{ask: state, steps: 2}}]",
    f"states: {NAMES[:8]}, given: words, parts: [matrix]",
    f"states: {NAMES}, given: matrix, parts: [{{ask: power, steps: 2}}]",
    f"states: {[f'{name} by the old canal' for name in NAMES[:4]]}, given: diagram, parts: [steady_state]",
)


def sizes_of(word, path, owner):
    """Return the points at which a word is printed, wherever it is on a student's pages."""
    sizes = []
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as document:
        for text in (page.get_textpage() for page in document):
            search = text.search(word, match_case=True)
            while owner in text.get_text_range() and (found := search.get_next()):
                matrix = pypdfium2.raw.FS_MATRIX()
                pypdfium2.raw.FPDFText_GetMatrix(text, found[0], ctypes.byref(matrix))
                sizes.append(pypdfium2.raw.FPDFText_GetFontSize(text, found[0]) * hypot(matrix.a, matrix.b))
    return sizes


def check_all_is_on_the_paper(path):
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as document:
        for number, page in enumerate(document):
            text, (width, height) = page.get_textpage(), page.get_size()
            for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
                assert min(left, bottom, width - right, height - top) > 17, (path, number)  # 6 mm


@pytest.mark.parametrize("layout", ["exam", "compact"])
def test_text_tables_maths_and_diagrams_are_enlarged_for_the_named_student_alone(page, layout):
    questions = [f"{ROBIN}, given: {given}, parts: [steady_state]" for given in ("diagram", "table", "matrix")]
    new(bank(*questions), [ADA, BAO], formats=EVERY_FORMAT, layout=layout, large_print=[ADA])
    worksheets_in_each_format(page)
    for path in PDFS:
        for word in ("Hedge", "0.8"):
            large, usual = sizes_of(word, path, ADA), sizes_of(word, path, BAO)
            assert len(large) == len(usual) >= 2 and min(large) > 16 and max(usual) < 11.5, (path, word)


def test_a_classmates_sheet_is_as_it_was():
    def last_page(folder, large_print):
        new(bank(f"{ROBIN}, parts: [matrix]"), [ADA, BAO], folder, formats=["pdf"], large_print=large_print)
        with pypdfium2.PdfDocument(Path(folder, "handout/worksheet.pdf").read_bytes()) as document:
            return document[len(document) - 1].render(crop=(0, 60, 0, 60)).to_numpy().tobytes()  # without its codes

    assert last_page("with", [ADA]) == last_page("without", [])


@pytest.mark.parametrize("source", [every_kind, lambda: bank(*AWKWARD)], ids=["every kind", "awkward"])
def test_nothing_runs_off_a_page_or_is_lost(page, source):
    assignment = new(source(), [ADA], formats=EVERY_FORMAT, paper="letter", large_print=[ADA])
    for pages, path in zip(worksheets_in_each_format(page), PDFS, strict=True):
        assert all(ADA in text for text in pages)
        assert " ".join(pages).count("(a)") >= len(assignment.questions)
        check_all_is_on_the_paper(path)
    assert not page.locator(".chunk[style*=zoom]").count()
    wrong = [["student", *assignment.part_names()], [ADA, *["0"] * len(assignment.part_names())]]
    chainmark.mark("work", write_rows("answers.csv", wrong), feedback=["pdf"])
    check_all_is_on_the_paper("work/results/feedback.pdf")


def test_a_wide_table_is_cut_into_pieces_that_keep_every_entry_under_its_headings():
    rows = tuple((to, tuple(Maths((f"{r}.{c}",)) for c in range(12))) for r, to in enumerate(NAMES))
    found = {
        (" ".join(heading.split()), " ".join(column.split())): plain(cell)
        for piece in legible([Table(tuple(NAMES), rows)], ENGLISH)
        for heading, cells in piece.rows
        for column, cell in zip(piece.columns, cells, strict=True)
        if len(piece.columns) <= 3
    }
    assert found == {(to, source): f"{r}.{c}" for r, to in enumerate(NAMES) for c, source in enumerate(NAMES)}


@pytest.mark.parametrize(
    ("name", "label", "in_words"), [("A", "0.5", False), ("A" * 30, "0.5", True), ("A" * 30, "", False)]
)
def test_a_diagram_that_cannot_be_enlarged_is_also_given_in_words_unless_it_has_blanks(name, label, in_words):
    diagram = Diagram((f"{name} {name}", "B", "C"), ((0, 1), (1, 2), (2, 0), (1, 1), (2, 2)), ("1", *[label] * 4))
    first, *rest = legible([diagram], ENGLISH)
    assert first == diagram and ["B to C: 0.5" in plain(each) for each in rest] == [True] * in_words


def test_feedback_and_the_returned_script_are_in_large_print_too(page):
    set_on_paper(students=[ADA, BAO], large_print=[ADA])
    chainmark.mark("work", scan(*(script(who, {"1b": "4; 2"}) for who in (ADA, BAO))), feedback=["html", "pdf"])
    for who in (ADA, BAO):
        chainmark.decide("work", who, "1b", 0, comment="Normalise.")
    for path in ("work/results/feedback.pdf", "work/results/returned.pdf"):
        assert min(sizes_of("Normalise.", path, ADA)) > 17 > 11.5 > max(sizes_of("Normalise.", path, BAO))
    print_page(page, "work/results/feedback/01-Ada-Example.html")
    assert min(sizes_of("Normalise.", "printed.pdf", ADA)) > 17


def test_it_works_with_a_teachers_copy_of_the_released_blocks():
    write("ours/blocks.typ.j2", read(ROOT / "tests/generator/render/released_templates/blocks.typ.j2"))
    new(bank(f"{ROBIN}, given: diagram, parts: [matrix]"), [ADA], formats=["pdf"], templates="ours", large_print=[ADA])
    assert min(sizes_of("Hedge", PDFS[0], ADA)) > 16 and "in the boxes" in pdf_pages(PDFS[0])[0]


@pytest.mark.parametrize(
    ("folder", "large_print", "told"),
    [
        ("tests/generator/render/released_templates", [ADA], True),
        ("tests/generator/render/released_templates", [], False),
        ("templates/latex", [ADA], False),
    ],
)
def test_the_teacher_hears_if_their_own_template_has_no_large_print(folder, large_print, told):
    write("ours/paper.tex.j2", read(ROOT / folder / "paper.tex.j2"))
    options = {"students": [ADA], "formats": ["latex"], "templates": "ours", "large_print": large_print}
    notes = chainmark.new("quick-quiz", "work", **options).notes
    assert any("paper.tex.j2 has no large print" in note for note in notes) == told
