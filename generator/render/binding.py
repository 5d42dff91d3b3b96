"""Joins PDFs that were typeset a few sheets at a time. PDFium cannot do it, because it drops their bookmarks."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path


def bind(pieces: Sequence[bytes], target: Path) -> list[int]:
    """Write the pieces as one file, each starting on a new leaf, and return the place of each one's first page."""
    if len(pieces) == 1:
        target.write_bytes(pieces[0])
        return [0]
    from pypdf import PdfWriter

    bound = PdfWriter(clone_from=BytesIO(pieces[0]))
    bound.root_object.pop("/PageLabels", None)  # they would run on from the first piece's last sheet
    firsts = [0]
    for piece in pieces[1:]:
        if len(bound.pages) % 2:
            bound.add_blank_page()
        firsts.append(len(bound.pages))
        bound.append(BytesIO(piece))
    bound.write(target)
    return firsts
