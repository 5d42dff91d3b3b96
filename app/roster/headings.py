"""Turns the file of a class list into rows, and finds the row of headings."""

from collections import Counter
from itertools import islice

from msgspec import Struct

from chainmark.grader.errors import ChainmarkError
from chainmark.grader.patterns import deferred
from chainmark.roster.names import identity_headings
from chainmark.tables.spreadsheets import SEPARATORS, TITLE_ROWS, Row, SheetRows, grids, is_workbook

_CODE = deferred(r"[\d@]")
_NOT_WITHIN_A_NAME = deferred(r",\S|,.*,|, *\d|^\d+,|@")


class Page(Struct):
    """A sheet of a workbook, or a whole text file."""

    grid: SheetRows
    rows: list[Row]
    problem: ChainmarkError | None = None
    separator: str = ""

    @property
    def width(self) -> int:
        return max((len(cells) for _, cells in self.rows), default=0)

    def cells_on(self, line: int) -> list[str]:
        return next((cells for at, cells in self.rows if at == line), [])

    def below(self, line: int) -> list[Row]:
        return [row for row in self.rows if row[0] > line]


def cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _filled(cells: list[str]) -> tuple[int, ...]:
    return tuple(column for column, text in enumerate(cells) if text)


def _heading_score(rows: list[Row], at: int) -> int:
    """One word is weak evidence: a student may be called Last, and a column of roles says Student all the way down."""
    cells = rows[at][1]
    known = [column for column, text in enumerate(cells) if identity_headings([text])]
    if len(known) == 1 and len(_filled(cells)) > 1:
        like_one_above = any(_filled(above) == _filled(cells) for _, above in rows[:at])
        repeated = any(cell(below, known[0]) == cells[known[0]] for _, below in rows[at + 1 : at + 2])
        if like_one_above or repeated:
            return 0
    return identity_headings(cells)


def known_headings(rows: list[Row]) -> tuple[int, Row]:
    """Return the row that most looks like headings, after its score, which is 0 if none does."""
    top = rows[:TITLE_ROWS]
    scored = [(_heading_score(top, at), row) for at, row in enumerate(top)]
    return max(scored, key=lambda each: each[0], default=(0, (0, [])))


def unknown_headings(rows: list[Row]) -> int:
    """Return the line of a row that has words where all those below have numbers or emails, or 0 if there is none."""
    top = rows[:TITLE_ROWS]
    usual = Counter(len(_filled(cells)) for _, cells in top).most_common(1)[0][0]
    at = next(at for at, (_, cells) in enumerate(top) if len(_filled(cells)) >= usual)
    line, cells = top[at]
    if len(_filled(cells)) == 1:
        return 0
    for column in _filled(cells):
        below = [text for _, others in top[at + 1 :] if (text := cell(others, column))]
        if below and all(map(_CODE.search, below)) and not _CODE.search(cells[column]):
            return line
    return 0


def _start(grid: SheetRows, separator: str) -> Page:
    page = Page(grid, [], separator=separator)
    try:
        page.rows.extend(islice(grid, TITLE_ROWS))
    except ChainmarkError as error:
        page.problem = error
    return page


def _fit(page: Page) -> tuple[int, int, bool]:
    score, (_, headings) = known_headings(page.rows)
    split = len(headings) if score else sum(len(cells) > 1 for _, cells in page.rows)
    return score, split, page.problem is None


def _text_page(data: bytes, name: str) -> Page:
    ways = [_start(grid, separator) for grid, separator in zip(grids(data, name), SEPARATORS, strict=True)]
    best, whole_lines = max(ways, key=_fit), ways[0]
    if best.separator == "," and not known_headings(best.rows)[0] and not whole_lines.problem:
        lines = (cells[0].strip(" ,") for _, cells in whole_lines.rows)
        if not any(map(_NOT_WITHIN_A_NAME.search, lines)):  # so the commas are those of "Example, Ada"
            best = whole_lines
    if best.problem:
        raise best.problem
    best.rows.extend(best.grid)
    return best


def read_pages(data: bytes, name: str) -> list[Page]:
    """Return the pages that have something on them."""
    if is_workbook(data):
        return [Page(grid, rows) for grid in grids(data, name) if (rows := list(grid))]
    page = _text_page(data, name)
    return [page] if page.rows else []
