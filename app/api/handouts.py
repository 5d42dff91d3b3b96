"""Writes an assignment's files: the sheets, the solutions, the markscheme, the key and the table for answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path

from chainmark.api.box_list import record_layout
from chainmark.generator.issue.assignment import Assignment, Student
from chainmark.generator.parallel import run_jobs, worth_sharing
from chainmark.generator.progress import Track
from chainmark.generator.render.corner_codes import Owners
from chainmark.generator.render.engine import TEMPLATES
from chainmark.generator.render.large_print import unheeded
from chainmark.generator.render.printing import Printer, write_stream
from chainmark.grader.errors import ChainmarkError, nearest
from chainmark.roster.names import fold, name_counts
from chainmark.store import folder as folders
from chainmark.store.printings import Printings
from chainmark.store.release import VERSION
from chainmark.tables import spreadsheets

ANSWERS = Path("teacher", "answers.xlsx")
KEY = Path("teacher", "key.csv")
_SOLUTIONS = "teacher/solutions"
_SOLUTIONS_PAGE = "html/solutions.html.j2"
_BATCHES = 40
_Task = Callable[[Printer], list[str] | None]
"""It may return notes for the teacher."""
_NOT_SCANNABLE = (
    "These sheets cannot be marked from a scan, because your own templates leave out the answer boxes or the corner"
    f" codes. To have them, make your changes again in copies of the templates in {TEMPLATES / 'typst'}."
)


def _key_rows(assignment: Assignment) -> Iterator[list[str]]:
    def keys(place: int) -> list[str]:
        sheet, found = assignment.sheets[place], list[str]()
        for question, record in enumerate(assignment.questions):
            variant = record.variants[sheet.variants[question]]
            found += variant.keys if question in assignment.questions_on(sheet) else [""] * len(variant.keys)
        return found

    if not assignment.students:
        yield ["student", "version", *assignment.part_names()]
        for sheet in range(len(assignment.sheets)):
            yield [f"Version {sheet + 1}", str(sheet + 1), *keys(sheet)]
        return
    names = name_counts(assignment.students)
    yield ["student", *assignment.part_names()]
    for student in assignment.enrolled:
        known_as = student.label
        if names[fold(student.name)] > 1 and student.sitting == 1:
            known_as = student.id or student.email or student.label
        yield [known_as, *keys(student.sheet)]


def write_record(draft: Path, assignment: Assignment) -> None:
    """Write all that marking needs."""
    folders.write_json(draft / folders.ASSIGNMENT, assignment)
    spreadsheets.write_csv(draft / KEY, _key_rows(assignment))


def write_answers_table(path: Path, assignment: Assignment, students: Sequence[Student]) -> None:
    parts = list(assignment.part_names())
    rows = [
        [student.label, assignment.sheets[student.sheet].code, *[""] * len(parts)]
        for student in students
        if not student.removed
    ]
    header = ["student", "sheet" if students else "version", *parts]
    spreadsheets.write_xlsx(path, header, rows or [[""] * len(header)] * 40, width=18, text=True)


def _print_solutions(draft: Path, formats: Sequence[str], printer: Printer) -> None:
    count = len(printer.assignment.sheets)
    for format_ in formats:
        printer.document(draft / _SOLUTIONS, "solutions", format_, printer.views.solutions(range(count)), count)


def _print_markscheme(draft: Path, printer: Printer) -> None:
    printer.markscheme(draft / "teacher/markscheme")


def _print_batch(path: Path, sheets: range, printer: Printer) -> None:
    write_stream(path, printer.stream("html", _SOLUTIONS_PAGE, sheets=printer.views.solutions(sheets), fragment=True))


def _pieces_of(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        with path.open(encoding="utf-8") as file:
            while piece := file.read(8192):
                yield piece


def _frame_batches(draft: Path, batches: Iterable[Path], printer: Printer) -> None:
    printed = _pieces_of(batches)
    write_stream(draft / f"{_SOLUTIONS}.html", printer.stream("html", _SOLUTIONS_PAGE, sheets=(), printed=printed))


def _print_handouts(draft: Path, first_new: int, kept: Owners, printer: Printer) -> list[str]:
    assignment = printer.assignment
    places = len(assignment.students or assignment.sheets)
    firsts = {"handout/worksheet": 0}
    if 0 < first_new < places:
        firsts["handout/added/worksheet"] = first_new
    counts = {
        stem: places - first - sum(each.removed for each in assignment.students[first:])
        for stem, first in firsts.items()
    }
    owners = dict(kept)
    for format_ in assignment.formats:
        for stem, first in firsts.items():
            sheets = printer.views.worksheets(first)
            if format_ == "pdf" and assignment.layout == "exam":
                printer.worksheet_pdfs(draft / stem, sheets, counts[stem], owners, VERSION)
            else:
                printer.document(draft / stem, "worksheet", format_, sheets, counts[stem])
    printer.answer_page(draft / "handout/answer-page.html")
    write_record(draft, assignment)
    notes = unheeded(printer.overrides) if any(student.large_print for student in assignment.enrolled) else []
    if "pdf" not in assignment.formats:
        return notes
    printed = printer.finish()
    record_layout(draft, printed, set(kept))
    if assignment.layout == "exam" and sum(map(len, printed.values())) < sum(counts.values()):
        notes.append(_NOT_SCANNABLE)
    return notes


def _print(assignment: Assignment, overrides: Path | None, tasks: list[_Task], track: Track) -> list[str]:
    with Printer(assignment, overrides, track) as printer:
        return [note for task in tasks for note in task(printer) or ()]


def _print_shared(
    draft: Path, assignment: Assignment, overrides: Path | None, handouts: _Task, track: Track
) -> list[str]:
    """Share the printing with a second process. The HTML solutions go in batches, to even out the two shares."""
    sheets = range(len(assignment.sheets))
    batched = "html" in assignment.formats and overrides is None  # a teacher's template may not allow it
    whole = [format_ for format_ in assignment.formats if format_ != "html" or not batched]
    with folders.scratch(draft) as scratch:
        size = ceil(len(sheets) / _BATCHES)
        firsts = sheets[::size] if batched else ()
        batches = {scratch / str(first): sheets[first : first + size] for first in firsts}
        tasks: list[_Task] = [handouts, *(partial(_print_batch, *batch) for batch in batches.items())]
        tasks += [partial(_print_markscheme, draft), partial(_print_solutions, draft, whole)]
        notes = run_jobs([partial(_print, assignment, overrides, [task]) for task in tasks], len(sheets), track)
        if batches:
            _print(assignment, overrides, [partial(_frame_batches, draft, batches)], track)
    return [note for some in notes for note in some]


def print_all(draft: Path, folder: Path, assignment: Assignment, track: Track, first_new: int = 0) -> list[str]:
    """Write the record and every document into a draft of `folder`, and return notes for the teacher.

    Students from `first_new` on also get a file of their own sheets.
    """
    overrides = folders.own_templates(draft) or folders.own_templates(folder)
    handouts = partial(_print_handouts, draft, first_new, Printings(folder).owners())
    if worth_sharing(len(assignment.sheets)):
        return _print_shared(draft, assignment, overrides, handouts, track)
    # Each PDF compiles while the next is written. The markscheme is the quickest to write, so Typst starts soonest.
    solutions = partial(_print_solutions, draft, assignment.formats)
    return _print(assignment, overrides, [partial(_print_markscheme, draft), solutions, handouts], track)


def template_places() -> dict[str, str]:
    """Return the place of each template that a teacher may replace, with its name."""
    return {
        path.relative_to(TEMPLATES).as_posix(): path.name
        for path in TEMPLATES.glob("*/*")
        if path.parent.name in ("html", "latex", "typst")
    }


def copy_templates(source: Path, target: Path) -> None:
    """Keep a teacher's templates with the assignment, so that it prints the same way later."""
    ours = template_places()
    theirs = [path for path in source.rglob("*") if path.suffix in (".j2", ".css", ".js")]
    if not theirs:
        raise ChainmarkError(f"{source}: there is no template here; copy one to edit from {TEMPLATES}")
    for path in theirs:
        place = next((place for place, name in ours.items() if name == path.name), None)
        if place is None:
            raise ChainmarkError(f"{path}: no built-in template has this name; {nearest(path.name, ours.values())}")
        (target / place).parent.mkdir(parents=True, exist_ok=True)
        (target / place).write_bytes(path.read_bytes())


def holds_answers(path: Path) -> bool:
    if not path.exists():
        return False
    sheets = [list(rows) for rows in spreadsheets.grids(path.read_bytes(), str(path))]
    return len(sheets) > 1 or any(any(cells[2:]) for _, cells in sheets[0][1:])
