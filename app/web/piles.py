"""Lays out the scanned pages: by student, and by what they need from the teacher."""

from msgspec import Struct

from chainmark.intake.entries import Entry
from chainmark.intake.queries import Problem
from chainmark.intake.scans.accounting import fate_of, missing_pages, origin_of
from chainmark.results.classwork import Marked
from chainmark.store.paper import ScannedPage
from chainmark.store.printings import Printings
from chainmark.store.records import Records
from chainmark.web.page_pictures import Piece, address_of, piece_of

_AROUND_HEADING = 2
_MOST_HOMES = 6


class PageView(Struct, frozen=True):
    number: int
    page: ScannedPage
    address: str
    heading: Piece | None
    origin: str
    fate: str
    printed_for: str


class ScriptView(Struct, frozen=True):
    entry: Entry
    label: str
    pages: list[PageView]
    missing: list[int]


def about_paper(problem: Problem, marked: Marked) -> bool:
    entries = [marked.ledger.entries[number - 1] for number, _ in problem.submissions]
    return bool(problem.pages) or (bool(entries) and all(entry.submission.token for entry in entries))


def waiting_on_paper(marked: Marked) -> list[Problem]:
    return [problem for problem in marked.problems if problem.open and about_paper(problem, marked)]


class PileView:
    def __init__(self, name: str, marked: Marked, records: Records, printings: Printings) -> None:
        self._name, self._ledger, self._records, self._printings = name, marked.ledger, records, printings
        self.pages = [self._page(number, page) for number, page in enumerate(records.pages, start=1)]
        self.scripts = self._scripts()
        """By number, in the order of the class list. Those that are nobody's come first."""
        self.needs = waiting_on_paper(marked)

    def _page(self, number: int, page: ScannedPage) -> PageView:
        reading, heading = page.reading, None
        copy = self._printings.copy(reading.sheet, reading.token)
        if copy and reading.finding == "placed":
            heading = piece_of(self._name, reading.id, copy.pages[reading.number - 1].heading, _AROUND_HEADING)
        origin, fate = origin_of(page, self._records), fate_of(page, self._ledger)
        address = address_of(self._name, reading.id)
        return PageView(number, page, address, heading, origin, fate, copy.student if copy else "")

    def label_of(self, script: int) -> str:
        entry = self._ledger.entries[script - 1]
        account = self._ledger.account_of.get(entry)
        return account.student.label if account else entry.assigned_to or entry.submission.who

    def _scripts(self) -> dict[int, ScriptView]:
        ledger = self._ledger
        pages: dict[int, list[PageView]] = {}
        for view in sorted(self.pages, key=lambda view: (view.page.number, view.page.role != "page")):
            if view.page.role in ("page", "again", "extra"):
                pages.setdefault(view.page.script, []).append(view)
        places = {entry.number: place for place, account in enumerate(ledger.enrolled) for entry in account.entries}
        scripts = {}
        for number in sorted(pages, key=lambda number: (places.get(number, -1), number)):
            entry = ledger.entries[number - 1]
            missing = missing_pages(entry, ledger.account_of.get(entry) if entry.counts else None)
            scripts[number] = ScriptView(entry, self.label_of(number), pages[number], missing)
        return scripts

    def with_role(self, role: str) -> list[PageView]:
        return [view for view in self.pages if view.page.role == role]

    def homes(self, page: ScannedPage) -> list[int]:
        """Return the scripts that lack the very page that this one's codes name."""
        reading = page.reading
        return [
            entry.number
            for entry in self._ledger.entries
            if reading.token
            and (entry.submission.sheet, entry.submission.token) == (reading.sheet, reading.token)
            and reading.number in missing_pages(entry, None)
        ][:_MOST_HOMES]

    @property
    def most_pages(self) -> int:
        return max((len(copy.pages) for copy in self._printings.copies), default=1)
