"""Writes an assignment's files: the sheets, the solutions, the markscheme, the key and the table for answers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import ceil
from pathlib import Path

from chainmark.api.box_list import record_layout
from chainmark.generator.issue.assignment import Assignment, Student
from chainmark.generator.parallel import run_jobs, worth_sharing
from chainmark.generator.progress import Track, untracked
from chainmark.generator.render.corner_codes import Owners
from chainmark.generator.render.engine import TEMPLATES
from chainmark.generator.render.large_print import unheeded
from chainmark.generator.render.printing import TEXT_ENDINGS
from chainmark.generator.render.renewer import Renewer
from chainmark.generator.render.stock import Contents, Stock
from chainmark.grader.errors import ChainmarkError, nearest
from chainmark.results.feedback import file_stem
from chainmark.roster.names import fold, name_counts
from chainmark.store import folder as folders
from chainmark.store import written_files
from chainmark.store.printings import Printings
from chainmark.store.release import VERSION
from chainmark.store.stocktaking import load_stock, save_stock
from chainmark.tables import spreadsheets

ANSWERS = Path("teacher", "answers.xlsx")
KEY = Path("teacher", "key.csv")
_SOLUTIONS = "teacher/solutions"
_REPRINTED = ("handout/worksheet*.pdf", "teacher/solutions*.pdf", "teacher/markscheme*.pdf", "teacher/added/*")
_FIRST_RELEASE_ADDED = ("worksheet.pdf", "worksheet.html", "worksheet.tex")
_BATCHES = 40
_Task = Callable[[Renewer], list[str] | None]
"""It may return notes for the teacher."""
_Outcome = tuple[list[str], dict[Path, Contents]]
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


def added_name(assignment: Assignment, first: int, end: int) -> str:
    """Name the files of the students who were added together, or return nothing if they have all been removed."""
    places = [place for place in range(first, end) if not assignment.students[place].removed]
    if not places:
        return ""
    name = file_stem(places[0], assignment.students[places[0]].label)
    return f"{name}-and-{len(places) - 1}-more" if places[1:] else name


def _added(assignment: Assignment) -> Iterator[tuple[str, list[Student]]]:
    for first, end in pairwise([*assignment.additions, len(assignment.students)]):
        if name := added_name(assignment, first, end):
            yield name, [student for student in assignment.students[first:end] if not student.removed]


def _print_solutions(stem: Path, formats: Sequence[str], sheets: Sequence[int], printer: Renewer) -> None:
    choices = list(printer.views.solutions(sheets))
    for format_ in formats:
        printer.sheets(stem, "solutions", format_, choices)


def _print_all_solutions(draft: Path, formats: Sequence[str], printer: Renewer) -> None:
    _print_solutions(draft / _SOLUTIONS, formats, range(len(printer.assignment.sheets)), printer)


def _print_added_solutions(draft: Path, formats: Sequence[str], printer: Renewer) -> None:
    for name, students in _added(printer.assignment):
        printer.written()
        sheets = sorted({student.sheet for student in students})
        _print_solutions(draft / f"teacher/added/{name}-solutions", formats, sheets, printer)


def _print_markscheme(draft: Path, printer: Renewer) -> None:
    printer.markscheme(draft / "teacher/markscheme")


def _print_worksheets(stem: Path, students: list[Student], owners: Owners, printer: Renewer) -> int:
    """Return how many copies there are in each format."""
    choices = list(printer.views.worksheets(students))
    for format_ in printer.assignment.formats:
        if format_ == "pdf" and printer.assignment.layout == "exam":
            printer.worksheet_pdfs(stem, choices, owners)
        else:
            printer.sheets(stem, "worksheet", format_, choices)
    return len(choices)


def _print_handouts(draft: Path, kept: Owners, printer: Renewer) -> list[str]:
    assignment, owners = printer.assignment, dict(kept)
    count = _print_worksheets(draft / "handout/worksheet", assignment.enrolled, owners, printer)
    printer.answer_page(draft / "handout/answer-page.html")
    write_record(draft, assignment)
    for name, students in _added(assignment):
        printer.written()
        count += _print_worksheets(draft / "handout/added" / name, students, owners, printer)
    notes = unheeded(printer.overrides) if any(student.large_print for student in assignment.enrolled) else []
    if "pdf" not in assignment.formats:
        return notes
    scannable = {path: list(each.copies.values()) for path, each in printer.written().items() if each.copies}
    record_layout(draft, dict(sorted(scannable.items(), key=_in_order_of_printing)), set(kept))
    if assignment.layout == "exam" and sum(map(len, scannable.values())) < count:
        notes.append(_NOT_SCANNABLE)
    return notes


def _in_order_of_printing(file: tuple[Path, object]) -> tuple[int, int, str]:
    path, _ = file
    return len(path.parts), len(path.name), path.name


def _print(assignment: Assignment, overrides: Path | None, stock: Stock, tasks: list[_Task], track: Track) -> _Outcome:
    with Renewer(assignment, overrides, track, VERSION, stock) as printer:
        return [note for task in tasks for note in task(printer) or ()], printer.written()


def _print_shared(
    draft: Path, assignment: Assignment, overrides: Path | None, stock: Stock, handouts: _Task, track: Track
) -> _Outcome:
    """Share the printing with a second process. Solutions in text are stocked in batches, to even out the shares."""
    sheets, run = range(len(assignment.sheets)), partial(_print, assignment, overrides, stock)
    batched = [each for each in assignment.formats if each in TEXT_ENDINGS and overrides is None]
    whole = [each for each in assignment.formats if each not in batched]

    def solutions(formats: list[str]) -> list[_Task]:
        return [partial(_print_all_solutions, draft, formats), partial(_print_added_solutions, draft, formats)]

    with folders.scratch(draft) as scratch:
        size = ceil(len(sheets) / _BATCHES)
        firsts = sheets[::size] if batched else ()
        batches = [partial(_print_solutions, scratch / str(n), batched, sheets[n : n + size]) for n in firsts]
        tasks: list[_Task] = [handouts, *batches, partial(_print_markscheme, draft)]
        jobs = [*(partial(run, [task]) for task in tasks), partial(run, solutions(whole))]
        outcomes = run_jobs(jobs, len(sheets), track)
        for _, written in outcomes:
            stock.add(written)
        outcomes.append(run(solutions(batched), untracked))
    notes = [note for some, _ in outcomes for note in some]
    return notes, {path: each for _, some in outcomes for path, each in some.items() if scratch not in path.parents}


def _sheets_to_make(assignment: Assignment, overrides: Path | None, stock: Stock) -> int:
    if not stock.pieces:
        return len(assignment.sheets)
    with Renewer(assignment, overrides, untracked, VERSION, stock) as printer:
        choices = printer.views.solutions(range(len(assignment.sheets)))
        return sum(not printer.has_in_stock("solutions", choice) for choice in choices)


def print_all(draft: Path, folder: Path, assignment: Assignment, track: Track, first_new: int = 0) -> list[str]:
    """Write the record and every document into a draft of `folder`, and return notes for the teacher.

    Sheets that the folder already holds are copied. Students from `first_new` on are recorded as one addition, which
    has files of its own from now on.
    """
    if 0 < first_new < len(assignment.students) and first_new not in assignment.additions:
        assignment.additions += (first_new,)
    overrides, stock = folders.own_templates(draft) or folders.own_templates(folder), load_stock(folder)
    handouts = partial(_print_handouts, draft, Printings(folder).owners())
    if worth_sharing(_sheets_to_make(assignment, overrides, stock)):
        notes, written = _print_shared(draft, assignment, overrides, stock, handouts, track)
    else:
        # Each PDF compiles while the next is written. The markscheme is the quickest to write, so Typst starts soonest.
        solutions = partial(_print_all_solutions, draft, assignment.formats)
        added = partial(_print_added_solutions, draft, assignment.formats)
        tasks: list[_Task] = [partial(_print_markscheme, draft), solutions, handouts, added]
        notes, written = _print(assignment, overrides, stock, tasks, track)
    save_stock(draft, written)
    return notes


def withdraw_unprinted(update: written_files.Update) -> None:
    """Take away any volume, and any addition's files, that `print_all` no longer writes."""
    update.retire("handout/added", *_FIRST_RELEASE_ADDED)
    for pattern in _REPRINTED:
        update.retire_like(pattern)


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
