"""Combines submissions: those of one batch with the record, and those of one student into one set of answers."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.assignment import encode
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


def _content(submission: Submission) -> bytes:
    # A student's work is the same whichever download it comes in. A teacher's table is known by its name.
    source = submission.source * (not submission.by_student or bool(submission.problem and not submission.who))
    return encode(replace(submission, source=source, line=0, batch=0, class_size=0, assigned_to="", ignored=False))


def take_in(records: Records, arriving: Sequence[Submission]) -> None:
    """Add a batch to the record. What is already there is not added twice, but counts as newly given."""
    if any(not submission.trial for submission in arriving):
        arriving = [submission for submission in arriving if not submission.trial]
    records.submissions = [submission for submission in records.submissions if not submission.trial or not arriving]
    batch = 1 + max((submission.batch for submission in records.submissions), default=0)
    stored: dict[bytes, list[Submission]] = {}
    for submission in records.submissions if arriving else ():
        stored.setdefault(_content(submission), []).append(submission)
    for submission in arriving:
        if same := stored.get(_content(submission)) if stored else None:
            again = same.pop(0)
            again.batch, again.line = again.batch if again.by_student else batch, submission.line
        else:
            records.submissions.append(replace(submission, batch=batch))


def merge(submissions: Sequence[tuple[int, Submission, int]]) -> tuple[dict[str, list[Given]], list[str]]:
    """Return the different answers that stand for each part, and the parts in which one replaced another.

    Each submission comes with its number and its sheet. A teacher's table replaces what came in earlier batches,
    and its empty cells clear only what an earlier copy of the same table gave. Nothing else replaces anything.
    """
    standing: dict[str, list[Given]] = {}
    replaced = []
    for number, submission, sheet in sorted(submissions, key=lambda each: each[1].batch):
        for part, text in submission.answers.items():
            given = Given(text, sheet, submission.drawn.get(part), number, submission)
            kept = earlier = standing.get(part, [])
            if earlier and not submission.by_student:
                kept = [
                    each
                    for each in earlier
                    if each.submission.batch == submission.batch
                    or not (text or each.submission.source == submission.source)
                ]
                if any(
                    each.submission.source != submission.source and each.content != given.content
                    for each in earlier
                    if each not in kept
                ):
                    replaced.append(part)
            if (text or given.drawn) and all(each.content != given.content for each in kept):
                kept = [*kept, given]
            standing[part] = kept
    return standing, list(dict.fromkeys(replaced))
