"""A page as it was printed, with nothing written on it."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from chainmark.generator.issue.printed import Copy, PrintedPage, Rect
from chainmark.generator.render.pdfium import POINTS_TO_A_MM, reading_pdfs
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.scans.pdf_files import rendered
from chainmark.intake.scans.pictures import Grey
from chainmark.store.paper import PIXELS_TO_A_MM


@dataclass(frozen=True)
class Template:
    page: PrintedPage
    grey: Grey
    """At `PIXELS_TO_A_MM`."""


def template_of(pdf: Path, copy: Copy, number: int) -> Template:
    with reading_pdfs() as pdfium:
        try:
            with closing(pdfium.PdfDocument(pdf)) as document, closing(document[copy.first + number - 1]) as page:
                grey = rendered(page, PIXELS_TO_A_MM / POINTS_TO_A_MM)
        except (pdfium.PdfiumError, FileNotFoundError):
            raise ChainmarkError(
                f"{pdf}: this record of what was printed is missing or damaged; restore it from a copy of the folder"
            ) from None
    width, height = (round(side * PIXELS_TO_A_MM) for side in copy.size)
    return Template(copy.pages[number - 1], np.ascontiguousarray(grey[:height, :width]))


def window(rect: Rect, margin: float = 0) -> tuple[slice, slice]:
    """Return the rows and columns of a straightened page that a rectangle covers, with so many mm around it."""
    top, bottom = rect.y - margin, rect.y + rect.height + margin
    left, right = rect.x - margin, rect.x + rect.width + margin
    top, bottom, left, right = (max(round(mm * PIXELS_TO_A_MM), 0) for mm in (top, bottom, left, right))
    return slice(top, bottom), slice(left, right)
