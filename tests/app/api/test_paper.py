"""What goes wrong with scans, from the pictures to the marks. The tests draw the pages, and the real model reads them.

Everyone has the robin's question: 1a is worth 2 marks, and 1b is worth 3.
"""

import shutil
from contextlib import chdir
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
import paperwork
import pypdf
import pytest
from classroom import ADA, BAO, CHIDI, STEADY, queries, standing
from paperwork import WORK, blank, copy_of, photograph, scan, set_on_paper
from PIL import Image
from pypdf.annotations import PolyLine
from pypdf.generic import ArrayObject, FloatObject, NameObject, NumberObject, StreamObject
from support import ROBIN, bank, read_rows

import chainmark
from chainmark.generator.issue.printed import Rect
from chainmark.generator.render.pdfium import reading_pdfs
from chainmark.simulated.degrading import as_copier, as_phone
from chainmark.simulated.ink import BALLPOINT, FAINT_PENCIL, PIXELS_TO_A_MM
from chainmark.store.printings import Printings

FULL = (5, "final")
RIGHT = ("correct", "correct")
WRONG = {"1b": "0.25; 0.75"}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("printed")):
        set_on_paper()
        return WORK.resolve()


@pytest.fixture
def work(printed):
    shutil.copytree(printed, WORK)


def script(who, changes=None, seed=0, pen=BALLPOINT):
    rounded = {part: "0.667; 0.333" for part, key in paperwork.keys_of(who).items() if key == STEADY}
    return paperwork.script(who, rounded | (changes or {}), seed, pen=pen, size=4.6, spacing=0.28)


def page_of(who, changes=None):
    return script(who, changes).pages()[0]


def mark(*scans):
    return chainmark.mark(WORK, *scans, feedback=[])


def verdicts(marked):
    return [(part.mark.outcome, part.mark.reason) for part in marked.handed_in[0].parts]


def told(marked):
    return " ".join([*(f"{problem.who}: {problem.why}" for problem in marked.problems), *marked.notes])


def copier(page):
    return as_copier(page, np.random.default_rng(1))


def saved(picture, name, **options):
    Image.fromarray(picture).save(name, **options)
    return name


def region(rect, margin):
    top, left = (max(round((mm - margin) * PIXELS_TO_A_MM), 0) for mm in (rect.y, rect.x))
    bottom, right = (round((mm + margin) * PIXELS_TO_A_MM) for mm in (rect.y + rect.height, rect.x + rect.width))
    return np.s_[top:bottom, left:right]


def loose_leaf(words):
    paper = blank(CHIDI)
    paper.pages()[0][:] = 255
    paper.write_in(0, Rect(40, 60, 100, 30), words)
    return paper.pages()[0]


def fitted_to_page(page):
    return scan(np.pad(page, ((60, 200), (130, 54)), constant_values=255))


def on_letter(page):
    return scan(np.pad(page, ((0, 0), (78, 78)), constant_values=255), dpi=188)


def with_a_false_dpi(page):
    return saved(copier(page), "scan.jpg", dpi=(72, 72))


def turned_by_exif(page):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(np.rot90(as_phone(page, np.random.default_rng(1))), "photo.jpg", exif=exif)


def as_heic(page):
    import pillow_heif

    picture = Image.fromarray(copier(page))
    pillow_heif.from_pillow(picture).save("photo.heic", quality=60, enc_params={"preset": "ultrafast"})
    return "photo.heic"


def in_layers(page):
    """A copier's compact PDF has coarse paper below, and the ink in a layer of its own."""
    grey = copier(page)
    ink = Image.new("RGBA", grey.shape[::-1])
    ink.putalpha(Image.fromarray(255 - grey))
    with reading_pdfs() as pdfium, pdfium.PdfDocument.new() as document:
        sheet = document.new_page(595, 842)
        for layer in Image.new("RGB", (210, 297), (250, 250, 250)), ink:
            image = pdfium.PdfImage.new(document)
            image.set_bitmap(pdfium.PdfBitmap.from_pil(layer))
            image.set_matrix(pdfium.PdfMatrix().scale(595, 842))
            sheet.insert_obj(image)
        sheet.gen_content()
        document.save("layers.pdf")
    return "layers.pdf"


@pytest.mark.parametrize("scanned", [fitted_to_page, on_letter, with_a_false_dpi, turned_by_exif, as_heic, in_layers])
def test_the_marks_do_not_depend_on_how_a_page_was_scanned(work, scanned):
    marked = mark(scanned(page_of(ADA)))
    assert (standing(marked), marked.problems) == ({ADA: FULL}, [])


def test_two_pages_to_an_image_are_both_marked(work):
    marked = mark(scan(np.hstack([page_of(BAO, WRONG), page_of(ADA)])))
    assert standing(marked) == {ADA: FULL, BAO: (2, "provisional")}


def test_every_page_of_a_tiff_is_marked(work):
    others = [Image.fromarray(copier(page_of(BAO)))]
    marked = mark(saved(copier(page_of(ADA)), "pile.tiff", save_all=True, append_images=others))
    assert standing(marked) == {ADA: FULL, BAO: FULL}


def test_a_tablets_ink_in_annotations_is_marked(work):
    paper, strokes = blank(ADA, size=4.6, spacing=0.28), []
    paper.draw = lambda page, drawn: strokes.extend(drawn)
    paper.write("1a", "0.6 0.8; 0.4 0.2")
    paper.write("1b", "0.667; 0.333")
    writer = pypdf.PdfWriter()
    writer.add_page(pypdf.PdfReader(Printings(WORK).pdf_of(paper.copy)).pages[paper.copy.first])
    for stroke in strokes:
        ink = PolyLine([(x * 72 / 25.4, (297 - y) * 72 / 25.4) for x, y in stroke])
        ink[NameObject("/Subtype")] = NameObject("/Ink")
        ink[NameObject("/InkList")] = ArrayObject([ink.pop("/Vertices")])
        ink[NameObject("/C")] = ArrayObject([FloatObject(0)] * 3)
        ink[NameObject("/F")] = NumberObject(4)
        writer.add_annotation(0, ink)
    writer.write("tablet.pdf")
    marked = mark("tablet.pdf")
    assert verdicts(marked) == [RIGHT, RIGHT] and marked.handed_in[0].status == "final"


def set_on_two_pages():
    set_on_paper(bank(*[ROBIN + ", parts: [matrix, steady_state]"] * 2), [ADA, BAO])
    assert len(copy_of(ADA).pages) == 2


def test_pages_may_be_upside_down_sideways_shuffled_and_in_several_files():
    set_on_two_pages()
    ada, bao = script(ADA).pages(), script(BAO, WRONG).pages()
    mark(scan(np.rot90(bao[1], 2).copy(), np.rot90(ada[1]).copy(), name="first.pdf"))
    marked = mark(scan(np.rot90(ada[0], 3).copy(), name="second.pdf"), photograph(bao[0]))
    assert (standing(marked), marked.problems) == ({ADA: (10, "final"), BAO: (7, "provisional")}, [])
    [(_, waiting)] = marked.queue
    assert (waiting.name, waiting.typed.split(), waiting.mark.suggested) == ("1b", ["0.25", "0.75"], 0)


def test_a_double_feed_is_named_and_the_total_waits():
    set_on_two_pages()
    first, second = script(ADA).pages()
    marked = mark(scan(first))
    assert queries(marked) == [("missing page", ADA)] and "page 2 of 2" in told(marked)
    assert set(verdicts(marked)) == {RIGHT, ("blank", "not_received")}
    header, row, _ = read_rows("work/results/marks.csv")
    assert "provisional" in row and row[header.index("2b")] != "0"
    marked = mark(scan(second, name="late.pdf"))
    assert (standing(marked), marked.problems) == ({ADA: (10, "final")}, [])


def test_a_staple_a_scribble_and_a_fold_each_hide_a_code(work):
    stapled, scribbled, folded = papers = [script(who) for who in (ADA, BAO, CHIDI)]
    corners = stapled.copy.pages[0].corners
    staple = stapled.pages()[0][region(corners[0], 1)]
    cv2.line(staple, (0, len(staple)), (len(staple), 0), 40, 24)
    scribbled.scribble(0, corners[1], density=3)
    cv2.fillPoly(folded.pages()[0], [np.array([(1680, 2376), (1280, 2376), (1680, 1976)])], 235)
    marked = mark(scan(*papers))
    assert (standing(marked), marked.problems) == ({ADA: FULL, BAO: FULL, CHIDI: FULL}, [])


def test_codes_that_disagree_go_to_the_teacher_who_can_place_the_page(work):
    page, corner = page_of(ADA), region(copy_of(ADA).pages[0].corners[2], 3)
    page[corner] = blank(BAO).pages()[0][corner]
    marked = mark(scan(page))
    assert (standing(marked), queries(marked)) == ({}, [("loose page", "scan.pdf")])
    assert "codes of more than one page" in told(marked)
    marked = chainmark.place(WORK, 1, ADA, 1)
    assert (standing(marked), len(marked.queue), queries(marked)) == ({ADA: (0, "provisional")}, 2, [])


def test_the_same_file_again_is_ignored_whatever_it_is_called(work):
    mark(scan(script(ADA)))
    marked = mark("scan.pdf", shutil.copy("scan.pdf", "copy.pdf"))
    assert (standing(marked), len(marked.pages), marked.problems) == ({ADA: FULL}, 1, [])
    assert marked.notes == ["copy.pdf had been read already.", "scan.pdf had been read already."]


def test_a_rescan_is_kept_and_decisions_stand(work):
    page = page_of(ADA, WRONG)
    mark(scan(page))
    chainmark.decide(WORK, ADA, "1b", 1, comment="Good equations.", feedback=[])
    marked = mark(photograph(page))
    assert (standing(marked), queries(marked)) == ({ADA: (3, "final")}, [])
    assert [page.role for page in marked.pages] == ["page", "again"]
    assert marked.handed_in[0].parts[1].comment == "Good equations."


def test_two_students_on_copies_of_one_sheet_wait_and_can_both_be_marked(work):
    marked = mark(scan(script(ADA), script(ADA, seed=1)))
    assert (standing(marked)[ADA][1], queries(marked)) == ("provisional", [("repeated", ADA)])
    marked = chainmark.settle(WORK, 2, student=BAO, feedback=[])
    assert (standing(marked), queries(marked)) == ({ADA: FULL, BAO: FULL}, [])


def set_with_different_numbers(**options):
    question = "states: [A, B], transitions: {A: {A: 0.1..0.9, B: rest}, B: {A: 0.1..0.9, B: rest}}, parts: [matrix]"
    return set_on_paper(bank(question), **options)


def test_a_script_on_a_classmates_sheet_goes_to_its_writer_with_its_numbers():
    set_with_different_numbers()
    assert paperwork.keys_of(ADA) != paperwork.keys_of(BAO)
    paper = script(ADA)
    paper.sign("Bao")
    marked = mark(scan(paper))
    assert (standing(marked), queries(marked)) == ({ADA: (2, "provisional")}, [("name written", ADA)])
    assert marked.problems[0].pages == (1,)
    marked = chainmark.settle(WORK, 1, student=BAO, feedback=[])
    assert (standing(marked), queries(marked)) == ({BAO: (2, "final")}, [])


def test_a_sheet_with_a_space_for_the_name_waits_to_be_named():
    assignment = set_with_different_numbers(students=None, versions=2)
    paper = script(assignment.sheets[1].code)
    paper.sign("Bao")
    marked = mark(scan(paper))
    assert (standing(marked), len(queries(marked)), marked.pages[0].reading.name_written) == ({}, 1, True)
    marked = chainmark.settle(WORK, 1, student=BAO, feedback=[])
    assert (standing(marked), queries(marked)) == ({BAO: (2, "final")}, [])


def test_an_unused_sheet_is_an_absence(work):
    marked = mark(scan(blank(ADA), script(BAO)))
    assert (standing(marked), marked.missing, queries(marked)) == ({BAO: FULL}, [ADA, CHIDI], [])
    assert f"{ADA}: the sheet printed for them has nothing written on it" in told(marked)
    row = read_rows("work/results/marks.csv")[1]
    assert "absent" in row and "0" not in row


def test_backs_extra_pages_and_other_paperwork_are_all_accounted_for(work):
    with chdir(Path(shutil.copytree(WORK / "teacher", "elsewhere"))):
        set_on_paper(students=[BAO], seed=2)
        last_weeks = page_of(BAO)
    page = page_of(ADA)
    pile = [loose_leaf("School trip\nsign here"), page, loose_leaf("x = 0.6x + 0.8y"), np.full_like(page, 255)]
    marked = mark(scan(*pile, last_weeks))
    assert standing(marked) == {ADA: FULL}
    assert [page.role for page in marked.pages] == ["unplaced", "page", "unplaced", "aside", "aside"]
    letter, working, other = marked.problems
    assert (letter.who, working.who, other.who) == tuple(f"scan.pdf, page {number}" for number in (1, 3, 5))
    assert "other paperwork" in letter.why and f"after {ADA}'s page 1" in working.why
    assert (other.what, other.open) == ("wrong assignment", False)
    chainmark.place(WORK, 1, None)
    marked = chainmark.place(WORK, 3, ADA)
    assert (queries(marked), marked.pages[2].role) == ([], "extra")


def in_faint_pencil():
    return scan(script(ADA, pen=FAINT_PENCIL))


def in_one_bit():
    return saved(copier(page_of(ADA)) > 170, "fax.tiff", compression="group4")


def showing_through():
    page = page_of(ADA)
    ghost = 1 - cv2.GaussianBlur(np.roll(page, 300, axis=0)[:, ::-1], (0, 0), 2) / 255
    return scan((page * (1 - 0.3 * ghost)).astype(np.uint8))


@pytest.mark.parametrize(
    ("scanned", "reason"),
    [(in_faint_pencil, "faint_writing"), (in_one_bit, "poor_scan"), (showing_through, "poor_scan")],
)
def test_right_answers_on_a_doubtful_page_go_to_the_teacher(work, scanned, reason):
    assert verdicts(mark(scanned())) == [("review", reason)] * 2


def across_the_outline(paper, box):
    paper.write("1b", ["2/3", ""])
    paper.write_in(0, Rect(box.x + box.width - 7, box.y, 14, box.height), "0.333")


def outside_the_box(paper, box):
    paper.write("1b", "2/3; 1/3")
    paper.write_in(0, Rect(box.x - 18, box.y + 3, 14, 7), "0.35")


def crossed_out(paper, box):
    paper.write("1b", "2/3; 1/3")
    paper.cross_out("1b", 1)


@pytest.mark.parametrize("write", [across_the_outline, outside_the_box, crossed_out])
def test_an_untidy_answer_goes_to_the_teacher_and_the_rest_do_not(work, write):
    paper = script(ADA, {"1b": ""})
    write(paper, paper.find("1b")[1].cells[1])
    tidy, untidy = verdicts(mark(scan(paper)))
    assert tidy == RIGHT
    assert untidy in (("review", "outside_the_box"), ("review", "crossed_out"))


def test_nothing_in_a_jbig2_file_is_final_and_the_teacher_is_told_why(work):
    writer, layer = pypdf.PdfWriter(clone_from=scan(script(ADA))), StreamObject()
    layer[NameObject("/Filter")] = NameObject("/JBIG2Decode")
    writer.pages[0]["/Resources"]["/XObject"][NameObject("/Text")] = writer._add_object(layer)
    file = BytesIO()
    writer.write(file)
    marked = mark(("compact.pdf", file.getvalue()))
    assert verdicts(marked) == [("review", "digits_may_be_swapped")] * 2
    assert [part.mark.suggested for _, part in marked.queue] == [2, 3]
    assert "compact.pdf is compressed with JBIG2, which can swap one digit for another" in told(marked)


SPOILT = {
    "blurred": lambda photo: cv2.GaussianBlur(photo, (0, 0), 2.6),
    "too blurred for its codes": lambda photo: cv2.GaussianBlur(photo, (0, 0), 6),
    "cropped": lambda photo: photo[:900],
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_spoilt_photo_is_asked_for_again_and_a_better_one_is_marked(work, how):
    page = page_of(ADA)
    marked = mark(saved(SPOILT[how](as_phone(page, np.random.default_rng(1))), "spoilt.jpg"))
    [problem] = marked.problems
    assert problem.open and problem.pages == (1,) and "Take it again" in problem.why
    assert all(status == "provisional" for _, status in standing(marked).values())
    marked = mark(photograph(page))
    assert standing(marked) == {ADA: FULL}
    assert ("retake", ADA) not in queries(marked)


def test_a_first_sitting_and_a_resit_are_each_marked_by_their_own_numbers():
    set_with_different_numbers()
    paper, keys = script(ADA), paperwork.keys_of(ADA)
    chainmark.add(WORK, [ADA], resit=True)
    resitter = chainmark.review(WORK).scripts[-1].student.label
    assert paperwork.keys_of(resitter) != keys
    marked = mark(scan(paper, script(resitter)))
    assert (standing(marked), marked.problems) == ({ADA: (2, "final"), resitter: (2, "final")}, [])


def test_pages_printed_before_a_later_render_or_add_still_scan(work):
    before = script(ADA)
    chainmark.render(WORK, paper="letter")
    between = script(BAO)
    chainmark.add(WORK, ["Dara Invented"])
    assert before.copy.token != copy_of(ADA).token
    marked = mark(scan(before, between, script("Dara Invented")))
    assert (standing(marked), marked.problems) == ({ADA: FULL, BAO: FULL, "Dara Invented": FULL}, [])
