"""Writes the results folder, and says which marks changed since it was last written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.assignment import FORMAT, Assignment
from chainmark.generator.progress import Track, untracked
from chainmark.generator.render.printing import Printer, write_stream
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.scans.feeding import can_read_scans
from chainmark.results.classwork import Change, Marked, mark_class
from chainmark.results.feedback import feedback_files
from chainmark.results.kept_marks import KeptMarks
from chainmark.results.marksheets import cell, write_gradebooks, write_marks, write_workbook
from chainmark.results.renewing import RESULTS, Renewal
from chainmark.results.report import class_report
from chainmark.results.returned_pages import Bundle, all_on_paper, bundles
from chainmark.store import folder as folders
from chainmark.store import records, written_files
from chainmark.store.release import VERSION

USUAL_CLASS = 500
"""Above this many scripts, feedback is written only when it is asked for."""
_LAST = ".last-marks.json"
_OVERVIEWS = ("marks.xlsx", "report.html")
_GRADEBOOKS = ("gradebook-moodle.csv", "gradebook-canvas.csv")


class _LastMarks(Struct):
    format: int
    marks: dict[str, list[str | float]]
    trial: bool = False
    made_from: str = ""
    """What the results were written from. It is empty if the writing was cut short, or was by the first release."""
    gradebook_notes: list[str] = []
    feedback: dict[str, str] = {}
    """The fingerprint of each file of feedback."""
    formats: tuple[str, ...] | None = None
    """Those in which feedback is wanted."""
    put_off: bool = False
    """Whether the slower files have been removed, and are still to be written."""


def _changes(marked: Marked, before: dict[str, list[str | float]], now: dict[str, list[str | float]]) -> list[Change]:
    names = list(marked.assignment.part_names())
    return [
        Change(label, name, *(mark if isinstance(mark, str) else f"{mark:g}" for mark in (old, new)))
        for label, marks in before.items()
        for name, old, new in zip(names, marks, now.get(label) or ["absent"] * len(names), strict=True)
        if old != new and "not set" not in (old, new)
    ]


def _as_now_named(assignment: Assignment, marks: dict[str, list[str | float]]) -> dict[str, list[str | float]]:
    """Follow students whose names were mended, and leave out those who were removed."""
    names = {label: student.label for student in assignment.students for label in student.former}
    removed = {student.label for student in assignment.students if student.removed}
    renamed = {names.get(label, label): own for label, own in marks.items()}
    return {label: own for label, own in renamed.items() if label not in removed}


def change_notes(marked: Marked) -> list[str]:
    changes = [f"{change.student}, {change.part}: {change.before} → {change.after}" for change in marked.changes]
    return [f"Marks that changed: {'; '.join(changes)}."] if changes else []


def _last_marks(folder: Path) -> _LastMarks:
    if not (folder / RESULTS / _LAST).exists():
        return _LastMarks(FORMAT, {})
    last: _LastMarks = folders.read_json(folder / RESULTS / _LAST, _LastMarks)
    return last


def sources(folder: Path) -> str:
    """Return text that changes whenever anything does from which marks are worked out."""
    digests = (written_files.digest(folder / name) for name in (folders.ASSIGNMENT, records.FILE))
    return " ".join([VERSION, *digests])


def is_current(folder: Path) -> bool:
    """Say whether this release wrote the whole results folder, from the assignment and answers as they now are."""
    try:
        last = _last_marks(folder)
    except ChainmarkError:
        return False
    return not last.put_off and last.made_from == sources(folder)


def gradebook_notes(folder: Path) -> list[str]:
    """Say whom the gradebook files, as last written, could not include."""
    return _last_marks(folder).gradebook_notes


def _draft_overviews(results: Path, marked: Marked, templates: Path | None) -> None:
    write_workbook(results, marked)
    with Printer(marked.assignment, templates, untracked) as printer:
        report = printer.stream("html", "html/report.html.j2", marked=marked, report=class_report(marked))
        write_stream(results / "report.html", report)


def _to_return(marked: Marked, folder: Path) -> list[Bundle]:
    """Pages that may be someone else's are given to nobody."""
    found = bundles(marked, folder)
    if found and not can_read_scans():
        marked.notes.append('The returned scripts are left out, because they need the extra "paper".')
        return []
    if queried := [bundle.script.student.label for bundle in found if bundle.script.queried]:
        marked.notes.append(f"No script is returned to {', '.join(queried)} until you have said whose answers count.")
    return [bundle for bundle in found if not bundle.script.queried]


def _draft_results(
    update: written_files.Update,
    marked: Marked,
    formats: Sequence[str],
    track: Track,
    trial: bool,
    hurried: bool = False,
) -> _LastMarks:
    """Add the results to an update, and return the marks to record once it is made."""
    folder, results = update.folder, update.draft / RESULTS
    last = _last_marks(folder)
    now = {script.student.label: list(map(cell, script.parts)) for script in marked.handed_in}
    before = _as_now_named(marked.assignment, last.marks)
    before = {label: marks for label, marks in before.items() if label in now or not last.trial}
    marked.changes = _changes(marked, before, now)
    templates = folders.own_templates(update.draft) or folders.own_templates(folder)
    renewal = Renewal(update, marked, templates, last.feedback if last.made_from else {})
    write_marks(results, marked)
    left_out = [] if trial else write_gradebooks(results, marked)
    marked.notes += left_out
    if "html" in formats:
        renewal.pages(track, hurried=hurried)
    if "pdf" in formats and not hurried:
        renewal.volumes(track)
    if formats:
        renewal.returned(_to_return(marked, folder), track, hurried=hurried)
    if not hurried:
        _draft_overviews(results, marked, templates)
    earlier_feedback = last.feedback or feedback_files(folder / RESULTS, last.marks)
    update.retire(RESULTS, *_GRADEBOOKS, *_OVERVIEWS, *earlier_feedback)
    if last.made_from:
        folders.write_json(folder / RESULTS / _LAST, replace(last, made_from=""))
    return _LastMarks(FORMAT, now, trial, "", left_out, renewal.files, tuple(formats), hurried)


def _record(folder: Path, marks: _LastMarks) -> None:
    folders.write_json(folder / RESULTS / _LAST, replace(marks, made_from=sources(folder)))


def feedback_formats(folder: Path) -> Sequence[str]:
    """Return the formats in which feedback was last written."""
    last = _last_marks(folder)
    if last.formats is not None:
        return last.formats
    names = feedback_files(folder / RESULTS, last.marks)
    return sorted({name.rpartition(".")[2] for name in names if (folder / RESULTS / name).exists()})


def formats_after_a_decision(folder: Path, asked: Sequence[str] | None) -> Sequence[str] | None:
    """Unless others are asked for, feedback stays in the formats that it is in. With none yet, it takes the usual."""
    if asked is None:
        return feedback_formats(folder) or None
    return asked


def _usual_formats(marked: Marked) -> Sequence[str]:
    if len(marked.handed_in) > USUAL_CLASS:
        marked.notes.append("Feedback is left out for a class this large. To write it, mark with --feedback html,pdf.")
        return ()
    if all_on_paper(marked):
        return ("html",)
    printed = marked.assignment.formats
    return ("html", "pdf") if "pdf" in printed or not printed else ("html",)


def publish(
    folder: Path, marked: Marked, formats: Sequence[str] | None, track: Track, *, hurried: bool = False
) -> Marked:
    """Write the marks, the report, and feedback in `formats` or the usual ones. No file is ever left stale.

    When `hurried`, the workbook, the report and the PDFs are only removed.
    """
    formats = _usual_formats(marked) if formats is None else formats
    trial = any(entry.submission.trial for entry in marked.ledger.entries)
    if trial:
        marked.notes.append("These are the marks of the key. They are cleared when real answers arrive.")
    with written_files.updating(folder) as update:
        marks = _draft_results(update, marked, formats, track, trial, hurried)
    _record(folder, marks)
    marked.notes += update.notes
    return marked


@contextmanager
def updating_with_results(folder: Path, assignment: Assignment, track: Track) -> Iterator[written_files.Update]:
    """Yield an update to a locked folder. If it has been marked, the same update renews its results."""
    if not (folder / records.FILE).exists():
        with written_files.updating(folder) as update:
            yield update
        return
    with written_files.updating(folder) as update:
        yield update
        marked = mark_class(assignment, records.load(folder), track, kept=KeptMarks(folder))
        marks = _draft_results(update, marked, feedback_formats(folder), track, _last_marks(folder).trial)
    _record(folder, marks)
    update.notes += change_notes(marked)
