"""Reads a class list."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from chainmark.generator.assignment import MAX_STUDENTS, Student
from chainmark.generator.files import read_bytes, to_text
from chainmark.grader.errors import ChainmarkError
from chainmark.roster import Identities, _meaning, clean, fold, identity_headings
from chainmark.spreadsheets import find_tables, grids, is_workbook

_MAX_NAME = 200


class ClassList(Struct, frozen=True):
    students: list[Student]
    notes: list[str] = []
    """What the teacher should know about how the list was read."""


Students = str | Path | Sequence[str | Student] | ClassList
"""The path of a class list, or the students themselves."""


def _listed(data: bytes, name: str) -> list[tuple[int, Student]]:
    """Read a list that has no headings: one name on each line."""
    if is_workbook(data):
        lines = [(line, "\t".join(filter(None, cells))) for line, cells in next(grids(data, name))]
    else:
        lines = list(enumerate(to_text(data, name).splitlines(), start=1))
    lines = [(line, text.strip(' \t,;"')) for line, text in lines]
    for line, text in lines:
        if re.search(r"[;\t@]|,.*,|, ?\d|^\d+,", text):
            raise ChainmarkError(
                f'{name}:{line}: this has several columns but none is headed "name"; add a first row such as'
                " name,id,email, or give one name on each line"
            )
    return [(line, Student(clean(text))) for line, text in lines if clean(text)]


def _checked(students: list[tuple[int, Student]], name: str) -> list[Student]:
    if not students:
        raise ChainmarkError(f"{name}: there are no students in this class list; give one name on each line")
    if len(students) > MAX_STUDENTS:
        raise ChainmarkError(f"{name}: {len(students):,} students is over the limit of {MAX_STUDENTS:,}")
    seen: dict[tuple[str, str], int] = {}
    for line, student in students:
        if not 0 < len(student.name) <= _MAX_NAME:
            raise ChainmarkError(
                f"{name}:{line}: a name of 1 to {_MAX_NAME} characters is needed; add it or delete the row"
            )
        for what, value in (("id", student.id), ("email", student.email)):
            if value and (first := seen.setdefault((what, fold(value)), line)) != line:
                raise ChainmarkError(
                    f'{name}:{line}: the {what} "{value}" is on line {first} too; each student needs their own'
                )
    return [student for _, student in students]


def class_from_bytes(data: bytes, name: str) -> list[Student]:
    tables = find_tables(data, name, identity_headings)
    if len(filled := [table for table in tables if table.rows]) > 1:
        raise ChainmarkError(
            f"{name}: {len(filled)} sheets hold a class list; save the one you want as a file of its own"
        )
    if not filled:
        return _checked([] if tables else _listed(data, name), name)
    identities = Identities(filled[0])
    if not identities.columns.keys() & {"name", "first", "last"}:
        raise ChainmarkError(
            f'{name}: it has columns, but none is headed "name"; give the column of names that heading'
        )
    rows = [(line, identities.student(cells)) for line, cells in filled[0].rows if not _meaning(cells[0])]
    return _checked([row for row in rows if row[1].name.casefold() != "points possible"], name)


def read_class(students: Students) -> ClassList:
    if isinstance(students, ClassList):
        return students
    if isinstance(students, str | Path):
        return ClassList(class_from_bytes(read_bytes(Path(students)), str(students)))
    given = [Student(clean(student)) if isinstance(student, str) else student for student in students]
    return ClassList(_checked(list(enumerate(given, start=1)), "the class list"))
