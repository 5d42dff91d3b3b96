"""Gathers the marks of several assignments into a record. Their folders are only read."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.receiving import end_trial
from chainmark.results.classwork import mark_class
from chainmark.results.markbook import DatedMarks, Markbook, markbook
from chainmark.results.markbook_workbook import workbook_of
from chainmark.store import folder as folders
from chainmark.store import records as store


def _saved(folder: Path) -> float:
    return (folder / folders.ASSIGNMENT).stat().st_mtime


def date_of(folder: Path, assignment: Assignment) -> str:
    return assignment.made or date.fromtimestamp(_saved(folder)).isoformat()


def _oldest_first(places: Iterable[Path]) -> list[tuple[Path, Assignment]]:
    """A follow-up comes after its source, even if that has no date and its file has since been saved again."""
    loaded = [(folder, folders.load(folder)) for folder in places]
    times = {folder: (date_of(folder, assignment), _saved(folder)) for folder, assignment in loaded}
    by_id = {assignment.id: (folder, assignment) for folder, assignment in loaded}

    def order(each: tuple[Path, Assignment]) -> tuple[tuple[str, float], int]:
        line = [each]
        while line[-1][1].follows in by_id and len(line) <= len(loaded):
            line.append(by_id[line[-1][1].follows])
        return max(times[folder] for folder, _ in line), len(line)

    return sorted(loaded, key=order)


def _marks(folder: Path, assignment: Assignment, track: Track) -> DatedMarks:
    records = store.load(folder)
    end_trial(records)  # a trial with the key gives everyone full marks
    return DatedMarks(folder.resolve().name, date_of(folder, assignment), mark_class(assignment, records, track))


def _check_place(out: Path, sources: Iterable[Path]) -> None:
    if out.suffix.lower() != ".xlsx":
        raise ChainmarkError(f"{out}: the record is a workbook, so name it like record.xlsx")
    if any(out.resolve().is_relative_to(folder) for folder in sources):
        raise ChainmarkError(f"{out}: this is inside one of the assignments; choose a place outside them")


def record(*assignments: str | Path, out: str | Path | None = None, track: Track = untracked) -> Markbook:
    """Return the current marks in these folders, by assignment and by skill. With `out`, write them as a workbook."""
    places = {Path(folder).resolve(): Path(folder) for folder in assignments}
    if not places:
        raise ChainmarkError("give the folder of at least one assignment")
    if out is not None:
        _check_place(Path(out), places)
    book = markbook([_marks(*each, track) for each in _oldest_first(places.values())])
    if out is not None:
        with folders.replacing(Path(out)) as draft:
            draft.write_bytes(workbook_of(book))
    return book
