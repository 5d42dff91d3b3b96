"""Writes the results folder, and says which marks changed since it was last written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.assignment import FORMAT, Assignment
from chainmark.generator.progress import Track
from chainmark.generator.render.printing import Printer, write_stream
from chainmark.grader.errors import ChainmarkError
from chainmark.results.classwork import Change, Marked, mark_class
from chainmark.results.feedback import feedback_files, write_feedback
from chainmark.results.marksheets import cell, write_gradebooks, write_marks
from chainmark.results.report import class_report
from chainmark.store import folder as folders
from chainmark.store import records, written
from chainmark.store.release import VERSION

RESULTS = "results"
_LAST = ".last-marks.json"
_GRADEBOOKS = ("gradebook-moodle.csv", "gradebook-canvas.csv")


class _LastMarks(Struct):
    format: int
    marks: dict[str, list[str | float]]
    trial: bool = False
    made_from: str = ""
    """What the results were written from. It is empty if the writing was cut short, or was by the first release."""
    gradebook_notes: list[str] = []


def _changes(marked: Marked, before: dict[str, list[str | float]], now: dict[str, list[str | float]]) -> list[Change]:
    names = list(marked.assignment.part_names())
    return [
        Change(label, name, *(mark if isinstance(mark, str) else f"{mark:g}" for mark in (old, new)))
        for label, marks in before.items()
        for name, old, new in zip(names, marks, now.get(label) or ["absent"] * len(names), strict=True)
        if old != new
    ]


def change_notes(marked: Marked) -> list[str]:
    changes = [f"{change.student}, {change.part}: {change.before} → {change.after}" for change in marked.changes]
    return [f"Marks that changed: {'; '.join(changes)}."] if changes else []


def _last_marks(folder: Path) -> _LastMarks:
    if not (folder / RESULTS / _LAST).exists():
        return _LastMarks(FORMAT, {})
    last: _LastMarks = folders.read_json(folder / RESULTS / _LAST, _LastMarks)
    return last


def _sources(folder: Path) -> str:
    digests = (written.digest(folder / name) for name in (folders.ASSIGNMENT, records.FILE))
    return " ".join([VERSION, *digests])


def is_current(folder: Path) -> bool:
    """Say whether this release wrote the whole results folder, from the assignment and answers as they now are."""
    try:
        return _last_marks(folder).made_from == _sources(folder)
    except ChainmarkError:
        return False


def gradebook_notes(folder: Path) -> list[str]:
    """Say whom the gradebook files, as last written, could not include."""
    return _last_marks(folder).gradebook_notes


def _draft_results(
    update: written.Update, marked: Marked, formats: Sequence[str], track: Track, trial: bool
) -> _LastMarks:
    """Add the results to an update, and return the marks to record once it is made."""
    folder, results = update.folder, update.draft / RESULTS
    last = _last_marks(folder)
    now = {script.student.label: list(map(cell, script.parts)) for script in marked.handed_in}
    before = {label: marks for label, marks in last.marks.items() if label in now or not last.trial}
    marked.changes = _changes(marked, before, now)
    templates = folders.own_templates(update.draft) or folders.own_templates(folder)
    with Printer(marked.assignment, templates, track) as printer:
        write_feedback(results, printer, marked.scripts, formats)
        write_marks(results, marked)
        left_out = [] if trial else write_gradebooks(results, marked)
        marked.notes += left_out
        report = printer.stream("html", "html/report.html.j2", marked=marked, report=class_report(marked))
        write_stream(results / "report.html", report)
    update.retire(RESULTS, *_GRADEBOOKS, *feedback_files(folder / RESULTS, last.marks))
    if last.made_from:
        folders.write_json(folder / RESULTS / _LAST, replace(last, made_from=""))
    return _LastMarks(FORMAT, now, trial, gradebook_notes=left_out)


def _record(folder: Path, marks: _LastMarks) -> None:
    folders.write_json(folder / RESULTS / _LAST, replace(marks, made_from=_sources(folder)))


def publish(folder: Path, marked: Marked, formats: Sequence[str], track: Track, *, trial: bool = False) -> None:
    """Write the marks, the report, and feedback in `formats`. Older files are removed, never left stale."""
    with written.updating(folder) as update:
        marks = _draft_results(update, marked, formats, track, trial)
    _record(folder, marks)
    marked.notes += update.notes


def _feedback_formats(folder: Path) -> list[str]:
    """Return the formats in which feedback was last written."""
    names = feedback_files(folder / RESULTS, _last_marks(folder).marks)
    return sorted({name.rpartition(".")[2] for name in names if (folder / RESULTS / name).exists()})


@contextmanager
def updating_with_results(folder: Path, assignment: Assignment, track: Track) -> Iterator[written.Update]:
    """Yield an update to a locked folder. If it has been marked, the same update renews its results."""
    if not (folder / records.FILE).exists():
        with written.updating(folder) as update:
            yield update
        return
    with written.updating(folder) as update:
        yield update
        marked = mark_class(assignment, records.load(folder), track)
        marks = _draft_results(update, marked, _feedback_formats(folder), track, _last_marks(folder).trial)
    _record(folder, marks)
    update.notes += change_notes(marked)
