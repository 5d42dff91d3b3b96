"""Marks a whole class from its records, and accounts for every submission."""

from collections.abc import Container, Iterator
from functools import partial
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.parallel import run_jobs
from chainmark.generator.progress import Track, as_one, untracked
from chainmark.grader.marking.marks import Outcome, Policy
from chainmark.intake.entries import was_kept
from chainmark.intake.ledger import Account, Ledger
from chainmark.intake.queries import Problem, ask, problems_of
from chainmark.intake.scans.accounting import paper_notes, paper_problems
from chainmark.intake.standing import Standing
from chainmark.results.kept_marks import KeptMarks, answers_fingerprint
from chainmark.results.other_sheets import OtherSheets
from chainmark.results.rulings import Rulings
from chainmark.results.scripts import MarkedPart, Script, mark_answers
from chainmark.store.paper import ScannedPage
from chainmark.store.records import Records

_BATCH = 10  # macOS allows a semaphore 32,767 tickets, which must cover the largest class
_SCRIPTS_TO_A_SHEET = 3
"""About how many scripts are marked in the time that one sheet is dealt or printed."""


class Change(Struct, frozen=True):
    student: str
    part: str
    before: str
    after: str


def _plain(mark: float) -> float:
    return int(mark) if mark == int(mark) else mark


class Marked(Struct):
    assignment: Assignment
    scripts: list[Script]
    """In class-list order, absent students included."""
    problems: list[Problem]
    ledger: Ledger
    changes: list[Change] = []
    """The marks that differ from the last time results were written."""
    notes: list[str] = []
    pages: list[ScannedPage] = []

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

    def policy(self, part: MarkedPart) -> Policy:
        return self.assignment.questions[part.question].policies[part.index]

    def rule(self, part: MarkedPart) -> str:
        return str(self.policy(part).tolerance)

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
                    "earned": _plain(mark.earned),
                    "available": mark.available,
                    "reason": mark.reason,
                    "points": [
                        {"code": point.code, "available": point.marks, "earned": _plain(earned)}
                        for point, earned in zip(self.policy(part).points, mark.points, strict=False)
                    ],
                }


def _mark_some(
    assignment: Assignment, work: list[tuple[int, Standing]], in_quiz: set[str], track: Track
) -> list[list[MarkedPart]]:
    return [mark_answers(assignment, *each, in_quiz) for each in track(work, len(work), "Marking")]


def _unchanged(accounts: list[Account], earlier: Marked | None) -> dict[Account, list[MarkedPart]]:
    """Return the automatic marks of those whose answers are just what they were in an earlier marking."""
    if earlier is None:
        return {}
    before = {
        account.student: (account, script)
        for account, script in zip(earlier.ledger.enrolled, earlier.scripts, strict=True)
    }
    found = {}
    for account in accounts:
        old, script = before.get(account.student, (None, None))
        if old and script and (old.sheet, old.merged.standing) == (account.sheet, account.merged.standing):
            found[account] = [replace(part, mark=part.automatic, comment="") for part in script.parts]
    return found


def _mark_each(
    assignment: Assignment, accounts: list[Account], in_quiz: set[str], track: Track
) -> dict[Account, list[MarkedPart]]:
    work = [(account.sheet, account.merged.standing) for account in accounts]
    batches = [work[start : start + _BATCH] for start in range(0, len(work), _BATCH)]
    jobs = [partial(_mark_some, assignment, batch, in_quiz) for batch in batches]
    with as_one(track, len(work), "Marking") as step:
        marked = run_jobs(jobs, len(work) // _SCRIPTS_TO_A_SHEET, step)
    return dict(zip(accounts, chain(*marked), strict=True))


def _mark_accounts(
    ledger: Ledger, records: Records, track: Track, earlier: Marked | None, kept: KeptMarks | None
) -> dict[Account, list[MarkedPart]]:
    assignment, counted = ledger.assignment, [account for account in ledger.enrolled if account.counted]
    in_quiz = {part for submission in records.submissions for part in submission.quizzed}
    known = _unchanged(counted, earlier)
    if kept is None or not kept.suits(assignment):
        return known | _mark_each(assignment, [each for each in counted if each not in known], in_quiz, track)
    fingerprints = {each: answers_fingerprint(each.sheet, each.merged.standing, in_quiz) for each in counted}
    scripts = kept.load(assignment)
    fresh = _mark_each(assignment, [each for each in counted if fingerprints[each] not in scripts], in_quiz, track)
    marks = {each: fresh.get(each) or scripts[fingerprints[each]] for each in counted}
    if fresh:
        kept.save(assignment, {fingerprints[each]: parts for each, parts in marks.items()})
    return marks


def _wrong_sheets(ledger: Ledger, marks: dict[Account, list[MarkedPart]]) -> Iterator[Problem]:
    """Ask about a script that was typed on the wrong row, given to the wrong student, or written on a swapped sheet."""
    assignment, others = ledger.assignment, OtherSheets(ledger.assignment)
    for account, parts in marks.items():
        counted = account.counted
        if any(entry.submission.quizzed for entry in counted):
            continue
        # One chance match means little, unless the teacher had to guess whose the script was.
        sheet = others.better_fit(parts, 1 if any(entry.assigned_to for entry in counted) else 2)
        if sheet is None or sheet == account.sheet or was_kept("wrong sheet", counted):
            continue
        holders = [student.label for student in assignment.students if student.sheet == sheet]
        whose = f", which is {holders[0]}'s" if len(holders) == 1 else ""
        why = (
            f"most of the answers are right for the sheet {assignment.sheets[sheet].code}{whose}; say whose they are"
            " or which sheet they answer, or keep the marks"
        )
        yield ask("wrong sheet", [account], why, counted)


def _script(account: Account, parts: list[MarkedPart], held: set[str], assignment: Assignment) -> Script:
    from_lms = any(entry.submission.quizzed for entry in account.counted)
    code = "" if from_lms else assignment.sheets[account.sheet].code
    lms_id = next((entry.submission.lms_id for entry in account.entries if entry.submission.lms_id), "")
    return Script(account.student, code, parts, lms_id, account.student.label in held)


def mark_class(
    assignment: Assignment,
    records: Records,
    track: Track = untracked,
    earlier: Marked | None = None,
    kept: KeptMarks | None = None,
) -> Marked:
    """Mark everyone, but for any whose answers are the same as in an `earlier` marking, or in one that was `kept`."""
    ledger = Ledger(assignment, records)
    marks = _mark_accounts(ledger, records, track, earlier, kept)
    problems = problems_of(ledger) + paper_problems(ledger, records)
    asked = {label for problem in problems for label in problem.holds}
    problems += [problem for problem in _wrong_sheets(ledger, marks) if asked.isdisjoint(problem.holds)]
    held = {label for problem in problems for label in problem.holds}
    scripts = [_script(account, marks.get(account, []), held, assignment) for account in ledger.enrolled]
    return ruled_again(Marked(assignment, scripts, problems, ledger), records)


def _lacking_notes(scripts: list[Script]) -> list[str]:
    typed = [script for script in scripts if not any(part.paper for part in script.parts)]  # a lost page has its query
    lacking = dict.fromkeys(p.name for script in typed for p in script.parts if p.mark.reason == "not_received")
    if not lacking:
        return []
    return [
        f"For some students nothing was received for {', '.join(lacking)}. Their totals are provisional until you"
        " give those answers, set a mark or void the part."
    ]


def ruled_again(marked: Marked, records: Records, only: Container[str] | None = None) -> Marked:
    """Apply the teacher's latest word to everyone, or to the students with these labels. Nothing is marked again."""
    rulings, scripts = Rulings(marked.assignment, records), []
    for script in marked.scripts:
        if only is None or script.student.label in only:
            script = replace(script, parts=rulings.applied(script.parts, script.student.label))
        scripts.append(script)
    notes = _lacking_notes(scripts) + paper_notes(records)
    return Marked(marked.assignment, scripts, marked.problems, marked.ledger, notes=notes, pages=records.pages)
