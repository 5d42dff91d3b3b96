"""Split a fraction that is written with one number above the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from chainmark.intake.scans.strokes import PenMark, RuledStroke, joined, longest_rule, marks_in, overlap, pen_width
from chainmark.intake.scans.writing import DUST


@dataclass(frozen=True)
class Stack:
    above: list[PenMark]
    below: list[PenMark]
    beside: list[PenMark]
    """All else that is not dust: a minus, or the whole part of a mixed number."""
    bar: RuledStroke

    @property
    def is_negative(self) -> bool:
        return any(mark.x < self.bar.left and mark.width > 1.5 * mark.height for mark in self.beside)


def at_a_free_bar(marks: Sequence[PenMark]) -> Stack | None:
    """Split at a bar that touches nothing."""
    for mark in sorted(marks, key=lambda mark: -mark.width):
        if mark.width <= DUST or mark.width < 1.8 * mark.height:
            continue
        ys, xs = np.nonzero(mark.solid)
        slope, y = np.polyfit(xs, ys, 1)
        if np.std(ys - slope * xs) > max(0.5 * pen_width(mark), 0.06 * mark.width):
            continue
        stack = _split(
            [other for other in marks if other is not mark], RuledStroke(mark.left, mark.right, mark.top + y, slope)
        )
        if stack and (abs(slope) < 0.25 or not stack.beside):  # Otherwise it is the stroke of a percent sign.
            return stack
    return None


def at_a_touched_bar(marks: Sequence[PenMark]) -> Stack | None:
    """Cut out the longest line across the middle. It may turn out to be only the bar of a 7."""
    whole = joined([mark for mark in marks if mark.size > DUST])
    bar = longest_rule(whole, steepest=0.3, clear_of_edges=0.25)
    pen = pen_width(whole)
    shade = whole.shade.copy()
    for x in range(max(bar.left - DUST, whole.left), min(bar.right + DUST, whole.right)):
        top = bar.y_at(x) - whole.top - pen / 2
        shade[max(0, round(top - 1)) : max(0, round(top + pen + 1)), x - whole.left] = 0
    pieces = marks_in(shade, whole.left, whole.top)
    stack = _split([piece for piece in pieces if piece.size > DUST or abs(piece.y - bar.y_at(piece.x)) > 2 * pen], bar)
    if stack is None or bar.length < 0.9 * max(joined(stack.above).width, joined(stack.below).width):
        return None
    return stack


def has_two_storeys(marks: Sequence[PenMark]) -> bool:
    """Whether one piece of writing stands above another."""
    tallest = max(mark.height for mark in marks)
    tall = [mark for mark in marks if mark.height > max(DUST, 0.35 * tallest)]
    return any(
        upper.bottom <= lower.top + 2 and overlap(upper, lower) > 0 and lower.bottom - upper.top > 1.3 * tallest
        for upper, lower in permutations(tall, 2)
    )


def _split(marks: Sequence[PenMark], bar: RuledStroke) -> Stack | None:
    above, below, beside = [], [], []
    for mark in marks:
        level = bar.y_at(min(max(mark.x, bar.left), bar.right))
        is_level = abs(mark.y - level) < max(0.3 * mark.height, 0.5 * mark.width)
        if is_level and not bar.left <= mark.x <= bar.right:
            if mark.size > DUST:
                beside.append(mark)
        elif mark.y < level:
            above.append(mark)
        else:
            below.append(mark)
    if not (_stands_at(above, bar) and _stands_at(below, bar)):
        return None
    return Stack(above, below, beside, bar)


def _stands_at(marks: Sequence[PenMark], bar: RuledStroke) -> bool:
    return any(mark.height > DUST and mark.right > bar.left and mark.left < bar.right for mark in marks)
