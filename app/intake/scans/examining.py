"""Finding out what each picture in a file of scans is, and reading the pages of this assignment."""

import hashlib
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
from msgspec.structs import replace

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.issue.printed import Copy, CornerCode, PrintedPage
from chainmark.intake.scans import corners, opening
from chainmark.intake.scans.corners import Sighting
from chainmark.intake.scans.light import evened, paper_light, sharpness
from chainmark.intake.scans.likeness import same_writing
from chainmark.intake.scans.pictures import Grey, Picture
from chainmark.intake.scans.placed_pages import BLURRED, Retake, laid_out, read_page
from chainmark.intake.scans.student_ink import find_ink, within_edges
from chainmark.intake.scans.template import template_of
from chainmark.store.paper import PIXELS_TO_A_MM, PageReading
from chainmark.store.printings import Printings

__all__ = ["examine", "same_writing"]

Examined = tuple[PageReading, bytes]
"""A page's reading, and its picture as a JPEG."""

_MOST_THREADS = 4  # each may hold about 100 MB
_JPEG_QUALITY = 70
_SIDE = 297 * PIXELS_TO_A_MM
_BLANK = 4  # square mm of ink
_SHARP = 0.16
_TOO_DARK = 50


def examine(
    name: str, source: Path | bytes, assignment: Assignment, printings: Printings, start: int = 0
) -> Iterator[list[Examined]]:
    """Yield the pages in each picture from `start` on, in order. Only a few pictures are in memory at once."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    cv2.setNumThreads(1)  # Pages are shared among the cores, and OpenCV's own threads would only contend.
    waiting: deque[Future[list[Examined]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for position, picture in enumerate(opening.pictures(name, source, start), start):
            if picture.fault:
                size = len(source) if isinstance(source, bytes) else source.stat().st_size
                reading = PageReading(_digest(f"{name} {size} {position}".encode()), "retake", picture.fault)
                waiting.append(pool.submit(list, [(reading, _jpeg(picture.grey))]))
            else:
                waiting.append(pool.submit(_pages_in, picture, assignment, printings))
            if len(waiting) > threads + 1:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _pages_in(picture: Picture, assignment: Assignment, printings: Printings) -> list[Examined]:
    grey = picture.grey
    id = _digest(np.ascontiguousarray(grey).data)
    found = corners.find_codes(grey)
    if not found:
        without_codes = _without_codes(id, grey)
        if without_codes[0].finding == "blank" or not (found := corners.search_harder(grey, found)):
            return [without_codes]
    elif not corners.are_enough(found):
        found = corners.search_harder(grey, found)
    copies = (_copy_of(sighting.code, assignment, printings) for sighting in found)
    known = next(filter(None, copies), None)
    if known is None:
        return [(_stranger(id, found[0].code, assignment), _jpeg(_fitted(grey)))]
    layout = known.pages[0]
    pages = corners.by_page(found, layout)
    if corners.disagree(pages, layout):
        why = "It shows the corner codes of more than one page, as when it is folded or another lies beneath it."
        likeliest = max(pages, key=len)[0].code
        reading = PageReading(id, "codes disagree", why)
        if _copy_of(likeliest, assignment, printings):
            reading = _numbered(reading, likeliest)
        return [(reading, _jpeg(_fitted(grey)))]
    ids = [id, *(_digest(f"{id} {half}".encode()) for half in range(1, len(pages) + 1))]
    examined = [_with_codes(own, picture, codes, assignment, printings) for own, codes in zip(ids, pages, strict=False)]
    if len(pages) == 1 and (other := _other_half(grey, pages[0], layout)) is not None:
        examined.append(_without_codes(ids[1], other))
    return examined


def _copy_of(code: CornerCode, assignment: Assignment, printings: Printings) -> Copy | None:
    copy = printings.copy(code.sheet, code.token)
    if code.assignment != assignment.id or copy is None or not 1 <= code.page <= len(copy.pages):
        return None
    return copy


def _with_codes(
    id: str, picture: Picture, codes: list[Sighting], assignment: Assignment, printings: Printings
) -> Examined:
    code = codes[0].code
    copy = _copy_of(code, assignment, printings)
    if copy is None:
        return _stranger(id, code, assignment), _jpeg(_fitted(picture.grey))
    try:
        page = laid_out(picture, codes, template_of(printings.pdf_of(copy), copy, code.page))
    except Retake as retake:
        return _numbered(PageReading(id, "retake", str(retake)), code), _jpeg(_fitted(picture.grey))
    return read_page(id, page, picture, codes[0], assignment), _jpeg(page.even)


def _numbered(reading: PageReading, code: CornerCode) -> PageReading:
    return replace(reading, sheet=code.sheet, token=code.token, number=code.page)


def _stranger(id: str, code: CornerCode, assignment: Assignment) -> PageReading:
    if code.assignment != assignment.id:
        return PageReading(id, "other assignment", "This page was printed for another assignment.")
    why = (
        "This folder has no record of where this page's boxes are. It may have been printed from a copy of the folder."
    )
    return _numbered(PageReading(id, "unknown printing", why), code)


def _other_half(grey: Grey, codes: list[Sighting], layout: PrintedPage) -> Grey | None:
    """Return what was scanned beside a page that fills one half of its picture, such as a back or extra working."""
    area = corners.footprint(codes, layout)
    if len(codes) < 3 or cv2.contourArea(area) < 0.65 * grey.size / 2:
        return None
    axis = int(np.argmax(grey.shape))
    first, second = np.array_split(grey, 2, axis)
    along = area[:, 1 - axis]
    if along.max() < first.shape[axis]:
        return second
    return first if along.min() > first.shape[axis] else None


def _without_codes(id: str, grey: Grey) -> Examined:
    fitted = _fitted(grey)
    if min(fitted.shape) < _SIDE // 20:
        return PageReading(id, "no codes", "This picture is not the shape of a page."), _jpeg(fitted)
    if np.percentile(fitted[::8, ::8], 90) < _TOO_DARK:
        return PageReading(id, "retake", "This picture is too dark to read. Take it again in good light."), _jpeg(
            fitted
        )
    even = evened(fitted, paper_light(fitted))
    ink = find_ink(even)
    if ink.area_in(within_edges(even)) < _BLANK:
        reading = PageReading(id, "blank", "Nothing is written on this page.", written_on=False)
    elif sharpness(even) < _SHARP:
        reading = PageReading(id, "retake", BLURRED)
    else:
        why = "This page has no corner codes. It may be more working, or other paperwork."
        reading = PageReading(id, "no codes", why)
    return reading, _jpeg(fitted)


def _fitted(grey: Grey) -> Grey:
    """Bring a picture to about the size of a placed page."""
    scale = _SIDE / max(grey.shape)
    height, width = (max(round(side * scale), 1) for side in grey.shape)
    return cv2.resize(grey, (width, height), interpolation=cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR)


def _jpeg(grey: Grey) -> bytes:
    return cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def _digest(data: bytes | memoryview) -> str:
    return hashlib.sha256(data).hexdigest()[:20]
