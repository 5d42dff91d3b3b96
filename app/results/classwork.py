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
from chainmark.intake.merging import Standing, merge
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


def sort_submissions(
    assignment: Assignment, records: Records
) -> tuple[Register, dict[int, list[Placed]], list[Problem]]:
    """Return the students, each one's submissions (ignored ones too), and those that belong to nobody."""
    register = Register(assignment, records.submissions)
    by_student: dict[int, list[Placed]] = {}
    strays = []
    for number, submission in enumerate(records.submissions, start=1):
        if submission.withdrawn:
            continue
        found = register.place(submission)
        if isinstance(found, Unplaced):
            strays.append((number, submission, found))
        else:
            by_student.setdefault(found[0], []).append((number, submission, found[1]))
    placed = [submission for each in by_student.values() for _, submission, _ in each]
    mended, finished = {_row(s): s.batch for s in placed}, {s.student for s in placed if s.drawn}
    problems = [
        Problem(
            found.what,
            submission.who,
            found.why + "; you set it aside" * submission.ignored,
            [(number, submission.where)],
            open=not submission.ignored and not (submission.problem and submission.student in finished),
        )
        for number, submission, found in strays
        if mended.get(_row(submission), 0)
        <= submission.batch  # or else its name was mended in a later copy of the file
    ]
    return register, by_student, problems + _moved(register, by_student)


def _row(submission: Submission) -> tuple[str, ...]:
    return submission.source, *submission.answers.values()


def _moved(register: Register, by_student: dict[int, list[Placed]]) -> list[Problem]:
    """Find answers that a later copy of a table has under another name, and that were perhaps in the wrong row."""
    rows = [
        (place, n, s) for place, each in by_student.items() for n, s, _ in each if not s.by_student and not s.ignored
    ]
    latest = {_row(s): (place, s) for place, _, s in sorted(rows, key=lambda each: each[2].batch)}
    problems = []
    for place, number, submission in rows:
        other, later = latest[_row(submission)]
        if other != place and later.batch > submission.batch and later.line == submission.line:
            label = register.students[other].label
            why = f"a later copy of the file has these answers under {label}; they still count here too"
            problems.append(
                Problem("repeated", register.students[place].label, why, [(number, submission.where)], open=False)
            )
    return problems


def _repeat(label: str, placed: list[Placed], clashes: list[str], replaced: list[str]) -> Problem | None:
    placed = sorted(placed, key=lambda each: each[1].batch)
    parts = [part for _, submission, _ in placed for part, text in submission.answers.items() if text]
    if clashes:
        why = f"the answers to {', '.join(clashes)} differ; choose which counts"
    elif replaced:
        why = f"the later table replaced the answers to {', '.join(replaced)}"
    elif chosen := [f"#{number}" for number, submission, _ in placed if submission.ignored]:
        why = f"you set aside {', '.join(chosen)}"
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
            clashes = [part for part, given in standing.items() if len(given) > 1]
            problems += filter(None, [_repeat(student.label, placed, clashes, replaced)])
    in_quiz = {part for submission in records.submissions for part in submission.drawn}
    halves = work[: len(work) * 11 // 20], work[len(work) * 11 // 20 :]  # the second process starts later
    jobs = [partial(_mark_some, assignment, half, latest_decisions(records), in_quiz) for half in halves]
    for script, parts in zip(present, chain(*run_jobs(jobs, len(work) // 3, track)), strict=True):
        script.parts.extend(parts)
    lacking = dict.fromkeys(p.name for script in scripts for p in script.parts if p.mark.reason == "not_received")
    note = (
        f"For some students nothing was received for {', '.join(lacking)}. Their totals are provisional until you give"
        " those answers, set a mark or void the part."
    )
    return Marked(assignment, scripts, problems, notes=[note] * bool(lacking))
