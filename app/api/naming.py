"""Settles scripts on paper at a desk, which need not write all the results again for each."""

from collections.abc import Sequence

from chainmark.api.deciding import Desk
from chainmark.intake import settling
from chainmark.results.classwork import Marked
from chainmark.store.records import Records, Settlement


def give(desk: Desk, script: int, student: str) -> None:
    def assign(marked: Marked, _: Records) -> list[Settlement]:
        return [settling.assign(marked.ledger, settling.entry_numbered(marked.ledger, script), student)]

    desk.settle(assign)


def keep(desk: Desk, query: str, scripts: Sequence[int]) -> None:
    """Leave these scripts as they are, in spite of one query. Any other about them still waits."""

    def keep_each(marked: Marked, records: Records) -> list[Settlement]:
        problems = [problem for problem in marked.problems if problem.keepable == query]
        entries = [settling.entry_numbered(marked.ledger, number) for number in scripts]
        return [settling.keep(marked.ledger, problems, entry, records.last_batch) for entry in entries]

    desk.settle(keep_each)
