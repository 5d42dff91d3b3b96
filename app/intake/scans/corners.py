"""Finding the corner codes in a picture, and gathering them into pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
import zxingcpp

from chainmark.generator.issue.printed import CornerCode, PrintedPage, Rect, corner_code
from chainmark.intake.scans.light import evened, paper_light
from chainmark.intake.scans.pictures import Grey, Points

_SAME_PAGE = 90  # mm between where two codes put the middle of the page; side by side it is 210
_SHARED = 0.25  # two pages that share more of their area than this cannot both be lying flat
_ENLARGED_SIDE = 3600
_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCodeModel2)


@dataclass(frozen=True)
class Sighting:
    code: CornerCode
    outline: Points
    """In pixels, clockwise from the code's own top left."""

    @property
    def page(self) -> tuple[str, str, str, int]:
        return self.code.assignment, self.code.sheet, self.code.token, self.code.page


def find_codes(grey: Grey) -> list[Sighting]:
    """Read the codes that can be read in the picture as it is."""
    found = []
    for barcode in zxingcpp.read_barcodes(grey, formats=_QR, try_invert=False, try_rotate=False):
        at = barcode.position
        points = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
        outline = np.array([(point.x, point.y) for point in points], np.float32)
        code = corner_code(barcode.text)
        if code and not _is_mirrored(barcode):
            found.append(Sighting(code, outline))
    return found


def _is_mirrored(barcode: zxingcpp.Barcode) -> bool:
    """Whether a code is showing through from the other side of the paper. The library reads those, and does not say."""
    style = {"ec_level": barcode.ec_level, "data_mask": cast(dict[str, int], barcode.extra)["DataMask"]}
    made = zxingcpp.create_barcode(barcode.text, zxingcpp.BarcodeFormat.QRCode, **style)
    seen, straight = (np.asarray(code.to_image(add_quiet_zones=False)) for code in (barcode, made))
    return seen.shape == straight.shape and bool(np.sum(seen == straight.T) > np.sum(seen == straight))


def search_harder(grey: Grey, found: list[Sighting]) -> list[Sighting]:
    """Add the codes that are too small, soft, speckled or dim to be read as they are."""
    found = list(found)
    for scale, mended in _mended(grey):
        for sighting in find_codes(mended):
            outline = sighting.outline / scale
            if not any(_holds(known.outline, outline) for known in found):
                found.append(Sighting(sighting.code, outline))
        if are_enough(found):
            break
    return found


def are_enough(found: list[Sighting]) -> bool:
    """Whether each page that was seen has three codes."""
    return bool(found) and len(found) >= 3 * len({sighting.page for sighting in found})


def _mended(grey: Grey) -> Iterator[tuple[float, Grey]]:
    even = evened(grey, paper_light(grey))
    scale = min(max(_ENLARGED_SIDE / max(grey.shape), 1), 2)
    large = cv2.resize(even, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    yield scale, cv2.addWeighted(large, 2.5, cv2.blur(large, (7, 7)), -1.5, 0)
    yield 1, cv2.medianBlur(even, 3)


def _holds(outline: Points, other: Points) -> bool:
    x, y = other.mean(axis=0)
    return cv2.pointPolygonTest(outline, (float(x), float(y)), measureDist=False) >= 0


def outline_of(rect: Rect) -> Points:
    right, bottom = rect.x + rect.width, rect.y + rect.height
    return np.array([(rect.x, rect.y), (right, rect.y), (right, bottom), (rect.x, bottom)], np.float32)


def projected(points: Points, homography: Points) -> Points:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float32), homography).reshape(-1, 2)


def homography_of(codes: list[Sighting], page: PrintedPage) -> Points:
    """Return the map from mm on the page to pixels. Fewer than three codes cannot show perspective."""
    printed = np.concatenate([outline_of(page.corners[sighting.code.corner]) for sighting in codes])
    seen = np.concatenate([sighting.outline for sighting in codes])
    if len(codes) >= 3:
        homography, _ = cv2.findHomography(printed, seen)
        if homography is not None:
            return homography
    # As complex numbers, a turn and a change of scale are one product.
    turn, shift = np.polyfit(printed @ [1, 1j], seen @ [1, 1j], 1)
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])


def footprint(codes: list[Sighting], page: PrintedPage) -> Points:
    """Return where the outer corners of all four codes should be in the picture."""
    outer = np.array([outline_of(rect)[corner] for corner, rect in enumerate(page.corners)])
    return projected(outer, homography_of(codes, page))


def by_page(found: list[Sighting], page: PrintedPage) -> list[list[Sighting]]:
    """Gather the codes of each piece of paper, in reading order. Any page serves to say where codes are printed."""
    pages: list[list[Sighting]] = []
    for sighting in found:
        own = next((codes for codes in pages if _belongs(sighting, codes, page)), None)
        if own is None:
            pages.append([sighting])
        else:
            own.append(sighting)
    return sorted(pages, key=lambda codes: footprint(codes, page).sum())


def _belongs(sighting: Sighting, codes: list[Sighting], page: PrintedPage) -> bool:
    if sighting.page != codes[0].page or any(other.code == sighting.code for other in codes):
        return False
    apart = np.linalg.norm(footprint([sighting], page).mean(axis=0) - footprint(codes, page).mean(axis=0))
    pixels_to_a_mm = cv2.arcLength(sighting.outline, closed=True) / (4 * page.corners[0].width)
    return bool(apart < _SAME_PAGE * pixels_to_a_mm)


def disagree(pages: list[list[Sighting]], page: PrintedPage) -> bool:
    """Whether any page lies over another, or a fold shows a code where it cannot be."""
    for codes in pages:
        area = footprint(codes, page)
        for other in pages:
            if other is codes:
                continue
            shared, _ = cv2.intersectConvexConvex(area, footprint(other, page))
            if shared > _SHARED * cv2.contourArea(area):
                return True
            if len(codes) >= 3 and any(_holds(area, sighting.outline) for sighting in other):
                return True
    return False
