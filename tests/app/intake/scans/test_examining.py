"""What goes wrong with one scanned page. The expected readings are what the tests wrote."""

from io import BytesIO

import cv2
import numpy as np
import pypdf
import pytest
from msgspec.structs import replace
from PIL import Image
from pypdf.generic import NameObject, StreamObject
from support import ROBIN, bank, new

from chainmark.generator.issue.printed import Rect
from chainmark.generator.render.pdfium import reading_pdfs
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.scans.examining import examine, same_writing
from chainmark.simulated.degrading import as_copier, as_phone, write_pdf
from chainmark.simulated.filling import Paper
from chainmark.simulated.ink import BALLPOINT, FAINT_PENCIL, PENCIL
from chainmark.simulated.pen import made_up_hand
from chainmark.store.paper import PIXELS_TO_A_MM, BoxReading
from chainmark.store.printings import Printings

QUESTION = ROBIN + ", parts: [steady_state, regular, {ask: probability, steps: 2}, characteristic_polynomial]"
WRITTEN = {"1a": ["0.25", "0.75"], "1b": ["x", ""], "1c": ["0.34"], "1d": ["?"]}
MM = 8


class Desk:
    def __init__(self, folder):
        self.assignment = new(bank(QUESTION), ["Ada Finch", "Bao Wren"], folder, formats=["pdf"])
        self.folder, self.printings = folder, Printings(folder)
        self.copy = self.printings.copies[0]
        self.layout = self.copy.pages[0]
        self.box = self.layout.parts[2].cells[0]

    def unused(self, seed=3, copy=0):
        rng = np.random.default_rng(seed)
        paper = Paper(self.folder, self.printings.copies[copy], made_up_hand(rng), rng)
        paper.pen = BALLPOINT
        return paper

    def answered(self, seed=3, copy=0):
        paper = self.unused(seed, copy)
        paper.write("1a", WRITTEN["1a"])
        paper.tick("1b", 0)
        paper.write("1c", WRITTEN["1c"])
        paper.write("1d", ["x - 1"])
        return paper

    def examined(self, source, assignment=None):
        if isinstance(source, np.ndarray):
            source = cv2.imencode(".tiff", source, [cv2.IMWRITE_TIFF_COMPRESSION, 1])[1].tobytes()
        [pages] = examine("scan", source, assignment or self.assignment, self.printings)
        return pages

    def read(self, source):
        [(reading, _)] = self.examined(source)
        return reading

    def copied(self, paper):
        return self.read(copier(paper.pages()[0]))


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    return Desk(tmp_path_factory.mktemp("paper") / "work")


@pytest.fixture
def page(desk):
    return desk.answered().pages()[0]


def copier(page, dpi=200):
    return as_copier(page, np.random.default_rng(5), dpi)


def phone(page, seed=5):
    return as_phone(page, np.random.default_rng(seed))


def texts(reading):
    return {name: [cell.text for cell in part.cells] for name, part in reading.parts.items()}


def doubts(reading):
    return {name: part.doubt for name, part in reading.parts.items() if part.doubt}


def assert_read(reading):
    assert (reading.finding, reading.why, reading.number) == ("placed", "", 1)
    assert (texts(reading), doubts(reading)) == (WRITTEN, {})
    assert reading.written_on and not reading.name_written


def region(rect, margin=0):
    top, left = (max(round((mm - margin) * MM), 0) for mm in (rect.y, rect.x))
    return np.s_[top : round((rect.y + rect.height + margin) * MM), left : round((rect.x + rect.width + margin) * MM)]


def without_codes(desk, page, corners):
    for corner in corners:
        page[region(desk.layout.corners[corner], 1)] = 255
    return page


def curled(page):
    rows, columns = np.indices(page.shape, np.float32)
    bow = np.sin(np.pi * columns / page.shape[1]) * np.sin(np.pi * rows / page.shape[0])
    return cv2.remap(page, columns + 1.5 * MM * bow, rows + 2.5 * MM * bow, cv2.INTER_LINEAR, borderValue=255)


def in_hard_shadow(photo):
    shadow = np.ones(photo.shape, np.float32)
    cv2.fillPoly(shadow, [np.array([(1800, 500), (900, 900), (1100, 2400), (1800, 2400)])], 0.55)
    return (photo * cv2.GaussianBlur(shadow, (0, 0), 6)).astype(np.uint8)


def showing_through(page, back, strength):
    ghost = 1 - cv2.GaussianBlur(back[:, ::-1], (0, 0), 2) / 255
    return (page * (1 - strength * ghost)).astype(np.uint8)


def dirty(page):
    """Add dust, a staple, punched holes, a feeder's shadow and a streak."""
    for x, y in np.random.default_rng(1).uniform(0, 1, (40, 2)) * page.shape[::-1]:
        cv2.circle(page, (int(x), int(y)), 2, 60, -1)
    cv2.line(page, (22 * MM, 12 * MM), (31 * MM, 5 * MM), 50, 5)
    for y in (108, 188):
        cv2.circle(page, (12 * MM, y * MM), 3 * MM, 20, -1)
    page[:, -2 * MM :] = 90
    page[:, 70 * MM] //= 2
    return page


SCANS = {
    "a copier": copier,
    "110 dpi": lambda page: copier(page, 110),
    "600 dpi": lambda page: cv2.resize(copier(page, 300), None, fx=2, fy=2),
    "upside down": lambda page: np.rot90(copier(page), 2),
    "sideways": lambda page: np.rot90(phone(page)),
    "fit to page": lambda page: copier(np.pad(page, ((60, 200), (130, 54)), constant_values=255)),
    "A4 on Letter": lambda page: copier(np.pad(page, ((0, 0), (78, 78)), constant_values=255), 188),
    "curled": lambda page: phone(curled(page)),
    "a hard shadow": lambda page: in_hard_shadow(phone(page)),
    "dirt": lambda page: copier(dirty(page)),
}


@pytest.mark.parametrize("scan", SCANS)
def test_a_page_is_read_however_it_was_scanned(desk, page, scan):
    [(reading, jpeg)] = desk.examined(SCANS[scan](page))
    assert_read(reading)
    assert (reading.sheet, reading.token) == (desk.copy.sheet, desk.copy.token)
    kept = np.asarray(Image.open(BytesIO(jpeg)))
    assert kept.shape == (297 * PIXELS_TO_A_MM, 210 * PIXELS_TO_A_MM)
    original = cv2.resize(page, kept.shape[::-1], interpolation=cv2.INTER_AREA)
    assert np.corrcoef(kept[30:-30, 30:-30].ravel(), original[30:-30, 30:-30].ravel())[0, 1] > 0.85


@pytest.mark.parametrize("lost", [[0], [2], [0, 1], [0, 2], [1, 2], [0, 1, 2]], ids=str)
def test_a_photo_is_placed_by_the_codes_that_are_left_and_its_print(desk, page, lost):
    assert_read(desk.read(phone(without_codes(desk, page, lost))))


def test_two_pages_to_an_image_are_two_pages(desk, page):
    other = desk.answered(copy=1).pages()[0]
    for second, copy in (other, 1), (page, 0):
        (left, _), (right, _) = desk.examined(copier(np.hstack([page, second])))
        assert_read(left)
        assert_read(right)
        assert (left.token, right.token) == (desk.copy.token, desk.printings.copies[copy].token)
        assert left.id != right.id


def test_working_beside_a_page_in_one_image_is_accounted_for(desk, page):
    examined = desk.examined(copier(np.hstack([extra_page(desk, PENCIL), page])))
    assert [reading.finding for reading, _ in examined] == ["placed", "no codes"]


def test_another_pages_code_under_a_fold_goes_to_the_teacher(desk, page):
    corner = region(desk.layout.corners[2], 3)
    page[corner] = desk.unused(copy=1).pages()[0][corner]
    reading = desk.read(copier(page))
    assert (reading.finding, reading.token, reading.parts) == ("codes disagree", desk.copy.token, {})


def test_a_page_that_peeps_out_from_beneath_goes_to_the_teacher(desk, page):
    beneath = desk.unused(copy=1).pages()[0][: 30 * MM]
    assert desk.read(phone(np.vstack([beneath, page]))).finding == "codes disagree"


def test_pages_from_elsewhere_are_named(desk, page, tmp_path):
    scan = copier(page)
    [(reading, _)] = desk.examined(scan, replace(desk.assignment, id="ZZZZZZZZ"))
    assert (reading.finding, reading.sheet) == ("other assignment", "")
    [[(reading, _)]] = examine("scan", cv2.imencode(".jpg", scan)[1].tobytes(), desk.assignment, Printings(tmp_path))
    assert (reading.finding, reading.sheet, reading.number) == ("unknown printing", desk.copy.sheet, 1)


def test_a_lost_record_of_the_printing_is_named(tmp_path):
    desk = Desk(tmp_path / "work")
    page = desk.unused().pages()[0]
    desk.printings.pdf_of(desk.copy).unlink()
    with pytest.raises(ChainmarkError, match="record of what was printed is missing"):
        desk.read(page)


SPOILT = {
    "soft": (lambda photo: cv2.GaussianBlur(photo, (0, 0), 2.2), 1),
    "blurred": (lambda photo: cv2.GaussianBlur(photo, (0, 0), 5), 0),
    "shaken": (lambda photo: cv2.blur(photo, (17, 1)), 0),
    "cropped at the foot": (lambda photo: photo[:1200], 1),
    "cropped at the side": (lambda photo: photo[:, :1400], 1),
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_spoilt_photo_is_asked_for_again(desk, page, how):
    spoil, number = SPOILT[how]
    [(reading, jpeg)] = desk.examined(spoil(phone(page)))
    assert (reading.finding, reading.number, reading.parts) == ("retake", number, {})
    assert "again" in reading.why
    assert max(Image.open(BytesIO(jpeg)).size) == 297 * PIXELS_TO_A_MM


def test_a_photo_that_is_a_little_soft_is_read_for_the_teacher(desk, page):
    reading = desk.read(cv2.GaussianBlur(phone(page), (0, 0), 1.5))
    assert doubts(reading) == dict.fromkeys(WRITTEN, "poor_scan")


def extra_page(desk, pen):
    paper = desk.unused()
    paper.pages()[0][:] = 255
    paper.pen = pen
    paper.write_in(0, Rect(40, 60, 60, 12), "x = 0.25")
    return paper.pages()[0]


@pytest.mark.parametrize("scan", [copier, phone])
@pytest.mark.parametrize("pen", [BALLPOINT, FAINT_PENCIL], ids=["pen", "faint"])
def test_one_line_of_working_is_not_a_blank_page(desk, pen, scan):
    assert desk.read(scan(extra_page(desk, pen))).finding == "no codes"


@pytest.mark.parametrize("strength", [0, 0.1, 0.2])
def test_a_blank_back_is_blank_though_its_front_shows_through(desk, page, strength):
    reading = desk.read(copier(dirty(showing_through(np.full_like(page, 255), page, strength))))
    assert (reading.finding, reading.written_on) == ("blank", False)


def test_codes_that_show_through_from_the_front_do_not_name_the_back(desk, page):
    reading = desk.read(copier(showing_through(np.full_like(page, 255), page, 0.5)))
    assert (reading.finding, reading.sheet) == ("no codes", "")


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (40, 30)])
def test_a_picture_of_any_shape_is_accounted_for(desk, shape):
    assert desk.read(np.zeros(shape, np.uint8)).finding in ("no codes", "retake")


@pytest.mark.parametrize("scan", [lambda page: copier(dirty(page)), phone], ids=["dirty", "phone"])
def test_an_unused_sheet_is_not_written_on(desk, scan):
    reading = desk.read(scan(desk.unused().pages()[0]))
    assert (reading.finding, reading.written_on, reading.name_written) == ("placed", False, False)
    assert {cell for part in reading.parts.values() for cell in part.cells} == {BoxReading()}


def test_one_faint_digit_is_writing(desk):
    paper = desk.unused()
    paper.pen = FAINT_PENCIL
    paper.write("1c", ["1"])
    assert desk.copied(paper).written_on
    assert desk.read(phone(paper.pages()[0])).written_on


def test_working_alone_shows_a_formula_to_the_teacher(desk):
    paper = desk.unused()
    paper.working("1d", ["x - 1"])
    assert desk.copied(paper).parts["1d"].cells == (BoxReading("?", "not_read"),)


def test_a_name_that_is_written_or_struck_out_is_noticed(desk):
    signed, struck = desk.unused(), desk.unused()
    signed.sign("Bao")
    heading = region(desk.layout.heading)
    printed = struck.pages()[0][heading][:, : 80 * MM] < 100
    printed[printed.mean(axis=1) > 0.5] = False  # the rule under the name
    rows, columns = np.nonzero(printed)
    x, y = desk.layout.heading.x, desk.layout.heading.y + np.median(rows) / MM
    struck.draw(0, [np.linspace((x + columns.min() / MM, y), (x + columns.max() / MM, y), 20)])
    assert desk.copied(signed).name_written
    assert desk.copied(struck).name_written


def beside(across, down, text, size=(14, 7)):
    return lambda paper, box: paper.write_in(0, Rect(box.x + across, box.y + down, *size), text)


def stroke(start, end):
    return lambda paper, box: paper.draw(0, [np.linspace(start, end, 20) + np.array([box.x, box.y])])


STRAYS = {
    "a changed answer": (beside(-15, 3, "0.35"), "outside_the_box"),
    "an answer below": (beside(4, 14, "0.35"), "outside_the_box"),
    "a minus sign": (stroke((-4.5, 7), (-2, 7)), "outside_the_box"),
    "a digit after": (beside(27, 3, "5", (5, 7)), "outside_the_box"),
    "ink across the outline": (stroke((22, 7), (28, 8)), "outside_the_box"),
    "a line through it": (stroke((-3, 11), (29, 3)), "crossed_out"),
    "a scribble": (lambda paper, box: paper.scribble(0, Rect(box.x + 2, box.y - 2, 20, box.height + 4)), "crossed_out"),
    "working just above": (beside(2, -6.5, "0.3 + 0.04", (24, 7)), ""),
    "working further off": (beside(-40, 3, "0.3 + 0.04", (30, 7)), ""),
}


@pytest.mark.parametrize("what", STRAYS)
def test_writing_around_a_box(desk, what):
    write, doubt = STRAYS[what]
    paper = desk.answered()
    write(paper, desk.box)
    reading = desk.copied(paper)
    assert doubts(reading) == ({"1c": doubt} if doubt else {})
    assert doubt or texts(reading) == WRITTEN


def test_an_empty_box_is_no_sure_blank_if_there_is_working(desk):
    paper = desk.unused()
    beside(-40, 3, "0.35", (30, 7))(paper, desk.box)
    assert doubts(desk.copied(paper)) == {"1c": "outside_the_box"}


def test_a_tick_may_overshoot_its_box(desk):
    paper = desk.unused()
    stroke((1.5, 3.5), (7, -2.5))(paper, desk.layout.parts[1].cells[0])
    assert doubts(desk.copied(paper)) == {}


def test_a_hidden_box_is_not_an_empty_one(desk, page):
    page[region(desk.box, 2)] = 255
    assert doubts(desk.read(copier(page))) == {"1c": "page_not_placed"}


def test_a_streak_through_a_box_is_not_a_digit(desk):
    page = desk.unused().pages()[0]
    page[:, round((desk.box.x + 9) * MM) :][:, :2] = 60
    reading = desk.read(copier(page))
    assert (reading.parts["1c"].doubt, reading.written_on) == ("poor_scan", False)


def test_show_through_goes_to_the_teacher(desk, page):
    reading = desk.read(copier(showing_through(page, np.roll(page, 300, axis=0), 0.25)))
    assert doubts(reading) == dict.fromkeys(WRITTEN, "poor_scan")


@pytest.mark.parametrize(("mode", "format"), [("1", "PDF"), ("L", "JPEG")])
def test_a_scan_in_black_and_white_goes_to_the_teacher(desk, page, mode, format):
    file = BytesIO()
    Image.fromarray(copier(page) > 170).convert(mode).save(file, format)
    assert doubts(desk.read(file.getvalue())) == dict.fromkeys(WRITTEN, "poor_scan")


def test_jbig2_anywhere_on_a_page_makes_every_part_doubtful(desk, page, tmp_path):
    write_pdf([copier(page)], tmp_path / "scan.pdf")
    writer, layer = pypdf.PdfWriter(clone_from=tmp_path / "scan.pdf"), StreamObject()
    layer[NameObject("/Filter")] = NameObject("/JBIG2Decode")
    writer.pages[0]["/Resources"]["/XObject"][NameObject("/Text")] = writer._add_object(layer)
    writer.write(tmp_path / "layered.pdf")
    assert doubts(desk.read(tmp_path / "layered.pdf")) == dict.fromkeys(WRITTEN, "digits_may_be_swapped")


def test_writing_in_a_layer_over_the_printed_pdf_is_read(desk, page):
    """The page is the worksheet itself, as on a tablet, so no one image in it holds a page."""
    ink = 255 - cv2.divide(page, desk.unused().pages()[0], scale=255)
    ink[desk.unused().pages()[0] == 0] = 0
    layer = Image.new("RGBA", page.shape[::-1])
    layer.putalpha(Image.fromarray(ink))
    file = BytesIO()
    with reading_pdfs() as pdfium, pdfium.PdfDocument.new() as document:
        with pdfium.PdfDocument(desk.printings.pdf_of(desk.copy)) as printed:
            document.import_pages(printed, [desk.copy.first])
        sheet, image = document[0], pdfium.PdfImage.new(document)
        image.set_bitmap(pdfium.PdfBitmap.from_pil(layer))
        image.set_matrix(pdfium.PdfMatrix().scale(*sheet.get_size()))
        sheet.insert_obj(image)
        sheet.gen_content()
        document.save(file)
    assert_read(desk.read(file.getvalue()))


def test_pages_come_in_order_from_any_start_and_a_damaged_one_is_named(desk, page, tmp_path):
    path = tmp_path / "scan.pdf"
    blank = np.full((200, 140), 250, np.uint8)
    write_pdf([blank, blank - 1, copier(page), blank - 2, blank - 3, blank - 4], path)
    path.write_bytes(path.read_bytes().replace(b"\xff\xd8\xff\xe0", b"lost", 2))
    readings = [reading for [(reading, _)] in examine("scan", path, desk.assignment, desk.printings, start=1)]
    assert [reading.finding for reading in readings] == ["retake", "placed", "blank", "blank", "blank"]
    assert "damaged" in readings[0].why
    assert len({reading.id for reading in readings}) == 5


def test_a_rescan_is_the_same_writing_and_a_classmates_copy_is_not(desk):
    paper = desk.answered()
    first = desk.copied(paper)
    assert same_writing(first, desk.read(phone(paper.pages()[0])))
    paper.working("1a", ["0.25"])
    assert same_writing(first, desk.read(phone(curled(paper.pages()[0]), seed=6)))
    assert not same_writing(first, desk.copied(desk.answered(seed=4)))
    assert not same_writing(first, desk.copied(desk.unused()))


def test_one_tick_does_not_make_two_students_one(desk):
    papers = [desk.unused(seed) for seed in (1, 2, 3)]
    for paper in papers:
        paper.tick("1b", 0)
    first, *others = map(desk.copied, papers)
    assert not any(same_writing(first, other) for other in others)
