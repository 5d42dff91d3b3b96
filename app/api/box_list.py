"""Records where the boxes of the worksheet PDFs are: in layout.json for other programs, and in .printed for scans."""

import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.assignment import FORMAT, encode
from chainmark.generator.issue.printed import Copy
from chainmark.generator.render.pdfium import reading_pdfs
from chainmark.generator.render.printing import write_stream
from chainmark.store import folder as folders
from chainmark.store import printings

LAYOUT = "layout.json"


class _Box(Struct, gc=False):
    file: str
    page: int
    sheet: str
    part: str
    cell: int
    x: float
    y: float
    width: float
    height: float


def _boxes(file: str, copy: Copy) -> Iterator[_Box]:
    for number, page in enumerate(copy.pages, start=copy.first + 1):
        for part in page.parts:
            for cell, box in enumerate(part.cells):
                yield _Box(file, number, copy.sheet, part.name, cell, box.x, box.y, box.width, box.height)


def _layout(draft: Path, printed: dict[Path, list[Copy]]) -> Iterator[str]:
    yield f'{{"format": {FORMAT}, "boxes": ['
    separator = "\n"
    for path, copies in printed.items():
        file = path.relative_to(draft).as_posix()
        for copy in copies:
            yield separator + b",\n".join(map(encode, _boxes(file, copy))).decode()
            separator = ",\n"
    yield "\n]}\n"


def _extract(source: Path, copies: list[Copy], target: Path) -> list[Copy]:
    """Write a PDF of these copies alone, and return them with their places in it."""
    moved, pages = [], list[int]()
    for copy in copies:
        moved.append(replace(copy, first=len(pages)))
        pages += range(copy.first, copy.first + len(copy.pages))
    with reading_pdfs() as pdfium, pdfium.PdfDocument(source.read_bytes()) as whole, pdfium.PdfDocument.new() as some:
        some.import_pages(whole, pages)
        some.save(target)
    return moved


def record_layout(draft: Path, printed: dict[Path, list[Copy]], kept: set[tuple[str, str]]) -> None:
    """Write layout.json, and keep each copy whose sheet and token are not among those `kept` already."""
    write_stream(draft / LAYOUT, _layout(draft, printed))
    kept = set(kept)
    for path, copies in printed.items():
        new = [copy for copy in copies if (copy.sheet, copy.token) not in kept]
        if not new:
            continue
        keys = [(copy.sheet, copy.token) for copy in new]
        kept.update(keys)
        target = draft / printings.FOLDER / f"{hashlib.sha256(encode(keys)).hexdigest()[:16]}.pdf"
        target.parent.mkdir(exist_ok=True)
        if len(new) == len(copies):
            shutil.copyfile(path, target)
        else:
            new = _extract(path, new, target)
        folders.write_json(target.with_suffix(".json"), printings.Printing(copies=new))
