import subprocess
import sys
import tracemalloc
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
import xlwt
from support import write

from chainmark import ChainmarkError
from chainmark.roster.names import Identities, identity_headings
from chainmark.tables import workbooks
from chainmark.tables.spreadsheets import find_tables, grids


def xlsx(cells, *, formats=None, merge=None):
    book = openpyxl.Workbook()
    for place, value in cells.items():
        book.active[place] = value
    for place, number_format in (formats or {}).items():
        book.active[place].number_format = number_format
    if merge:
        book.active.merged_cells.add(merge)
    hidden = book.create_sheet("Old")
    hidden["A1"], hidden.sheet_state = "name", "hidden"
    book.save("book.xlsx")
    return "book.xlsx"


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{space}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"'
        for space in ("office", "table", "text", "style")
    )
    hide = '<style:style style:name="gone"><style:table-properties table:display="false"/></style:style>'
    hidden = f'<table:table table:style-name="gone">{ods_row(ods_cell("name"))}</table:table>'
    with zipfile.ZipFile("book.ods", "w") as archive:
        content = f'<table:table table:name="One">{"".join(rows)}</table:table>'
        archive.writestr("content.xml", f"<office:document {spaces}>{hide}{content}{hidden}</office:document>")
    return "book.ods"


def ods_row(*cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{"".join(cells)}</table:table-row>'


def ods_cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def cells_of(path):
    return [[cells for _, cells in grid] for grid in grids(Path(path).read_bytes(), path)]


def people(path):
    [table] = find_tables(Path(path).read_bytes(), path, identity_headings)
    return [(student.name, student.id) for student in (Identities(table).student(cells) for _, cells in table.rows)]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (427, "0000", "0427"),
        (12427, "0000", "12427"),
        (427, '"S"0000', "S0427"),
        (427, r"00\-000", "00-427"),
        (427, "General", "427"),
        (1427, "#,##0", "1427"),
        (1, "0.00", "1"),
        (0.6667, "0.00", "0.6667"),
        (12.5, "000", "12.5"),
        (-7, "000", "-7"),
        (0.2534, "0%", "25.34%"),
        (0.1 + 0.2, "General", "0.3"),
        (datetime(2026, 3, 2), "d-mmm", "2026-03-02"),
        (datetime(2026, 3, 2, 9, 30), "m/d/yy h:mm", "2026-03-02 09:30:00"),
        (True, "General", "True"),
        ("#NAME?", "General", "#NAME?"),
        ("#DIV/0!", "General", "#DIV/0!"),
        ("1 0_x000D_\n0 1", "General", "1 0\r\n0 1"),
    ],
)
def test_a_code_is_read_as_shown_and_a_number_is_never_rounded(value, number_format, text):
    assert cells_of(xlsx({"A1": value}, formats={"A1": number_format})) == [[[text]]]


def test_a_heading_merged_over_two_columns_gives_whole_names():
    cells = {"A1": "Name", "C1": "1a", "A2": "Mary Jo", "B2": "Example", "C2": 0.5}
    assert people(xlsx(cells, merge="A1:B1")) == [("Mary Jo Example", "")]
    assert people(xlsx(cells)) == [("Mary Jo", "")]


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("Ada,Example,1\nBao,Sample,2", ["Ada Example", "Bao Sample"]),
        ("Ada,12B,1\nBao,12C,2", ["Ada", "Bao"]),
        ("Ada,Absent,1\nBao,,2\nChidi,Absent,3", ["Ada", "Bao", "Chidi"]),
        ("Ada Example,Red,1\nBao Sample,Blue,2", ["Ada Example", "Bao Sample"]),
    ],
)
def test_a_merged_heading_saved_as_csv(rows, names):
    assert [name for name, _ in people(write("answers.csv", f"Name,,1a\n{rows}"))] == names


def test_an_old_excel_workbook():
    book = xlwt.Workbook()
    sheet = book.add_sheet("One")
    sheet.write_merge(0, 0, 0, 1, "Name")
    sheet.write(0, 2, "id")
    sheet.write(1, 0, "Mary Jo")
    sheet.write(1, 1, "Example")
    sheet.write(1, 2, 427, xlwt.easyxf(num_format_str="0000"))
    sheet.row(1).set_cell_error(3, "#DIV/0!")
    sheet.write(1, 4, datetime(2026, 3, 2), xlwt.easyxf(num_format_str="d-mmm"))
    sheet.write(65_535, 255, " ")
    book.add_sheet("Old").visibility = 1
    book.save("book.xls")
    assert people("book.xls") == [("Mary Jo Example", "0427")]
    assert [rows[1][3:] for rows in cells_of("book.xls")] == [["#DIV/0!", "2026-03-02"]]


def test_an_open_document_workbook():
    path = ods(
        ods_row(ods_cell("Name", 'table:number-columns-spanned="2"'), "<table:covered-table-cell/>", ods_cell("id")),
        ods_row(
            ods_cell("Mary<text:s/>Jo"),
            ods_cell("<text:span>Ex</text:span>ample"),
            ods_cell("0427", 'office:value="427"'),
            ods_cell("0,67", 'office:value="0.6667" table:number-columns-repeated="2"'),
            ods_cell("#DIV/0!", 'office:value="0"'),
            ods_cell("2/3", 'office:date-value="2026-03-02"'),
        ),
    )
    assert people(path) == [("Mary Jo Example", "0427")]
    assert [rows[1][3:] for rows in cells_of(path)] == [["0.6667", "0.6667", "#DIV/0!", "2026-03-02"]]


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx({"A1": "name", "Z1048576": " "}),
        lambda: xlsx({"A1": "name", "XFD1048576": " "}),
        lambda: xlsx({"A1": "name", "XFD1048576": "x"}),
        lambda: ods(
            ods_row(ods_cell("name")),
            ods_row(ods_cell(" ", 'table:number-columns-repeated="16384"'), repeated=1_048_575),
        ),
    ],
)
def test_a_stray_cell_far_away_costs_little_memory(make):
    path = make()
    tracemalloc.start()
    first = cells_of(path)[0][0][0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert first == "name" and peak < 20_000_000


def test_the_limit_on_cells(monkeypatch):
    with pytest.raises(ChainmarkError, match="limit of 10,000,000 cells"):
        cells_of(ods(ods_row(ods_cell("x", 'table:number-columns-repeated="16384"'), repeated=1_048_576)))
    monkeypatch.setattr(workbooks, "MAX_CELLS", 6)
    assert cells_of(xlsx({"A1": 1, "C9": 2})) == [[["1", "", ""], ["", "", "2"]]]
    with pytest.raises(ChainmarkError, match="limit of 6 cells"):
        cells_of(xlsx({"A1": 1, "D9": 2}))


@pytest.mark.parametrize("data", [b"PK\x03\x04 broken", b"\xd0\xcf\x11\xe0 broken"])
def test_a_damaged_workbook_is_named(data):
    with pytest.raises(ChainmarkError, match="book: this is not a spreadsheet"):
        grids(data, "book")


def test_text_is_read_without_loading_a_workbook_library():
    code = "import sys; from chainmark.tables.spreadsheets import grids; list(grids(b'a,b', '')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=True).stdout
    assert not {"openpyxl", "xlrd"} & set(loaded.split())
