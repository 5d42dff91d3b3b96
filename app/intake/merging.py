"""Combines submissions: those of one batch with the record, and those of one student into one set of answers."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.assignment import Student, encode
from chainmark.records import Drawn, Records, Submission


class Given(Struct, frozen=True, gc=False):
    """One answer to one part, with where it came from."""

    text: str
    sheet: int
    drawn: Drawn | None
    number: int
    batch: int
    by_student: bool

    @property
    def content(self) -> tuple[str, int, Drawn | None]:
        return self.text, self.sheet, self.drawn


Standing = dict[str, list[Given]]
"""For each part that a student was asked, the different answers that stand."""


def _content(submission: Submission) -> bytes:
    # A student's work is the same whichever download it comes in. A teacher's table is known by its name.
    anonymous = bool(submission.problem and not submission.who)
    source, line = submission.source * (anonymous or not submission.by_student), submission.line * anonymous
    given = (submission.student, submission.sheet, submission.answers, submission.drawn, submission.problem)
    return encode((source, line, submission.assignment, submission.sender, *given))


def _corrects(new: Submission, old: Submission) -> bool:
    """Whether a row is a later copy of another, rather than other parts in a different file of the same name."""
    overlap = any(text and new.answers.get(part) for part, text in old.answers.items())
    return overlap and old.answers.keys() <= new.answers.keys()


def _supersede(left: list[Submission], fresh: list[tuple[int, Submission]], emptied: list[Submission]) -> None:
    """Relate stored rows that were not given again to the rows that are new in this copy of their table."""
    rows: dict[tuple[str, Student], list[tuple[int, Submission]]] = {(row.source, row.student): [] for row in emptied}
    for number, new in fresh:
        rows.setdefault((new.source, new.student), []).append((number, new))
    moved = {(new.source, new.line, *new.answers.values()) for _, new in fresh}
    for old in left:
        same_student = [] if old.by_student else rows.get((old.source, old.student), [])
        if copies := [each for each in same_student if _corrects(each[1], old)]:
            old.corrected_by, new = min(copies, key=lambda each: abs(each[1].line - old.line))
            kept = [part for part, text in old.answers.items() if text and new.answers[part] == text]
            new.since = {part: old.since.get(part, old.batch) for part in kept}
        elif old.answers and (old.source, old.line, *old.answers.values()) in moved:
            old.outdated = True
        else:
            old.outdated |= not old.by_student and (old.source, old.student) in rows


def take_in(records: Records, arriving: Sequence[Submission]) -> None:
    """Add a batch to the record. What is already there is not added twice, and nothing real is ever removed."""
    emptied = [submission for submission in arriving if submission.empty]
    arriving = [submission for submission in arriving if not submission.empty]
    if any(not submission.trial for submission in arriving):
        arriving = [submission for submission in arriving if not submission.trial]
    if arriving and any(submission.trial for submission in records.submissions):
        records.submissions = []
        records.decisions = [each for each in records.decisions if each.earned is None or arriving[0].trial]
    batch = 1 + max((submission.batch for submission in records.submissions), default=0)
    stored: dict[bytes, list[tuple[int, Submission]]] = {}
    for number, submission in enumerate(records.submissions if arriving or emptied else (), start=1):
        stored.setdefault(_content(submission), []).append((number, submission))
    fresh = []
    for new in arriving:
        if same := stored and stored.get(_content(new)):
            number, again = same.pop(0)
            again.line, again.outdated = new.line, False
            if again.corrected_by:  # the teacher has gone back to an earlier copy
                again.corrected_by, again.batch, again.since = 0, batch, {}
                fresh.append((number, again))
        else:
            records.submissions.append(replace(new, batch=batch))
            fresh.append((len(records.submissions), records.submissions[-1]))
    _supersede([old for left in stored.values() for _, old in left if not old.corrected_by], fresh, emptied)


def clashing(standing: Standing) -> list[str]:
    """Return the parts in which the teacher must choose between answers."""
    return [part for part, given in standing.items() if len(given) > 1]


def merge(submissions: Sequence[tuple[int, Submission, int]]) -> tuple[Standing, list[str]]:
    """Return the different answers that stand for each part, and the parts in which one replaced another.

    Each submission comes with its number and its sheet. An answer in a teacher's table replaces those of earlier
    batches. Nothing else replaces anything.
    """
    offered: Standing = {}
    for number, submission, sheet in submissions:
        for part, text in submission.answers.items():
            offered.setdefault(part, [])
            if (text or part in submission.drawn) and part not in submission.set_aside:
                batch = submission.since.get(part, submission.batch)
                offered[part].append(
                    Given(text, sheet, submission.drawn.get(part), number, batch, submission.by_student)
                )
    replaced = []
    for part, answers in offered.items():
        if len(answers) > 1:
            latest = max((given.batch for given in answers if not given.by_student), default=0)
            offered[part] = list({given.content: given for given in answers if given.batch >= latest}.values())
            replaced += [part] * (len({given.content for given in answers}) > len(offered[part]))
    return offered, replaced
