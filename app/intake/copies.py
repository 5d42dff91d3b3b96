"""What supersedes what among the teacher's tables.

An edited row replaces its earlier self. A later table that merely lacks some answers proves nothing, for it may be a
new batch or the teacher may have taken them back. That is a `Gap`, and the teacher is asked about it.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from chainmark.generator.issue.assignment import Student
from chainmark.intake.entries import Entry, was_kept
from chainmark.roster.names import fold
from chainmark.store.records import Submission, TypedTable

_AnswerSet = frozenset[tuple[str, str]]


class Version(Struct, eq=False):
    """One table as it was given, with the table that it is a later copy of."""

    table: TypedTable
    rows: list[Entry]
    names: set[str]
    contents: set[tuple[str, _AnswerSet]]
    earlier: "Version | None" = None
    displaced: list[Entry] = []
    """The rows that it may have been meant to replace."""


class Gap(Struct, frozen=True):
    """Answers that a later table lacks: those to some `parts` of a `later` row, or else a whole row."""

    table: TypedTable
    later: Entry | None = None
    parts: tuple[str, ...] = ()


def same_class(first: Sequence[Submission], second: Sequence[Submission]) -> bool:
    """Whether two tables share so many names that a name in both must be one person."""
    names = [{fold(row.who) for row in rows} for rows in (first, second)]
    shared = len(names[0] & names[1])
    return shared > 1 and 2 * shared > min(map(len, names))


def _name(row: Entry) -> str:
    return fold(row.submission.who)


def _answers(row: Entry) -> _AnswerSet:
    return frozenset(row.filled.items())


def _original(version: Version, earlier: list[Version]) -> Version | None:
    """Find the table that this is a copy of: one with its file name, or one that has a row of it unchanged."""
    candidates = [
        each
        for each in earlier
        if each.table.source == version.table.source or not each.contents.isdisjoint(version.contents)
    ]
    return max(candidates, key=lambda each: (len(each.names & version.names), each.table.batch), default=None)


def _displaced(version: Version, current: list[Version]) -> list[Entry]:
    """Return the rows of a table's original and of the last file of its name, unless that was a batch of its own."""
    if version.earlier is None:
        return []
    namesakes = [each for each in current if each.table.source == version.table.source]
    if not namesakes or namesakes[-1].table.batch == version.earlier.table.batch:
        return version.earlier.rows
    if any(was_kept("taken back", [row]) for row in version.earlier.rows):
        return version.earlier.rows
    return version.earlier.rows + namesakes[-1].rows


def _hand_down_settlements(version: Version, earlier: Version) -> None:
    """Let a row that is edited, and not rewritten, keep the student and the sheet that the teacher gave it."""
    before, after = set(earlier.rows), set(version.rows)
    changed: dict[str, tuple[list[Entry], list[Entry]]] = {}
    for row in before ^ after:
        gone, come = changed.setdefault(_name(row), ([], []))
        (come if row in after else gone).append(row)
    for old, new in changed.values():
        if len(old) == len(new) == 1 and 2 * len(_answers(old[0]) & _answers(new[0])) >= len(old[0].filled):
            new[0].assigned_to = new[0].assigned_to or old[0].assigned_to
            if new[0].sat is None and new[0].submission.sheet == old[0].submission.sheet:
                new[0].sat = old[0].sat


def versions_of(tables: list[TypedTable], entries: list[Entry]) -> list[Version]:
    """Relate each table to the one that it is a copy of. Tables given together are not copies of each other."""
    versions: list[Version] = []
    current: list[Version] = []
    batch_began = 0
    for table in (table for table in tables if not table.again):
        if versions and versions[-1].table.batch != table.batch:
            batch = versions[batch_began:]
            outdated = {each.earlier for each in batch if each.earlier and each.names & each.earlier.names}
            current = [each for each in current if each not in outdated] + batch
            batch_began = len(versions)
        rows = [entries[number - 1] for number in table.rows if entries[number - 1].filled]
        version = Version(table, rows, set(map(_name, rows)), {(_name(row), _answers(row)) for row in rows})
        version.earlier = _original(version, current)
        version.displaced = _displaced(version, current)
        if version.earlier:
            _hand_down_settlements(version, version.earlier)
        versions.append(version)
    return versions


class Succession:
    """Goes through the tables in order, noting which rows are replaced and which go missing."""

    def __init__(self, owner_of: Callable[[Student], int | str], certain: Callable[[Entry], bool]) -> None:
        """`certain` says whether a row's owner is known by more than a name that two people might have."""
        self.gaps: dict[Entry, Gap] = {}
        self.perhaps_newer: dict[Entry, TypedTable] = {}
        """Rows that were replaced by what may be an older copy, each with the table that raised the doubt."""
        self._owner_of, self._certain = owner_of, certain
        self._homes: dict[Entry, Version] = {}
        self._standing: dict[int | str, list[Entry]] = {}
        self._classes: dict[tuple[Version, Version], bool] = {}

    def add(self, version: Version) -> None:
        present = set(version.rows)
        owned: dict[int | str, list[Entry]] = {}
        for row in version.rows:
            self._arrive(row, version)
            owned.setdefault(row.owner, []).append(row)
        edited: set[Version] = set()
        for owner, rows in owned.items():
            for old in self._older(owner, version):
                if old not in present and self._compare(old, rows, version):
                    edited.add(self._homes[old])
        self._note_missing(version, owned, edited)
        for row in version.rows:
            self._homes[row] = version

    def recall(self, tables: list[TypedTable], entries: list[Entry]) -> None:
        """Note each row that was given again after it was replaced, and without the row that replaced it."""
        given = {(table.batch, number) for table in tables for number in table.rows}
        for table in (table for table in tables if table.again):
            for row in (entries[number - 1] for number in table.rows):
                latest = row.latest()
                if (table.batch, latest.number) not in given and self._homes[latest].table.batch < table.batch:
                    self.perhaps_newer[row] = table

    def _older(self, owner: int | str, version: Version) -> Iterator[Entry]:
        for row in self._standing.get(owner, ()):
            if row in self._homes and not row.replaced_by and self._homes[row].table.batch < version.table.batch:
                yield row

    def _arrive(self, row: Entry, version: Version) -> None:
        home = self._homes.get(row)
        if home is None:
            self._standing.setdefault(row.owner, []).append(row)
        # A row that its own file merely repeats is no newer than it was, so it cannot undo a correction made since.
        if home is None or row.replaced_by or home.table.source != version.table.source:
            row.since = dict.fromkeys(row.filled, version.table.batch)
        row.replaced_by = None
        self.gaps.pop(row, None)
        self.perhaps_newer.pop(row, None)

    def _one_person(self, old: Entry, version: Version) -> bool:
        if self._certain(old):
            return True
        pair = self._homes[old], version
        if pair not in self._classes:
            self._classes[pair] = same_class(*([row.submission for row in each.rows] for each in pair))
        return self._classes[pair]

    def _compare(self, old: Entry, rows: list[Entry], version: Version) -> bool:
        """Set a student's earlier row against their rows in a later table. Return whether one is an edit of it."""
        rows = [row for row in rows if not row.set_aside and row.number not in old.preferred_to]
        if not rows or not self._one_person(old, version):
            return False
        new = max(rows, key=lambda row: (row.overlaps(old), len(_answers(row) & _answers(old))))
        home = self._homes[old]
        same_file = home.table.source == version.table.source
        repeats_some = not set(old.filled.values()).isdisjoint(new.filled.values())
        if not (same_file or repeats_some or home is version.earlier):
            return False  # a correction of some answers, which says nothing of the rest
        refilled = {part for row in rows for part in row.filled}
        cleared = tuple(part for part in old.filled if part in new.submission.answers and part not in refilled)
        has_every_column = old.filled.keys() <= new.submission.answers.keys()
        if new.overlaps(old) and has_every_column and (same_file or not cleared):
            self._replace(old, new, same_file)
            if version.table.saved and version.table.saved < home.table.saved:
                self.perhaps_newer[old] = version.table
        elif cleared:
            self.gaps[old] = Gap(version.table, new, cleared)
        return True

    def _replace(self, old: Entry, new: Entry, same_file: bool) -> None:
        old.replaced_by = new
        self.gaps.pop(old, None)
        new.kept += [kept for kept in old.kept if kept.query != "taken back"]
        if old.number in new.preferred_to:
            return
        for part, _ in _answers(old) & _answers(new):
            if same_file:
                new.since[part] = min(new.since[part], old.since[part])
            if part in old.lost:
                new.lost[part] = old.lost[part]

    def _note_missing(self, version: Version, owned: dict[int | str, list[Entry]], edited: set[Version]) -> None:
        arrived = {_answers(row): row for row in version.rows if self._homes.get(row) is None}
        missing = [row for row in version.displaced if row.owner not in owned]
        for owner in set(map(self._owner_of, version.table.unanswered)) - owned.keys():
            for old in self._older(owner, version):
                if not version.rows or _answers(old) in arrived or self._homes[old] in edited:
                    missing.append(old)
        for old in missing:
            if old.replaced_by:
                continue
            if not old.unplaced:
                self.gaps[old] = Gap(version.table)
            elif _answers(old) in arrived:  # its name or its sheet has been mended
                old.replaced_by = arrived[_answers(old)]
