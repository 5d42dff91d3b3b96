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
    submission: Submission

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


def take_in(records: Records, arriving: Sequence[Submission]) -> None:
    """Add a batch to the record. What is already there is not added twice, and nothing real is ever removed."""
    if any(not submission.trial for submission in arriving):
        arriving = [submission for submission in arriving if not submission.trial]
    records.submissions = [submission for submission in records.submissions if not submission.trial or not arriving]
    batch = 1 + max((submission.batch for submission in records.submissions), default=0)
    stored: dict[bytes, list[Submission]] = {}
    for submission in records.submissions if arriving else ():
        stored.setdefault(_content(submission), []).append(submission)
    rows: dict[tuple[str, Student], list[Submission]] = {}
    for new in arriving:
        if same := stored and stored.get(_content(new)):
            current = same.pop(0)
            current.line = new.line
            if current.withdrawn:  # the teacher has gone back to an earlier copy
                current.withdrawn, current.batch = False, batch
        else:
            records.submissions.append(current := replace(new, batch=batch))
        rows.setdefault((new.source, new.student), []).append(current)
    for old in (old for left in stored.values() for old in left if not old.by_student and not old.withdrawn):
        if newer := next((new for new in rows.get((old.source, old.student), []) if _corrects(new, old)), None):
            old.withdrawn = True
            newer.assigned_to = newer.assigned_to or old.assigned_to


def merge(submissions: Sequence[tuple[int, Submission, int]]) -> tuple[Standing, list[str]]:
    """Return the different answers that stand for each part, and the parts in which one replaced another.

    Each submission comes with its number and its sheet. An answer in a teacher's table replaces those of earlier
    batches. Nothing else replaces anything.
    """
    standing: Standing = {}
    replaced = []
    for number, submission, sheet in sorted(submissions, key=lambda each: each[1].batch):
        for part, text in submission.answers.items():
            given = Given(text, sheet, submission.drawn.get(part), number, submission)
            kept = standing.get(part, [])
            if kept and text and not submission.by_student:
                replaced += [
                    part for each in kept if each.submission.batch < submission.batch and each.content != given.content
                ]
                kept = [each for each in kept if each.submission.batch == submission.batch]
            if (text or given.drawn) and all(each.content != given.content for each in kept):
                kept = [*kept, given]
            standing[part] = kept
    return standing, list(dict.fromkeys(replaced))
