"""Adds a batch to the record. What is already there is not added twice, and nothing real is ever removed."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.assignment import encode
from chainmark.intake.copies import same_class
from chainmark.store.records import Records, Submission, TypedTable


class Arrival(Struct, frozen=True):
    """What came in one file."""

    submissions: list[Submission]
    saved: str = ""

    @property
    def trial(self) -> bool:
        return any(submission.trial for submission in self.submissions)


def _content(submission: Submission) -> bytes:
    """Return what makes a submission the same in whichever file it comes. One with no name has only its place."""
    place = submission.where if submission.problem and not submission.who else ""
    given = (submission.student, submission.sheet, submission.answers, submission.quizzed, submission.problem)
    return encode((place, submission.by_student, submission.assignment, submission.sender, *given))


def end_trial(records: Records, *, another_trial: bool = False) -> None:
    """Clear the marks of the key, if they are what the record holds."""
    if not any(submission.trial for submission in records.submissions):
        return
    records.submissions, records.tables, records.settlements = [], [], []
    if not another_trial:
        records.decisions = [each for each in records.decisions if each.earned is None]


class _Receiver:
    def __init__(self, records: Records, class_listed: bool) -> None:
        self.records = records
        self.class_listed = class_listed
        self.batch = records.last_batch + 1
        self.earlier_tables = list(records.tables)
        self.stored: dict[bytes, list[int]] = {}
        for number, submission in enumerate(records.submissions, start=1):
            self.stored.setdefault(_content(submission), []).append(number)

    def _number(self, new: Submission, taken: set[int], among: set[int] | None = None) -> int:
        """Return the number of a stored twin that is not yet `taken`, or else store the submission."""
        twins = self.stored.get(_content(new), []) if self.stored else []
        for number in twins:
            if number not in taken and (among is None or number in among):
                twin = self.records.submissions[number - 1]
                twin.source, twin.line = new.source, new.line
                taken.add(number)
                return number
        self.records.submissions.append(replace(new, batch=self.batch))
        return len(self.records.submissions)

    def _same_people(self, rows: list[Submission]) -> set[int] | None:
        """Return the stored rows that these could be again. With no class list, a name may be another class's."""
        if self.class_listed:
            return None
        found: set[int] = set()
        for table in self.earlier_tables:
            earlier = [self.records.submissions[number - 1] for number in table.rows]
            unchanged = len(earlier) == len(rows) and list(map(_content, earlier)) == list(map(_content, rows))
            if unchanged or same_class(earlier, rows):
                found.update(table.rows)
        return found

    def _given_already(self, table: TypedTable) -> bool:
        namesakes = [each for each in self.earlier_tables if each.source == table.source and not each.again]
        latest = [each for each in namesakes if each.batch == namesakes[-1].batch]
        return any((each.rows, each.unanswered) == (table.rows, table.unanswered) for each in latest)

    def receive(self, file: Arrival) -> None:
        typed = [each for each in file.submissions if each.typed_by_teacher]
        among, taken = self._same_people([row for row in typed if not row.empty]), set[int]()
        rows, unanswered = [], []
        for submission in file.submissions:
            if not submission.typed_by_teacher:
                self._number(submission, taken)
            elif submission.empty:
                unanswered.append(submission.student)
            else:
                rows.append(self._number(submission, taken, among))
        if typed:
            table = TypedTable(typed[0].source, self.batch, tuple(rows), tuple(unanswered), file.saved)
            if not self._given_already(table):
                self.records.tables.append(table)
            elif any(each.source != table.source for each in self.earlier_tables):
                self.records.tables.append(replace(table, again=True))


def take_in(records: Records, files: Sequence[Arrival], *, class_listed: bool) -> None:
    """Record the submissions in each file. The key counts only while there is nothing else."""
    answered = [file for file in files if not all(submission.empty for submission in file.submissions)]
    real = [file for file in answered if not file.trial]
    if real:
        files = [file for file in files if not file.trial]
    if answered:
        end_trial(records, another_trial=not real)
    if files:
        receiver = _Receiver(records, class_listed)
        for file in files:
            receiver.receive(file)
