"""The fields that take a class list, and the names as read that are shown beside them."""

import hashlib

from flask import request

from chainmark.grader.errors import ChainmarkError
from chainmark.roster.class_list import ClassList, accepted
from chainmark.roster.columns import Layout
from chainmark.roster.headings import cell
from chainmark.roster.listing import Clarification, NameReading, read_file, shortened
from chainmark.tables.spreadsheets import TITLE_ROWS
from chainmark.web.pages import page, uploads

_MOST_SHOWN = 500
_MOST_COLUMNS = 100
_NAME_PARTS = 3


def _given() -> tuple[str, bytes] | None:
    given, pasted = uploads("class"), request.form.get("names", "")
    if pasted.strip():
        given.append(("The names", pasted.replace("\r\n", "\n").encode()))
    if len(given) > 1:
        raise ChainmarkError("Names are pasted and a class list is chosen too. Keep one of them.")
    return given[0] if given else None


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _numbers(field: str) -> list[int]:
    return [number for number in request.form.getlist(field, type=int) if number >= 0]


def _number(field: str) -> int | None:
    return next(iter(_numbers(field)), None)


def _answer(data: bytes) -> Clarification:
    """What was said about one list is never applied to another."""
    if request.form.get("list-answered") != _fingerprint(data):
        return Clarification()
    answer = Clarification(_number("list-sheet"))
    if (heading := _number("list-heading")) is not None:
        answer.layout = Layout(heading, _numbers("list-name"), _number("list-id"), _number("list-email"))
        ticked = set(_numbers("list-keep"))
        answer.keep = {line: line in ticked for line in _numbers("list-doubted")}
    return answer


def chosen_class() -> ClassList | None:
    given = _given()
    if given is None:
        return None
    name, data = given
    reading = read_file(data, name, _answer(data))
    if reading.question:
        raise ChainmarkError("Answer the question about the class list first.")
    return accepted(reading)


def _column_labels(reading: NameReading) -> list[tuple[int, str]]:
    top = [cells for line, cells in reading.page.rows if line >= reading.layout.heading][:3]
    chosen = (*reading.layout.name, reading.layout.id, reading.layout.email)
    labels = []
    for column in range(reading.page.width):
        if column < _MOST_COLUMNS or column in chosen:
            sample = ", ".join(filter(None, (cell(cells, column) for cells in top)))
            labels.append((column, f"{column + 1}: {shortened(sample, 32)}"))
    return labels


def _problem(reading: NameReading) -> str:
    if not reading.question:
        try:
            accepted(reading)
        except ChainmarkError as error:
            return str(error)
    return ""


def _shown(name: str, data: bytes) -> str:
    answer = _answer(data)
    reading = read_file(data, name, answer)
    kept = [entry for entry in reading.entries if entry.kept]
    parts: list[int | None] = [*reading.layout.name]
    parts += [None] * (_NAME_PARTS - len(parts))
    return page(
        "names-as-read",
        reading=reading,
        problem=_problem(reading),
        fingerprint=_fingerprint(data),
        answered=answer != Clarification() and not reading.question,
        total=len(kept),
        students=kept[:_MOST_SHOWN],
        doubted=[entry for entry in reading.entries if entry.doubt][:_MOST_SHOWN],
        sheets=list(enumerate(each.grid.sheet for each in reading.pages)),
        lines=[(line, f"{line}: {shortened(' '.join(cells), 48)}") for line, cells in reading.page.rows[:TITLE_ROWS]],
        columns=_column_labels(reading),
        name_parts=parts,
    )


def preview() -> str:
    """Return the part of a page that shows how the list in this request is read."""
    given = _given()
    return "" if given is None else _shown(*given)
