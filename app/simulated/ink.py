"""Put strokes on a page, as a pen or a pencil leaves them."""

from collections.abc import Sequence

import cv2
import numpy as np
from msgspec import Struct
from numpy.random import Generator
from numpy.typing import NDArray

from chainmark.simulated.pen import Stroke, bounds

Canvas = NDArray[np.uint8]
"""A grey picture, in which 255 is white."""

PIXELS_TO_A_MM = 8
_FINER = 3
_POINTS_AT_ONE_PRESSURE = 4


class Pen(Struct, frozen=True):
    width: float
    """In mm."""
    darkness: float
    """The share of the light that its line takes away."""
    grain: float


BALLPOINT = Pen(0.38, 0.84, 0.07)
GEL = Pen(0.48, 0.93, 0.03)
PENCIL = Pen(0.45, 0.6, 0.16)
FAINT_PENCIL = Pen(0.36, 0.22, 0.2)


def draw(page: Canvas, strokes: Sequence[Stroke], pen: Pen, rng: Generator) -> None:
    """Draw strokes that are given in mm from the top left of the page."""
    left, top, right, bottom = bounds(strokes)
    x, y = (max(0, int((edge - 1) * PIXELS_TO_A_MM)) for edge in (left, top))
    end_x, end_y = (max(0, int((edge + 1) * PIXELS_TO_A_MM)) for edge in (right, bottom))
    patch = page[y:end_y, x:end_x]
    if not patch.size:
        return
    fine = np.zeros((patch.shape[0] * _FINER, patch.shape[1] * _FINER), np.uint8)
    for stroke in strokes:
        points = np.rint((stroke * PIXELS_TO_A_MM - (x, y)) * _FINER).astype(np.int32)
        _press(fine, points, pen.width * PIXELS_TO_A_MM * _FINER, rng)
    cover = cv2.resize(fine, patch.shape[::-1], interpolation=cv2.INTER_AREA) / 255
    patch[:] = patch * (1 - np.clip(cover * pen.darkness * rng.normal(1, pen.grain, patch.shape), 0, 1))


def _press(canvas: Canvas, points: NDArray[np.int32], width: float, rng: Generator) -> None:
    """Draw one stroke, with a pressure that swells and fades, and eases as the pen is lifted."""
    phase, pace = rng.uniform(0, 2 * np.pi), rng.uniform(0.08, 0.2)
    for start in range(0, len(points), _POINTS_AT_ONE_PRESSURE):
        pressure = 0.92 + 0.08 * np.sin(phase + pace * start)
        if start and start + _POINTS_AT_ONE_PRESSURE >= len(points):
            pressure *= 0.88
        run = points[start : start + _POINTS_AT_ONE_PRESSURE + 1]
        if len(run) == 1:
            run = np.repeat(run, 2, axis=0)
        cv2.polylines(canvas, [run], False, (255 * pressure,), max(1, round(width * pressure) - 1))
