"""Marks what a class hands in, and settles whose answers count."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from chainmark.api.handouts import KEY
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.intake import settling
from chainmark.intake.downloads import Quizzes
from chainmark.intake.gathering import Answers, gather
from chainmark.intake.ledger import Account, Ledger
from chainmark.intake.receiving import end_trial, take_in
from chainmark.intake.scans.feeding import feed
from chainmark.intake.standing import merge
from chainmark.results.classwork import Marked, mark_class
from chainmark.results.kept_marks import KeptMarks
from chainmark.results.publishing import formats_after_a_decision, publish
from chainmark.results.rulings import Rulings
from chainmark.results.scripts import mark_answers
from chainmark.store import folder as folders
from chainmark.store import printings, quizzes
from chainmark.store import records as store
from chainmark.store.records import Records, Settlement


def _keep(folder: Path, name: str, data: bytes) -> None:
    safe = re.sub(r"[^\w.-]+", "_", Path(name).name)[-60:].rstrip(".")
    with folders.replacing(folder / "submissions" / f"{hashlib.sha256(data).hexdigest()[:8]}-{safe}") as draft:
        draft.write_bytes(data)


def mark(
    folder: str | Path, *answers: Answers, feedback: Sequence[str] | None = None, track: Track = untracked
) -> Marked:
    """Take in any new answers, mark everything handed in so far, and write the results.

    `feedback` lists its formats, of "html" and "pdf". Left out, it is HTML, and PDF if the sheets were.
    """
    folder = Path(folder)
    if feedback and not set(feedback) <= {"html", "pdf"}:
        raise ChainmarkError(f'"{",".join(feedback)}" is not a format for feedback; use html, pdf or none')
    with folders.locked(folder) as assignment:
        records, key = store.load(folder), folder / KEY
        lms, keys = Quizzes(assignment, quizzes.load(folder)), key.read_bytes() if key.is_file() else b""
        gathered = gather(answers, lms, keys, can_be_scanned=(folder / printings.FOLDER).is_dir())
        if gathered.scans:
            gathered.arrivals = [file for file in gathered.arrivals if not file.trial]
        arriving = [each for file in gathered.arrivals for each in file.submissions if not each.empty]
        under_way = bool(records.pages) or not all(each.trial for each in records.submissions)
        listed = bool(assignment.students)
        if arriving and all(each.trial for each in arriving) and under_way:
            trial = Records()
            take_in(trial, gathered.arrivals, class_listed=listed)
            marked = mark_class(assignment, trial, track)
            marked.notes.append("These are the marks of the key. The class's own results are untouched.")
            return marked
        if not (arriving or gathered.scans or records.submissions or records.pages):
            raise ChainmarkError(
                " ".join([*gathered.notes, "Nothing has been handed in yet; give files of answers to mark."])
            )
        for name, data in gathered.files:
            _keep(folder, name, data)
        take_in(records, gathered.arrivals, class_listed=listed)
        if gathered.scans:
            end_trial(records)
            gathered.notes += feed(folder, assignment, records, gathered.scans, track)
        store.save(folder, records)
        marked = mark_class(assignment, records, track, kept=KeptMarks(folder, afresh=True))
        marked = publish(folder, marked, feedback, track)
    marked.notes += gathered.notes
    return marked


def review(folder: str | Path) -> Marked:
    """Return the marks as they stand, with the queue of answers that wait for the teacher. Nothing is written."""
    return mark_class(folders.load(Path(folder)), store.load(Path(folder)))


def _prefer_best(ledger: Ledger, account: Account, rulings: Rulings) -> Settlement:
    clashing = account.merged.clashing
    totals = {}
    for entry in (entry for entry in account.counted if entry.number in clashing):
        standing = merge([entry], ledger.teacher_marked).standing
        parts = rulings.applied(mark_answers(ledger.assignment, account.sheet, standing, ()), account.student.label)
        totals[entry] = sum(part.mark.earned for part in parts)
    return settling.prefer(ledger, max(totals, key=totals.__getitem__))


def settle(
    folder: str | Path,
    submission: int | None,
    *,
    student: str | None = None,
    sheet: str | None = None,
    ignore: bool = False,
    keep: bool = False,
    undo: bool = False,
    feedback: Sequence[str] | None = None,
) -> Marked:
    """Settle a submission by its number: with no other argument, make it the one that counts.

    Or give it to `student`, say which `sheet` it answers, `ignore` it, `keep` things as they are in spite of a query
    about it, or `undo` what you last settled about it. With None for the number, each student who handed in different
    answers keeps their best submission.
    """
    folder = Path(folder)
    if submission is None and (ignore or keep or undo or student or sheet):
        raise ChainmarkError("give the number of the submission to settle")
    with folders.locked(folder) as assignment:
        records = store.load(folder)
        ledger, made = Ledger(assignment, records), records.settlements
        if submission is None:
            rulings = Rulings(assignment, records)
            made += [_prefer_best(ledger, account, rulings) for account in ledger.enrolled if account.merged.clashes]
        elif undo:
            settling.undo(records, submission)
        else:
            entry = settling.entry_numbered(ledger, submission)
            if ignore:
                made.append(settling.set_aside(ledger, entry))
            elif keep:
                made.append(settling.keep(ledger, mark_class(assignment, records).problems, entry, records.last_batch))
            elif student is None and sheet is None:
                made.append(settling.prefer(ledger, entry))
            if student is not None:
                made.append(settling.assign(ledger, entry, student))
            if sheet is not None:
                made.append(settling.change_sheet(ledger, entry, sheet))
        store.save(folder, records)
        marked = mark_class(assignment, records, kept=KeptMarks(folder))
        return publish(folder, marked, formats_after_a_decision(folder, feedback), untracked)
