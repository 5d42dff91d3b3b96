"""The table of marks, and the gradebook files that Moodle and Canvas import."""

from collections import Counter
from pathlib import Path

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.lms.moodle import QUIZ_GRADE
from chainmark.generator.lms.quiz import quiz_item
from chainmark.grader.marking.marks import Outcome
from chainmark.results.classwork import Marked
from chainmark.results.scripts import MarkedPart, Script
from chainmark.tables.spreadsheets import Cell, write_csv, write_xlsx


def cell(part: MarkedPart) -> str | float:
    """Return a part's mark, or a word where it has none."""
    if part.mark.outcome is Outcome.REVIEW:
        return "review"
    counted = part.mark.available and part.mark.reason != "not_received"
    return part.mark.earned if counted else part.mark.reason.replace("_", " ")


def _percent(script: Script) -> float | None:
    return round(100 * script.earned / script.available, 1) if script.available else None


def _table(marked: Marked) -> tuple[list[str], list[list[Cell]]]:
    parts = list(marked.assignment.part_names())
    known = [what for what in ("id", "email") if any(getattr(script.student, what) for script in marked.scripts)]
    header = ["student", *known, "sheet", *parts, "total", "out of", "percent", "status"]
    rows: list[list[Cell]] = []
    for script in marked.scripts:
        marks: list[Cell] = [None] * (len(parts) + 3)
        if script.parts:
            marks = [*map(cell, script.parts), script.earned, script.available, _percent(script)]
        identity = [script.student.label, *(getattr(script.student, what) for what in known), script.sheet]
        rows.append([*identity, *marks, script.status])
    return header, rows


def write_marks(folder: Path, marked: Marked) -> None:
    header, rows = _table(marked)
    write_csv(folder / "marks.csv", [header, *rows])


def write_workbook(folder: Path, marked: Marked) -> None:
    write_xlsx(folder / "marks.xlsx", *_table(marked), width=10)


def _was_set(assignment: Assignment, script: Script, part: MarkedPart) -> bool:
    record = assignment.questions[part.question]
    if script.sheet or not (record.dropped or part.mark.reason == "voided"):
        return part.mark.reason != "not_set"
    return any(each.index == part.index for each in quiz_item("", record, part.variant).parts)


def _marks_set(assignment: Assignment, script: Script) -> int:
    """Return what a script was out of when it was sat. Voiding a part does not lower the maximum in an LMS."""
    parts = [part for part in script.parts if _was_set(assignment, script, part)]
    return sum(assignment.questions[part.question].policies[part.index].marks for part in parts)


def _scaled(script: Script, maximum: int) -> float:
    return round(script.earned * maximum / script.available, 2)


def _write_canvas(path: Path, marked: Marked, final: list[Script], most: int) -> list[str]:
    rows: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", marked.assignment.title],
        ["Points Possible", "", "", "", "", most],
    ]
    people = {script.student.person: script.student for script in marked.scripts}
    names = Counter(student.name for student in people.values())
    namesakes = []
    for script in final:
        student = script.student
        if names[student.name] > 1 and not (script.lms_id or student.id or student.email):
            namesakes.append(student.label)
        else:
            rows.append([student.name, script.lms_id, student.id, student.email, "", _scaled(script, most)])
    write_csv(path, rows, for_excel=False)
    if namesakes:
        return [f"{path.name} leaves out namesakes with no id or email: {', '.join(namesakes)}."]
    return []


def _write_moodle(path: Path, title: str, final: list[Script], most: int) -> list[str]:
    """Moodle stores an imported number as it stands, so there is a column for each maximum that an item may have.

    Decimals have a point, which its import accepts in every language.
    """
    # Moodle never matches by name, and one student that it cannot match makes it refuse the whole file.
    what, heading = ("email", "Email address") if any(s.student.email for s in final) else ("id", "ID number")
    maxima = list(dict.fromkeys((QUIZ_GRADE, most, 100)))
    rows: list[list[Cell]] = []
    unmatched = []
    for script in final:
        if key := getattr(script.student, what):
            rows.append([key, *(_scaled(script, maximum) for maximum in maxima)])
        else:
            unmatched.append(script.student.label)
    if not rows:
        return []
    write_csv(path, [[heading, *(f"{title} (out of {maximum})" for maximum in maxima)], *rows], for_excel=False)
    if unmatched:
        return [f"{path.name} leaves out those with no {what}: {', '.join(unmatched)}."]
    return []


def write_gradebooks(folder: Path, marked: Marked) -> list[str]:
    """Write each student's latest sitting if its mark is final. Everyone else is left out, as an empty mark erases."""
    latest = {script.student.person: script for script in marked.handed_in}
    final = [script for script in latest.values() if script.status == "final" and script.available]
    if not final:
        return []
    assignment = marked.assignment
    # Canvas has the quiz's own total as its maximum, even if some students sat the whole assignment on paper.
    in_quiz = [script for script in marked.handed_in if not script.sheet]
    most = max(_marks_set(assignment, script) for script in in_quiz or final)
    notes = _write_moodle(folder / "gradebook-moodle.csv", assignment.title, final, most)
    return notes + _write_canvas(folder / "gradebook-canvas.csv", marked, final, most)
