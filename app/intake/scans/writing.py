"""Tell the writing in the picture of a box from dust, noise and what is left of the box's outline."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from chainmark.intake.scans.strokes import SOLID, PenMark, marks_in

Crop = NDArray[np.uint8]
"""A box and 1.5 mm around it, at 8 pixels to a mm. Paper is 255, and all that was printed is painted out."""

# Lengths are in pixels, and darkness is out of 255.
MARGIN = 12
DUST = 7
"""A mark that is no larger is dust, unless it is where a point could be."""
_ALONG_THE_OUTLINE = 5
_WELL_OUTSIDE = 7
_JUST_VISIBLE = 6
_ABOVE_THE_GRAIN = 3
_FIRM = 70
_DIMMEST_PAPER = 215
_SHORTEST_FAINT_STROKE = 12
_SPECKS_OF_A_BROKEN_STROKE = 6


@dataclass(frozen=True)
class Writing:
    marks: list[PenMark]
    """Empty if the box holds only specks."""
    faint: bool
    """Whether some or all of it stands out too little to be trusted, and so may be missing from `marks`."""
    outside: bool


def writing_in(crop: Crop) -> Writing:
    paper = np.median(crop)
    if paper < _DIMMEST_PAPER:
        return Writing([], faint=True, outside=False)  # A smudge or a blot may hide anything.
    darkness = np.maximum(paper - crop, 0).astype(np.float32)
    smooth = np.asarray(cv2.GaussianBlur(darkness, (0, 0), 1), np.float32)
    visible = _JUST_VISIBLE + _ABOVE_THE_GRAIN * float(np.median(smooth))
    traces = [trace for trace in marks_in(SOLID * smooth / visible) if not _is_outline(trace, crop)]
    strokes = [trace for trace in traces if trace.size > DUST]
    if not strokes:
        return Writing([], len(traces) >= _SPECKS_OF_A_BROKEN_STROKE, outside=False)
    strength = float(np.percentile(np.concatenate([_under(trace, darkness)[trace.solid > 0] for trace in strokes]), 93))
    marks = [mark for mark in marks_in(_shade(darkness, traces, strength)) if not _is_outline(mark, crop)]
    firm = [mark for mark in marks if mark.size > DUST]
    if strength < _FIRM:
        faint = any(trace.size >= _SHORTEST_FAINT_STROKE for trace in strokes)
        return Writing(marks if firm and faint else [], faint, outside=False)
    faint = len(marks) - len(firm) >= _SPECKS_OF_A_BROKEN_STROKE or _has_lighter_writing(
        SOLID * smooth / (1.5 * visible), marks, crop
    )
    outside = any(_depths(mark, crop).min() < -_WELL_OUTSIDE for mark in firm)
    return Writing(marks if firm else [], faint, outside)


def _under(mark: PenMark, picture: NDArray[np.float32]) -> NDArray[np.float32]:
    return picture[mark.top : mark.bottom, mark.left : mark.right]


def _shade(darkness: NDArray[np.float32], traces: list[PenMark], strength: float) -> NDArray[np.float32]:
    """Scale the darkness so that a stroke is 1. Blur takes most from points and dashes, so light marks are raised."""
    shade = np.zeros_like(darkness)
    for trace in traces:
        own = _under(trace, darkness) * trace.solid
        full = np.clip(own.max(), 0.6 * strength, strength)
        _under(trace, shade)[:] += np.minimum(own / full, 1)
    return shade


def _has_lighter_writing(shade: NDArray[np.float32], marks: list[PenMark], crop: Crop) -> bool:
    """Whether there are strokes besides the marks: rubbed out, lightly made, or on the back of the paper."""
    covered = np.zeros_like(shade)
    for mark in marks:
        _under(mark, covered)[:] += mark.solid
    rest = shade * (cv2.dilate(covered, np.ones((9, 9), np.uint8)) == 0)
    traces = marks_in(rest)
    return any(trace.size >= _SHORTEST_FAINT_STROKE and _depths(trace, crop).max() > DUST for trace in traces)


def _depths(mark: PenMark, crop: Crop) -> NDArray[np.intp]:
    """Return how far inside the outline each pixel of a mark is."""
    ys, xs = np.nonzero(mark.solid)
    ys, xs = ys + mark.top, xs + mark.left
    depths: NDArray[np.intp] = np.minimum.reduce([ys, xs, crop.shape[0] - 1 - ys, crop.shape[1] - 1 - xs]) - MARGIN
    return depths


def _is_outline(mark: PenMark, crop: Crop) -> bool:
    is_round = mark.size <= DUST and mark.size < 2 * min(mark.width, mark.height)
    return not is_round and bool(np.abs(_depths(mark, crop)).max() <= _ALONG_THE_OUTLINE)
