"""Binds sheets from several PDFs into one. A sheet is the pages from one bookmark up to the next.

PDFium cannot do it, because it drops the bookmarks, and pypdf takes six times as long.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    from pikepdf import Object, Page, Pdf

PdfSource = Path | bytes


class _Leaves(Struct):
    title: str
    pages: "list[Page]"


def _open(source: PdfSource) -> "Pdf":
    import pikepdf

    return pikepdf.open(source if isinstance(source, Path) else BytesIO(source))


def _bookmarks(pdf: "Pdf", pages: "list[Page]") -> list[tuple[str, int]]:
    places = {page.obj.objgen: place for place, page in enumerate(pages)}
    marks: list[Any] = pdf.open_outline(max_depth=0).root
    return [(mark.title, places[mark.destination[0].objgen]) for mark in marks]


def _sheets_in(pdf: "Pdf") -> list[_Leaves]:
    pages = list(pdf.pages)
    marks = pairwise([*_bookmarks(pdf, pages), ("", len(pages))])
    return [_Leaves(title, pages[first:end]) for (title, first), (_, end) in marks]


def comes_apart(source: PdfSource, sheets: int) -> bool:
    """Say whether a PDF holds just so many sheets, each with pages of its own. A teacher's template may not."""
    with _open(source) as pdf:
        starts = [first for _, first in _bookmarks(pdf, list(pdf.pages))]
    return len(starts) == len(set(starts)) == sheets and starts[0] == 0


def _is_blank(page: "Object") -> bool:
    return "/Contents" not in page or not page.Contents.read_bytes()


def _blank_like(page: "Object", pdf: "Pdf") -> "Object":
    from pikepdf import Array, Dictionary, Name

    size = Array(page.MediaBox.as_list())
    return pdf.make_indirect(Dictionary(Type=Name.Page, MediaBox=size, Resources=Dictionary()))


def _replace_pages(pdf: "Pdf", pages: "list[Object]", bookmarks: list[tuple[str, int]]) -> None:
    """Set the whole page tree at once. Adding pages one by one takes time in the square of their number."""
    from pikepdf import Array, Dictionary, Name, OutlineItem

    tree = pdf.make_indirect(Dictionary(Type=Name.Pages, Kids=Array(pages), Count=len(pages)))
    for page in pages:
        page.Parent = tree
    pdf.Root.Pages = tree
    for key in ("/Outlines", "/PageLabels"):
        if key in pdf.Root:
            del pdf.Root[key]
    with pdf.open_outline() as outline:
        for title, first in bookmarks:
            outline.root.append(OutlineItem(title, Array([pages[first], Name.XYZ, 0, pages[first].MediaBox[3], 0])))


def bind(sheets: Sequence[tuple[PdfSource, int]], target: Path) -> list[int]:
    """Write these sheets, each given by its place in a PDF, and return the place of each one's first page.

    Each starts on a new leaf. The PDF that has most of them is altered, in memory, to hold them all.
    """
    uses = Counter(source for source, _ in sheets)
    with ExitStack() as opened:
        sources = {source: opened.enter_context(_open(source)) for source in uses}
        held = {source: _sheets_in(pdf) for source, pdf in sources.items()}
        bound = sources[max(uses, key=uses.__getitem__)]
        pages: list[Object] = []
        bookmarks = []
        for source, place in sheets:
            if len(pages) % 2:
                pages.append(_blank_like(pages[-1], bound))
            sheet = held[source][place]
            bookmarks.append((sheet.title, len(pages)))
            pages += [page.obj if sources[source] is bound else bound.copy_foreign(page.obj) for page in sheet.pages]
        if len(pages) % 2 == 0 and _is_blank(pages[-1]):
            pages.pop()
        _replace_pages(bound, pages, bookmarks)
        bound.save(target, compress_streams=False, fix_metadata_version=False)
    return [first for _, first in bookmarks]
