"""Marks a whole class from its records, and accounts for every submission."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from msgspec import Struct

from chainmark.generator.assignment import Assignment
from chainmark.generator.parallel import run_jobs
from chainmark.generator.progress import Track, untracked
from chainmark.grader.marks import Outcome
from chainmark.intake.matching import Register, Unplaced
from chainmark.intake.merging import Standing, clashing, merge
from chainmark.records import Records, Submission
from chainmark.results.scripts import Decisions, MarkedPart, Script, mark_answers

Placed = tuple[int, Submission, int]
"""A submission, after its number and before the sheet that it answers."""


class Problem(Struct, frozen=True):
    what: str
    """One of "unknown", "wrong assignment", "unreadable" and "repeated"."""
    who: str
    why: str
    submissions: list[tuple[int, str]]
    """The number of each submission concerned, and where it came from."""
    open: bool = True
    """Whether it waits for the teacher."""


class Change(Struct, frozen=True):
    student: str
    part: str
    before: str
    after: str


class Marked(Struct):
    assignment: Assignment
    scripts: list[Script]
    """In class-list order, absent students included."""
    problems: list[Problem]
    changes: list[Change] = []
    """The marks that differ from the last time results were written."""
    notes: list[str] = []

    @property
    def handed_in(self) -> list[Script]:
        return [script for script in self.scripts if script.parts]

    @property
    def missing(self) -> list[str]:
        return [script.student.label for script in self.scripts if not script.parts]

    @property
    def queue(self) -> list[tuple[Script, MarkedPart]]:
        """The answers that wait for the teacher, part by part."""
        waiting = [(s, part) for s in self.scripts for part in s.parts if part.mark.outcome is Outcome.REVIEW]
        return sorted(waiting, key=lambda each: (each[1].question, each[1].index))

    def key(self, part: MarkedPart) -> str:
        return self.assignment.questions[part.question].variants[part.variant].keys[part.index]

    def rule(self, part: MarkedPart) -> str:
        return str(self.assignment.questions[part.question].rules[part.index].tolerance)

    def marks(self) -> Iterator[dict[str, object]]:
        """Yield one plain record for each part that each student handed in."""
        for script in self.scripts:
            student = script.student
            for part in script.parts:
                mark = part.mark
                yield {
                    "student": student.name,
                    "id": student.id,
                    "label": student.label,
                    "part": part.name,
                    "outcome": str(mark.outcome),
                    "earned": int(mark.earned) if mark.earned == int(mark.earned) else mark.earned,
                    "available": mark.available,
                    "reason": mark.reason,
                }


def _place_all(register: Register, submissions: list[Submission]) -> Iterator[tuple[int, tuple[int, int] | Unplaced]]:
    """Place each submission, leaving out a row that was corrected, unless the correction went to someone else."""
    listed = bool(register.assignment.students)
    places = {n: register.place(each) for n, each in enumerate(submissions, start=1) if listed or not each.corrected_by}
    for number, found in places.items():
        later, owners = number, []
        while later := submissions[later - 1].corrected_by:
            owners.append(places[later])
        if not owners or (
            isinstance(found, tuple) and not any(isinstance(o, tuple) and o[0] == found[0] for o in owners)
        ):
            yield number, found


def sort_submissions(
    assignment: Assignment, records: Records
) -> tuple[Register, dict[int, list[Placed]], list[Problem]]:
    """Return the students, each one's submissions (ignored ones too), and the problems of single submissions."""
    register = Register(assignment, records.submissions)
    found = [
        (number, records.submissions[number - 1], place) for number, place in _place_all(register, records.submissions)
    ]
    finished = {submission.student for _, submission, place in found if submission.drawn and isinstance(place, tuple)}
    # A table that does not say which version a student sat is taken to agree with one that did.
    stated = {
        place[0]: place[1] for _, each, place in found if isinstance(place, tuple) and each.sheet and not each.ignored
    }
    by_student: dict[int, list[Placed]] = {}
    problems = []
    for number, submission, place in found:
        source = [(number, submission.where)]
        if isinstance(place, tuple):
            sheet = place[1] if submission.sheet else stated.get(*place)
            by_student.setdefault(place[0], []).append((number, submission, sheet))
            if submission.outdated and not submission.ignored:
                why = (
                    "a later copy of the file lacks these answers or has them under another name, but they still count"
                )
                problems.append(Problem("repeated", register.students[place[0]].label, why, source, open=False))
        elif not submission.outdated:  # or else its name was mended in a later copy of the file
            settled = submission.ignored or bool(submission.problem and submission.student in finished)
            why = place.why + "; you set it aside" * submission.ignored
            problems.append(Problem(place.what, submission.who, why, source, open=not settled))
    return register, by_student, problems


def _repeat(label: str, placed: list[Placed], clashes: list[str], replaced: list[str]) -> Problem | None:
    placed = sorted(placed, key=lambda each: each[1].batch)
    parts = [part for _, submission, _ in placed for part, text in submission.answers.items() if text]
    if clashes:
        why = f"the answers to {', '.join(clashes)} differ; choose which counts"
    elif replaced:
        why = f"the later table replaced the answers to {', '.join(replaced)}"
    elif chosen := [f"#{number}" for number, submission, _ in placed if submission.ignored or submission.set_aside]:
        why = f"you set aside answers in {', '.join(chosen)}"
    elif len(parts) > len(set(parts)):
        why = "it was handed in more than once, and the answers agree"
    elif len({(submission.source, submission.batch) for _, submission, _ in placed}) < len(placed):
        why = "several rows of one file answer different parts, and were put together"
    else:
        return None  # different parts came in different batches
    return Problem(
        "repeated", label, why, [(number, submission.where) for number, submission, _ in placed], bool(clashes)
    )


def latest_decisions(records: Records) -> Decisions:
    return {(decision.student, decision.part): decision for decision in records.decisions}


def _mark_some(
    assignment: Assignment, work: list[tuple[str, int, Standing]], decisions: Decisions, in_quiz: set[str], track: Track
) -> list[list[MarkedPart]]:
    return [mark_answers(assignment, *each, decisions, in_quiz) for each in track(work, len(work), "Marking")]


def mark_class(assignment: Assignment, records: Records, track: Track = untracked) -> Marked:
    register, by_student, problems = sort_submissions(assignment, records)
    scripts, present, work = [], [], []
    for place, student in enumerate(register.students):
        placed = by_student.get(place, [])
        counted = [each for each in placed if not each[1].ignored]
        sheet = max(counted, key=lambda each: each[1].batch)[2] if counted else student.sheet
        code = "" if any(submission.drawn for _, submission, _ in counted) else assignment.sheets[sheet].code
        scripts.append(Script(student, code, [], next((s.lms_id for _, s, _ in placed if s.lms_id), "")))
        standing, replaced = merge(counted)
        if counted:
            present.append(scripts[-1])
            work.append((student.label, sheet, standing))
        if len(placed) > len(counted) or len(placed) > 1:
            problems += filter(None, [_repeat(student.label, placed, clashing(standing), replaced)])
    in_quiz = {part for submission in records.submissions for part in submission.drawn}
    halves = work[: len(work) * 11 // 20], work[len(work) * 11 // 20 :]  # the second process starts later
    decisions = latest_decisions(records)
    jobs = [partial(_mark_some, assignment, half, decisions, in_quiz) for half in halves]
    for script, parts in zip(present, chain(*run_jobs(jobs, len(work) // 3, track)), strict=True):
        script.parts.extend(parts)
    lacking = dict.fromkeys(p.name for script in scripts for p in script.parts if p.mark.reason == "not_received")
    note = (
        f"For some students nothing was received for {', '.join(lacking)}. Their totals are provisional until you give"
        " those answers, set a mark or void the part."
    )
    return Marked(assignment, scripts, problems, notes=[note] * bool(lacking))
