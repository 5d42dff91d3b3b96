"""Writes the results folder, and says which marks changed since it was last written."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from chainmark import folder as folders
from chainmark.generator.assignment import FORMAT
from chainmark.generator.progress import Track
from chainmark.generator.render.printing import Printer, write_stream
from chainmark.results.classwork import Change, Marked
from chainmark.results.feedback import write_feedback
from chainmark.results.marksheets import cell, write_gradebooks, write_marks
from chainmark.results.report import class_report

RESULTS = "results"
_LAST = ".last-marks.json"
_OURS = ("feedback/*.html", "feedback*.pdf", "report.html", "gradebook-moodle.csv", "gradebook-canvas.csv")


class _LastMarks(Struct):
    format: int
    marks: dict[str, list[str | float]]
    trial: bool = False


def _changes(marked: Marked, before: dict[str, list[str | float]], now: dict[str, list[str | float]]) -> list[Change]:
    names = list(marked.assignment.part_names())
    return [
        Change(label, name, *(mark if isinstance(mark, str) else f"{mark:g}" for mark in (old, new)))
        for label, marks in before.items()
        for name, old, new in zip(names, marks, now.get(label) or ["absent"] * len(names), strict=True)
        if old != new
    ]


def publish(folder: Path, marked: Marked, formats: Sequence[str], track: Track, *, trial: bool = False) -> None:
    """Write the marks, the report, and feedback in `formats`. Older files are removed, never left stale."""
    results = folder / RESULTS
    now = {script.student.label: list(map(cell, script.parts)) for script in marked.handed_in}
    if (results / _LAST).exists():
        last = folders.read_json(results / _LAST, _LastMarks)
        before = {label: marks for label, marks in last.marks.items() if label in now or not last.trial}
        marked.changes = _changes(marked, before, now)
    with folders.updating(folder) as draft:
        with Printer(marked.assignment, folders.own_templates(folder), track) as printer:
            write_feedback(draft / RESULTS, printer, marked.scripts, formats)
            write_marks(draft / RESULTS, marked)
            marked.notes += [] if trial else write_gradebooks(draft / RESULTS, marked)
            report = printer.stream("html", "html/report.html.j2", marked=marked, report=class_report(marked))
            write_stream(draft / RESULTS / "report.html", report)
        folders.write_json(draft / RESULTS / _LAST, _LastMarks(FORMAT, now, trial))
        for stale in (path for pattern in _OURS for path in results.glob(pattern)):
            if not (draft / stale.relative_to(folder)).exists():
                stale.unlink()
