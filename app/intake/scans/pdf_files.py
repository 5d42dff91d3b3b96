"""Opening PDFs. Whole pages are rendered, so that a copier's layers and a tablet's ink are all there."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

from chainmark.generator.render.pdfium import reading_pdfs
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.scans.pictures import (
    LONGEST_SIDE,
    MAX_PIXELS,
    Grey,
    Picture,
    check_pages,
    check_pixels,
    damaged,
    stream_of,
    unopened,
)

_USUAL_SIDE = 2339  # A4 at 200 dpi
_LEAST_SIDE = 2150  # Letter at 200 dpi has a little more, and is rendered pixel for pixel
_PAGES_AT_A_TIME = 20  # PDFium keeps every image that it has met until the document is closed
_CHUNK, _OVERLAP = 1 << 22, 1 << 12
_JBIG2 = b"JBIG2Decode"
_WIDTH = re.compile(rb"/Width\s+(\d{1,12})")
_HEIGHT = re.compile(rb"/Height\s+(\d{1,12})")


def page_count(name: str, source: Path | bytes) -> int:
    with _opened(name, source) as document, reading_pdfs():
        pages = len(document)
    check_pages(name, pages)
    for chunk in _chunks(source):
        _check_image_headers(name, chunk)
    return pages


def pictures(name: str, source: Path | bytes, start: int) -> Iterator[Picture]:
    pages = page_count(name, source)
    any_jbig2 = any(_JBIG2 in chunk for chunk in _chunks(source))
    for first in range(start, pages, _PAGES_AT_A_TIME):
        with _opened(name, source) as document:
            for index in range(first, min(first + _PAGES_AT_A_TIME, pages)):
                yield _picture(document, index, any_jbig2)


@contextmanager
def _opened(name: str, source: Path | bytes) -> Iterator[Any]:
    """Yield the document, without holding PDFium meanwhile."""
    with reading_pdfs() as pdfium:
        try:
            document = pdfium.PdfDocument(source)
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise ChainmarkError(f"{name}: this PDF needs a password; save or scan it again without one") from None
            raise damaged(name) from None
        document.init_forms()
    try:
        yield document
    finally:
        with reading_pdfs():
            document.close()


def _chunks(source: Path | bytes) -> Iterator[bytes]:
    with stream_of(source) as stream:
        tail = b""
        while chunk := stream.read(_CHUNK):
            yield tail + chunk
            tail = chunk[-_OVERLAP:]


def _check_image_headers(name: str, chunk: bytes) -> None:
    """An image's header is never compressed. PDFium would list neither masks nor the images in annotations."""
    for width in _WIDTH.finditer(chunk):
        before = chunk[max(width.start() - _OVERLAP, 0) : width.start()].rpartition(b"obj")[2]
        after = chunk[width.start() : width.start() + _OVERLAP].partition(b"stream")[0]
        if height := _HEIGHT.search(before + after):
            check_pixels(name, int(width[1]), int(height[1]))


def _picture(document: Any, index: int, any_jbig2: bool) -> Picture:
    with reading_pdfs() as pdfium:
        try:
            with closing(document[index]) as page:
                images = list(page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
                sizes = [image.get_px_size() for image in images]
                if any(width * height > MAX_PIXELS for width, height in sizes):
                    return unopened("This page holds an image that is too large. Scan it again at 200 or 300 dpi.")
                grey = rendered(page, _side(sizes) / max(page.get_size()))
                if grey.min() == grey.max():
                    # PDFium leaves out an image that it cannot decode, and complains only if asked for it.
                    for image in images:
                        bitmap = image.get_bitmap()
                        bitmap.warn_on_close = False  # its pixels are never used
                        bitmap.close()
                jbig2 = any_jbig2 and _has_jbig2(pdfium, document, index)
                return Picture(grey, one_bit=_is_one_bit(images), jbig2=jbig2)
        except (pdfium.PdfiumError, ValueError):
            return unopened()


def _side(sizes: list[tuple[int, int]]) -> int:
    """Choose how many pixels long to render a page. Its stated size means nothing: a photo's may be two metres."""
    side = max(map(max, sizes), default=0)
    while side > LONGEST_SIDE:
        side //= 2
    return side if side >= _LEAST_SIDE else _USUAL_SIDE


def rendered(page: Any, scale: float) -> Grey:
    """Render a page at so many pixels to a point. The caller holds PDFium."""
    # The size is rounded up, and one pixel too many would have a scan resampled for nothing.
    with closing(page.render(scale=scale * (1 - 1e-6), grayscale=True)) as bitmap:
        grey: Grey = bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy()
    return grey


def _is_one_bit(images: list[Any]) -> bool:
    """A layered file has a picture in greys under its black and white."""
    if not images or any("DCTDecode" in image.get_filters() for image in images):
        return False
    return all(image.get_metadata().bits_per_pixel == 1 for image in images)


def _has_jbig2(pdfium: Any, document: Any, index: int) -> bool:
    """Save the page alone, which gathers all that it uses however deep that lies, and look there."""
    saved = BytesIO()
    with closing(pdfium.PdfDocument.new()) as alone:
        alone.import_pages(document, [index])
        alone.save(saved)
    return _JBIG2 in saved.getvalue()
