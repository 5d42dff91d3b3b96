"""Signs that a box holds more than one plain number, however well the recogniser reads it."""

from collections.abc import Mapping
from itertools import pairwise

from chainmark.intake.scans.characters import WrittenLine
from chainmark.intake.scans.strokes import PenMark, holes, joined, longest_rule, overlap, pen_width, stroke_length

_LOOPS = {"0": 1, "2": 2, "4": 1, "6": 1, "8": 2, "9": 2, "%": 2}
"""The loops that a character may have. One more is allowed, where strokes happen to cross."""
_USUAL_INK = {"0": 3.2, "1": 2.0, "4": 2.4, "7": 2.4, "8": 3.1}
_MOST_INK = {"0": 3.9, "1": 2.7, "4": 3.1, "8": 3.9, "%": 4.0}
_LONGEST_STROKE = 1.35
"""These three are lengths, in heights of a digit."""
_NEARLY_TOO_MUCH = 0.86
_PLAINLY = 0.95
_NOT_ONE_DIGIT = 0.95


def is_crossed_out(line: WrittenLine, text: str) -> bool:
    """Whether there is a line through the writing, or more ink than its characters could need."""
    for glyph, shape in zip(line.glyphs, line.shapes, strict=True):
        if _is_struck(glyph, line) and not _is_a_wide_digit(shape, line):
            return True
    characters = text.replace(".", "")
    if len(characters) == len(line.glyphs):
        return any(_has_too_much_ink(glyph, own, line) for glyph, own in zip(line.glyphs, characters, strict=True))
    if text == "?":
        return any(len(holes(glyph)) > 3 for glyph in line.glyphs)
    return _has_too_much_ink(joined(line.glyphs), characters, line)


def _is_a_wide_digit(shape: Mapping[str, float], line: WrittenLine) -> bool:
    """Whether a long stroke is the digit's own. A crossed 7 that stands alone could be a cancelled 1 or 7."""
    digits = "12347" if len(line.glyphs) > 1 else "24"
    return max(shape[digit] for digit in digits) > _PLAINLY


def _is_struck(glyph: PenMark, line: WrittenLine) -> bool:
    if line.is_dash(glyph) or glyph.width < _LONGEST_STROKE * glyph.height:
        return False
    rule = longest_rule(glyph, steepest=0.7)
    is_through_the_middle = abs(rule.y_at(glyph.x) - glyph.y) < 0.25 * glyph.height
    longest = _LONGEST_STROKE if is_through_the_middle else 2  # The foot of a 2 may be long.
    return rule.length > max(longest * glyph.height, 0.75 * glyph.width)


def _has_too_much_ink(glyph: PenMark, characters: str, line: WrittenLine) -> bool:
    size = _size(glyph, len(characters), line)
    ink = stroke_length(glyph) / size / sum(_MOST_INK.get(character, 3.3) for character in characters)
    spare_loops = len(holes(glyph)) - sum(_LOOPS.get(character, 0) for character in characters)
    return ink > 1 or spare_loops > 1 or (spare_loops == 1 and ink > _NEARLY_TOO_MUCH)


def is_overwritten(line: WrittenLine, text: str, hard_to_read: bool) -> bool:
    """Whether one digit has the shape of two, or is heavier than the pen of the others would make it."""
    characters = text.replace(".", "")
    if len(characters) != len(line.glyphs):
        return False
    if any(own.isdigit() and shape["?"] > _NOT_ONE_DIGIT for own, shape in zip(characters, line.shapes, strict=True)):
        return True
    digits = [(glyph, digit) for glyph, digit in zip(line.glyphs, characters, strict=True) if digit.isdigit()]
    pen = min((pen_width(glyph) for glyph, _ in digits), default=1)
    most = 1.17 if hard_to_read else 1.42
    return any(
        glyph.solid.sum() / pen / _size(glyph, 1, line) > most * _USUAL_INK.get(digit, 2.7) for glyph, digit in digits
    )


def _size(glyph: PenMark, characters: int, line: WrittenLine) -> float:
    return max(glyph.height, line.height, (glyph.height + glyph.width / characters) / 2)


def has_two_numbers(line: WrittenLine) -> bool:
    marks = sorted(line.glyphs + line.points, key=lambda mark: mark.x)
    if any(-overlap(a, b) > 1.2 * line.height for a, b in pairwise(marks)):
        return True
    return joined(line.glyphs).height > 2 * line.height


def has_a_raised_digit(line: WrittenLine, text: str) -> bool:
    """Whether there is a power, which would be read as one more digit."""
    digits = [glyph for glyph in line.glyphs if not line.is_dash(glyph)]
    return not text.endswith("%") and any(b.bottom < a.y and b.top < a.top for a, b in pairwise(digits))
