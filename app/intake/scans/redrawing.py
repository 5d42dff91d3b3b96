"""Draw a line of writing for the recogniser, in ways that make different mistakes."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from chainmark.intake.scans.characters import WrittenLine
from chainmark.intake.scans.strokes import SOLID, PenMark, joined, pen_width

Shade = NDArray[np.float32]

_HEIGHT = 48
_EDGE = 4
_GAP = 6
_POINT = 11


def views_of(line: WrittenLine) -> Iterator[NDArray[np.uint8]]:
    """Yield the line as it was written, and then tidied."""
    whole = joined(line.glyphs + line.points)
    yield _framed(np.clip((_scaled(whole, _HEIGHT / max(whole.height, line.height)) - 0.2) / 0.7, 0, 1), 10)
    yield _framed(_set_out(line, pen=3.5, lean=0.25), 4)
    yield _framed(_set_out(line, pen=5.5, lean=0), 6)


def _scaled(mark: PenMark, scale: float) -> Shade:
    size = (max(1, round(mark.width * scale)), max(1, round(mark.height * scale)))
    return np.asarray(cv2.resize(mark.shade, size, interpolation=cv2.INTER_CUBIC), np.float32)


def _framed(shade: Shade, above: int) -> NDArray[np.uint8]:
    return (255 - 255 * np.pad(shade, ((above, above), (12, 12)))).astype(np.uint8)


def _set_out(line: WrittenLine, pen: float, lean: float) -> Shade:
    """Give the characters one height, one width of stroke and even gaps, and make the points plain."""
    columns = []
    for mark in sorted(line.glyphs + line.points, key=lambda mark: mark.x):
        if mark in line.points:
            column = np.zeros((_HEIGHT + 2 * _EDGE, _POINT), np.float32)
            cv2.circle(column, (_POINT // 2, _HEIGHT), _POINT // 2 - 1, (1,), cv2.FILLED)
        else:
            scale = _HEIGHT / (mark.height if mark.height > 0.55 * line.height else line.height)
            column = _upright(_redrawn(mark, scale, pen), lean)
            spare = _HEIGHT + 2 * _EDGE - column.shape[0]
            column = np.pad(column, ((spare // 2, spare - spare // 2), (0, 0)))
        columns.append(np.pad(column, ((0, 0), (_GAP, _GAP))))
    return np.hstack(columns)


def _redrawn(mark: PenMark, scale: float, pen: float) -> Shade:
    solid = np.pad(_scaled(mark, scale) >= SOLID, _EDGE).astype(np.uint8)
    depth = cv2.distanceTransform(solid, cv2.DIST_L2, 3) - cv2.distanceTransform(1 - solid, cv2.DIST_L2, 3)
    was = pen_width(mark) * scale
    growth = np.clip((pen - was) / 2, -was / 4, _EDGE - 1)
    return np.asarray(np.clip((depth + growth + 1) / 2, 0, 1), np.float32)


def _upright(shade: Shade, lean: float) -> Shade:
    height, width = shade.shape
    sheared = cv2.warpAffine(shade, np.array([[1.0, lean, 0], [0, 1, 0]]), (width + round(lean * height), height))
    x, _, used, _ = cv2.boundingRect((sheared > 0.1).astype(np.uint8))
    return np.asarray(sheared[:, x : x + max(1, used)], np.float32)
