"""Sort the marks of one line of writing into characters, by their size, place and shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from chainmark.intake.scans.digit_shapes import digit_chances
from chainmark.intake.scans.strokes import PenMark, holes, is_straight, joined, lean, overlap, pen_width


@dataclass(frozen=True)
class WrittenLine:
    glyphs: list[PenMark]
    """From left to right, without the points. One may be several characters that touch."""
    points: list[PenMark]
    """Decimal points and commas that touch nothing."""
    strays: list[PenMark]
    """Dots above the writing, as in a recurring decimal, and anything below it."""
    caps: list[PenMark]
    """Strokes that float above a glyph, and are counted as part of it: the top of a 5, or a recurring decimal's bar."""
    height: float
    """Of a digit."""

    @cached_property
    def shapes(self) -> list[dict[str, float]]:
        """For each glyph, the chance that it is each digit, going by its shape alone."""
        return [digit_chances(glyph) for glyph in self.glyphs]

    @cached_property
    def slash(self) -> int | None:
        """The place of a straight glyph that is taller than the rest, and leans more, by enough not to be a 1."""
        digits = [glyph for glyph in self.glyphs if not self.is_dash(glyph)]
        scores = {}
        for glyph in digits[1:-1]:
            if is_straight(glyph) and lean(glyph) > 0.18:
                others = [other for other in digits if other is not glyph]
                taller = glyph.height / median(other.height for other in others) - 1
                scores[self.glyphs.index(glyph)] = 2 * taller + lean(glyph) - median(map(lean, others))
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best is not None and scores[best] > 0.25 else None

    @property
    def decimal_mark(self) -> str:
        if any(point.height > max(0.28 * self.height, 1.3 * point.width) for point in self.points):
            return ","
        return "."

    def is_dash(self, glyph: PenMark) -> bool:
        return glyph.height < 0.4 * self.height and glyph.width > 1.3 * glyph.height

    def place_of(self, point: PenMark) -> int:
        """Return how many glyphs come before a point."""
        return sum(glyph.x < point.x for glyph in self.glyphs)


def line_of(marks: Sequence[PenMark]) -> WrittenLine:
    tall = _tall(marks)
    height = median(mark.height for mark in tall)
    whole = joined(tall)
    pen = pen_width(whole)
    strokes, points, strays, caps = list(tall), [], [], []
    for mark in (mark for mark in marks if mark not in tall):
        near = min(tall, key=lambda other: abs(other.x - mark.x))
        is_dot = mark.size <= max(0.25 * height, 1.7 * pen) and mark.width < 2 * mark.height
        if is_dot and (mark.solid.sum() < 0.25 * pen**2 or _distance(mark, whole) > 0.9 * height):
            continue  # Dust.
        if _is_above_or_below(mark, near, height):
            if is_dot or mark.y > near.y:
                strays.append(mark)
            else:
                caps.append(mark)
        elif _is_point(mark, near, height, is_dot) and mark.x < max(other.x for other in tall):
            points.append(mark)
        elif not is_dot or overlap(mark, near) > -0.15 * height:
            strokes.append(mark)
    return WrittenLine(_glyphs(strokes + caps, height), points, strays, caps, height)


def _tall(marks: Sequence[PenMark]) -> list[PenMark]:
    """Return the marks that are the bodies of digits, leaving out a long comma."""
    tallest = max(mark.height for mark in marks)
    tall = [mark for mark in marks if mark.height >= tallest / 2]
    middle, base = median(mark.y for mark in tall), median(mark.bottom for mark in tall)
    return [mark for mark in tall if mark.top < middle or mark.bottom <= base or holes(mark)]


def _distance(a: PenMark, b: PenMark) -> int:
    return max(-overlap(a, b), a.top - b.bottom, b.top - a.bottom)


def _is_above_or_below(mark: PenMark, near: PenMark, height: float) -> bool:
    if overlap(mark, near) < 0.6 * min(mark.width, near.width):
        return False
    return mark.bottom < near.top - 0.05 * height or mark.top > near.bottom + 0.25 * height


def _is_point(mark: PenMark, near: PenMark, height: float, is_dot: bool) -> bool:
    if near.left + 0.2 * near.width < mark.x < near.right - 0.2 * near.width:
        return mark.y > near.bottom and mark.width < 0.55 * height
    if is_dot:
        return mark.y > near.top + 0.3 * near.height
    if mark.size < 0.42 * height and mark.width < 2.5 * mark.height and mark.y > near.top + 0.65 * near.height:
        return overlap(mark, near) <= 1 or mark.bottom > near.bottom
    # A long comma hangs lower than the second stroke of a 4 does.
    return mark.y > near.top + 0.9 * max(near.height, height) and mark.width < max(0.55 * height, mark.height)


def _glyphs(strokes: Sequence[PenMark], height: float) -> list[PenMark]:
    """Join the strokes of each character, such as the two of a 4 or a 5."""
    glyphs: list[PenMark] = []
    for stroke in sorted(strokes, key=lambda mark: -mark.height):
        owners = [glyph for glyph in glyphs if _belongs(stroke, glyph, height)]
        if owners:
            owner = max(owners, key=lambda glyph: overlap(glyph, stroke))
            glyphs[glyphs.index(owner)] = joined([owner, stroke])
        else:
            glyphs.append(stroke)
    return sorted(glyphs, key=lambda glyph: glyph.x)


def _is_arm_of_a_four(stroke: PenMark, stem: PenMark, height: float) -> bool:
    is_close = stroke.x < stem.x and overlap(stroke, stem) > -0.12 * height
    is_raised = stroke.height > 0.4 * height and stroke.bottom < stem.bottom - 0.2 * height
    return is_close and is_raised and is_straight(stem) and lean(stem) < 0.4 and not holes(stroke)


def _is_stem_of_a_four(stroke: PenMark, arm: PenMark, height: float) -> bool:
    """Whether it is the second stroke of a 4 whose first is the longer."""
    is_close = stroke.x > arm.x and overlap(stroke, arm) > -0.15 * height
    is_lowered = stroke.top > arm.top + 0.25 * arm.height and stroke.bottom > arm.bottom + 0.1 * height
    return is_close and is_lowered and digit_chances(joined([arm, stroke]))["4"] > 0.8


def _belongs(stroke: PenMark, glyph: PenMark, height: float) -> bool:
    shared = overlap(stroke, glyph)
    if _is_arm_of_a_four(stroke, glyph, height) or _is_stem_of_a_four(stroke, glyph, height):
        return True
    if stroke.height > 0.65 * height:
        return shared > 0.7 * min(stroke.width, glyph.width)
    if stroke.x < glyph.left and stroke.height < 0.4 * height:
        return shared > 0.3 * stroke.width  # A minus may reach a little over its digit.
    is_flag = stroke.height < 0.4 * height and stroke.y < glyph.top + 0.3 * glyph.height
    return (
        shared > 0 or (is_flag and shared > -0.25 * height) or (stroke.size < 0.3 * height and shared > -0.15 * height)
    )
