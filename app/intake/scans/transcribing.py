"""Turns what was read in a part's boxes into the text that a student would have typed."""

from collections.abc import Iterator, Sequence

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.issue.printed import PrintedPart, Rect
from chainmark.grader.reading.arrays import GAP
from chainmark.grader.shapes.shape import Boxes, Field, Ticks
from chainmark.store.paper import UNREAD, Doubt, OnPaper, PageReading, PartReading


def fields_of(assignment: Assignment, sheet: str, part: str) -> tuple[Field, ...]:
    question, index = assignment.part_names()[part]
    record = assignment.questions[question]
    variant = record.variants[next(each for each in assignment.sheets if each.code == sheet).variants[question]]
    return variant.parts[index].shape(record.facts(variant)).fields(assignment.language)


def _grid(grid: Boxes, texts: Iterator[str]) -> str:
    rows = ["\t".join(next(texts) or GAP for _ in grid.columns) for _ in grid.rows]
    return (f"{grid.name} = " if grid.name else "") + "\n".join(rows)


def _typed(fields: Sequence[Field], texts: Sequence[str]) -> str:
    if not any(texts):
        return ""
    if isinstance(fields[0], Ticks):
        return "; ".join(label for label, text in zip(fields[0].labels, texts, strict=True) if text)
    if not isinstance(fields[0], Boxes) or fields[0].algebra:
        return UNREAD
    remaining = iter(texts)
    return "\n".join(_grid(field, remaining) for field in fields if isinstance(field, Boxes))


def _doubt(part: PartReading) -> Doubt:
    return part.doubt or next((cell.doubt for cell in part.cells if cell.doubt), "")


def _around(cells: Sequence[Rect]) -> Rect:
    left, top = min(cell.x for cell in cells), min(cell.y for cell in cells)
    right, bottom = max(cell.x + cell.width for cell in cells), max(cell.y + cell.height for cell in cells)
    return Rect(left, top, right - left, bottom - top)


def transcribed(reading: PageReading, printed: PrintedPart, fields: Sequence[Field]) -> OnPaper:
    """Return one answer on a page. If the page was not placed, the teacher has the whole of it to look at."""
    part = reading.parts.get(printed.name) if reading.finding == "placed" else None
    if part is None:
        return OnPaper(reading.id, None, None, UNREAD, "page_not_placed")
    text = _typed(fields, [cell.text for cell in part.cells])
    return OnPaper(reading.id, printed.area, _around(printed.cells), text, _doubt(part))
