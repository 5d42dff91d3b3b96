"""Returned scripts. The sheets are really printed and written on, and their readings are given."""

import io
from itertools import count
from pathlib import Path

import numpy as np
import pytest
import zxingcpp
from classroom import ADA, BAO, CHIDI, mark
from PIL import Image
from support import CLASS, ROBIN, bank, new, pdf_pages

import chainmark
from chainmark.api.deciding import Desk, Verdict
from chainmark.generator.render.pdfium import reading_pdfs
from chainmark.intake.scans.pile import Pile
from chainmark.results import publishing, renewing, returned
from chainmark.simulated.filling import Paper
from chainmark.simulated.pen import made_up_hand
from chainmark.store import folder as folders
from chainmark.store import records as store
from chainmark.store.paper import BoxReading, PageReading, PartReading, ScanFile, ScannedPage, picture_path
from chainmark.store.printings import Printings

WORK, RESULTS, IDS = Path("work"), Path("work/results"), count()
ADAS, BAOS = RESULTS / "returned/01-Ada-Example.pdf", RESULTS / f"returned/02-{BAO.replace(' ', '-')}.pdf"
# Everyone is asked for T, for s2 = (0.68, 0.32) and for a formula, and then for T again on a second page.
RIGHT = {"1a": "0.6 0.8 0.4 0.2", "1b": "0.68 0.32", "2a": "0.6 0.8 0.4 0.2"}


@pytest.fixture(autouse=True)
def work():
    first = ROBIN + ", given: words, parts: [matrix, {ask: state, steps: 2}, {ask: formula, of: Hedge}]"
    new(bank(first, ROBIN + ", given: words, parts: [matrix]"), CLASS, formats=["pdf"])


def saved(grey, turn=0):
    """Keep a picture, and return its id."""
    id, picture = f"page{next(IDS)}", Image.fromarray(grey)
    picture = picture.resize((picture.width * 3 // 4, picture.height * 3 // 4)).rotate(turn, expand=True, fillcolor=200)
    picture_path(WORK, id).parent.mkdir(exist_ok=True)
    picture.save(picture_path(WORK, id))
    return id


def pages(who, answers=RIGHT, finding="placed", turn=0, **more):
    [copy] = [copy for copy in Printings(WORK).copies if copy.student == who]
    rng = np.random.default_rng(next(IDS))
    paper, readings = Paper(WORK, copy, made_up_hand(rng), rng), []
    for name, text in answers.items():
        paper.write(name, text)
    for number, (printed, grey) in enumerate(zip(copy.pages, paper.pages(), strict=True), start=1):
        parts = {
            part.name: PartReading(tuple(map(BoxReading, answers.get(part.name, "").split() or [""])))
            for part in printed.parts
        }
        readings.append(PageReading(saved(grey, turn), finding, "", copy.sheet, copy.token, number, parts, **more))
    return readings


def loose():
    return PageReading(saved(np.full((400, 300), 100 + next(IDS) % 100, np.uint8)), "no codes")


def scan(*readings, feedback=None):
    records = store.load(WORK)
    records.scans.append(ScanFile("pile.pdf", str(next(IDS)), len(readings), len(readings)))
    pile = Pile(records, folders.load(WORK), Printings(WORK))
    for position, reading in enumerate(readings, start=1):
        pile.add(ScannedPage(reading, len(records.scans) - 1, position), lambda a, b: a.ink == b.ink)
    store.save(WORK, records)
    return chainmark.mark(WORK, feedback=feedback)


def text(path):
    return " ".join(" ".join(pdf_pages(path)).split())


def shown(path):
    """Return the ids of the pictures on each page, which are known by their very bytes."""
    ids = {each.read_bytes(): each.stem for each in (WORK / "scans").iterdir()}
    with reading_pdfs() as pdfium, pdfium.PdfDocument(path) as document:
        images = (page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]) for page in document)
        return [" ".join(ids[bytes(image.get_data())] for image in each) for each in images]


def codes_on(picture):
    return zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)


def test_each_student_gets_only_their_own_pages_in_order_and_starts_a_new_leaf():
    (first, second), theirs, working, stray = pages(ADA), pages(BAO), loose(), loose()
    scan(second, first, working, *theirs, stray, *pages(ADA))
    chainmark.place(WORK, 3, ADA)
    assert shown(ADAS) == [first.id, working.id, second.id] and "More working" in pdf_pages(ADAS)[1]
    assert shown(BAOS) == [page.id for page in theirs] and ADAS.read_bytes().count(b"DCTDecode") == 3
    assert shown(RESULTS / "returned.pdf") == [*shown(ADAS), "", *shown(BAOS)]
    assert BAO not in text(ADAS) and len(list(ADAS.parent.iterdir())) == 2


def test_a_slip_and_its_key_are_shown_only_once_the_teacher_has_marked_it():
    scan(*pages(ADA, RIGHT | {"1b": "0.664 0.336"}))
    assert "1b Not marked yet" in text(ADAS) and "provisional" in text(ADAS)
    assert "0.68" not in text(ADAS) and "too many" not in text(ADAS)
    chainmark.decide(WORK, ADA, "1b", "M1 A0", comment='#panic("x") $ *Count* them \U0010fffd')
    chainmark.decide(WORK, ADA, "1c", 2)
    now = text(ADAS)
    assert "1b 1 / 2 M1 A0" in now and "one step too many" in now and "0.68" in now
    assert '#panic("x") $ *Count* them' in now and "1c 2 / 4 Right answer" in now
    assert "7 out of 10" in pdf_pages(ADAS)[0] and "provisional" not in now and now.count("Right answer") == 2


def test_long_notes_go_below_the_scan_and_no_word_is_on_it():
    first, second = pages(ADA)
    scan(first, second)
    Desk(WORK).decide([Verdict(ADA, part, 0, comment="Look again. " * 150 + f"End{part}") for part in ("1a", "1b")])
    assert "See below" in text(ADAS) and "End1a" in text(ADAS) and "End1b" in text(ADAS)
    assert shown(ADAS) == [first.id, "", second.id]
    with reading_pdfs() as pdfium, pdfium.PdfDocument(ADAS) as document:
        page = document[0]
        [image] = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
        assert not page.get_textpage().get_text_bounded(*image.get_bounds())


def test_a_missing_page_is_named_and_its_keys_are_not_given_away():
    scan(pages(ADA)[0])
    assert "Page 2 is missing" in text(ADAS) and "provisional" in text(ADAS) and "Right answer" not in text(ADAS)
    mark([ADA, "0.6 0.8; 0.4 0.2"], header=["student", "2a"])
    chainmark.mark(WORK, feedback=["html"])
    assert "2a 2 / 2" in text(ADAS)


@pytest.mark.parametrize(("finding", "turn"), [("placed", 0), ("retake", 100)])
def test_no_corner_code_can_be_read_from_a_returned_page(finding, turn):
    first, second = pages(ADA, finding=finding, turn=turn)
    scan(first, second)
    assert len(codes_on(Image.open(io.BytesIO(picture_path(WORK, first.id).read_bytes())))) == 4
    assert shown(ADAS) == [first.id, second.id] and "1b" in pdf_pages(ADAS)[0]
    with reading_pdfs() as pdfium, pdfium.PdfDocument(ADAS) as document:
        assert not codes_on(document[0].render(4, grayscale=True).to_pil())


def test_a_script_that_may_be_another_students_goes_to_nobody_until_that_is_settled():
    written = pages(ADA, name_written=True)
    assert f"No script is returned to {ADA}" in " ".join(scan(*written).notes)
    assert not list(RESULTS.glob("returned*"))
    chainmark.settle(WORK, 1, student=BAO)
    assert not ADAS.exists() and shown(BAOS) == [page.id for page in written]


def test_only_what_changed_is_written_again_and_a_hurried_desk_puts_it_off():
    scan(*pages(ADA), *pages(BAO))
    before, desk = BAOS.stat().st_mtime_ns, Desk(WORK, hurried=True)
    desk.decide([Verdict(ADA, "1c", 3)])
    desk.decide([Verdict(ADA, "1c", 4)])
    assert not ADAS.exists() and not (RESULTS / "returned.pdf").exists()
    desk.finish()
    assert "10 out of 10" in text(ADAS) and "10 out of 10" in text(RESULTS / "returned.pdf")
    assert BAOS.stat().st_mtime_ns == before


def test_without_the_extra_the_marks_are_still_written(monkeypatch):
    scan(*pages(ADA))
    monkeypatch.setattr(publishing, "can_read_scans", lambda: False)
    assert 'the extra "paper"' in " ".join(chainmark.decide(WORK, ADA, "1c", 4).notes)
    assert not list(RESULTS.glob("returned*"))


def test_a_large_class_is_typeset_in_runs_and_bound_in_volumes(monkeypatch):
    monkeypatch.setattr(renewing, "SHEETS_TO_A_PDF", 2)
    monkeypatch.setattr(returned, "_STUDENTS_TO_A_RUN", 2)
    pile = [page for who in CLASS for page in pages(who)]
    scan(*pile)
    assert shown(RESULTS / "returned.pdf") + shown(RESULTS / "returned-2.pdf") == [page.id for page in pile]


def test_the_feedback_to_print_is_left_out_when_every_script_is_on_paper():
    def written():
        return {path.name for pattern in ("feedback*", "returned*") for path in RESULTS.glob(pattern)}

    scan(*pages(ADA))
    assert written() == {"feedback", "returned", "returned.pdf"}
    chainmark.mark(WORK, feedback=["pdf"])
    assert written() == {"feedback.pdf", "returned", "returned.pdf"}
    chainmark.mark(WORK, feedback=[])
    assert not written()
    mark([CHIDI, "0.68; 0.32"], header=["student", "1b"])
    chainmark.mark(WORK)
    assert written() == {"feedback", "feedback.pdf", "returned", "returned.pdf"}
