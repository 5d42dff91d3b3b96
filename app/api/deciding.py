"""Takes the teacher's decisions about marks."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.progress import Track, untracked
from chainmark.generator.render.engine import reason_name
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.marking.marks import Policy
from chainmark.intake import settling
from chainmark.intake.ledger import Ledger
from chainmark.intake.scans import by_hand
from chainmark.intake.scans.by_hand import Placing
from chainmark.results import publishing
from chainmark.results.awarding import Award, checked_award
from chainmark.results.classwork import Marked, mark_class, ruled_again
from chainmark.results.kept_marks import KeptMarks
from chainmark.results.rulings import Rulings, same_text, shows_a_slip
from chainmark.results.scripts import Script
from chainmark.roster.names import clean, fold
from chainmark.store import folder as folders
from chainmark.store import records as store
from chainmark.store.printings import Printings
from chainmark.store.records import Decision, Records, Settlement, SlipCredit


class Verdict(Struct, frozen=True):
    """What the teacher says of one answer, or of a part if there is no student. Saying nothing undoes the last."""

    student: str | None
    part: str
    earned: Award | None = None
    void: bool = False
    comment: str = ""
    seen: str | None = None
    """The answer that the teacher was looking at. The mark is refused if it is no longer the student's."""


class _Reading(Struct, frozen=True):
    sources: str
    records: Records
    marked: Marked


def _part_named(marked: Marked, text: str) -> tuple[str, Policy]:
    part, names = re.sub(r"[^0-9a-z]", "", text.lower()), marked.assignment.part_names()
    if part not in names:
        raise ChainmarkError(f'"{part}" is not a part of this assignment; use one of: {", ".join(names)}')
    question, index = names[part]
    return part, marked.assignment.questions[question].policies[index]


def _script_of(marked: Marked, student: str) -> Script:
    return marked.scripts[marked.ledger.enrolled.index(settling.one_student(marked.ledger, student))]


def _decision(marked: Marked, rulings: Rulings, script: Script | None, verdict: Verdict) -> Decision:
    part, policy = _part_named(marked, verdict.part)
    decision = Decision(script.student.label if script else "", part, None, verdict.void, clean(verdict.comment))
    answer = next((each for each in script.parts if each.name == part), None) if script else None
    if answer and answer.paper:
        decision = replace(decision, script=answer.script, automatic=answer.automatic.earned)
    if verdict.earned is None:
        return decision
    earned, points = checked_award(verdict.earned, policy, part)
    if answer is None:
        raise ChainmarkError("a mark can be set only for one student who has handed something in")
    if not answer.automatic.available or rulings.void_for_everyone(part):
        raise ChainmarkError(f"part {part} does not count for this student, so it cannot be given a mark")
    if verdict.seen is not None and not same_text(verdict.seen, answer.typed):
        raise ChainmarkError("this answer has changed since you opened the page; reload it to see the new one")
    return replace(decision, earned=earned, typed=answer.typed, points=points)


def _decisions(reading: _Reading, verdicts: Sequence[Verdict]) -> Iterator[Decision]:
    marked = reading.marked
    rulings = Rulings(marked.assignment, reading.records)
    by_label = {script.student.label: script for script in marked.scripts}
    for verdict in verdicts:
        script = None
        if verdict.student is not None:
            script = by_label.get(verdict.student) or _script_of(marked, verdict.student)
        yield _decision(marked, rulings, script, verdict)


def _slip_named(marked: Marked, records: Records, part: str, text: str) -> str:
    """Find a mistake that was made in a part, or was credited there, by its code or its name."""
    marks = [each.automatic for script in marked.scripts for each in script.parts if each.name == part]
    question, index = marked.assignment.part_names()[part]
    policy = marked.assignment.questions[question].policies[index]
    known = {mark.reason for mark in marks if shows_a_slip(mark)}
    known |= {credit.reason for credit in records.credits if credit.part == part}
    for reason in known:
        if fold(text) in (fold(reason), fold(reason_name(reason, policy))):
            return reason
    choice = f"use one of: {', '.join(sorted(known))}" if known else "no mistake was named in that part"
    raise ChainmarkError(f'nobody made the mistake "{text}" in part {part}; {choice}')


class Desk:
    """One assignment, kept marked between decisions. It is marked again only if something else changes the folder.

    A `hurried` desk keeps feedback in the formats that it is in, and leaves the slower results until `finish`.
    """

    def __init__(self, folder: str | Path, *, feedback: Sequence[str] | None = None, hurried: bool = False) -> None:
        self.folder = Path(folder)
        self._feedback, self._hurried = feedback, hurried
        self._reading: _Reading | None = None

    @contextmanager
    def _opened(self) -> Iterator[_Reading]:
        with folders.lock(self.folder):
            sources = publishing.sources(self.folder)
            if self._reading is None or self._reading.sources != sources:
                records = store.load(self.folder)
                marked = mark_class(folders.load(self.folder), records, kept=KeptMarks(self.folder))
                self._reading = _Reading(sources, records, marked)
            yield self._reading

    def look(self) -> tuple[Marked, Records]:
        """Return the marks as they stand, and what the teacher has said. Neither may be changed."""
        with self._opened() as reading:
            return reading.marked, reading.records

    def _save(self, marked: Marked, records: Records, only: Container[str] | None = None) -> Marked:
        store.save(self.folder, records)
        marked = ruled_again(marked, records, only)
        self._reading = _Reading(publishing.sources(self.folder), records, marked)
        if self._hurried:
            formats: Sequence[str] | None = publishing.feedback_formats(self.folder)
        else:
            formats = publishing.formats_after_a_decision(self.folder, self._feedback)
        return publishing.publish(self.folder, _to_annotate(marked), formats, untracked, hurried=self._hurried)

    def decide(self, verdicts: Sequence[Verdict]) -> Marked:
        """Save all of these, or none if any is refused."""
        with self._opened() as reading:
            decisions = list(_decisions(reading, verdicts))
            records = replace(reading.records, decisions=reading.records.decisions + decisions)
            students = {decision.student for decision in decisions}
            return self._save(reading.marked, records, None if "" in students else students)

    def credit(self, part: str, mistake: str, earned: Award | None) -> Marked:
        with self._opened() as reading:
            part, policy = _part_named(reading.marked, part)
            reason = _slip_named(reading.marked, reading.records, part, mistake)
            worth = None if earned is None else checked_award(earned, policy, part)[0]
            credits = [*reading.records.credits, SlipCredit(part, reason, worth)]
            return self._save(reading.marked, replace(reading.records, credits=credits))

    def expect_working(self, has_working: bool) -> Marked:
        with self._opened() as reading:
            return self._save(reading.marked, replace(reading.records, has_working=has_working))

    def _mark_again(self, reading: _Reading, records: Records) -> Marked:
        return self._save(mark_class(reading.marked.assignment, records, earlier=reading.marked), records, only=())

    def correct(self, student: str, part: str, text: str | None) -> Marked:
        with self._opened() as reading:
            part, _ = _part_named(reading.marked, part)
            script = _script_of(reading.marked, student)
            answer = next((each for each in script.parts if each.name == part), None)
            if answer is None or answer.paper is None:
                raise ChainmarkError(f"{script.student.label}'s {part} was not read from a scan, so it has no reading")
            if part in reading.marked.ledger.teacher_marked:
                raise ChainmarkError(f"part {part} is not read; give it a mark instead")
            submissions = list(reading.records.submissions)
            submissions[answer.script - 1] = by_hand.with_reading(submissions[answer.script - 1], part, text)
            return self._mark_again(reading, replace(reading.records, submissions=submissions))

    def settle(self, settlements: Callable[[Marked, Records], list[Settlement]]) -> Marked:
        """Save settlements, which are worked out while nobody else can change the folder."""
        with self._opened() as reading:
            made = reading.records.settlements + settlements(reading.marked, reading.records)
            return self._mark_again(reading, replace(reading.records, settlements=made))

    def place(self, placings: Sequence[Placing]) -> Marked:
        """Move all of these pages, or none if any is refused."""
        with self._opened() as reading:
            records, printings = store.load(self.folder), Printings(self.folder)
            for placing in placings:
                by_hand.place(records, placing, Ledger(reading.marked.assignment, records), printings)
            return self._mark_again(reading, records)

    def finish(self, track: Track = untracked) -> Marked:
        """Write whatever results are missing or out of date."""
        with self._opened() as reading:
            marked = _to_annotate(reading.marked)
            if not marked.ledger.entries or publishing.is_current(self.folder):
                return marked
            return publishing.publish(self.folder, marked, publishing.feedback_formats(self.folder), track)


def _to_annotate(marked: Marked) -> Marked:
    """Return a copy to which notes can be added."""
    return replace(marked, notes=list(marked.notes))


def decide(
    folder: str | Path,
    student: str | None,
    part: str,
    earned: Award | None = None,
    *,
    void: bool = False,
    comment: str = "",
    seen: str | None = None,
    feedback: Sequence[str] | None = None,
) -> Marked:
    """Set a student's mark for a part, or `void` the part (for everyone if `student` is None). With neither, undo.

    The mark is a number, or is given point by point, as "M1 A1 A0" or [1, 1, 0]. If the answer that was `seen` is
    given, the mark is refused when the student's answer is no longer that one.
    """
    return Desk(folder, feedback=feedback).decide([Verdict(student, part, earned, void, comment, seen)])


def credit(folder: str | Path, part: str, mistake: str, earned: float | None) -> Marked:
    """Change what a named mistake earns in one part, for the whole class. With None, it earns what it usually does."""
    return Desk(folder).credit(part, mistake, earned)


def expect_working(folder: str | Path, has_working: bool = True) -> Marked:
    """Say whether you have the students' working. If so, wrong answers that nothing explains wait for you."""
    return Desk(folder).expect_working(has_working)


def correct(folder: str | Path, student: str, part: str, text: str | None) -> Marked:
    """Say what a student wrote in a scanned answer, and mark their script again. None restores what was read."""
    return Desk(folder).correct(student, part, text)


def place(folder: str | Path, page: int, student: str | None, number: int | None = None) -> Marked:
    """Make a scanned page that `number` in a student's script, or with none, more working. No student sets it aside."""
    if student is None:
        return Desk(folder).place([Placing(page, "aside")])
    return Desk(folder).place([Placing(page, "page" if number else "extra", student, number=number or 0)])
