"""Reads tables from CSV and XLSX as people save them, and writes tables in which text stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import Struct

from chainmark.generator.files import MAX_FILE, to_text
from chainmark.grader.errors import ChainmarkError
from chainmark.tables.workbooks import is_workbook as is_workbook
from chainmark.tables.workbooks import worksheets

Row = tuple[int, list[str]]
"""A line number and its cells."""
Cell = str | float | None

TITLE_ROWS = 30
SEPARATORS = ";\t,|"


class SheetRows(Struct):
    """One way of seeing a file as rows. It can be gone through once."""

    rows: Iterator[Row]
    """None is empty."""
    sheet: str = ""
    spans: dict[tuple[int, int], int] = {}
    """How many columns are merged into the cell at a line and column."""

    def __iter__(self) -> Iterator[Row]:
        return self.rows

    def spans_on(self, line: int) -> dict[int, int]:
        return {column: span for (at, column), span in self.spans.items() if at == line and span > 1}


class HeadedRows(Struct):
    name: str
    header: list[str]
    rows: list[Row]
    """Those below the header, none empty, each as wide as the header."""
    spans: dict[int, int] = {}
    """How many columns each merged heading is over."""

    def column(self, *headings: str) -> int | None:
        """Return the first column with one of these headings, which are written as `heading` gives them."""
        found = [heading(text) for text in self.header]
        return next((found.index(wanted) for wanted in headings if wanted in found), None)


def heading(text: str) -> str:
    """Reduce a heading to lower-case words: "E-mail Address:" is "e mail address"."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text[:200]).casefold()))


def _delimited(text: str, delimiter: str, name: str) -> Iterator[Row]:
    csv.field_size_limit(MAX_FILE)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise ChainmarkError(
            f"{name}:{line}: a quotation mark is not closed or is out of place; mend that row"
        ) from None


def _filled(rows: Iterator[Row]) -> Iterator[Row]:
    return ((line, [cell.strip() for cell in cells]) for line, cells in rows if any(map(str.strip, cells)))


def grids(data: bytes, name: str) -> Iterator[SheetRows]:
    """Yield every sheet of a workbook, or text under each of the `SEPARATORS`."""
    if is_workbook(data):
        return (SheetRows(_filled(sheet.rows()), sheet.name, sheet.spans) for sheet in worksheets(data, name))
    text = to_text(data, name)
    return (SheetRows(_filled(_delimited(text, mark, name))) for mark in SEPARATORS)


def find_tables(data: bytes, name: str, score: Callable[[list[str]], int]) -> list[HeadedRows]:
    """Take as the header the row with the best `score`, passing over titles. Each sheet of a workbook may have one."""
    found = []
    for grid in grids(data, name):
        top: list[Row] = []
        problem = None
        try:
            top.extend(islice(grid, TITLE_ROWS))
        except ChainmarkError as error:
            problem = error
        scores = [score(cells) for _, cells in top]
        if any(scores):
            at = scores.index(max(scores))
            found.append((scores[at], top[at], top[at + 1 :], grid, problem))
    if found and not is_workbook(data):
        found = [max(found, key=lambda each: each[0])]
    tables = []
    for _, (line, header), first, grid, problem in found:
        if problem:
            raise problem
        rows = [fitted(row, header, name) for row in (*first, *grid) if row[1] != header]
        tables.append(HeadedRows(name, header, rows, grid.spans_on(line)))
    return tables


def fitted(row: Row, header: list[str], name: str) -> Row:
    line, cells = row
    if any(cells[len(header) :]):
        raise ChainmarkError(
            f"{name}:{line}: this row has more cells than there are headings; put quotation marks round any cell"
            " that holds a comma or a semicolon"
        )
    return line, cells[: len(header)] + [""] * (len(header) - len(cells))


def _as_text(cell: Cell) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return "" if cell is None else f"{cell:g}"
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-[\d.]+", cell) else cell


def write_csv(path: Path, rows: Iterable[Sequence[Cell]], *, for_excel: bool = True) -> None:
    """Excel reads UTF-8 only after a byte-order mark, so one is written if the text needs it."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    encoding = "utf-8-sig" if for_excel and not text.getvalue().isascii() else "utf-8"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.getvalue(), encoding=encoding, newline="")


def write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    """Write a cell that XlsxWriter cannot take for a formula, a link or markup."""
    if text.startswith("<r>") and text.endswith("</r>"):  # whole, it would be copied into the file as XML
        styles = [style] if style else []
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *styles)
    else:
        sheet.write_string(row, column, text, style)


def write_xlsx(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]], *, width: int, text: bool = False
) -> None:
    """With `text`, empty cells are formatted as text, so that 2/3 typed into one does not become a date."""
    from xlsxwriter import Workbook

    path.parent.mkdir(parents=True, exist_ok=True)
    with Workbook(path, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        style = book.add_format({"num_format": "@"}) if text else None
        sheet.set_column(0, 0, 26, style)
        sheet.set_column(1, len(header) - 1, width, style)
        sheet.freeze_panes(1, 1)
        sheet.write_row(0, 0, header, book.add_format({"bold": True, "bottom": 1}))
        for r, row in enumerate(rows, start=1):
            for c, cell in enumerate(row):
                if isinstance(cell, str) and cell:
                    write_text(sheet, r, c, cell, style)
                elif isinstance(cell, float | int):
                    sheet.write_number(r, c, cell)
                elif text:
                    sheet.write_blank(r, c, None, style)
