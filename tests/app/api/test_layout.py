"""The printed sheets are checked against their own pixels, as a scanner would see them."""

import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from pypdf import PdfReader
from support import CLASS, ROBIN, ROOT, bank, documented_questions, new, pdf_pages, read, write

import chainmark
from chainmark.generator.bank.library import compose
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.issue.printed import CornerCode, corner_code
from chainmark.generator.render import corner_codes, press, printing, worksheets
from chainmark.store.printings import Printings

SHEETS = "work/handout/worksheet.pdf"
RELEASED = ROOT / "tests/generator/render/released_templates"
MATRIX = f"{ROBIN}, parts: [matrix]"
LONG_NAMES = [f"Neighbourhood {letter}" for letter in "ABCDEFGHIJKL"]
TWELVE = f"states: {LONG_NAMES}, given: table, parts: [matrix, {{ask: state, steps: 2}}, {{ask: power, steps: 2}}]"


def picture(path, page, dpi=127):
    with pypdfium2.PdfDocument(Path(path).read_bytes()) as document:
        return document[page].render(scale=dpi / 72, grayscale=True).to_numpy().squeeze().copy()


def codes_on(path, page, dpi=127):
    return {corner_code(found.text): found for found in zxingcpp.read_barcodes(picture(path, page, dpi))}


def boxes():
    return json.loads(read("work/layout.json"))["boxes"]


def tokens():
    return {(copy.student, copy.token) for copy in Printings(Path("work")).copies}


def window(pixels, box, margin):
    """Return a box and so many mm around it, from a picture with 5 pixels to the mm."""
    left, top = box["x"] - margin, box["y"] - margin
    right, bottom = box["x"] + box["width"] + margin, box["y"] + box["height"] + margin
    return pixels[round(5 * top) : round(5 * bottom), round(5 * left) : round(5 * right)]


def check_outlines():
    """Each box has an unbroken outline where it is recorded, and clear paper around it."""
    pictures = {place: picture(f"work/{place[0]}", place[1] - 1) for place in {(b["file"], b["page"]) for b in boxes()}}
    for box in boxes():
        pixels = pictures[box["file"], box["page"]]
        dark = window(pixels, box, 0.4) < 200
        assert dark[:4, 3:-3].any(axis=0).all() and dark[-4:, 3:-3].any(axis=0).all(), box
        assert dark[3:-3, :4].any(axis=1).all() and dark[3:-3, -4:].any(axis=1).all(), box
        assert np.count_nonzero(window(pixels, box, 2.7) < 200) == np.count_nonzero(dark), box
        if box["width"] < 150:  # a frame may hold a diagram
            assert window(pixels, box, -0.5).min() == 255, box


def check_parts_are_whole(assignment):
    for copy in Printings(Path("work")).copies:
        assert [part.name for page in copy.pages for part in page.parts] == list(assignment.part_names())
        for page in copy.pages:
            for part in page.parts:
                area = part.area
                assert area.y + area.height < page.corners[2].y
                for cell in part.cells:
                    assert area.x < cell.x < cell.x + cell.width < area.x + area.width
                    assert area.y < cell.y < cell.y + cell.height < area.y + area.height


@pytest.mark.parametrize("large_print", [[], CLASS[:1]])
@pytest.mark.parametrize(("notation", "paper"), [("column", "a4"), ("row", "letter")])
def test_every_kind_has_its_boxes_where_they_are_recorded(notation, paper, large_print):
    examples = {each.text: each.questions[0] for each in documented_questions().values()}
    source = parse_bank(f"notation: {notation}\n{compose('Every kind', list(examples.values())).text}", "")
    check_parts_are_whole(new(source, CLASS[:1], formats=["pdf"], paper=paper, large_print=large_print))
    check_outlines()


def test_in_large_print_a_long_prompt_goes_before_its_boxes():
    change = f"second: {{context: {'Then everything changes. ' * 70}, matrix: '0.5 0.5; 0.5 0.5'}}"
    source = bank(f"{ROBIN}, {change}, parts: [{{ask: state, steps: 1, chain: second}}]")
    check_parts_are_whole(new(source, CLASS[:1], formats=["pdf"], large_print=CLASS[:1]))
    check_outlines()
    assert "Answer here." in pdf_pages(SHEETS)[-1]
    assert {(box["width"], box["height"]) for box in boxes()} == {(35, 18)}


@pytest.mark.parametrize("large_print", [[], CLASS[:1]])
@pytest.mark.parametrize("notation", ["column", "row"])
def test_twelve_states_fit(notation, large_print):
    source = bank(TWELVE, top=f"notation: {notation}")
    check_parts_are_whole(new(source, CLASS[:1], formats=["pdf"], paper="letter", large_print=large_print))
    check_outlines()
    assert [sum(box["part"] == part for box in boxes()) for part in ("1a", "1b", "1c")] == [144, 12, 144]


@pytest.mark.parametrize(("notation", "shared"), [("column", "x"), ("row", "y")])
def test_cells_go_row_by_row_and_a_vector_follows_the_convention(notation, shared):
    new(
        bank(f"{ROBIN}, parts: [matrix, {{ask: state, steps: 2}}]", top=f"notation: {notation}"),
        CLASS[:1],
        formats=["pdf"],
    )
    *matrix, first, second = boxes()
    assert [box["cell"] for box in sorted(matrix, key=lambda box: (box["y"], box["x"]))] == [0, 1, 2, 3]
    assert first[shared] == second[shared] and (first["cell"], second["cell"]) == (0, 1)


@pytest.mark.parametrize("language", ["en", "es", "fr"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_short_exam_takes_two_leaves(language, paper):
    new("exam-short", CLASS[:1], formats=["pdf"], language=language, paper=paper)
    assert len(pdf_pages(SHEETS)) == 4


@pytest.mark.parametrize("dpi", [110, 150, 200])
def test_each_page_has_four_codes_where_they_are_recorded(dpi):
    assignment = new("exam-short", CLASS[:1], formats=["pdf"])
    (copy,) = Printings(Path("work")).copies
    for number, page in enumerate(copy.pages, start=1):
        found = codes_on(SHEETS, number - 1, dpi)
        for corner, rect in enumerate(page.corners):
            at = found[
                CornerCode(assignment.id, assignment.sheets[0].code, copy.token, number, corner)
            ].position.top_left
            assert (at.x * 25.4 / dpi, at.y * 25.4 / dpi) == pytest.approx((rect.x, rect.y), abs=0.4)
            assert min(rect.x, rect.y, 210 - rect.x - rect.width, 297 - rect.y - rect.height) >= 7


def test_a_sheet_that_is_longer_than_expected_has_codes_to_its_end(monkeypatch):
    monkeypatch.setattr(worksheets, "_likely_pages", lambda sheet: 1)
    new("exam-short", CLASS[:1], formats=["pdf"])
    assert {code.page for code in codes_on(SHEETS, 3)} == {4}


def test_a_page_that_only_ends_a_leaf_is_blank():
    new(bank(MATRIX), CLASS[:2], formats=["pdf"])
    assert picture(SHEETS, 1).min() == 255
    assert [copy.first for copy in Printings(Path("work")).copies] == [0, 2]


def test_the_layout_covers_every_volume_and_the_added_sheets(monkeypatch):
    monkeypatch.setattr(printing, "SHEETS_TO_A_PDF", 2)
    new(bank(MATRIX), CLASS[:2], formats=["pdf"])
    chainmark.add("work", ["Dara Late"])
    assert {(box["file"], box["page"]) for box in boxes()} == {
        ("handout/worksheet.pdf", 1),
        ("handout/worksheet.pdf", 3),
        ("handout/worksheet-2.pdf", 1),
        ("handout/added/03-Dara-Late.pdf", 1),
    }
    assert set(codes_on("work/handout/worksheet-2.pdf", 0)) == set(codes_on("work/handout/added/03-Dara-Late.pdf", 0))
    check_outlines()
    chainmark.render("work")
    assert any("added" in box["file"] for box in boxes())


def test_each_copy_is_kept_once_and_for_good():
    new(bank(MATRIX), CLASS[:2], formats=["pdf"])
    first = tokens()
    chainmark.render("work")
    assert tokens() == first and len(list(Path("work/.printed").iterdir())) == 2
    chainmark.add("work", ["Dara Late"])
    assert sum(len(pdf_pages(path)) for path in Path("work/.printed").glob("*.pdf")) == 3 + 1
    chainmark.render("work", paper="letter")
    assert first < tokens() and len(tokens()) == 6
    kept = Printings(Path("work"))
    for copy in kept.copies:
        assert {code.token for code in codes_on(kept.pdf_of(copy), copy.first)} == {copy.token}


def test_new_wording_gives_a_new_token():
    new(bank(MATRIX), CLASS[:1], formats=["pdf"])
    chainmark.render("work", bank(MATRIX, top="instructions: Work alone."))
    assert len(tokens()) == 2


def test_students_who_share_a_version_never_share_a_token():
    owners = {}
    claimed = [corner_codes.claim_token(owners, "MK-AAAA", name, "the same") for name in CLASS]
    assert all(one != other for one, other in combinations(claimed, 2))
    assert corner_codes.claim_token(owners, "MK-AAAA", CLASS[1], "the same") == claimed[1]


@pytest.mark.parametrize(("name", "scannable"), [("blocks", True), ("paper", False), ("worksheet", False)])
def test_a_released_template_prints_and_the_teacher_hears_if_it_cannot_be_scanned(name, scannable):
    write(f"ours/{name}.typ.j2", read(RELEASED / f"{name}.typ.j2"))
    issued = chainmark.new(bank(MATRIX), "work", students=CLASS[:1], formats=["pdf"], templates="ours")
    (text,) = pdf_pages(SHEETS)
    assert CLASS[0] in text and "transition matrix" in text
    assert ("in the boxes" in text) == bool(boxes()) == bool(tokens()) == scannable
    assert any("cannot be marked from a scan" in note for note in issued.notes) != scannable


def test_a_teachers_own_heading_and_picture_leave_the_sheets_scannable():
    write("crest.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1z"/></svg>')
    ours = read(ROOT / "templates/typst/worksheet.typ.j2")
    write(
        "ours/worksheet.typ.j2",
        ours.replace("<% block opening %>", '<% block opening %>#image("crest.svg", width: 2cm)'),
    )
    new(bank(MATRIX), CLASS[:1], formats=["pdf"], templates="ours")
    assert len(boxes()) == 4
    check_outlines()


@pytest.mark.parametrize("most_at_once", [2, 3])
def test_sheets_typeset_in_batches_make_the_same_files(monkeypatch, most_at_once):
    monkeypatch.setattr(printing, "_MOST_AT_ONCE", most_at_once)
    monkeypatch.setattr(printing, "_BATCH", 1)
    monkeypatch.setattr(press, "_SHEETS_REMEMBERED", 2)
    new(bank(MATRIX), CLASS[:3], formats=["pdf"])
    for path in (SHEETS, "work/teacher/solutions.pdf"):
        reader = PdfReader(path)
        marks = [(each.title, reader.get_destination_page_number(each)) for each in reader.outline]
        assert marks == list(zip(CLASS, [0, 2, 4], strict=False))
        assert [bool(text) for text in pdf_pages(path)] == [True, False, True, False, True]
        with pypdfium2.PdfDocument(Path(path).read_bytes()) as document:
            assert [mark.get_dest().get_index() for mark in document.get_toc()] == [0, 2, 4]
    assert {box["page"] for box in boxes()} == {1, 3, 5}
    check_outlines()
