"""Cutting out the boxes of a placed page to be read, and doubting what the reader of one box cannot see."""

from dataclasses import dataclass

import cv2
import numpy as np

from chainmark.generator.issue.printed import PrintedPart, Rect
from chainmark.grader.shapes.shape import Boxes, Field, Ticks
from chainmark.intake.scans.handwriting import read_numbers, read_ticks
from chainmark.intake.scans.light import evened
from chainmark.intake.scans.pictures import Grey
from chainmark.intake.scans.straightening import Placement
from chainmark.intake.scans.student_ink import SQUARE_MM, Blot, Ink, halo_of
from chainmark.intake.scans.template import Template, window
from chainmark.store.paper import PIXELS_TO_A_MM, BoxReading, Doubt, PartReading

_CROP_SCALE = 8
_CROP_MARGIN = 1.5
_OUTLINE_SEEN = 0.8  # the share of each side that must be where it was printed
_OUTLINE = 0.6  # mm to each side of it, in which ink is neither in the box nor out
_BESIDE = 6  # mm to the left and right of a box in which writing may belong to the answer
_BELOW = 4
_TICKS_TAIL = 6  # mm by which a tick may overshoot its box
_LEAST_INK = 0.3  # square mm; a small minus sign has twice this
_SOME_WORKING = 2  # square mm, which is about one digit
_SMUDGE = 4  # square mm of haze in a box


@dataclass(frozen=True)
class PlacedPage:
    template: Template
    placing: Placement
    light: Grey
    even: Grey
    ink: Ink
    focus: float
    """How sharp its print is, as a share of the original's."""


def read_part(page: PlacedPage, part: PrintedPart, field: Field, page_doubt: Doubt) -> PartReading:
    """Read a part whose cells are all of one kind. A doubt about the page outranks any about the part."""
    if isinstance(field, Boxes) and not field.algebra:
        cells = read_numbers([_crop(page, cell) for cell in part.cells])
        doubt = _stray_writing(page, part, overshoot=_OUTLINE)
    elif isinstance(field, Ticks):
        cells = read_ticks([_crop(page, cell) for cell in part.cells])
        doubt = _stray_writing(page, part, overshoot=_TICKS_TAIL)
    else:
        written = page.ink.area_in(part.area) >= _LEAST_INK
        cells = [BoxReading("?", "not_read") if written else BoxReading()]
        doubt = ""
    if not any(cell.text for cell in cells) and page.ink.area_in(part.area) >= _SOME_WORKING:
        doubt = doubt or "outside_the_box"  # the answer may be among the working
    return PartReading(tuple(cells), page_doubt or doubt or _unseen(page, part))


def _crop(page: PlacedPage, cell: Rect) -> Grey:
    """Sample the scan itself again, and not the straightened page, which has lost some of its detail."""
    x, y = cell.x - _CROP_MARGIN, cell.y - _CROP_MARGIN
    width, height = (round((side + 2 * _CROP_MARGIN) * _CROP_SCALE) for side in (cell.width, cell.height))
    step = PIXELS_TO_A_MM / _CROP_SCALE
    start = np.array([x, y]) * PIXELS_TO_A_MM + (step - 1) / 2
    to_page = np.column_stack([np.diag([step, step]), start])

    def enlarged(picture: Grey) -> Grey:
        return cv2.warpAffine(picture, to_page, (width, height), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)

    crop = evened(page.placing.cut(x, y, (width, height), _CROP_SCALE), enlarged(page.light))
    crop = cv2.add(crop, halo_of(enlarged(page.template.grey), spread=5))
    # The foot of the working above may hang into the margin.
    above = [mark.bottom for mark in page.ink.marks if mark.meets(cell, _CROP_MARGIN) and mark.bottom < cell.y]
    if above:
        crop[: round((max(above) - y) * _CROP_SCALE) + 2] = 255
    return crop


def _stray_writing(page: PlacedPage, part: PrintedPart, overshoot: float) -> Doubt:
    """Look for ink that runs out of a box, or that stands beside or below one."""
    marks = [mark for mark in page.ink.marks if mark.meets(part.area, _BESIDE)]
    strays = set(marks)
    doubt: Doubt = ""
    for cell in part.cells:
        inside = _grown(cell, -_OUTLINE)
        for mark in marks:
            if not mark.meets(inside) or page.ink.area_in(inside, [mark]) < _LEAST_INK / 3:
                continue
            strays.discard(mark)
            sides = _sides_crossed(mark, _grown(cell, overshoot))
            if {"left", "right"} <= sides or {"top", "bottom"} <= sides:
                return "crossed_out"
            if sides:
                doubt = "outside_the_box"
    if any(_is_beside(page, part, mark) for mark in strays):
        return "outside_the_box"
    return doubt


def _sides_crossed(mark: Blot, rect: Rect) -> set[str]:
    crossed = {
        "left": mark.left < rect.x,
        "top": mark.top < rect.y,
        "right": mark.right > rect.x + rect.width,
        "bottom": mark.bottom > rect.y + rect.height,
    }
    return {side for side, beyond in crossed.items() if beyond}


def _is_beside(page: PlacedPage, part: PrintedPart, mark: Blot) -> bool:
    if (mark.top + mark.bottom) / 2 < min(cell.y for cell in part.cells):
        return False  # It is working.
    others = (other for other in page.template.page.parts if other.name != part.name)
    if any(mark.meets(cell) for other in others for cell in other.cells):
        return False
    zones = (Rect(cell.x - _BESIDE, cell.y, cell.width + 2 * _BESIDE, cell.height + _BELOW) for cell in part.cells)
    return mark.area >= _LEAST_INK and any(page.ink.area_in(zone, [mark]) for zone in zones)


def _unseen(page: PlacedPage, part: PrintedPart) -> Doubt:
    """Doubt a box that is not where it should be, or is covered or smudged."""
    if not all(_has_outline(page, cell) for cell in part.cells):
        return "page_not_placed"
    if any(np.count_nonzero(page.ink.haze[window(cell)]) > _SMUDGE * SQUARE_MM for cell in part.cells):
        return "poor_scan"
    if any(page.ink.area_in(cell, page.ink.dirt) for cell in part.cells):
        return "poor_scan"
    return ""


def _has_outline(page: PlacedPage, cell: Rect) -> bool:
    right, bottom = cell.x + cell.width, cell.y + cell.height
    sides = (
        (Rect(cell.x, cell.y, cell.width, 0), 0),
        (Rect(cell.x, bottom, cell.width, 0), 0),
        (Rect(cell.x, cell.y, 0, cell.height), 1),
        (Rect(right, cell.y, 0, cell.height), 1),
    )
    for side, across in sides:
        printed = 255 - page.template.grey[window(side, _OUTLINE)].min(axis=across)
        seen = 255 - page.even[window(side, _OUTLINE)].min(axis=across)
        drawn = printed > 40
        if drawn.any() and np.mean(seen[drawn] > printed[drawn] // 8) < _OUTLINE_SEEN:
            return False
    return True


def _grown(rect: Rect, margin: float) -> Rect:
    return Rect(rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin)
