"""Marks what a class hands in, and takes the teacher's decisions about it."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from chainmark.api.handouts import KEY
from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.intake import settling
from chainmark.intake.downloads import Quizzes
from chainmark.intake.gathering import Answers, gather
from chainmark.intake.ledger import Account, Ledger
from chainmark.intake.receiving import take_in
from chainmark.intake.standing import merge
from chainmark.results.classwork import Marked, latest_decisions, mark_class
from chainmark.results.publishing import publish
from chainmark.results.scripts import Decisions, mark_answers, same_text
from chainmark.roster.names import clean
from chainmark.store import folder as folders
from chainmark.store import quizzes
from chainmark.store import records as store
from chainmark.store.records import Decision, Records, Settlement

USUAL_CLASS = 500
"""Above this many scripts, feedback is written only when it is asked for."""


def _keep(folder: Path, name: str, data: bytes) -> None:
    safe = re.sub(r"[^\w.-]+", "_", Path(name).name)[-60:].rstrip(".")
    with folders.replacing(folder / "submissions" / f"{hashlib.sha256(data).hexdigest()[:8]}-{safe}") as draft:
        draft.write_bytes(data)


def _finish(
    folder: Path, assignment: Assignment, records: Records, feedback: Sequence[str] | None, track: Track
) -> Marked:
    marked = mark_class(assignment, records, track)
    if feedback is None and len(marked.handed_in) > USUAL_CLASS:
        marked.notes.append("Feedback is left out for a class this large. To write it, mark with --feedback html,pdf.")
        feedback = ()
    usual = ("html", "pdf") if "pdf" in assignment.formats or not assignment.formats else ("html",)
    trial = any(submission.trial for submission in records.submissions)
    if trial:
        marked.notes.append("These are the marks of the key. They are cleared when real answers arrive.")
    publish(folder, marked, usual if feedback is None else feedback, track, trial=trial)
    return marked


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
        gathered = gather(
            answers, Quizzes(assignment, quizzes.load(folder)), key.read_bytes() if key.is_file() else b""
        )
        arriving = [each for file in gathered.arrivals for each in file.submissions if not each.empty]
        listed = bool(assignment.students)
        if arriving and all(each.trial for each in arriving) and not all(each.trial for each in records.submissions):
            trial = Records()
            take_in(trial, gathered.arrivals, class_listed=listed)
            marked = mark_class(assignment, trial, track)
            marked.notes.append("These are the marks of the key. The class's own results are untouched.")
            return marked
        if not arriving and not records.submissions:
            raise ChainmarkError(
                " ".join([*gathered.notes, "Nothing has been handed in yet; give files of answers to mark."])
            )
        for name, data in gathered.files:
            _keep(folder, name, data)
        take_in(records, gathered.arrivals, class_listed=listed)
        store.save(folder, records)
        marked = _finish(folder, assignment, records, feedback, track)
    marked.notes += gathered.notes
    return marked


def review(folder: str | Path) -> Marked:
    """Return the marks as they stand, with the queue of answers that wait for the teacher. Nothing is written."""
    return mark_class(folders.load(Path(folder)), store.load(Path(folder)))


def decide(
    folder: str | Path,
    student: str | None,
    part: str,
    earned: float | None = None,
    *,
    void: bool = False,
    comment: str = "",
    seen: str | None = None,
    feedback: Sequence[str] | None = None,
) -> Marked:
    """Set a student's mark for a part, or `void` the part (for everyone if `student` is None). With neither, undo.

    If the answer that was `seen` is given, the mark is refused when the student's answer is no longer that one.
    """
    folder, part = Path(folder), re.sub(r"[^0-9a-z]", "", part.lower())
    with folders.locked(folder) as assignment:
        records = store.load(folder)
        names = assignment.part_names()
        if part not in names:
            raise ChainmarkError(f'"{part}" is not a part of this assignment; use one of: {", ".join(names)}')
        script = None
        if student is not None:
            before = mark_class(assignment, records)
            script = before.scripts[before.ledger.accounts.index(settling.one_student(before.ledger, student))]
        typed = ""
        if earned is not None:
            most = assignment.questions[names[part][0]].policies[names[part][1]].marks
            if not 0 <= earned <= most:
                raise ChainmarkError(f"part {part} is out of {most}, so its mark must be from 0 to {most}")
            if script is None or not script.parts:
                raise ChainmarkError("a mark can be set only for one student who has handed something in")
            typed, mark = next((each.typed, each.mark) for each in script.parts if each.name == part)
            if not mark.available:
                raise ChainmarkError(f"part {part} does not count for this student, so it cannot be given a mark")
            if seen is not None and not same_text(seen, typed):
                raise ChainmarkError("this answer has changed since you opened the page; reload it to see the new one")
        label = script.student.label if script else ""
        records.decisions.append(Decision(label, part, earned, void, clean(comment), typed))
        store.save(folder, records)
        return _finish(folder, assignment, records, feedback, untracked)


def _prefer_best(ledger: Ledger, account: Account, decisions: Decisions) -> Settlement:
    clashing = account.merged.clashing
    totals = {}
    for entry in (entry for entry in account.counted if entry.number in clashing):
        standing = merge([entry], ledger.drawings).standing
        parts = mark_answers(ledger.assignment, account.student.label, account.sheet, standing, decisions, ())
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
            decisions = latest_decisions(records)
            made += [_prefer_best(ledger, account, decisions) for account in ledger.accounts if account.merged.clashes]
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
        return _finish(folder, assignment, records, feedback, untracked)
