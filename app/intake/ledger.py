"""Whose answers count. Everything here is worked out afresh from the record, in four steps:

1. what the teacher decided (`entries`);
2. who each submission belongs to (`matching` with a class list, `newcomers` without);
3. which of the teacher's rows supersede which (`copies`);
4. which of each student's answers stand (`standing`).

Where the evidence conflicts, `queries` asks the teacher, and the totals concerned are provisional.
"""

from msgspec import Struct, field

from chainmark.generator.issue.assignment import Assignment, Student
from chainmark.intake.copies import Succession, versions_of
from chainmark.intake.entries import Entry, settled_entries
from chainmark.intake.matching import Register, Unplaced
from chainmark.intake.newcomers import Newcomers, account_key, name_key
from chainmark.intake.standing import Merged, merge
from chainmark.roster.names import fold
from chainmark.store.records import Records, Submission


class Account(Struct, eq=False):
    """One student, with all that is theirs."""

    student: Student
    entries: list[Entry] = []
    """Including those that were replaced or set aside."""
    merged: Merged = field(default_factory=Merged)

    @property
    def counted(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.counts]

    @property
    def sheet(self) -> int:
        """The sheet of the latest submission that counts."""
        latest = max(self.counted, key=lambda entry: entry.submission.batch, default=None)
        return self.student.sheet if latest is None or latest.sheet is None else latest.sheet


def _is_real(entry: Entry) -> bool:
    submission = entry.submission
    if submission.token:
        return bool(submission.on_paper)
    return bool(entry.filled) or not submission.typed_by_teacher


def _unreadable_download(entry: Entry) -> bool:
    """Whether nothing at all could be read of an attempt in an LMS, so that a later download may say more."""
    quizzed = entry.submission.quizzed
    return bool(quizzed) and not entry.filled and all(part.cut_off for part in quizzed.values())


class Ledger:
    def __init__(self, assignment: Assignment, records: Records) -> None:
        self.assignment = assignment
        self.settlements = records.settlements
        self.register = Register(assignment, records.submissions)
        self.teacher_marked = assignment.teacher_marked()
        self.entries = settled_entries(records)
        versions = versions_of(records.tables, self.entries)
        self.real = list(filter(_is_real, self.entries))
        """The entries that are more than a row of dashes, or a script whose pages have all been moved."""
        for entry in self.real:
            self._identify(entry)
        succession = Succession(self._owner_of, self.known_for_certain)
        for version in versions:
            succession.add(version)
        succession.recall(records.tables, self.entries)
        self.gaps, self.perhaps_newer = succession.gaps, succession.perhaps_newer
        self.accounts = self._listed_accounts() if assignment.students else self._newcomers_accounts()
        self.account_of = {entry: account for account in self.accounts for entry in account.entries}
        for account in self.accounts:
            if account.entries:
                self._close(account)

    @property
    def enrolled(self) -> list[Account]:
        return [account for account in self.accounts if not account.student.removed]

    def known_for_certain(self, entry: Entry) -> bool:
        """Whether an entry's owner is known by more than a name that two people might have."""
        return bool(self.assignment.students or entry.assigned_to or account_key(entry.submission))

    def _owner_of(self, student: Student) -> int | str:
        row = Entry(0, Submission("", student=student), {})
        self._identify(row)
        return row.owner

    def _identify(self, entry: Entry) -> None:
        submission = entry.submission
        entry.owner = self._key(submission) or f"#{entry.number}"
        entry.unplaced = self.register.refusal(submission)
        if entry.unplaced:
            return
        if self.assignment.students:
            self._find_in_class(entry)
        else:
            self._find_without_class(entry)

    def _key(self, submission: Submission) -> str:
        return account_key(submission) or name_key(submission.student.name)

    def _find_in_class(self, entry: Entry) -> None:
        stated = self.register.sheet(entry.submission.sheet)
        sheet = None if isinstance(stated, Unplaced) else stated
        if isinstance(stated, Unplaced) and entry.sat is None:
            found: int | Unplaced = stated
        else:
            found = self.register.student(entry.submission, sheet if entry.sat is None else None)
        if entry.assigned_to:
            named = self.register.labelled(entry.assigned_to)
            if isinstance(found, int) and found != named and entry.submission.typed_by_teacher:
                sheet = None  # it was typed on the wrong row, beside that student's sheet code
            found = named
        if isinstance(found, Unplaced):
            entry.unplaced = found
        else:
            entry.owner, entry.sheet = found, sheet if entry.sat is None else entry.sat

    def _find_without_class(self, entry: Entry) -> None:
        submission = entry.submission
        sheet = self.register.sheet(submission.sheet) if entry.sat is None else entry.sat
        if entry.assigned_to:
            entry.owner = name_key(entry.assigned_to)
        if isinstance(sheet, Unplaced):
            entry.unplaced = sheet
        elif sheet is None and not submission.quizzed and len(self.assignment.sheets) > 1:
            entry.unplaced = Unplaced("unknown", "it does not say which version was answered")
        elif not (entry.assigned_to or self._key(submission)):
            entry.unplaced = Unplaced("unknown", "it has no name")
        elif not submission.quizzed:
            entry.sheet = sheet or 0

    def _listed_accounts(self) -> list[Account]:
        accounts = [Account(student) for student in self.assignment.students]
        for entry in self.real:
            if isinstance(entry.owner, int):
                accounts[entry.owner].entries.append(entry)
        return accounts

    def _newcomers_accounts(self) -> list[Account]:
        newcomers, places = Newcomers(), dict[Entry, int]()
        placed = [entry for entry in self.real if not entry.unplaced]
        current = [entry for entry in placed if not entry.replaced_by]
        # Everyone is seated under the name that they gave first, so that no settlement changes another's label.
        for entry in current:
            if key := self._key(entry.submission):
                places[entry] = newcomers.seat(key, entry.submission.student, entry.sheet)
        for entry in current:
            if entry.assigned_to:
                places[entry] = newcomers.named(entry.assigned_to, entry.sheet)
        accounts = [Account(student) for student in newcomers.students]
        for entry in placed:
            if entry.latest() in places:
                accounts[places[entry.latest()]].entries.append(entry)
        return [account for account in accounts if account.entries]

    def _close(self, account: Account) -> None:
        """Settle which sheet each of a student's submissions answers, and which answers stand."""
        # A table that does not say which version a student sat is taken to agree with one that did.
        stated = [entry.sheet for entry in account.counted if entry.sheet is not None]
        for entry in account.entries:
            if entry.sheet is None:
                entry.sheet = stated[-1] if stated else account.student.sheet
        for entry in filter(_unreadable_download, account.counted):
            variants = [part.variant for part in entry.submission.quizzed.values()]
            for later in account.counted:
                same_draw = [part.variant for part in later.submission.quizzed.values()] == variants
                if same_draw and later.number > entry.number and not _unreadable_download(later):
                    entry.replaced_by = later
        # An answer stays set aside only while the submission that was preferred to it counts, and is another.
        counted = account.counted
        for entry in counted:
            for part, winner in list(entry.lost.items()):
                if winner and (winner.latest() is entry or winner.latest() not in counted):
                    del entry.lost[part]
        account.merged = merge(counted, self.teacher_marked)

    def fate(self, entry: Entry) -> str:
        """Say what became of a submission."""
        if entry.set_aside:
            return "set aside"
        if entry.replaced_by:
            return f"replaced by #{entry.latest().number}"
        if entry.unplaced:
            return entry.unplaced.what
        label = self.account_of[entry].student.label
        if entry.filled and entry.lost.keys() >= entry.filled.keys():
            return f"set aside for another of {label}'s"
        if entry.number in self.account_of[entry].merged.clashing:
            return f"one of several for {label}"
        return f"counts for {label}"

    def find(self, text: str) -> list[Account]:
        """Return the students whom a label, name, id or email fits."""
        if exact := [account for account in self.accounts if fold(account.student.label) == fold(text)]:
            return exact
        if self.assignment.students:
            return [self.accounts[place] for place in self.register.find(text)]
        return [
            account
            for account in self.accounts
            if fold(text) in map(fold, (account.student.name, account.student.id, account.student.email))
        ]
