"""Accounts for every scanned page: what is missing, loose or unused, and whose name is in doubt."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from chainmark.intake.entries import Entry, was_kept
from chainmark.intake.ledger import Account, Ledger
from chainmark.intake.queries import Problem, ask
from chainmark.store.paper import ScannedPage
from chainmark.store.records import Query, Records

_NumberedPage = tuple[int, ScannedPage]


def origin_of(page: ScannedPage, records: Records) -> str:
    file = records.scans[page.file]
    return file.name if file.pages == 1 else f"{file.name}, page {page.position}"


def fate_of(page: ScannedPage, ledger: Ledger) -> str:
    """Say what became of a scanned page."""
    if page.role == "unused":
        return "nothing is written on it"
    if page.role == "aside":
        return "blank" if page.reading.finding == "blank" else "set aside"
    if page.role == "unplaced":
        return "not placed"
    account = ledger.account_of.get(ledger.entries[page.script - 1])
    script = f"#{page.script} ({account.student.label if account else 'no name'})"
    if page.role == "extra":
        return f"more working in {script}"
    return f"page {page.number} of {script}" + (", scanned again" if page.role == "again" else "")


def missing_pages(entry: Entry, account: Account | None) -> list[int]:
    """Return the numbers of a script's pages that have not been scanned, and whose answers came no other way."""
    received = account.merged.standing if account else entry.submission.answers
    printed = enumerate(entry.submission.printed, start=1)
    return [number for number, parts in printed if any(part not in received for part in parts)]


def _listed(numbers: Sequence[int]) -> str:
    return f"page {numbers[0]}" if len(numbers) == 1 else f"pages {', '.join(map(str, numbers))}"


def _about_script(entry: Entry, account: Account, pages: list[_NumberedPage]) -> Iterator[Problem]:
    def query(what: Query, why: str, concerned: list[_NumberedPage], *, holds: bool) -> Iterator[Problem]:
        if not was_kept(what, [entry]):
            problem = replace(ask(what, [account], why, [entry]), pages=tuple(number for number, _ in concerned))
            yield problem if holds else replace(problem, holds=())

    named = [(number, page) for number, page in pages if page.reading.name_written]
    if named and not entry.assigned_to:
        why = "something is written beside the printed name; keep it as theirs, or say whose it is"
        yield from query("name written", why, named, holds=True)
    if missing := missing_pages(entry, account):
        why = f"the scans lack {_listed(missing)} of {len(entry.submission.printed)}, so the total waits"
        yield from query("missing page", why, [], holds=False)
    for number, page in pages:
        if page.reading.finding == "retake":
            yield from query("retake", f"page {page.number}: {page.reading.why}", [(number, page)], holds=False)


def _about_page(number: int, page: ScannedPage, records: Records, ledger: Ledger) -> Problem | None:
    reading, where = page.reading, origin_of(page, records)
    if page.role == "aside" and reading.finding == "other assignment":
        return Problem("wrong assignment", where, "it is a page of another assignment", [], False, pages=(number,))
    if page.role != "unplaced":
        return None
    sentences = [reading.why]
    neighbour = ledger.account_of.get(ledger.entries[page.script - 1]) if page.script else None
    if neighbour:
        sentences.append(f"It came after {neighbour.student.label}'s page {page.number}.")
    return Problem("loose page", where, " ".join([*sentences, "Place it, or set it aside."]), [], pages=(number,))


def _unused(records: Records, ledger: Ledger) -> Iterator[Problem]:
    by_sheet: dict[str, list[int]] = {}
    for number, page in enumerate(records.pages, start=1):
        if page.role == "unused":
            by_sheet.setdefault(page.reading.sheet, []).append(number)
    assignment = ledger.assignment
    owners = {assignment.sheets[each.sheet].code: each.label for each in assignment.students if not assignment.versions}
    for sheet, numbers in by_sheet.items():
        why = "the sheet printed for them has nothing written on it" if sheet in owners else "nothing is written on it"
        yield Problem("unused", owners.get(sheet, sheet), why, [], False, pages=tuple(numbers))


def paper_problems(ledger: Ledger, records: Records) -> list[Problem]:
    problems = list(_unused(records, ledger))
    in_scripts: dict[int, list[_NumberedPage]] = {}
    for number, page in enumerate(records.pages, start=1):
        if page.role == "page":
            in_scripts.setdefault(page.script, []).append((number, page))
        elif problem := _about_page(number, page, records, ledger):
            problems.append(problem)
    for script, pages in in_scripts.items():
        entry = ledger.entries[script - 1]
        if entry.counts and entry in ledger.account_of and not entry.lost:
            problems += _about_script(entry, ledger.account_of[entry], pages)
    return problems


def paper_notes(records: Records) -> list[str]:
    notes = []
    for file in records.scans:
        if file.done < file.pages:
            notes.append(f"Only {file.done} of the {file.pages} pages of {file.name} were read. Give it again.")
    doubts = ((page.file, part.doubt) for page in records.pages for part in page.reading.parts.values())
    for place in sorted({file for file, doubt in doubts if doubt == "digits_may_be_swapped"}):
        notes.append(
            f"{records.scans[place].name} is compressed with JBIG2, which can swap one digit for another, so none of"
            " its answers is final until you have seen it. Scanning again in grey avoids this."
        )
    return notes
