"""Marks what a class hands in, and takes the teacher's decisions about it."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from chainmark import folder as folders
from chainmark import records as store
from chainmark.generator.assignment import Assignment
from chainmark.generator.bank.tree import nearest
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.handouts import KEY
from chainmark.intake.gathering import Answers, gather
from chainmark.intake.matching import Register
from chainmark.intake.merging import clashing, merge, take_in
from chainmark.records import Decision, Records
from chainmark.results.classwork import Marked, Placed, latest_decisions, mark_class, sort_submissions
from chainmark.results.publishing import publish
from chainmark.results.scripts import mark_answers, same_text
from chainmark.roster import clean, fold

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
        gathered = gather(answers, assignment, key.read_bytes() if key.is_file() else b"")
        arriving = [submission for submission in gathered.submissions if not submission.empty]
        if arriving and all(each.trial for each in arriving) and not all(each.trial for each in records.submissions):
            marked = mark_class(assignment, Records(submissions=arriving), track)
            marked.notes.append("These are the marks of the key. The class's own results are untouched.")
            return marked
        if not arriving and not records.submissions:
            raise ChainmarkError(
                " ".join([*gathered.notes, "Nothing has been handed in yet; give files of answers to mark."])
            )
        for name, data in gathered.files:
            _keep(folder, name, data)
        take_in(records, gathered.submissions)
        store.save(folder, records)
        marked = _finish(folder, assignment, records, feedback, track)
    marked.notes += gathered.notes
    return marked


def review(folder: str | Path) -> Marked:
    """Return the marks as they stand, with the queue of answers that wait for the teacher. Nothing is written."""
    return mark_class(folders.load(Path(folder)), store.load(Path(folder)))


def _one_student(register: Register, text: str) -> int:
    labels = [student.label for student in register.students]
    found = [place for place, label in enumerate(labels) if fold(label) == fold(text)] or register.find(text)
    if len(found) != 1:
        raise ChainmarkError(
            f'"{text}" does not name one student; {nearest(text, [labels[p] for p in found] or labels[:40])}'
        )
    return found[0]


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
            place = _one_student(sort_submissions(assignment, records)[0], student)
            script = mark_class(assignment, records).scripts[place]
        typed = ""
        if earned is not None:
            most = assignment.questions[names[part][0]].rules[names[part][1]].marks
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


def _prefer(number: int, placed: list[Placed]) -> None:
    """Make one submission count where a student's answers clash or, if none do, wherever a later table replaced it."""
    chosen = next(submission for each, submission, _ in placed if each == number)
    for _, submission, _ in placed:
        submission.set_aside = ()
    standing, replaced = merge([each for each in placed if not each[1].ignored])
    disputed = tuple(
        part for part in clashing(standing) or replaced if chosen.answers.get(part) or part in chosen.drawn
    )
    for _, other, _ in placed:
        other.set_aside = disputed * (other is not chosen)


def _prefer_best(assignment: Assignment, records: Records) -> None:
    register, by_student, _ = sort_submissions(assignment, records)
    decisions = latest_decisions(records)
    for place, placed in by_student.items():
        counted = [each for each in placed if not each[1].ignored]
        if clashing(merge(counted)[0]):
            label = register.students[place].label
            marks = [mark_answers(assignment, label, each[2], merge([each])[0], decisions, ()) for each in counted]
            totals = [sum(part.mark.earned for part in parts) for parts in marks]
            _prefer(counted[totals.index(max(totals))][0], placed)


def settle(
    folder: str | Path,
    submission: int | None,
    *,
    student: str | None = None,
    ignore: bool = False,
    feedback: Sequence[str] | None = None,
) -> Marked:
    """Settle a listed submission by its number: make it the one that counts, give it to `student`, or `ignore` it.

    With None for the number, each student who handed in different answers keeps their best submission.
    """
    folder = Path(folder)
    with folders.locked(folder) as assignment:
        records = store.load(folder)
        if submission is None:
            _prefer_best(assignment, records)
        elif not 0 < submission <= len(records.submissions):
            raise ChainmarkError(f"there is no submission #{submission}; the numbers are in the review queue")
        else:
            chosen, register = records.submissions[submission - 1], Register(assignment, records.submissions)
            chosen.ignored = ignore
            if student is not None:
                listed = assignment.students
                chosen.assigned_to = listed[_one_student(register, student)].label if listed else clean(student)
            found = register.place(chosen)
            if not ignore and not isinstance(found, tuple):
                raise ChainmarkError(f"submission #{submission} cannot be marked: {found.why}")
            for placed in sort_submissions(assignment, records)[1].values() if not ignore and student is None else ():
                if any(number == submission for number, _, _ in placed):
                    _prefer(submission, placed)
        store.save(folder, records)
        return _finish(folder, assignment, records, feedback, untracked)
