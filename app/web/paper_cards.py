"""What a card shows of an answer that was written on paper."""

from msgspec import Struct

from chainmark.generator.render.engine import reasons
from chainmark.grader.marking.marks import Outcome
from chainmark.results.scripts import MarkedPart
from chainmark.store.paper import UNREAD, OnPaper, ScannedPage
from chainmark.store.records import Records
from chainmark.web.page_pictures import Piece, address_of, piece_of

_AROUND_WORKING, _AROUND_BOXES = 4, 2.5


class OnCard(Struct, frozen=True):
    working: Piece | None
    boxes: Piece | None
    """Both are None if the page could not be straightened."""
    pages: list[tuple[str, str]]
    """A caption and an address for the answer's own page, and then for the rest of the script."""
    more_working: int
    corrected: bool
    unread: bool
    why: str


def _why(part: MarkedPart, paper: OnPaper) -> str:
    if paper.confirmed:
        return "You said what this reads."
    if part.typed == UNREAD and paper.doubt in ("", "not_read"):
        return "Chainmark does not read this kind of answer."
    if paper.doubt:
        return f"{reasons()[paper.doubt]['name']}."
    if part.automatic.outcome in (Outcome.CORRECT, Outcome.FOLLOW_THROUGH):
        return "Read clearly."
    if not part.typed:
        return "Nothing was found in the boxes. Look for an answer elsewhere."
    return "Read clearly, but only full marks are given without you."


def _caption(page: ScannedPage) -> str:
    if page.role == "extra":
        return f"More working, after page {page.number}"
    if page.role == "unplaced":
        return f"A loose page that came after page {page.number}"
    return f"Another scan of page {page.number}" if page.role == "again" else f"Page {page.number}"


def on_card(name: str, records: Records, part: MarkedPart) -> OnCard | None:
    paper = part.paper
    if paper is None:
        return None
    pages = [page for page in records.pages if page.script == part.script]
    more = [page for page in pages if page.role in ("extra", "unplaced")]
    pages.sort(key=lambda page: (page.reading.id != paper.page, page not in more, page.number))
    return OnCard(
        piece_of(name, paper.page, paper.area, _AROUND_WORKING) if paper.area else None,
        piece_of(name, paper.page, paper.box, _AROUND_BOXES) if paper.box else None,
        [(_caption(page), address_of(name, page.reading.id)) for page in pages],
        len(more),
        paper.confirmed,
        part.typed == UNREAD and not paper.confirmed,
        _why(part, paper),
    )
