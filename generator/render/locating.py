"""Learns from Typst where it put each page's codes and each part's boxes. typst/boxes.typ.j2 leaves the marks."""

from collections import defaultdict

import msgspec
from msgspec import Struct

from chainmark.generator.issue.printed import PrintedPage, PrintedPart, Rect

QUERY = """(
  pages: query(<coded-page>).map(it => (page: it.location().page(), ..it.value)),
  marks: query(<mark>).map(it => {
    let at = it.location().position()
    (page: at.page, x: at.x.mm(), y: at.y.mm(), ..it.value)
  }),
)"""


class _Page(Struct, gc=False):
    page: int
    """From 1, in the whole document."""
    copy: int
    size: tuple[float, float]
    corners: tuple[Rect, Rect, Rect, Rect]
    heading: Rect


class _Mark(Struct, gc=False):
    page: int
    x: float
    y: float
    role: str
    name: str = ""
    boxes: tuple[Rect, ...] = ()
    """Measured from the mark."""


class _Found(Struct):
    pages: list[_Page]
    marks: list[_Mark]


class Located(Struct):
    """The pages of one copy."""

    first: int
    size: tuple[float, float]
    pages: list[PrintedPage]


def _rect(x: float, y: float, width: float, height: float) -> Rect:
    return Rect(round(x, 2), round(y, 2), round(width, 2), round(height, 2))


def _rounded(rect: Rect) -> Rect:
    return _rect(rect.x, rect.y, rect.width, rect.height)


def _between(start: _Mark, end: _Mark) -> Rect:
    return _rect(start.x, start.y, end.x - start.x, end.y - start.y)


def _parts(marks: list[_Mark]) -> tuple[PrintedPart, ...]:
    parts = []
    latest: dict[str, _Mark] = {}
    cells: list[Rect] = []
    for mark in marks:
        latest[mark.role] = mark
        if mark.role == "boxes":
            cells += [_rect(mark.x + box.x, mark.y + box.y, box.width, box.height) for box in mark.boxes]
        elif mark.role == "frame-end":
            cells.append(_between(latest["frame"], mark))
        elif mark.role == "part-end":
            if cells and "part" in latest:
                parts.append(PrintedPart(mark.name, _between(latest["part"], mark), tuple(cells)))
            cells = []
    return tuple(parts)


def located(answer: str) -> dict[int, Located]:
    """Read the answer to the query. Each copy that has corner codes is given by its place in the document."""
    found = msgspec.json.decode(answer, type=_Found)
    marks: dict[int, list[_Mark]] = defaultdict(list)
    for mark in found.marks:
        marks[mark.page].append(mark)
    copies: dict[int, Located] = {}
    for page in found.pages:
        size = round(page.size[0], 2), round(page.size[1], 2)
        top_left, top_right, bottom_right, bottom_left = map(_rounded, page.corners)
        corners = top_left, top_right, bottom_right, bottom_left
        copy = copies.setdefault(page.copy, Located(page.page - 1, size, []))
        copy.pages.append(PrintedPage(corners, _rounded(page.heading), _parts(marks[page.page])))
    return copies
