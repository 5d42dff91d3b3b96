"""A second opinion on each glyph, from a small network that has seen only the made-up digits of tools/digit_forms.py.

The recogniser takes a 1 with an upstroke for a 7, a crossed 7 for a 4, and a curled 9 for a 5, and is often sure of it.
"""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np
from numpy.typing import NDArray

from chainmark.intake.scans.strokes import PenMark, lean

CLASSES = "0123456789?"
"""The last is for a glyph that is not one digit."""
WEIGHTS = "digit_shapes.npz"

_SIDE = 32
_ZONES = 7
_DIRECTIONS = 8
_CENTRES = (np.arange(_ZONES) + 0.5) * _SIDE / _ZONES - 0.5
_POOLING = np.exp(-0.5 * ((np.arange(_SIDE) - _CENTRES[:, None]) / 2.1) ** 2).astype(np.float32)


def digit_chances(glyph: PenMark) -> dict[str, float]:
    """Return the probability of each of `CLASSES`."""
    hidden, hidden_bias, output, output_bias = _weights()
    scores = np.maximum(features(glyph) @ hidden + hidden_bias, 0) @ output + output_bias
    odds = np.exp(scores - scores.max())
    return dict(zip(CLASSES, (odds / odds.sum()).tolist(), strict=True))


def features(glyph: PenMark) -> NDArray[np.float32]:
    """Return how much of the ink's edge faces each way in each zone. After a change, run tools/train_digits.py."""
    square = _squared(glyph)
    strength, angle = cv2.cartToPolar(cv2.Sobel(square, cv2.CV_32F, 1, 0), cv2.Sobel(square, cv2.CV_32F, 0, 1))
    turn = np.abs(angle * (_DIRECTIONS / (2 * np.pi)) - np.arange(_DIRECTIONS, dtype=np.float32)[:, None, None])
    planes = strength * np.maximum(0, 1 - np.minimum(turn, _DIRECTIONS - turn))
    zones = np.sqrt(_POOLING @ planes @ _POOLING.T).ravel()
    return np.asarray(zones / (zones.std() + 1e-6) - 1, np.float32)


def _squared(glyph: PenMark) -> NDArray[np.float32]:
    """Centre the ink in a square, with half of its lean taken out. A narrow glyph is widened, but stays narrower."""
    ys, xs = np.nonzero(glyph.solid)
    shear = 0.5 * float(np.clip(lean(glyph), -0.6, 0.6))
    upright = xs + shear * ys
    width, height = 4 * upright.std() + 1, 4 * ys.std() + 1
    down = (_SIDE - 2) / height
    across = (_SIDE - 2) / max(width, np.sqrt(width * height))
    middle = (_SIDE - 1) / 2
    move = np.array([[across, across * shear, middle - across * upright.mean()], [0, down, middle - down * ys.mean()]])
    square = cv2.warpAffine(np.clip(glyph.shade - 0.25, 0, 0.65), move, (_SIDE, _SIDE))
    return np.asarray(cv2.GaussianBlur(square, (0, 0), 0.7), np.float32)


@cache
def _weights() -> list[NDArray[np.float32]]:
    with files(__package__).joinpath(WEIGHTS).open("rb") as file, np.load(file) as arrays:
        return [arrays[name].astype(np.float32) for name in arrays.files]
