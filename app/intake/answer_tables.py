"""Reads tables of answers, typed by a teacher or downloaded from Google or Microsoft Forms."""

import re

from chainmark.generator.issue.assignment import Assignment
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.patterns import deferred
from chainmark.intake import forms
from chainmark.intake.codes import PREFIX, read_codes
from chainmark.intake.matching import Register
from chainmark.roster.names import Identities, identity_headings
from chainmark.store.records import Submission
from chainmark.tables.spreadsheets import HeadedRows, heading

_ONLY_NUMBERS = deferred(r"[-\d.,;/ ]*")
_PART = deferred(r"(?:(?:q|question|part) ?)?0*(\d+) ?(?:part )?([a-z])?(?: .*)?")
_LETTER_ALONE = deferred(r"\s*(?:part )?\(?([a-z])\)", re.IGNORECASE)
_SHEET = ("sheet", "sheet code", "version", "variant code", "variant", "version code", "code")


def part_headings(cells: list[str]) -> int:
    """Count the cells that are plainly the heading of a part. A bare number is more likely to be an answer."""
    return sum(
        bool(((match := _PART.fullmatch(heading(cell))) and match[2]) or _LETTER_ALONE.match(cell)) for cell in cells
    )


def header_score(cells: list[str]) -> int:
    """Say how much a row looks like the header of a table of answers."""
    if len(cells) < 2:
        return 0
    worded = [cell for cell in cells if not _ONLY_NUMBERS.fullmatch(cell)]
    whose = identity_headings(worded) + any(heading(cell) in _SHEET for cell in worded)
    if whose:
        return 1 + whose + part_headings(worded)
    return min(1, part_headings(worded))


def _part_columns(table: HeadedRows, assignment: Assignment) -> dict[str, int]:
    names = list(assignment.part_names())
    extras = forms.extra_columns(table)
    headed = [(column, text) for column, text in enumerate(table.header) if column not in extras]
    found = []
    for column, text in headed:
        match = _PART.fullmatch(heading(text))
        # A bare number will do for a question of one part.
        if match and (match[2] or (f"{match[1]}a" in names and f"{match[1]}b" not in names)):
            found.append((f"{match[1]}{match[2] or 'a'}", column))
    lettered = [(match[1].lower(), column) for column, text in headed if (match := _LETTER_ALONE.match(text))]
    if lettered and not found:
        if [letter for letter, _ in lettered] == [name[-1] for name in names]:
            found = [(name, column) for name, (_, column) in zip(names, lettered, strict=True)]
        elif len(assignment.questions) == 1:
            found = [(f"1{letter}", column) for letter, column in lettered]
        else:
            raise ChainmarkError(
                f"{table.name}: the headings do not say which question each part is in; write 1a, 1b, 2a"
            )
    columns: dict[str, int] = {}
    for name, column in found:
        if name not in names:
            raise ChainmarkError(
                f'{table.name}: the column "{table.header[column]}" is not a part of this assignment, whose parts are'
                f" {', '.join(names)}; check that these answers are for this assignment"
            )
        if columns.setdefault(name, column) != column:
            raise ChainmarkError(f"{table.name}: two columns are headed {name}; rename or delete one")
    return columns


def _check_layout(
    table: HeadedRows, assignment: Assignment, columns: dict[str, int], named: bool, sheet: int | None
) -> None:
    if table.column("total") is not None and table.column("status") is not None:
        problem = "this is a table of marks, not of answers; give the answers instead"
    elif not columns:
        problem = 'no column is headed with a part; use headings such as "student", "1a", "1b"'
    elif sheet is None and not named:
        problem = 'no column says whose answers these are; add one headed "student"'
    elif sheet is None and not assignment.students and len(assignment.sheets) > 1:
        problem = 'add a column headed "version", with the version or code on each sheet'
    else:
        unheaded = [column + 1 for column in columns.values() if table.header[column + 1 : column + 2] == [""]]
        for line, cells in table.rows:
            if any(cells[column] for column in unheaded):
                raise ChainmarkError(
                    f"{table.name}:{line}: an answer runs on into a column with no heading; put it in one cell"
                )
        return
    raise ChainmarkError(f"{table.name}: {problem}")


def _identities(table: HeadedRows, others: list[int], assignment: Assignment) -> Identities:
    """Find who each row is about: by the headings or, where they say nothing, by what the columns hold."""
    identities, register = Identities(table), Register(assignment, ())
    headed = {column for columns in identities.columns.values() for column in columns}
    students = [identities.student(cells) for _, cells in table.rows]
    for column in (column for column in others if column not in headed):
        texts = [cells[column] for _, cells in table.rows if cells[column]]
        if texts and all("@" in text and " " not in text for text in texts):
            if not any(student.name or student.email or student.id for student in students):
                identities.columns.setdefault("email", []).append(column)
        elif not all(student.name for student in students):
            named = sum(bool(register.find(text)) for text in texts if not text.isdecimal())
            if 2 * named > len(texts):
                identities.columns.setdefault("name", []).append(column)
    return identities


def read_table(table: HeadedRows, assignment: Assignment, source: str, notes: list[str]) -> list[Submission]:
    """Return a submission for each pasted code, and for each row of answers."""
    from_form, table = forms.is_form(table), forms.in_english(table)
    columns = _part_columns(table, assignment)
    others = [column for column in range(len(table.header)) if column not in columns.values()]
    coded = [column for column in others if any(PREFIX in cells[column] for _, cells in table.rows)]
    sheet = None if table.column(*_SHEET) in coded else table.column(*_SHEET)
    identities = _identities(table, others, assignment)
    if columns or not coded:
        _check_layout(table, assignment, columns, bool(identities.columns), sheet)
    if from_form and any(
        cells[columns[part]] for part in assignment.teacher_marked() & columns.keys() for _, cells in table.rows
    ):
        notes.append(
            f"{source} is taken for a form that students filled in, so it gives no marks for diagrams or written"
            ' parts. If you typed it yourself, make "student" its first column.'
        )
    submissions = []
    for line, cells in table.rows:
        student, answers = identities.student(cells), {name: cells[column] for name, column in columns.items()}
        if pasted := " ".join(cells[column] for column in coded).strip():
            submissions += read_codes(pasted, source, line, student)
        if any(answers.values()) or not coded:
            code = "" if sheet is None else cells[sheet]
            submissions.append(Submission(source, line, student, code, answers, by_student=from_form))
    return submissions
