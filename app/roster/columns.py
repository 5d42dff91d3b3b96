"""Works out which columns of a class list hold the names, ids and emails, or what to ask the teacher."""

import re
from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct

from chainmark.roster.headings import Page, cell, known_headings, unknown_headings
from chainmark.roster.names import Identities, is_about_another, is_name, is_student_role, loose, without_number
from chainmark.tables.spreadsheets import HeadedRows, fitted, heading

_SAMPLE = 500
_WHICH_COLUMNS = "it is not clear which columns hold the students' names"


class Layout(Struct):
    """Columns count from 0."""

    heading: int = 0
    """The line that the students come after."""
    name: list[int] = []
    """The columns that are joined to make a name."""
    id: int | None = None
    email: int | None = None


class Guess(Struct):
    layout: Layout
    question: str = ""
    """Why the layout must not be used until the teacher has seen it."""
    note: str = ""


class _Column(Struct):
    index: int
    heading: str
    values: list[str]
    """Those that are not empty."""
    height: int

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(value)) for value in self.values) > len(self.values) / 2

    @property
    def wordy(self) -> bool:
        """Say whether it could hold the students' names, or a part of them."""
        if len(self.values) < self.height / 2 or is_about_another(self.heading) or self.mostly(is_student_role):
            return False
        return self.mostly(lambda value: is_name(value) and (len(value) > 1 or not value.isascii()))

    @property
    def varied(self) -> bool:
        """Surnames vary more than houses or genders do."""
        return len(set(self.values)) >= min(5, self.height / 2)

    @property
    def whole(self) -> bool:
        return self.mostly(lambda value: " " in value or "," in value)

    @property
    def unique(self) -> bool:
        return len(set(self.values)) == len(self.values) > 0

    @property
    def emails(self) -> bool:
        return self.mostly(lambda value: re.fullmatch(r"[^\s@]+@[^\s@]+", value))

    @property
    def codes(self) -> bool:
        """Places in the list, marks and the names of classes have fewer than three digits."""
        return self.mostly(lambda value: re.fullmatch(r"[A-Za-z]*\d{3,}[A-Za-z]?", value))


def _columns(page: Page, line: int) -> list[_Column]:
    headings, rows = page.cells_on(line), page.below(line)[:_SAMPLE]
    values: list[list[str]] = [[] for _ in range(page.width)]
    for _, cells in rows:
        for index, text in enumerate(cells):
            if text:
                values[index].append(text)
    return [_Column(index, cell(headings, index), texts, len(rows)) for index, texts in enumerate(values)]


def _only(columns: list[_Column]) -> int | None:
    return columns[0].index if len(columns) == 1 else None


def _email_by_content(columns: list[_Column]) -> int | None:
    return _only([each for each in columns if each.emails and each.unique and not is_about_another(each.heading)])


def _is_part_of(half: _Column, whole: _Column) -> bool:
    words = {word for value in whole.values for word in loose(value).split()}
    return half.mostly(lambda value: words.issuperset(loose(value).split()))


def _headed_names(headed: dict[str, _Column]) -> list[_Column]:
    whole = headed.get("name")
    parts = [headed[what] for what in ("first", "last") if what in headed]
    if whole and len(parts) == 2 and whole.whole and len(whole.values) >= len(parts[0].values):
        return [whole]
    if whole and len(parts) < 2 and all(_is_part_of(half, whole) for half in parts):
        return [whole]
    order = ("first", "last", "second") if len(parts) == 2 else ("first", "name", "last", "second")
    return [headed[what] for what in order if what in headed]


def _by_content(columns: list[_Column], layout: Layout) -> Guess:
    """Under headings that are not known, one column of whole names is clear enough."""
    wordy = [each for each in columns if each.wordy and each.varied]
    layout.name = [each.index for each in wordy[:2]]
    if len(wordy) != 1 or not wordy[0].whole:
        return Guess(layout, _WHICH_COLUMNS)
    return Guess(layout, note=f'The names were taken from the column headed "{wordy[0].heading}".')


def _by_headings(page: Page, line: int, name: str) -> Guess:
    header, columns = page.cells_on(line), _columns(page, line)
    rows = [fitted(row, header, name) for row in page.below(line)]
    identities = Identities(HeadedRows(name, header, rows[:_SAMPLE], page.grid.spans_on(line)))
    headed = {}
    for what, indices in identities.columns.items():
        if filled := [columns[index] for index in indices if columns[index].values]:
            headed[what] = filled[0]
    layout = Layout(line, email=_email_by_content(columns))
    if "id" in headed:
        layout.id = headed["id"].index
    if "email" in headed and (headed["email"].emails or layout.email is None):
        layout.email = headed["email"].index
    names = _headed_names(headed)
    if not names:
        return _by_content(columns, layout)
    layout.name = [index for each in names for index in identities.run(each.index) if index < page.width]
    if other := _other_surname([columns[index] for index in identities.columns.get("last", ())], names):
        return Guess(layout, f'the column headed "{other.heading}" may hold another part of each name')
    if len(layout.name) > 1 or heading(names[0].heading) == "full name":
        return Guess(layout)
    return _checked_for_half(names[0], names[0] is headed.get("name"), columns, layout)


def _other_surname(surnames: list[_Column], names: list[_Column]) -> _Column | None:
    """A preferred or a former surname is mostly the same or empty, but a second surname is neither."""
    if len(names) > 1:
        for each in surnames:
            if len(each.values) > each.height / 2 and not any(_is_part_of(each, part) for part in names):
                return each
    return None


def _checked_for_half(names: _Column, headed_whole: bool, columns: list[_Column], layout: Layout) -> Guess:
    if headed_whole and names.whole:
        return Guess(layout)
    used = (names.index, layout.id, layout.email)
    others = [each for each in columns if each.index not in used and each.wordy and each.varied]
    if others:
        layout.name = sorted([names.index, others[0].index])
        return Guess(layout, f'the column headed "{names.heading}" may hold only a part of each name')
    if headed_whole or names.whole:
        return Guess(layout)
    return Guess(layout, note=f'The names are those under "{names.heading}" alone; no other part of them was found.')


def _title_lines(page: Page, layout: Layout) -> int:
    """Return the last line of what may be a title or a heading above a list without known headings, or 0."""
    lines = [line for line, _ in page.rows[:_SAMPLE]]
    names = [" ".join(cell(cells, index) for index in layout.name).strip() for _, cells in page.rows[:_SAMPLE]]
    gaps = [at for at, (line, following) in enumerate(pairwise(lines)) if following > line + 1]
    if len(gaps) == 1 and gaps[0] < min(3, len(lines) // 2, len(lines) - 2):
        return lines[gaps[0]]
    plausible = [is_name(without_number(name)) for name in names]
    if not plausible[0] and sum(plausible) >= len(names) / 2:
        return lines[plausible.index(True) - 1]
    if len(names) > 2 and " " not in names[0] and all(" " in name for name in names[1:]):
        return lines[0]
    # The headings of two halves of a name often share a stem: Voornaam, Achternaam; Nome, Cognome.
    halves = [half.strip().casefold() for index in layout.name for half in cell(page.rows[0][1], index).split(",")]
    if len(halves) == 2 and len(halves[0]) > 2 and halves[0][-3:] == halves[1][-3:]:
        return lines[0]
    return 0


def _bare_columns(page: Page) -> Guess:
    columns = _columns(page, 0)
    filled = [each for each in columns if each.values]
    if len(filled) == 1 and not filled[0].mostly(lambda value: "@" in value):
        return Guess(Layout(name=[filled[0].index]))
    layout = Layout(id=_only([each for each in columns if each.codes and each.unique]))
    layout.email = _email_by_content(columns)
    wordy = [each for each in columns if each.wordy]
    varied = [each for each in wordy if each.varied]
    layout.name = [each.index for each in varied[:2]]
    one_whole = len(varied) == 1 and (varied[0].whole or len(wordy) == 1)
    two_halves = len(varied) == 2 and not varied[0].whole and not varied[1].whole
    if not one_whole and not two_halves:
        return Guess(layout, _WHICH_COLUMNS)
    first = " ".join(filter(None, page.rows[0][1]))
    # Programs write headings above their commas, and only an id or an email shows that this row is something else.
    if page.separator in (",", ";", "|") and layout.id is None and layout.email is None:
        return Guess(layout, f'it is not clear whether "{first}" is a student or a row of headings')
    return Guess(layout, note=f'The columns have no headings, so the first row, "{first}", is taken to be a student.')


def _without_headings(page: Page) -> Guess:
    found = _bare_columns(page)
    if found.layout.name and (line := _title_lines(page, found.layout)):
        found.layout.heading = line
        text = " ".join(filter(None, page.cells_on(line)))
        return Guess(found.layout, found.question or f'it is not clear whether "{text}" is a student or a heading')
    return found


def guess(page: Page, name: str) -> Guess:
    score, (line, _) = known_headings(page.rows)
    if not score:
        line = unknown_headings(page.rows)
    if not line:
        return _without_headings(page)
    if not page.below(line):
        return Guess(Layout(line))
    return _by_headings(page, line, name)
