"""The table of marks, and the gradebook files that Moodle and Canvas import."""

from collections import Counter
from pathlib import Path

from chainmark.grader.marks import Outcome
from chainmark.results.classwork import Marked
from chainmark.results.scripts import MarkedPart, Script
from chainmark.spreadsheets import Cell, write_csv, write_xlsx


def cell(part: MarkedPart) -> str | float:
    """Return a part's mark, or a word where it has none."""
    if part.mark.outcome is Outcome.REVIEW:
        return "review"
    counted = part.mark.available and part.mark.reason != "not_received"
    return part.mark.earned if counted else part.mark.reason.replace("_", " ")


def _percent(script: Script) -> float | None:
    return round(100 * script.earned / script.available, 1) if script.available else None


def write_marks(folder: Path, marked: Marked) -> None:
    parts = list(marked.assignment.part_names())
    known = [what for what in ("id", "email") if any(getattr(script.student, what) for script in marked.scripts)]
    header = ["student", *known, "sheet", *parts, "total", "out of", "percent", "status"]
    rows: list[list[Cell]] = []
    for script in marked.scripts:
        marks: list[Cell] = [*map(cell, script.parts), script.earned, script.available, _percent(script)]
        identity = [script.student.label, *(getattr(script.student, what) for what in known), script.sheet]
        rows.append([*identity, *(marks if script.parts else [None] * (len(parts) + 3)), script.status])
    write_csv(folder / "marks.csv", [header, *rows])
    write_xlsx(folder / "marks.xlsx", header, rows, width=10)


def write_gradebooks(folder: Path, marked: Marked) -> list[str]:
    """Write each student's latest sitting if its mark is final. Everyone else is left out, as an empty mark erases."""
    latest = {script.student.person: script for script in marked.handed_in}
    final = [script for script in latest.values() if script.status == "final" and script.available]
    if not final:
        return []
    title, most = marked.assignment.title, max(script.available for script in final)
    scaled = [(script, round(script.earned * most / script.available, 2)) for script in final]
    canvas: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
        ["Points Possible", "", "", "", "", most],
    ]
    names = Counter(student.name for student in {s.student.person: s.student for s in marked.scripts}.values())
    alike = dict.fromkeys(
        s.student.label
        for s in final
        if names[s.student.name] > 1 and not (s.lms_id or s.student.id or s.student.email)
    )
    canvas += [
        [s.student.name, s.lms_id, s.student.id, s.student.email, "", mark]
        for s, mark in scaled
        if s.student.label not in alike
    ]
    write_csv(folder / "gradebook-canvas.csv", canvas, for_excel=False)
    # Moodle never matches by name, and one student that it cannot match makes it refuse the whole file.
    what, heading = ("email", "Email address") if any(s.student.email for s in final) else ("id", "ID number")
    moodle: list[list[Cell]] = [[key, mark, _percent(s)] for s, mark in scaled if (key := getattr(s.student, what))]
    if moodle:
        write_csv(
            folder / "gradebook-moodle.csv",
            [[heading, f"{title} (out of {most})", f"{title} (%)"], *moodle],
            for_excel=False,
        )
    unmatched = [script.student.label for script in final if moodle and not getattr(script.student, what)]
    notes = [f"gradebook-moodle.csv leaves out those with no {what}: {', '.join(unmatched)}."] * bool(unmatched)
    namesakes = ", ".join(alike)
    return notes + [f"gradebook-canvas.csv leaves out namesakes with no id or email: {namesakes}."] * bool(alike)
