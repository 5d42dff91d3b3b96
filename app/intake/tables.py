"""Reads tables of answers, typed by a teacher or downloaded from Google or Microsoft Forms."""

import re

from chainmark.generator.assignment import Assignment
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.codes import PREFIX, read_codes
from chainmark.records import Submission
from chainmark.roster import Identities, identity_headings
from chainmark.spreadsheets import Table, heading

_PART = re.compile(r"(?:(?:q|question|part) ?)?0*(\d+) ?(?:part )?([a-z])?(?: .*)?")
_LETTER_ALONE = re.compile(r"\s*(?:part )?\(?([a-z])\)", re.IGNORECASE)
_FORM_EXTRAS = re.compile(r"\[(?:score|feedback)\]$|^(?:points|feedback)\s-\s", re.IGNORECASE)
_SHEET = ("sheet", "sheet code", "version", "variant code", "variant", "version code", "code")


def part_headings(cells: list[str]) -> int:
    """Count the cells that are plainly the heading of a part. A bare number is more likely to be an answer."""
    return sum(
        bool(((match := _PART.fullmatch(heading(cell))) and match[2]) or _LETTER_ALONE.match(cell)) for cell in cells
    )


def header_score(cells: list[str]) -> int:
    """Say how much a row looks like the header of a table of answers."""
    whose = identity_headings(cells) + any(heading(cell) in _SHEET for cell in cells)
    return (len(cells) > 1) * (1 + whose + part_headings(cells) if whose else min(1, part_headings(cells)))


def _part_columns(table: Table, assignment: Assignment) -> dict[str, int]:
    names = list(assignment.part_names())
    headed = [(column, text) for column, text in enumerate(table.header) if not _FORM_EXTRAS.search(text)]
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


def read_table(table: Table, assignment: Assignment, source: str) -> tuple[list[Submission], list[str]]:
    """Return a submission for each row that holds anything, and notes on columns that may have been missed."""
    identities, sheet = Identities(table), table.column(*_SHEET)
    if coded := {column for _, cells in table.rows for column, cell in enumerate(cells) if PREFIX in cell}:
        pasted = [
            (line, " ".join(cells[column] for column in coded), identities.student(cells)) for line, cells in table.rows
        ]
        return [
            each for line, text, sender in pasted if text.strip() for each in read_codes(text, source, line, sender)
        ], []
    if table.column("total") is not None and table.column("status") is not None:
        raise ChainmarkError(f"{table.name}: this is a table of marks, not of answers; give the answers instead")
    columns = _part_columns(table, assignment)
    if not columns:
        raise ChainmarkError(
            f'{table.name}: no column is headed with a part; use headings such as "student", "1a", "1b"'
        )
    if sheet is None and all(column is None for column in identities.columns.values()):
        raise ChainmarkError(f'{table.name}: no column says whose answers these are; add one headed "student"')
    if sheet is None and not assignment.students and len(assignment.sheets) > 1:
        raise ChainmarkError(f'{table.name}: add a column headed "version", with the version or code on each sheet')
    # A form stamps each row with a time, under a heading that may be in any language.
    stamps = [
        cell for _, cells in table.rows[:1] for column, cell in enumerate(cells[:3]) if column not in columns.values()
    ]
    from_form = any(re.search(r"\d[:.]\d\d[:.]\d\d\b(?![.\d])|\d:\d\d", cell) for cell in stamps)
    submissions = []
    for line, cells in table.rows:
        answers = {name: cells[column] for name, column in columns.items()}
        if from_form or any(answers.values()):
            code = "" if sheet is None else cells[sheet]
            submissions.append(Submission(source, line, identities.student(cells), code, answers, by_student=from_form))
    lacking = [name for name in assignment.part_names() if name not in columns]
    return submissions, [f"{source} has no column for {', '.join(lacking)}."] * bool(lacking and submissions)
