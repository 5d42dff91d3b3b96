"""Lays a scanned page on a page of a PDF, with its corner codes covered."""

import io
from pathlib import Path
from typing import Any

from msgspec import Struct

from chainmark.generator.issue.printed import Rect
from chainmark.generator.render.pdfium import POINTS_TO_A_MM, reading_pdfs
from chainmark.results.returned_pages import OwnPage
from chainmark.store.paper import PIXELS_TO_A_MM, picture_path
from chainmark.store.printings import Printings

_BLEED = 0.6
"""The mm by which a cover is larger than its code on each side."""


class LaidScan(Struct, frozen=True):
    path: Path
    size: tuple[float, float]
    codes: tuple[Rect, ...]

    def scale_in(self, frame: Rect) -> float:
        return min(frame.width / self.size[0], frame.height / self.size[1])


def _searched(path: Path) -> LaidScan:
    """Find the codes of a page that was not straightened, by wiping each out until the scanner can read no more."""
    import cv2
    import numpy as np

    from chainmark.intake.scans import corners

    grey = np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_GRAYSCALE), np.uint8)
    codes = []
    while found := corners.find_codes(grey) or corners.search_harder(grey, []):
        for sighting in found:
            x, y, width, height = cv2.boundingRect(sighting.outline.astype(np.float32))
            grey[max(y, 0) : y + height, max(x, 0) : x + width] = 255
            codes.append(Rect(*(pixels / PIXELS_TO_A_MM for pixels in (x, y, width, height))))
    return LaidScan(path, (grey.shape[1] / PIXELS_TO_A_MM, grey.shape[0] / PIXELS_TO_A_MM), tuple(codes))


def picture_of(page: OwnPage, folder: Path, printings: Printings) -> LaidScan:
    path = picture_path(folder, page.id)
    if page.printed:
        sheet, token, number = page.printed
        if copy := printings.copy(sheet, token):
            return LaidScan(path, copy.size, copy.pages[number - 1].corners)
    return _searched(path)


def lay(picture: LaidScan, frame: Rect, document: Any, index: int) -> None:
    """Put a picture at the top right of a frame, next to the margin. Its JPEG is embedded as it is."""
    with reading_pdfs() as pdfium:
        page, raw = document[index], pdfium.raw
        scale = picture.scale_in(frame) * POINTS_TO_A_MM
        width, height = (side * scale for side in picture.size)
        left, top = (frame.x + frame.width) * POINTS_TO_A_MM - width, page.get_height() - frame.y * POINTS_TO_A_MM
        image = pdfium.PdfImage.new(document)
        image.load_jpeg(io.BytesIO(picture.path.read_bytes()), inline=True)
        image.set_matrix(pdfium.PdfMatrix(width, 0, 0, height, left, top - height))
        page.insert_obj(image)
        for code in picture.codes:
            x, y = left + (code.x - _BLEED) * scale, top - (code.y + code.height + _BLEED) * scale
            cover = raw.FPDFPageObj_CreateNewRect(
                x, y, (code.width + 2 * _BLEED) * scale, (code.height + 2 * _BLEED) * scale
            )
            raw.FPDFPageObj_SetFillColor(cover, 255, 255, 255, 255)
            raw.FPDFPath_SetDrawMode(cover, raw.FPDF_FILLMODE_WINDING, False)
            raw.FPDFPage_InsertObject(page, cover)
        page.gen_content()
        page.close()
