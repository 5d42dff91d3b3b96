"""Writes an assignment's files: the sheets, the solutions, the key and the table for answers."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from chainmark.generator.bank.tree import nearest
from chainmark.generator.issue.assignment import Assignment, Student
from chainmark.generator.parallel import run_jobs, worth_sharing
from chainmark.generator.progress import Track
from chainmark.generator.render.engine import TEMPLATES
from chainmark.generator.render.printing import Printer, append_page
from chainmark.grader.errors import ChainmarkError
from chainmark.roster.names import fold, name_counts
from chainmark.store import folder as folders
from chainmark.tables import spreadsheets

ANSWERS = Path("teacher", "answers.xlsx")
KEY = Path("teacher", "key.csv")


def _key_rows(assignment: Assignment) -> Iterator[list[str]]:
    def keys(sheet: int) -> list[str]:
        places = zip(assignment.questions, assignment.sheets[sheet].variants, strict=True)
        return [key for record, place in places for key in record.variants[place].keys]

    names = name_counts(assignment.students)
    yield ["student", *["version"] * (not assignment.students), *assignment.part_names()]
    for student in assignment.students:
        namesake = names[fold(student.name)] > 1 and student.sitting == 1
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


class _Share(Struct, frozen=True):
    """What one process prints."""

    solutions: list[tuple[str, str, range]]
    """Each file's name and format, with its sheets."""
    handouts: bool


def _print(
    draft: Path, assignment: Assignment, overrides: Path | None, first_new: int, share: _Share, track: Track
) -> None:
    copies = len(assignment.students or assignment.sheets)
    with Printer(assignment, overrides, track) as printer:
        for name, format_, sheets in share.solutions:
            printer.document(
                draft / "teacher" / name, "solutions", format_, printer.views.solutions(sheets), len(sheets)
            )
        if not share.handouts:
            return
        for format_ in assignment.formats:
            for stem, first in {"handout/worksheet": 0, "handout/added/worksheet": first_new or copies}.items():
                if first < copies:
                    printer.document(
                        draft / stem, "worksheet", format_, printer.views.worksheets(first), copies - first
                    )
        printer.answer_page(draft / "handout/answer-page.html")
        write_record(draft, assignment)


def print_all(draft: Path, assignment: Assignment, overrides: Path | None, track: Track, first_new: int = 0) -> None:
    """Write the record and every document. Students from `first_new` on also get a file of their own sheets."""
    sheets = range(len(assignment.sheets))
    solutions = [("solutions", format_, sheets) for format_ in assignment.formats]
    shares = [_Share(solutions, handouts=True)]
    # Solutions take three times as long as all the handouts, so two processes finish together if one does a third.
    split = worth_sharing(len(sheets)) and assignment.formats == ("html",) and not overrides
    if split:
        third = len(sheets) // 3
        shares = [
            _Share([("solutions", "html", sheets[:third])], True),
            _Share([("more", "html", sheets[third:])], False),
        ]
    elif worth_sharing(len(sheets)):
        shares = [_Share([], handouts=True), _Share(solutions, handouts=False)]
    run_jobs([partial(_print, draft, assignment, overrides, first_new, share) for share in shares], len(sheets), track)
    if split:
        append_page(draft / "teacher/solutions.html", draft / "teacher/more.html")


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
