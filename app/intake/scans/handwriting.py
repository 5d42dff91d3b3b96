"""Read what is written in answer boxes. Nothing here knows the right answer."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from chainmark.intake.scans.decoding import spellings
from chainmark.intake.scans.recogniser import recognise
from chainmark.store.paper import BoxReading

Crop = NDArray[np.uint8]
"""A box and 1.5 mm around it, at 8 pixels to a mm. Paper is 255, and all that was printed is painted out."""


def read_numbers(crops: Sequence[Crop]) -> list[BoxReading]:
    return [_number(crop) for crop in crops]


def read_ticks(crops: Sequence[Crop]) -> list[BoxReading]:
    """Read the boxes of one part."""
    return [BoxReading("x") if (crop < 160).sum() > 20 else BoxReading() for crop in crops]


def _number(crop: Crop) -> BoxReading:
    if (crop < 160).sum() <= 20:
        return BoxReading()
    x, y, width, height = cv2.boundingRect((crop < 160).astype(np.uint8))
    line = np.pad(crop[y : y + height, x : x + width], height // 5, constant_values=255)
    numbers = spellings(recognise(line))
    if not numbers:
        return BoxReading("?", "unclear_writing")
    text = max(numbers, key=numbers.__getitem__)
    return BoxReading(text, "" if numbers[text] > 0.9 else "unclear_writing")
