"""What the teacher is asked, and told, about the submissions."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from chainmark.intake.entries import Entry, was_kept
from chainmark.intake.ledger import Account, Ledger
from chainmark.intake.newcomers import account_key, look_alikes
from chainmark.store.records import Query, TypedTable

_MOST_NAMED = 6


class Problem(Struct, frozen=True):
    what: str
    """A `Query`, or else "unknown", "wrong assignment", "unreadable", "loose page" or "unused"."""
    who: str
    why: str
    submissions: list[tuple[int, str]]
    """The number of each submission concerned, and where it came from."""
    open: bool = True
    """Whether it waits for the teacher."""
    holds: tuple[str, ...] = ()
    """The labels of the students whose totals are provisional until it is settled."""
    keepable: Query | None = None
    """The query that is answered by leaving things as they are, if that is an answer."""
    pages: tuple[int, ...] = ()
    """The numbers of the scanned pages concerned."""


def _sources(entries: Sequence[Entry]) -> list[tuple[int, str]]:
    return [(entry.number, entry.submission.where) for entry in entries]


def ask(query: Query, accounts: Sequence[Account], why: str, entries: Sequence[Entry]) -> Problem:
    """Return a query that keeps these students' totals provisional."""
    labels = tuple(dict.fromkeys(account.student.label for account in accounts))
    who = ", ".join(labels[:_MOST_NAMED])
    if len(labels) > _MOST_NAMED:
        who += f" and {len(labels) - _MOST_NAMED} more"
    return Problem(query, who, why, _sources(entries), holds=labels, keepable=query)


def _unplaced(ledger: Ledger) -> Iterator[Problem]:
    counted = [entry.submission for entry in ledger.real if entry.counts]
    finished = {submission.student for submission in counted if submission.quizzed}
    last_read = {submission.source: submission.batch for submission in counted if submission.typed_by_teacher}
    for entry in ledger.real:
        submission = entry.submission
        if not entry.unplaced or entry.replaced_by:
            continue
        whole_file = bool(submission.problem) and not submission.by_student
        if whole_file and last_read.get(submission.source.rpartition("/")[2], 0) > submission.batch:
            continue  # it has been mended since
        why, waits = entry.unplaced.why, not (submission.problem and submission.student in finished)
        if entry.set_aside:
            why, waits = f"{why}; you set it aside", False
        holds = tuple(ledger.accounts[place].student.label for place in entry.unplaced.suspects) if waits else ()
        yield Problem(entry.unplaced.what, submission.who, why, _sources([entry]), waits, holds)


def _taken_back(ledger: Ledger) -> Iterator[Problem]:
    missing: dict[int, tuple[TypedTable, list[Entry]]] = {}
    for entry, gap in ledger.gaps.items():
        if not entry.counts or was_kept("taken back", [entry], gap.table.batch):
            continue
        if gap.later is None:
            missing.setdefault(id(gap.table), (gap.table, []))[1].append(entry)
        elif gap.later.latest().counts and (parts := [part for part in gap.parts if part not in entry.lost]):
            why = (
                f"{gap.table.source} leaves {', '.join(parts)} empty; keep the earlier answers, or count the later row"
            )
            yield ask("taken back", [ledger.account_of[entry]], why, [entry, gap.later.latest()])
    for table, entries in missing.values():
        why = (
            f"their answers were in an earlier table, but are not in the {table.source} that you gave later; keep them"
            " if that is another batch or class, or set aside any that you meant to remove"
        )
        yield ask("taken back", [ledger.account_of[entry] for entry in entries], why, entries)


def _which_is_newer(ledger: Ledger) -> Iterator[Problem]:
    for entry, table in ledger.perhaps_newer.items():
        latest = entry.latest()
        if latest is not entry and latest.counts and not was_kept("repeated", [entry, latest], table.batch):
            why = f"#{latest.number} replaced #{entry.number}, but may be from an older copy; choose which counts"
            yield ask("repeated", [ledger.account_of[latest]], why, [latest, entry])


def _look_alikes(ledger: Ledger) -> Iterator[Problem]:
    present = {place: account for place, account in enumerate(ledger.accounts) if account.counted}
    asked: list[set[int]] = []
    groups = look_alikes({place: account.student.name for place, account in present.items()})
    for group in sorted(groups, key=len, reverse=True):
        accounts = [present[place] for place in group]
        firsts = [account.counted[0] for account in accounts]
        keys = {account_key(entry.submission) for entry in firsts} - {""}
        named_by_teacher = sum(all(e.assigned_to for e in account.counted) for account in accounts) >= len(group) - 1
        if len(keys) == len(group) or named_by_teacher or any(set(group) <= other for other in asked):
            continue
        asked.append(set(group))
        if not was_kept("namesakes", firsts):
            why = "these may be one student; give one's work to the other, or keep them apart"
            yield ask("namesakes", accounts, why, [entry for account in accounts for entry in account.counted])


def _two_people(ledger: Ledger, account: Account) -> Problem | None:
    """With no class list, a second row under one name may be another student's and not a correction."""
    counted = [entry for entry in account.counted if not entry.lost and not ledger.known_for_certain(entry)]
    typed = [entry for entry in counted if entry.submission.typed_by_teacher]
    if not any(row is not other and row.overlaps(other) for row in typed for other in counted):
        return None
    if was_kept("namesakes", counted):
        return None
    why = "these may be two students; keep them apart, or give the later one to the same student"
    return ask("namesakes", [account], why, counted)


def _blank(account: Account) -> Problem | None:
    counted = account.counted
    if not counted or any(entry.filled or entry.submission.quizzed for entry in counted) or was_kept("blank", counted):
        return None
    return ask("blank", [account], "it has no answers in it; keep it to give 0, or set it aside", counted)


def _repeated(account: Account) -> Problem | None:
    entries = [entry for entry in account.entries if not entry.replaced_by]
    label, merged = account.student.label, account.merged
    if merged.clashes and sum(bool(entry.submission.token) for entry in account.counted) > 1:
        why = "there are several scripts on paper; choose which counts, or give one to the student who wrote it"
        return Problem("repeated", label, why, _sources(account.counted))
    if merged.clashes:
        why = f"the answers to {', '.join(merged.clashes)} differ; choose which counts"
        only_blanks = all(sum(bool(given.text) for given in merged.standing[part]) < 2 for part in merged.clashes)
        combinable = only_blanks and not any(entry.submission.quizzed for entry in entries)
        return Problem("repeated", label, why, _sources(account.counted), keepable="repeated" if combinable else None)
    parts = [part for entry in account.counted for part in entry.filled]
    if merged.overruled:
        why = f"the later table replaced the answers to {', '.join(merged.overruled)}"
    elif chosen := [f"#{entry.number}" for entry in entries if entry.set_aside or entry.lost]:
        why = f"you set aside answers in {', '.join(chosen)}"
    elif len(parts) > len(set(parts)):
        why = "it was handed in more than once, and the answers agree"
    elif len({(entry.submission.source, entry.submission.batch) for entry in entries}) < len(entries):
        why = "several rows of one file answer different parts, and were put together"
    else:
        return None  # different parts came in different batches
    return Problem("repeated", label, why, _sources(entries), open=False)


def problems_of(ledger: Ledger) -> list[Problem]:
    problems = [*_unplaced(ledger), *_taken_back(ledger), *_which_is_newer(ledger)]
    if not ledger.assignment.students:
        problems += _look_alikes(ledger)
    asked = {number for problem in problems if problem.open for number, _ in problem.submissions}
    for account in ledger.enrolled:
        repeated = _repeated(account) if account.entries else None
        if repeated and repeated.open:
            problems.append(repeated)
        elif query := _two_people(ledger, account) or _blank(account):
            problems.append(query)
        elif repeated and asked.isdisjoint(entry.number for entry in account.entries):
            problems.append(repeated)
    return problems
