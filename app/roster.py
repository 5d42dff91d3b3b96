"""Class lists: reading one, and giving each student a name of their own on paper."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from chainmark.generator.assignment import MAX_STUDENTS, Student
from chainmark.generator.files import read_bytes, to_text
from chainmark.grader.errors import ChainmarkError
from chainmark.spreadsheets import Table, find_tables, grids, heading, is_workbook

ClassList = str | Path | Sequence[str | Student]
"""The path of a file, or the students themselves."""

_MAX_NAME = 200
_HEADINGS = {
    what: headings.split("|")
    for what, headings in {
        "name": "student|name|full name|student name|your name|your full name|what is your name|names|students|pupil"
        "|pupil name|learner|candidate|candidate name",
        "first": "first name|firstname|first|given name|given names|forename|preferred name|vorname|prénom|nombre",
        "last": "last name|lastname|last|surname|family name|nachname|nom|nom de famille|apellido s|apellidos",
        "id": "sis id|sisid|sis user id|id number|student id|student number|candidate number|id",
        "email": "email|email address|e mail|e mail address|student email|your email|mail|e mail adresse"
        "|adresse de courriel|adresse e mail|username",
    }.items()
}


def fold(text: str) -> str:
    """Return text as it is compared: without regard to case, spacing or the style of its apostrophes."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").lstrip("'").split())


def clean(text: str) -> str:
    return " ".join(
        re.sub(r"[\x00-\x1f\x7f-\x9f\ufeff\ufffe\uffff\u200b]", " ", unicodedata.normalize("NFC", text)).split()
    )


def identity_headings(cells: list[str]) -> int:
    """Count the cells of a row that head a column of names, ids or emails."""
    return sum(any(heading(cell) in headings for headings in _HEADINGS.values()) for cell in cells)


class Identities:
    """The columns of a table that say who each row is about."""

    def __init__(self, table: Table) -> None:
        self.columns = {what: table.column(*headings) for what, headings in _HEADINGS.items()}
        if table.column("start time") is not None and self.columns["id"] == table.column("id"):
            self.columns["id"] = None  # Microsoft Forms numbers its responses under "ID"
        # A form has its own Name column, which is empty for anonymous students, and a question may add Name2.
        self.columns["typed"] = table.column("name2", "name1")

    def student(self, cells: list[str]) -> Student:
        found = {what: "" if column is None else clean(cells[column]) for what, column in self.columns.items()}
        whole = found["name"] or found["typed"]
        if found["first"] and found["last"]:
            whole = whole if " " in whole else f"{found['first']} {found['last']}"
        elif (half := found["first"] or found["last"]) and fold(half) not in fold(whole):  # "Name" is the other half
            whole = f"{found['first']} {whole} {found['last']}".strip()
        return Student(whole, found["id"], "" if found["email"].lower() == "anonymous" else found["email"])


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
    rows = [(line, identities.student(cells)) for line, cells in filled[0].rows]
    return _checked([row for row in rows if row[1].name.casefold() != "points possible"], name)


def read_class(students: ClassList) -> list[Student]:
    if isinstance(students, str | Path):
        return class_from_bytes(read_bytes(Path(students)), str(students))
    given = [Student(clean(student)) if isinstance(student, str) else student for student in students]
    return _checked(list(enumerate(given, start=1)), "the class list")


def labelled(joining: Sequence[Student], present: Sequence[Student]) -> list[Student]:
    """Give each student a printed name that nobody else has. Those already present keep theirs."""
    taken = {fold(student.label) for student in present}
    total = Counter(fold(student.name) for student in (*present, *joining) if student.sitting == 1)
    seen = Counter(fold(student.name) for student in present if student.sitting == 1)
    result = []
    for student in joining:
        name, label = fold(student.name), student.label
        while not label or fold(label) in taken:
            seen[name] += 1
            label = student.name if seen[name] == total[name] == 1 else f"{student.name} ({seen[name]})"
        taken.add(fold(label))
        result.append(replace(student, label=label))
    return result
