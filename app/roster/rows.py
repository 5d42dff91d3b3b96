"""Tells the students in a class list from its totals, labels and repeated headings."""

import re
from collections import Counter

from msgspec import Struct

from chainmark.generator.issue.assignment import Student
from chainmark.grader.patterns import deferred
from chainmark.roster.columns import Layout
from chainmark.roster.headings import Page, cell
from chainmark.roster.names import clean, fold, identity_headings, is_name, is_student_role, without_number
from chainmark.tables.spreadsheets import heading

_BULLET = deferred(r"(?:\d{1,4}[.)]|[-•*–]) +")
_SUMMARY = deferred(
    r"(?:(?:class|grand|group) )?(?:totals?|count|average|median|points possible)(?: students| pupils)?(?: \d+)*"
)
_LABEL = deferred(r":|^\d+ |\d[-./]\d+[-./]\d")
_TEST_STUDENT = ("student, test", "test student")  # Canvas adds one to every course


class ListedRow(Struct):
    """A row below the headings."""

    line: int
    cells: list[str]
    student: Student
    doubt: str = ""
    """Why it may not be a student."""
    kept: bool = True

    @property
    def text(self) -> str:
        return clean(" ".join(self.cells))

    @property
    def identified(self) -> bool:
        return bool(self.student.id or self.student.email)


def _student(cells: list[str], layout: Layout) -> Student:
    name = clean(" ".join(cell(cells, column) for column in layout.name)).strip(" ,;")
    if bullet := _BULLET.match(name):
        name = name[bullet.end() :]
    return Student(name, clean(cell(cells, layout.id)), clean(cell(cells, layout.email)))


def _role_column(entries: list[ListedRow], layout: Layout) -> int | None:
    counts = Counter(at for entry in entries[:100] for at, text in enumerate(entry.cells) if is_student_role(text))
    usual = (at for at, count in counts.items() if count >= len(entries[:100]) / 2 and at not in layout.name)
    return next(usual, None)


class _Class:
    """What the rows of one list are usually like."""

    def __init__(self, entries: list[ListedRow], layout: Layout, headings: list[str]) -> None:
        self.layout, self.headings, self.size = layout, headings, len(entries)
        self.identified = [entry for entry in entries if entry.identified]
        self.shapes = {self.shape(entry) for entry in self.identified}
        self.words = {
            (at, text)
            for entry in self.identified[:100]
            for at, text in enumerate(entry.cells)
            if any(map(str.isalpha, text))
        }
        """A row that shares one of these, such as the name of a class, is a student's."""
        self.stems = Counter(self.stem(entry) for entry in entries)
        self.plain_names = sum(is_name(without_number(entry.student.name)) for entry in entries) >= self.size / 2
        self.role = _role_column(entries, layout)

    def shape(self, entry: ListedRow) -> tuple[bool, ...]:
        name = entry.student.name
        return (*(bool(cell(entry.cells, column)) for column in self.layout.name[:2]), "," in name, " " in name)

    def stem(self, entry: ListedRow) -> str:
        return re.sub(r"[\W\d]+", "", entry.student.name)

    def is_headings(self, entry: ListedRow) -> bool:
        if entry.cells == self.headings:
            return True
        parts = [text for column in self.layout.name if (text := cell(entry.cells, column))]
        return bool(self.headings and parts) and all(identity_headings([text]) for text in parts)

    def is_summary(self, entry: ListedRow) -> bool:
        name = entry.student.name
        if _SUMMARY.fullmatch(heading(name)):
            return True
        if entry.identified or not self.plain_names:
            return False
        counts_the_rest = re.findall(r"\d+", name) == [str(self.size - 1)] and without_number(name) == name
        return bool(_LABEL.search(name)) or (counts_the_rest and self.stems[self.stem(entry)] == 1)

    def is_outside(self, entry: ListedRow) -> bool:
        """Gradebooks put rows such as "Date" and "Points" above or below the students, without an id or an email."""
        if not self.identified or self.identified[0].line <= entry.line <= self.identified[-1].line:
            return False
        if self.shape(entry) in self.shapes:
            return False
        others = {(at, text) for at, text in enumerate(entry.cells) if text and at not in self.layout.name}
        return bool(others) and others.isdisjoint(self.words)

    def reason_to_leave_out(self, entry: ListedRow) -> str:
        if not any(map(str.isalnum, entry.student.name)):
            return "" if entry.identified else "it has no name"
        if self.is_headings(entry):
            return "it is another row of headings"
        if self.is_summary(entry):
            return "it looks like a total or a label"
        if self.is_outside(entry):
            return "it is unlike the students' rows, and has no id or email"
        if entry.identified and fold(entry.student.name) in _TEST_STUDENT:
            return "it is a test account"
        if (role := cell(entry.cells, self.role)) and not any(map(is_student_role, role.replace(",", " ").split())):
            return f'its role is "{clean(role)}"'
        return ""

    def reason_to_doubt(self, entry: ListedRow) -> str:
        if entry.identified:
            return ""
        if self.plain_names and not is_name(without_number(entry.student.name)):
            return "it does not look like a name"
        if len(self.identified) > self.size / 2:
            return "it has no id or email"
        return ""


def read_entries(page: Page, layout: Layout) -> list[ListedRow]:
    entries = [ListedRow(line, cells, _student(cells, layout)) for line, cells in page.below(layout.heading)]
    usual = _Class(entries, layout, page.cells_on(layout.heading))
    for entry in entries:
        entry.doubt = usual.reason_to_leave_out(entry)
        entry.kept = not entry.doubt
        if entry.kept:
            entry.doubt = usual.reason_to_doubt(entry)
    return entries
