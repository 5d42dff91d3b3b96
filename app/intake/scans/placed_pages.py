"""Reading a page whose codes say which it is."""

import cv2
import numpy as np

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.issue.printed import Rect
from chainmark.intake.scans.boxes import PlacedPage, read_part
from chainmark.intake.scans.corners import Sighting
from chainmark.intake.scans.light import evened, has_no_greys, paper_light, reduced, sharpness
from chainmark.intake.scans.likeness import map_of
from chainmark.intake.scans.pictures import Picture
from chainmark.intake.scans.straightening import place
from chainmark.intake.scans.student_ink import SQUARE_MM, body_of, find_ink, halo_of
from chainmark.intake.scans.template import Template, window
from chainmark.intake.scans.transcribing import fields_of
from chainmark.store.paper import PIXELS_TO_A_MM, Doubt, PageReading

BLURRED = "This picture is too blurred to read. Take it again, holding still and in good light."

_PRINT_FOUND = 0.6  # the least share of its print by which a page is placed
_READABLE, _SHARP = 0.2, 0.26  # the sharpness of its print, as a share of the original's; a good photo has 0.4
_MARGIN_LOST = 2  # mm of a part's area that may be out of the picture
_WRITING = 2.5  # square mm of ink anywhere, which is about one digit
_STRUCK = 20  # shades by which a line through a name darkens it, on average
_RULED = 0.95
_SHOW_THROUGH = 120  # square mm of haze on a page


class Retake(Exception):
    """The page cannot be read from this picture. The message is for the teacher."""


def laid_out(picture: Picture, codes: list[Sighting], template: Template) -> PlacedPage:
    placing = place(picture.grey, codes, template)
    for rect in (template.page.heading, *(part.area for part in template.page.parts)):
        inset = min(_MARGIN_LOST, rect.height / 2)
        if not placing.shows(Rect(rect.x + inset, rect.y + inset, rect.width - 2 * inset, rect.height - 2 * inset)):
            raise Retake("Some of this page is outside the picture. Take it again, with all four corners showing.")
    height, width = template.grey.shape
    flat = placing.cut(0, 0, (width, height), PIXELS_TO_A_MM)
    light = paper_light(flat)
    even = evened(flat, light)
    body = window(body_of(template.page))
    if placing.matched < _PRINT_FOUND:
        raise Retake("This page could not be straightened. Take it again, flat and with all four corners showing.")
    focus = sharpness(even[body]) / sharpness(template.grey[body])
    if focus < _READABLE:
        raise Retake(BLURRED)
    return PlacedPage(template, placing, light, even, find_ink(even, halo_of(template.grey)), focus)


def read_page(id: str, page: PlacedPage, picture: Picture, seen: Sighting, assignment: Assignment) -> PageReading:
    printed, code = page.template.page, seen.code
    body = body_of(printed)
    doubt = _page_doubt(page, picture, body)
    parts = {}
    for part in printed.parts:
        field, *_ = fields_of(assignment, code.sheet, part.name)  # if there are several, they are of one kind
        parts[part.name] = read_part(page, part, field, doubt)
    name_written = _name_written(page)
    in_boxes = any(page.ink.area_in(cell) > _WRITING / 5 for part in printed.parts for cell in part.cells)
    read = any(cell.text and not (cell.doubt or part.doubt) for part in parts.values() for cell in part.cells)
    return PageReading(
        id,
        "placed",
        sheet=code.sheet,
        token=code.token,
        number=code.page,
        parts=parts,
        written_on=name_written or in_boxes or read or page.ink.area_in(body) > _WRITING,
        name_written=name_written,
        ink=map_of(page.ink, body),
    )


def _page_doubt(page: PlacedPage, picture: Picture, body: Rect) -> Doubt:
    if picture.jbig2:
        return "digits_may_be_swapped"
    if picture.one_bit or page.focus < _SHARP or has_no_greys(picture.grey):
        return "poor_scan"
    if np.count_nonzero(page.ink.haze[window(body)]) > _SHOW_THROUGH * SQUARE_MM:
        return "poor_scan"
    return ""


def _name_written(page: PlacedPage) -> bool:
    heading = page.template.page.heading
    if page.ink.area_in(heading) > _WRITING / 2:
        return True
    # A line through the printed name is painted out with it, but leaves the name darker than the other print.
    seen, printed = (cv2.blur(255 - reduced(grey, 3), (12, 3)) for grey in (page.even, page.template.grey))
    text = printed > 20
    gain = np.median(seen[text] / printed[text])
    rows, columns = (slice(span.start // 3, span.stop // 3) for span in window(heading, -1))
    name = text[rows, columns].copy()
    name[name.mean(axis=1) > _RULED] = False  # the rule below it is too thin to compare
    return bool(np.count_nonzero((seen[rows, columns] - gain * printed[rows, columns])[name] > _STRUCK) > 10)
