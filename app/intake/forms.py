"""Tells a download from Google or Microsoft Forms, in any language, from a table that the teacher typed.

It matters because a student's row cannot award marks or correct another. Where it is not clear, a table is taken for
a form's, which at worst sends something to the teacher.
"""

import re

from msgspec.structs import replace

from chainmark.grader.patterns import deferred
from chainmark.roster.names import identity_headings
from chainmark.tables.spreadsheets import HeadedRows, heading

_TIME = deferred(r"\d ?[-./年] ?\d+ ?[-./月] ?\d+\D+\d\d?[:.]\d\d")
_EMAIL = deferred(r"\S+@\S+")
_STAMPS = ("timestamp", "start time")
# What a teacher calls a column of dates. Google's own heading is none of these.
_TEACHERS_DATE = deferred(
    r"\b(?:received|handed|submitted|marked|entered|typed|collected|sat|when|date|time|fecha|recibido|entregado|reçu"
    r"|rendu|datum|eingang|abgabe)\b"
)
_BESIDE_A_QUESTION = deferred(r"(.+?)\s*\[[^\[\]]+\]", re.DOTALL)
_EXTRAS = deferred(r"^(?:points|feedback)\s-\s|^\W*\w{2,3}\W+(?:working|method)\W*$", re.IGNORECASE)


def _holds_times(table: HeadedRows, column: int) -> bool:
    return column < len(table.header) and any(_TIME.search(cells[column]) for _, cells in table.rows)


def _is_microsoft(table: HeadedRows) -> bool:
    """Its rows open with a response's number, the times of starting and finishing, an email and a name."""
    if len(table.header) < 6 or heading(table.header[0]) != "id" or identity_headings(table.header[1:3]):
        return False
    return _holds_times(table, 1) and _holds_times(table, 2)


def is_form(table: HeadedRows) -> bool:
    if _is_microsoft(table):
        return True
    if heading(table.header[0]) == "student":  # as in the table that Chainmark writes for the teacher
        return False
    if table.column(*_STAMPS) is not None:
        return True
    return _holds_times(table, 0) and not _TEACHERS_DATE.search(heading(table.header[0]))


def in_english(table: HeadedRows) -> HeadedRows:
    """Give the columns that Microsoft fills in the headings that say what they hold."""
    if not _is_microsoft(table):
        return table
    anonymous = not any(_EMAIL.fullmatch(cells[3]) for _, cells in table.rows)
    own = ["response", "started", "finished", "anonymous" if anonymous else "email", "name"]
    return replace(table, header=[*own, *table.header[5:]])


def extra_columns(table: HeadedRows) -> set[int]:
    """Return the columns of scores, feedback and working that stand beside the answers, such as "1a [Score]"."""
    titles = set(table.header)
    extras = set()
    for column, text in enumerate(table.header):
        beside = _BESIDE_A_QUESTION.fullmatch(text)
        if _EXTRAS.search(text) or (beside and beside[1] in titles):
            extras.add(column)
    return extras
