"""Reads files of scans into the record, a few pages at a time, so that a kill part-way loses nothing."""

import hashlib
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.progress import Track
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.scans.pile import Pile
from chainmark.roster.names import clean
from chainmark.store import folder as folders
from chainmark.store import records as store
from chainmark.store import written_files
from chainmark.store.paper import PageReading, ScanFile, ScannedPage, picture_path
from chainmark.store.printings import Printings
from chainmark.store.records import Records

_LIBRARIES = ("cv2", "onnxruntime", "PIL", "pillow_heif", "rapidocr")
_BETWEEN_SAVES = 10


class Scan(Struct, frozen=True):
    name: str
    source: Path | bytes
    pages: int


def can_read_scans() -> bool:
    return all(map(find_spec, _LIBRARIES))


def opened(name: str, source: Path | bytes) -> Scan:
    """Check that a file of scans can be read, and is within the limits."""
    if not can_read_scans():
        raise ChainmarkError(
            f'{name}: reading scans needs the extra "paper". In Chainmark\'s folder, run pip install ".[paper]", or'
            ' start Chainmark with "python run.py" or "uv run --extra paper chainmark"'
        )
    from chainmark.intake.scans.opening import page_count

    return Scan(name, source, page_count(name, source))


def _place_of(scan: Scan, records: Records) -> int:
    """Return the place of a file in the record, adding it if it is new."""
    source = scan.source
    digest = written_files.digest(source) if isinstance(source, Path) else hashlib.sha256(source).hexdigest()
    for place, file in enumerate(records.scans):
        if file.digest == digest:
            return place
    records.scans.append(ScanFile(clean(Path(scan.name).name), digest, scan.pages))
    return len(records.scans) - 1


def _pictures(
    unread: dict[int, Scan], records: Records, assignment: Assignment, printings: Printings
) -> Iterator[tuple[int, list[tuple[PageReading, bytes]]]]:
    from chainmark.intake.scans.examining import examine

    for place, scan in unread.items():
        for pages in examine(scan.name, scan.source, assignment, printings, records.scans[place].done):
            yield place, pages


def feed(folder: Path, assignment: Assignment, records: Records, scans: Sequence[Scan], track: Track) -> list[str]:
    """Add the pages of these scans to a locked folder, and return notes for the teacher."""
    from chainmark.intake.scans.examining import same_writing

    printings, notes, unread = Printings(folder), [], {}
    places = [_place_of(scan, records) for scan in scans]
    for place, scan in zip(places, scans, strict=True):
        if records.scans[place].done < scan.pages:
            unread[place] = scan
        else:
            notes.append(f"{Path(scan.name).name} had been read already.")
    pile = Pile(records, assignment, printings)
    pile.go_on_from(set(places))
    total = sum(scan.pages - records.scans[place].done for place, scan in unread.items())
    pictures = track(_pictures(unread, records, assignment, printings), total, "Reading pages")
    for count, (place, pages) in enumerate(pictures, start=1):
        file = records.scans[place]
        file.done += 1
        for reading, picture in pages:
            with folders.replacing(picture_path(folder, reading.id)) as draft:
                draft.write_bytes(picture)
            pile.add(ScannedPage(reading, place, file.done), same_writing)
        if count % max(_BETWEEN_SAVES, len(records.pages) // 20) == 0:  # so that saving takes linear time
            store.save(folder, records)
    return notes
