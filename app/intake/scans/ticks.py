"""Read boxes that are ticked, crossed or filled in."""

from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np

from chainmark.intake.scans.strokes import PenMark, holes, joined, longest_rule, marks_in, stroke_length
from chainmark.intake.scans.writing import DUST, MARGIN, Crop, writing_in
from chainmark.store.paper import BoxReading

Sort = Literal["nothing", "faint", "outside", "dot", "tick", "cross", "filled", "cancelled"]

_READINGS: dict[Sort, BoxReading] = {
    "nothing": BoxReading(),
    "faint": BoxReading("x", "faint_writing"),
    "outside": BoxReading("", "outside_the_box"),
    "dot": BoxReading("", "unclear_writing"),
    "tick": BoxReading("x"),
    "cross": BoxReading("x"),
    "filled": BoxReading("x"),
    "cancelled": BoxReading("", "crossed_out"),
}
_CHOICES = {"tick", "cross", "filled"}
_PAINTED_OUT = 5
"""How far inside the outline, in pixels, ink may have gone with it."""
_FILLED = 0.85


def ticks_in(crops: Sequence[Crop]) -> list[BoxReading]:
    sorts = [_sort(crop) for crop in crops]
    if len(_CHOICES.intersection(sorts)) < 2:
        return [_READINGS[sort] for sort in sorts]
    # Beside a tick, a cross may mean "not this one", and a filled box "I did not mean it".
    plainest = "tick" if "tick" in sorts else "cross"
    return [
        BoxReading("x" if sort == plainest else "", "crossed_out") if sort in _CHOICES else _READINGS[sort]
        for sort in sorts
    ]


def _sort(crop: Crop) -> Sort:
    writing = writing_in(crop)
    if writing.faint:
        return "faint"
    if not writing.marks:
        return "nothing"
    # A tick's tail often leaves its box, so only what is inside counts.
    everything = joined([PenMark(0, 0, np.zeros(crop.shape, np.float32)), *writing.marks])
    edge = MARGIN + _PAINTED_OUT
    inside = PenMark(0, 0, everything.shade[edge:-edge, edge:-edge])
    strokes = [mark for mark in marks_in(inside.shade) if mark.size > DUST]
    if not strokes:
        return "outside"
    if inside.solid.mean() >= _FILLED:
        return "filled"
    return _shape(joined(strokes), inside.size)


def _shape(mark: PenMark, box: int) -> Sort:
    if mark.size < 0.35 * box:
        return "dot"
    notches = _notches(mark)
    if holes(mark) or notches > 4 or stroke_length(mark) > 2.8 * mark.size or mark.solid.sum() > 0.42 * box**2:
        return "cancelled"
    if longest_rule(mark, steepest=0.3).length > 0.8 * box:
        return "cancelled"
    return "cross" if notches >= 3 else "tick"


def _notches(mark: PenMark) -> int:
    """Count the angles between a mark's arms: one for a tick, and four for a cross."""
    hull = np.zeros_like(mark.solid)
    cv2.fillConvexPoly(hull, cv2.convexHull(cv2.findNonZero(mark.solid)), (1,))
    bays = cv2.erode(hull - mark.solid, np.ones((2, 2), np.uint8), borderValue=(0,))
    _, _, boxes, _ = cv2.connectedComponentsWithStats(bays, connectivity=4)
    return int((boxes[1:, cv2.CC_STAT_AREA] >= 0.012 * mark.size**2).sum())
