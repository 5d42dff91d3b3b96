"""Writes an assignment's files: the sheets, the solutions, the key and the table for answers."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from chainmark import folder as folders
from chainmark import spreadsheets
from chainmark.generator.assignment import Assignment, Student
from chainmark.generator.bank.tree import nearest
from chainmark.generator.parallel import run_jobs, worth_sharing
from chainmark.generator.progress import Track
from chainmark.generator.render.engine import TEMPLATES
from chainmark.generator.render.printing import Printer
from chainmark.grader.errors import ChainmarkError

ANSWERS = Path("teacher", "answers.xlsx")
KEY = Path("teacher", "key.csv")


def _key_rows(assignment: Assignment) -> Iterator[list[str]]:
    def keys(sheet: int) -> list[str]:
        places = zip(assignment.questions, assignment.sheets[sheet].variants, strict=True)
        return [key for record, place in places for key in record.variants[place].keys]

    yield ["student", *["version"] * (not assignment.students), *assignment.part_names()]
    for student in assignment.students:
        namesake = student.label != student.name and student.sitting == 1
        yield [(namesake and (student.id or student.email)) or student.label, *keys(student.sheet)]
    for sheet in range(0 if assignment.students else len(assignment.sheets)):
        yield [f"Version {sheet + 1}", str(sheet + 1), *keys(sheet)]


def write_record(draft: Path, assignment: Assignment) -> None:
    """Write all that marking needs."""
    folders.write_json(draft / folders.ASSIGNMENT, assignment)
    spreadsheets.write_csv(draft / KEY, _key_rows(assignment))


def write_answers_table(path: Path, assignment: Assignment, students: Sequence[Student]) -> None:
    parts = list(assignment.part_names())
    rows = [[student.label, assignment.sheets[student.sheet].code, *[""] * len(parts)] for student in students]
    header = ["student", "sheet" if students else "version", *parts]
    spreadsheets.write_xlsx(path, header, rows or [[""] * len(header)] * 40, width=18, text=True)


def _print(
    draft: Path, assignment: Assignment, overrides: Path | None, first_new: int, shelves: Sequence[str], track: Track
) -> None:
    copies = len(assignment.students or assignment.sheets)
    with Printer(assignment, overrides, track) as printer:
        views = printer.views
        for format_ in assignment.formats:
            if "teacher" in shelves:
                printer.document(
                    draft / "teacher/solutions", "solutions", format_, views.solutions(), len(assignment.sheets)
                )
            if "handout" in shelves:
                printer.document(draft / "handout/worksheet", "worksheet", format_, views.worksheets(), copies)
            if "handout" in shelves and first_new:
                printer.document(
                    draft / "handout/added/worksheet",
                    "worksheet",
                    format_,
                    views.worksheets(first_new),
                    copies - first_new,
                )
        if "handout" in shelves:
            printer.answer_page(draft / "handout/answer-page.html")
            write_record(draft, assignment)


def print_all(draft: Path, assignment: Assignment, overrides: Path | None, track: Track, first_new: int = 0) -> None:
    """Write the record and every document. Students from `first_new` on also get a file of their own sheets."""
    sheets = len(assignment.sheets)
    shares = [["handout"], ["teacher"]] if worth_sharing(sheets) else [["handout", "teacher"]]
    run_jobs([partial(_print, draft, assignment, overrides, first_new, shelves) for shelves in shares], sheets, track)


def copy_templates(source: Path, target: Path) -> None:
    """Keep a teacher's templates with the assignment, so that it prints the same way later."""
    ours = {
        path.relative_to(TEMPLATES).as_posix(): path.name
        for path in TEMPLATES.glob("*/*")
        if path.parent.name in ("html", "latex", "typst")
    }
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
