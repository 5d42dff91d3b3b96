"""Reads the visible sheets of XLSX, XLS and ODS files as text, keeping only the cells that hold something."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from chainmark.generator.files import MAX_FILE, too_large
from chainmark.grader.errors import ChainmarkError

MAX_CELLS = 10_000_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FORMAT_PIECE = re.compile(r'"[^"]*"|\\.|[-0 ]')
_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{space}:1.0}}" for space in ("table", "office", "text", "style")
)

# It warns of features that would be lost on saving, and nothing is saved.
warnings.filterwarnings("ignore", module="openpyxl")


class _TooManyCells(Exception):
    pass


class Worksheet:
    """Lines count from 1, as a teacher sees them, and columns from 0."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.spans: dict[tuple[int, int], int] = {}
        """How many columns are merged into the cell at a line and column."""
        self._lines: dict[int, list[str]] = {}
        self._width = 0

    @property
    def size(self) -> int:
        return len(self._lines) * self._width

    def put(self, line: int, column: int, text: str, down: int = 1, across: int = 1) -> None:
        if not text.strip():
            return
        self._width = max(self._width, column + across)
        if (len(self._lines) + down - (line in self._lines)) * self._width > MAX_CELLS:
            raise _TooManyCells
        for each in range(line, line + down):
            cells = self._lines.setdefault(each, [])
            cells += [""] * (column - len(cells))
            cells[column : column + across] = [text] * across

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        for line, cells in sorted(self._lines.items()):
            yield line, cells + [""] * (self._width - len(cells))


def _as_code(number: int, number_format: str) -> str | None:
    """Write a whole number as a format such as 0000 or "S"00-000 shows it. Return None for any other format."""
    pieces = _FORMAT_PIECE.findall(number_format)
    places = pieces.count("0")
    if places < 2 or "".join(pieces) != number_format:
        return None
    digits = f"{number:0{places}}"
    spare = len(digits) - places
    filling = iter([digits[: spare + 1], *digits[spare + 1 :]])
    return "".join(next(filling) if piece == "0" else piece.strip('"').removeprefix("\\") for piece in pieces)


def _text(value: object, number_format: str = "") -> str:
    """A number keeps all its digits, because a format that rounds it does not change what was typed."""
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())  # 2026-03-02, which the grader knows to doubt
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if re.fullmatch(r"[#0.,]+\\? ?%", number_format):  # 28% is kept as 0.28
        return f"{value * 100:.14g}%"
    if 0 <= value < 1e15 and value % 1 == 0:
        return _as_code(int(value), number_format) or str(int(value))
    return f"{value:.15g}"


def _xlsx(data: bytes) -> Iterator[Worksheet]:
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.utils.escape import unescape
    from openpyxl.worksheet._reader import WorkSheetParser

    book: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    for source in book.worksheets:
        if source.sheet_state != "visible":
            continue
        # The public ways to walk a sheet either make a cell for every empty place or do not tell of merged cells.
        parser: Any = WorkSheetParser(
            source._get_source(), source._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        sheet = Worksheet(source.title)
        for line, cells in parser.parse():
            for cell in cells:
                value = cell["value"]
                if isinstance(value, str):
                    sheet.put(line, cell["column"] - 1, unescape(value))
                elif value is not None:
                    shown_as = ReadOnlyCell(source, **cell).number_format if cell["style_id"] else ""
                    sheet.put(line, cell["column"] - 1, _text(value, shown_as or ""))
        if parser.merged_cells:
            sheet.spans = {(m.min_row, m.min_col - 1): m.size["columns"] for m in parser.merged_cells.mergeCell}
        yield sheet


def _xls_text(cell: Any, book: Any) -> str:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return _text(bool(cell.value))
    if cell.ctype == xlrd.XL_CELL_DATE:
        return _text(xlrd.xldate_as_datetime(cell.value, book.datemode))
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        return _text(cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "")
    return str(cell.value)


def _xls(data: bytes) -> Iterator[Worksheet]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    for source in book.sheets():
        if source.visibility != 0:
            continue
        sheet = Worksheet(source.name)
        for row in range(source.nrows):
            for column, value in enumerate(source.row_values(row)):
                if value != "":
                    sheet.put(row + 1, column, _xls_text(source.cell(row, column), book))
        sheet.spans = {(top + 1, left): right - left for top, _, left, right in source.merged_cells}
        yield sheet


def _ods_words(element: Element) -> str:
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab"):
        return " "
    if element.tag == f"{_TEXT}line-break":
        return "\n"
    return (element.text or "") + "".join(_ods_words(child) + (child.tail or "") for child in element)


def _ods_text(cell: Element) -> str:
    shown = "\n".join(map(_ods_words, cell.findall(f"{_TEXT}p")))
    if shown.startswith(("#", "Err:")):
        return shown
    if date := cell.get(f"{_OFFICE}date-value"):
        return _text(datetime.fromisoformat(date))
    if value := cell.get(f"{_OFFICE}value"):
        number = _text(float(value))
        return shown if re.fullmatch(r"[A-Za-z]*0*", shown.removesuffix(number)) and shown.endswith(number) else number
    return shown


def _put_ods_row(sheet: Worksheet, line: int, row: Element) -> int:
    """Return the number of the next line."""
    column, down = 0, int(row.get(f"{_TABLE}number-rows-repeated", 1))
    for cell in row:
        across = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if cell.tag == f"{_TABLE}table-cell":
            sheet.put(line, column, _ods_text(cell), down, across)
        if span := cell.get(f"{_TABLE}number-columns-spanned"):
            sheet.spans[line, column] = int(span)
        column += across
    return line + down


def _ods(archive: zipfile.ZipFile) -> Iterator[Worksheet]:
    sheet, line, hidden_styles = Worksheet(""), 1, set()
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{_STYLE}style" and element.find(f"*[@{_TABLE}display='false']") is not None:
            hidden_styles.add(element.get(f"{_STYLE}name"))
        elif element.tag == f"{_TABLE}table-row":
            line = _put_ods_row(sheet, line, element)
            element.clear()
        elif element.tag == f"{_TABLE}table":
            sheet.name = element.get(f"{_TABLE}name", "")
            if element.get(f"{_TABLE}style-name") not in hidden_styles:
                yield sheet
            sheet, line = Worksheet(""), 1


def _sheets(data: bytes, name: str) -> Iterator[Worksheet]:
    if data.startswith(_OLD_EXCEL):
        return _xls(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MAX_FILE:
        raise too_large(f"{name} (unpacked)", MAX_FILE)
    return _ods(archive) if "content.xml" in archive.namelist() else _xlsx(data)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def worksheets(data: bytes, name: str) -> list[Worksheet]:
    unreadable = ChainmarkError(f"{name}: this is not a spreadsheet that can be read; save it as .xlsx, .csv or .txt")
    sheets, size = [], 0
    try:
        for sheet in _sheets(data, name):
            sheets.append(sheet)
            size += sheet.size
            if size > MAX_CELLS:
                raise _TooManyCells
    except _TooManyCells:
        raise ChainmarkError(
            f"{name}: this is over the limit of {MAX_CELLS:,} cells; copy the table that you need into a new workbook"
        ) from None
    except ChainmarkError:
        raise
    except Exception as error:  # the libraries raise errors of every kind on a damaged file
        raise unreadable from error
    if not sheets:
        raise unreadable
    return sheets


def saved_at(data: bytes) -> str:
    """Return when an XLSX file says that it was last saved, in UTC and in a form that sorts; or else nothing."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            found = re.search(rb":modified\b[^>]*>([-0-9]{10}T[:0-9]{8})Z", book.read("docProps/core.xml"))
    except (zipfile.BadZipFile, KeyError):
        return ""
    return found[1].decode("ascii") if found else ""
