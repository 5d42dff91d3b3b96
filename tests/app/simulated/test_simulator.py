"""The made-up writing and scans that other tests rely on."""

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from documents import every_kind
from paperwork import WORK, blank, copy_of, keys_of, scan, script, set_on_paper
from support import CLASS

from chainmark.generator.issue.printed import Rect
from chainmark.simulated.degrading import as_copier, as_phone
from chainmark.simulated.filling import Paper, entries
from chainmark.simulated.glyphs import FORMS
from chainmark.simulated.ink import FAINT_PENCIL, GEL
from chainmark.simulated.pen import bounds, line, made_up_hand, stacked

ADA = CLASS[0]


def ink(paper, page=0):
    """Return what has been written on a page."""
    return paper.pages()[page] != blank(paper.copy.student).pages()[page]


def within(picture, rect):
    left, top, right, bottom = (round(8 * mm) for mm in (rect.x, rect.y, rect.x + rect.width, rect.y + rect.height))
    return picture[top:bottom, left:right]


@pytest.mark.parametrize("seed", range(5))
def test_digits_stand_on_the_line_and_are_never_the_same_twice(seed):
    hand = made_up_hand(np.random.default_rng(seed))
    assert all(np.isfinite(np.vstack(hand(character))).all() for character in [*FORMS, "é", "字"])
    for digit in "0123456789":
        _, top, _, bottom = bounds(hand(digit))
        assert abs(top) < 0.35 and abs(bottom - 1) < 0.35
        assert bounds(hand(digit)) != bounds(hand(digit))


@pytest.mark.parametrize(("text", "two_storeys"), [("3/16", True), ("-1/2", True), ("0.375", False)])
def test_only_a_fraction_is_stacked(text, two_storeys):
    rng = np.random.default_rng(1)
    _, top, _, bottom = bounds(stacked(text, made_up_hand(rng), rng))
    assert (bottom - top > 2) == two_storeys


@pytest.mark.parametrize(("typed", "expected"), [
    ("0.6 0.8; 0.4 0.2", ["0.6", "0.8", "0.4", "0.2"]),
    ("2/3; 0,25; 40%", ["2/3", "0,25", "40%"]),
    ("P = [2 -1; 1 1], D = [1 0; 0 -0.2]", ["2", "-1", "1", "1", "1", "0", "0", "-0.2"]),
])  # fmt: skip
def test_a_typed_answer_is_split_into_its_boxes(typed, expected):
    assert entries(typed) == expected


def test_tidy_writing_stays_in_its_boxes_and_a_shift_leaves_them():
    set_on_paper(students=[ADA])
    for seed in range(4):
        paper = script(ADA, {"1b": "0.6666666667; 1/3"}, seed)
        written = ink(paper)
        inside = [within(written, cell).sum() for part in paper.copy.pages[0].parts for cell in part.cells]
        assert all(inside) and sum(inside) == written.sum()
    paper = blank(ADA)
    paper.write("1b", ["0.667", ""], shift=(-12, 0))
    assert 0 < within(ink(paper), paper.find("1b")[1].cells[0]).sum() < ink(paper).sum()


def test_working_and_a_name_keep_to_their_places():
    set_on_paper(students=[ADA])
    paper = blank(ADA)
    paper.working("1b", ["0.6x + 0.8y = x", "x + y = 1"])
    written, part = ink(paper), paper.find("1b")[1]
    assert 0 < within(written, part.area).sum() == written.sum()
    assert not any(within(written, cell).any() for cell in part.cells)
    paper = blank(ADA)
    paper.sign(ADA)
    assert 0 < within(ink(paper), paper.copy.pages[0].heading).sum() == ink(paper).sum()


def test_faint_pencil_is_faint_and_a_scribble_may_run_off_the_page():
    set_on_paper(students=[ADA])
    darkest = {}
    for pen in (FAINT_PENCIL, GEL):
        paper = blank(ADA, pen=pen)
        paper.scribble(0, Rect(-5, 140, 12, 8))
        darkest[pen] = paper.pages()[0][ink(paper)].min()
    assert darkest[GEL] < 60 and darkest[FAINT_PENCIL] > 130


def test_other_peoples_strokes_can_replace_the_hand_or_a_whole_number():
    set_on_paper(students=[ADA])
    bar, asked = [np.array([[50.0, 0], [50, 1]])], []
    rng = np.random.default_rng(0)
    paper = Paper(WORK, copy_of(ADA), lambda character: asked.append(character) or bar, rng)
    paper.write("1b", ["17", line("5", made_up_hand(rng), rng)])
    assert asked == ["1", "7"] and all(within(ink(paper), cell).any() for cell in paper.find("1b")[1].cells)


def test_every_kind_can_be_answered():
    assignment = set_on_paper(every_kind(), [ADA])
    paper, clean = script(ADA), blank(ADA)
    for name in keys_of(ADA).keys() - assignment.teacher_marked():
        page, part = paper.find(name)
        assert (within(paper.pages()[page], part.area) != within(clean.pages()[page], part.area)).any(), name


def test_a_copier_and_a_phone_keep_the_whole_page():
    set_on_paper(students=[ADA])
    page = script(ADA).pages()[0]
    for seed in range(3):
        for degrade in (as_copier, as_phone):
            assert len(zxingcpp.read_barcodes(degrade(page, np.random.default_rng(seed)))) == 4
    with pypdfium2.PdfDocument(scan(page, page, dpi=150)) as document:
        assert len(document) == 2 and document[1].get_size() == pytest.approx((595, 842), abs=1.5)
