"""Settles scripts on paper at a desk, which need not write all the results again for each."""

from collections.abc import Sequence

from chainmark.api.deciding import Desk
from chainmark.intake import settling
from chainmark.store import folder as folders
from chainmark.store import records as store
from chainmark.store.records import Settlement


def _save(desk: Desk, settlements: Sequence[Settlement]) -> None:
    with folders.lock(desk.folder):
        records = store.load(desk.folder)
        records.settlements += settlements
        store.save(desk.folder, records)
    desk.place([])  # moves nothing, but marks again and renews the results


def give(desk: Desk, script: int, student: str) -> None:
    ledger = desk.look()[0].ledger
    _save(desk, [settling.assign(ledger, settling.entry_numbered(ledger, script), student)])


def keep(desk: Desk, query: str, scripts: Sequence[int]) -> None:
    """Leave these scripts as they are, in spite of one query. Any other about them still waits."""
    marked, records = desk.look()
    problems = [problem for problem in marked.problems if problem.keepable == query]
    entries = [settling.entry_numbered(marked.ledger, number) for number in scripts]
    _save(desk, [settling.keep(marked.ledger, problems, entry, records.last_batch) for entry in entries])
