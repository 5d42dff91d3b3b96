"""Pieces of ink, and how to measure them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

SOLID = 0.45
"""The shade at the edge of a stroke."""

_SMALLEST_HOLE = 4


@dataclass(frozen=True, eq=False)
class PenMark:
    """Some ink, and where it is in the crop."""

    left: int
    top: int
    shade: NDArray[np.float32]
    """From 0 for paper to 1 for the middle of a stroke. The ink itself is where it is `SOLID` or more."""

    @property
    def width(self) -> int:
        return int(self.shade.shape[1])

    @property
    def height(self) -> int:
        return int(self.shade.shape[0])

    @property
    def size(self) -> int:
        return max(self.width, self.height)

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def x(self) -> float:
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        return self.top + self.height / 2

    @cached_property
    def solid(self) -> NDArray[np.uint8]:
        return (self.shade >= SOLID).astype(np.uint8)


def marks_in(shade: NDArray[np.float32], left: int = 0, top: int = 0) -> list[PenMark]:
    """Return each connected piece of ink."""
    count, labels, boxes, _ = cv2.connectedComponentsWithStats((shade >= SOLID).astype(np.uint8))
    marks = []
    for label in range(1, count):
        x, y, width, height = boxes[label, :4].tolist()
        window = np.s_[y : y + height, x : x + width]
        with_its_edge = cv2.dilate((labels[window] == label).astype(np.uint8), np.ones((3, 3), np.uint8))
        marks.append(PenMark(left + x, top + y, (shade[window] * with_its_edge).astype(np.float32)))
    return marks


def joined(marks: Sequence[PenMark]) -> PenMark:
    left, top = min(mark.left for mark in marks), min(mark.top for mark in marks)
    shade = np.zeros((max(mark.bottom for mark in marks) - top, max(mark.right for mark in marks) - left), np.float32)
    for mark in marks:
        window = shade[mark.top - top : mark.bottom - top, mark.left - left : mark.right - left]
        np.maximum(window, mark.shade, out=window)
    return PenMark(left, top, shade)


def stroke_length(mark: PenMark) -> float:
    """Return how far the pen went, which is half the way round its ink."""
    outlines, _ = cv2.findContours(mark.solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return sum(cv2.arcLength(outline, True) for outline in outlines) / 2


def pen_width(mark: PenMark) -> float:
    return float(mark.solid.sum()) / max(1.0, stroke_length(mark))


def lean(mark: PenMark) -> float:
    """Return how far a mark goes to the right for each step up."""
    moments = cv2.moments(mark.solid, binaryImage=True)
    return -moments["mu11"] / max(moments["mu02"], 1)


def is_straight(mark: PenMark) -> bool:
    """Whether it is one straight stroke, from top to bottom."""
    ys, xs = np.nonzero(mark.solid)
    return bool(np.std(xs + lean(mark) * ys) < 0.07 * mark.height)


def holes(mark: PenMark) -> list[int]:
    """Return the height of each piece of paper that the ink encloses."""
    _, _, boxes, _ = cv2.connectedComponentsWithStats(1 - np.pad(mark.solid, 1), connectivity=4)
    return [height for _, _, _, height, area in boxes[2:].tolist() if area >= _SMALLEST_HOLE]


def overlap(a: PenMark, b: PenMark) -> int:
    """Return how many columns two marks have in common, or minus the gap between them."""
    return min(a.right, b.right) - max(a.left, b.left)


@dataclass(frozen=True)
class RuledStroke:
    """A straight line of ink."""

    left: int
    right: int
    y: float
    """At its left end."""
    slope: float

    @property
    def length(self) -> int:
        return self.right - self.left

    def y_at(self, x: float) -> float:
        return self.y + self.slope * (x - self.left)


def longest_rule(mark: PenMark, steepest: float, clear_of_edges: float = 0) -> RuledStroke:
    """Return the longest line across a mark. A share of its height may be left out at the top and at the bottom."""
    thick = cv2.dilate(mark.solid, np.ones((2, 1), np.uint8))
    edge = round(clear_of_edges * mark.height)
    thick[:edge] = 0
    thick[mark.height - edge :] = 0
    best = RuledStroke(mark.left, mark.left, mark.y, 0)
    for slope in sorted(np.arange(-steepest, steepest + 0.01, 0.05).tolist(), key=abs):
        rise = round(abs(slope) * mark.width)
        level = np.array([[1, 0, 0], [-slope, 1, rise]])
        rows = cv2.warpAffine(thick, level, (mark.width, mark.height + 2 * rise), flags=cv2.INTER_NEAREST)
        changes = np.flatnonzero(np.diff(np.pad(rows, ((0, 0), (1, 1))).ravel()))
        lengths = changes[1::2] - changes[::2]
        if lengths.size and lengths.max() > best.length:
            starts = changes[::2][lengths == lengths.max()]
            row, x = divmod(int(starts[len(starts) // 2]), mark.width + 2)
            best = RuledStroke(
                mark.left + x, mark.left + x + int(lengths.max()), mark.top + row - rise + slope * x, slope
            )
    return best
