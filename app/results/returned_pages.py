"""Chooses the scanned pages that go back to each student, and the page beside which each of their marks belongs."""

from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.printed import Rect
from chainmark.intake.entries import Entry
from chainmark.results.classwork import Marked
from chainmark.results.scripts import Script
from chainmark.store.paper import ScannedPage, picture_path


class OwnPage(Struct, frozen=True):
    id: str
    number: int
    extra: bool
    printed: tuple[str, str, int] | None
    """The sheet, token and number of the printed page that its picture matches, if it was straightened."""
    boxes: dict[str, Rect | None]
    """The parts that are marked beside it, and where their answers are."""


class Bundle(Struct, frozen=True):
    """All that goes back to one student."""

    place: int
    script: Script
    pages: list[OwnPage]
    missing: list[int]


def _own_page(page: ScannedPage, entry: Entry, unshown: dict[str, int]) -> OwnPage:
    """Take from `unshown`, which holds the script that each part was read from, the parts that are on this page."""
    reading, submission = page.reading, entry.submission
    printed = (reading.sheet, reading.token, reading.number) if reading.finding == "placed" else None
    boxes: dict[str, Rect | None] = {}
    if page.role == "page":
        for name in submission.printed[page.number - 1]:
            if unshown.get(name) in (0, entry.number):
                del unshown[name]
                written = submission.on_paper.get(name)
                boxes[name] = written.box if written and printed else None
    return OwnPage(reading.id, page.number, page.role == "extra", printed, boxes)


def _bundle(place: int, script: Script, entries: list[Entry], scanned: dict[int, list[ScannedPage]]) -> Bundle:
    unshown = {part.name: part.script for part in script.parts}
    pages = [_own_page(page, entry, unshown) for entry in entries for page in scanned[entry.number]]
    missing = {
        number
        for entry in entries
        for number, names in enumerate(entry.submission.printed, start=1)
        if any(name in unshown for name in names)
    }
    return Bundle(place, script, sorted(pages, key=lambda page: (page.number, page.extra)), sorted(missing))


def bundles(marked: Marked, folder: Path) -> list[Bundle]:
    """Return a bundle for each student who has a script on paper that counts."""
    scanned: dict[int, list[ScannedPage]] = {}
    for page in marked.pages:
        if page.role in ("page", "extra") and picture_path(folder, page.reading.id).is_file():
            scanned.setdefault(page.script, []).append(page)
    found = []
    for place, (account, script) in enumerate(zip(marked.ledger.enrolled, marked.scripts, strict=True)):
        if entries := [entry for entry in account.counted if entry.number in scanned]:
            found.append(_bundle(place, script, entries, scanned))
    return found


def all_on_paper(marked: Marked) -> bool:
    counted = [account.counted for account in marked.ledger.enrolled if account.counted]
    return bool(counted) and all(any(entry.submission.token for entry in entries) for entries in counted)
