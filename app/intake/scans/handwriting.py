"""Read what is written in answer boxes. Nothing here knows the right answer, and all of it is thread-safe."""

from collections.abc import Sequence

from chainmark.intake.scans.decoding import is_number
from chainmark.intake.scans.numerals import number_in
from chainmark.intake.scans.stacked import Stack, at_a_free_bar, at_a_touched_bar, has_two_storeys
from chainmark.intake.scans.strokes import PenMark
from chainmark.intake.scans.ticks import ticks_in
from chainmark.intake.scans.writing import Crop, writing_in
from chainmark.store.paper import BoxReading

__all__ = ["Crop", "read_numbers", "read_ticks"]


def read_numbers(crops: Sequence[Crop]) -> list[BoxReading]:
    """Return the number in each box, as it would be typed. A reading with a doubt is still the best guess."""
    return [_read_box(crop) for crop in crops]


def read_ticks(crops: Sequence[Crop]) -> list[BoxReading]:
    """Read all the boxes of one part, since a mark's meaning depends on the others."""
    return ticks_in(crops)


def _read_box(crop: Crop) -> BoxReading:
    writing = writing_in(crop)
    if not writing.marks:
        return BoxReading("?", "faint_writing") if writing.faint else BoxReading()
    reading = _number_or_fraction(writing.marks)
    if writing.faint:
        return BoxReading(reading.text, "faint_writing")
    if writing.outside:
        return BoxReading(reading.text, "outside_the_box")
    return reading


def _number_or_fraction(marks: list[PenMark]) -> BoxReading:
    if stack := at_a_free_bar(marks):
        return _fraction(stack)
    on_a_line = number_in(marks)
    two_storeys = has_two_storeys(marks)
    if not on_a_line.doubt and not two_storeys:
        return on_a_line
    stack = at_a_touched_bar(marks)
    if two_storeys:
        return _fraction(stack) if stack else BoxReading(on_a_line.text, "crossed_out")
    if stack and on_a_line.doubt == "unclear_writing" and not (fraction := _fraction(stack)).doubt:
        return BoxReading(fraction.text, "unclear_writing")  # Or it is one digit, with a bar of its own.
    return on_a_line


def _fraction(stack: Stack) -> BoxReading:
    above, below = number_in(stack.above), number_in(stack.below)
    if "?" in (above.text, below.text):
        return BoxReading("?", above.doubt or below.doubt)
    sign = "-" if stack.is_negative else ""
    text = f"{sign}{above.text}/{below.text}"
    if len(stack.beside) > len(sign) or not is_number(text.replace(",", ".")):
        return BoxReading(text, "unclear_writing")
    return BoxReading(text, above.doubt or below.doubt)
