"""Reads a class list. No row is left out without being named, and what is not understood is asked about."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from chainmark.generator.files import read_bytes
from chainmark.generator.issue.assignment import MAX_STUDENTS, Student
from chainmark.grader.errors import ChainmarkError
from chainmark.roster.listing import Clarification, NameReading, no_students, read_file, shortened, too_many
from chainmark.roster.names import clean, fold
from chainmark.roster.rows import ListedRow

MAX_NAME = 200


class ClassList(Struct, frozen=True):
    students: list[Student]
    notes: list[str] = []
    """What the teacher should know about how the list was read."""


Students = str | Path | Sequence[str | Student] | ClassList
"""The path of a class list, or the students themselves."""


def _checked(students: list[tuple[int, Student]], name: str) -> list[Student]:
    if not students:
        raise no_students(name)
    if len(students) > MAX_STUDENTS:
        raise too_many(name, len(students))
    seen: dict[tuple[str, str], int] = {}
    for line, student in students:
        if not 0 < len(student.name) <= MAX_NAME:
            raise ChainmarkError(
                f"{name}:{line}: a name of 1 to {MAX_NAME} characters is needed; add it or delete the row"
            )
        for what, value in (("id", student.id), ("email", student.email)):
            if value and (first := seen.setdefault((what, fold(value)), line)) != line:
                raise ChainmarkError(
                    f'{name}:{line}: the {what} "{value}" is on line {first} too; each student needs their own'
                )
    return [student for _, student in students]


def _row_note(entry: ListedRow) -> str:
    if entry.kept:
        return f'Line {entry.line}, "{shortened(entry.text)}", is taken to be a student, though {entry.doubt}.'
    return f'Line {entry.line}, "{shortened(entry.text)}", is left out: {entry.doubt}.'


def _asking(reading: NameReading) -> ChainmarkError:
    lines = [f"{reading.name}: {reading.question}. It begins:"]
    for line, cells in reading.page.rows[:5]:
        lines.append(f"  line {line}: {shortened(' | '.join(cells))}")
    if len(reading.pages) > 1:
        sheets = ", ".join(f'"{page.grid.sheet}"' for page in reading.pages)
        lines.append(f"Save the sheet that you want ({sheets}) as a file of its own.")
    lines.append(
        'Just above the first student, head the names "full name", or "first name" and "last name". Other columns may'
        ' be headed "id" and "email". Or use "chainmark serve", where you can pick the columns.'
    )
    return ChainmarkError("\n".join(lines))


def accepted(reading: NameReading) -> ClassList:
    if reading.question:
        raise _asking(reading)
    students = _checked([(entry.line, entry.student) for entry in reading.entries if entry.kept], reading.name)
    return ClassList(students, reading.notes + [_row_note(entry) for entry in reading.entries if entry.doubt])


def read_class(students: Students) -> ClassList:
    if isinstance(students, ClassList):
        return students
    if isinstance(students, str | Path):
        return accepted(read_file(read_bytes(Path(students)), str(students), Clarification()))
    given = [Student(clean(student)) if isinstance(student, str) else student for student in students]
    return ClassList(_checked(list(enumerate(given, start=1)), "the class list"))
