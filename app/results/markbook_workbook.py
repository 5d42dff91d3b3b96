"""Writes a markbook as a workbook: each heat map, the marks behind the first, and the notes."""

import io
from functools import cache
from typing import Any

from chainmark.results.markbook import HeatMap, Markbook, Score, Topic, shade
from chainmark.tables.spreadsheets import write_text

_HEADING = {"bold": True, "text_wrap": True, "valign": "bottom", "bottom": 1}
_NAME_WIDTH, _WIDTH, _NOTE_WIDTH = 26, 15, 80  # in letters
_LINE = 15  # points


def _heading(topic: Topic) -> str:
    return f"{topic.title}\n{topic.detail}".strip()


class _MarkbookWriter:
    def __init__(self, book: Any, students: list[str]) -> None:
        self._book, self._students = book, students
        self._look = cache(lambda **look: book.add_format(look))

    def _sheet(self, title: str, headings: list[str]) -> Any:
        sheet = self._book.add_worksheet(title)
        sheet.set_column(0, 0, _NAME_WIDTH)
        sheet.set_column(1, len(headings), _WIDTH)
        lines = max(sum(len(line) // (_WIDTH - 4) + 1 for line in heading.split("\n")) for heading in headings)
        sheet.set_row(0, _LINE * min(lines, 10))
        sheet.freeze_panes(1, 1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.repeat_rows(0)
        sheet.set_header("&C&A")  # the sheet's name
        write_text(sheet, 0, 0, "Student", self._look(**_HEADING))
        for column, heading in enumerate(headings, start=1):
            write_text(sheet, 0, column, heading, self._look(**_HEADING, align="center"))
        for row, name in enumerate(self._students, start=1):
            write_text(sheet, row, 0, name)
        return sheet

    def _percent(self, sheet: Any, row: int, column: int, percent: float, **look: object) -> None:
        coloured = self._look(num_format="0%", align="center", bg_color=shade(percent), **look)
        sheet.write_number(row, column, percent / 100, coloured)

    def _word(self, sheet: Any, row: int, column: int, score: Score) -> None:
        if score.word:
            write_text(sheet, row, column, score.word, self._look(italic=True, align="center"))

    def heat_map(self, table: HeatMap) -> None:
        sheet = self._sheet(table.title, list(map(_heading, table.columns)))
        for row, scores in enumerate(table.rows, start=1):
            for column, score in enumerate(scores, start=1):
                if score.percent is None:
                    self._word(sheet, row, column, score)
                else:
                    self._percent(sheet, row, column, score.percent)
        last = len(table.rows) + 1
        write_text(sheet, last, 0, "Class mean", self._look(bold=True, top=1))
        for column, percent in enumerate(table.means, start=1):
            if percent is not None:
                self._percent(sheet, last, column, percent, bold=True, top=1)

    def marks(self, table: HeatMap) -> None:
        """Each student has a total of their own, because a follow-up or a voided part changes it."""
        sheet = self._sheet("Marks", [text for topic in table.columns for text in (_heading(topic), "Out of")])
        for row, scores in enumerate(table.rows, start=1):
            for place, score in enumerate(scores):
                if score.percent is None:
                    self._word(sheet, row, 2 * place + 1, score)
                else:
                    sheet.write_row(row, 2 * place + 1, (score.earned, score.available), self._look(align="center"))

    def notes(self, lines: list[str]) -> None:
        sheet = self._book.add_worksheet("Notes")
        sheet.set_column(0, 0, _NOTE_WIDTH, self._look(text_wrap=True, valign="top"))
        for row, line in enumerate(lines):
            write_text(sheet, row, 0, line)


def workbook_of(markbook: Markbook) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        writer = _MarkbookWriter(book, markbook.students)
        for table in markbook.heat_maps:
            writer.heat_map(table)
        writer.marks(markbook.by_assignment)
        explanations = [f"{table.title}: {table.explanation}" for table in markbook.heat_maps]
        writer.notes([markbook.title, *explanations, *markbook.notes])
    return file.getvalue()
