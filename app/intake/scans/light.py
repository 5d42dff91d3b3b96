"""Evening out the light on a page, and telling what kind of picture it is."""

import cv2
import numpy as np

from chainmark.intake.scans.pictures import Grey

_COARSE = 3  # the light is judged from a picture this many times smaller
_WIDEST_INK = 13  # in its pixels: about 6 mm
_WHITE = 0.95  # a shade this near to the paper's is paper
_DEEPEST_SHADOW = 0.3
_FREAKS = 30


def paper_light(grey: Grey) -> Grey:
    """Return the shade that bare paper has at each pixel of a page. The hard edge of a shadow is kept."""
    small = reduced(grey, _COARSE)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((_WIDEST_INK, _WIDEST_INK), np.uint8))
    # Grain lifts the brightest shade nearby above the paper's own.
    grain = np.median(cv2.subtract(paper, small)[::5, ::5])
    darkest = max(_DEEPEST_SHADOW * float(np.percentile(paper[::5, ::5], 90)), 1)
    shades = np.maximum(np.arange(256) - grain, darkest).astype(np.uint8)
    return cv2.resize(cv2.LUT(paper, shades), grey.shape[::-1], interpolation=cv2.INTER_LINEAR)


def evened(grey: Grey, light: Grey) -> Grey:
    """Return the picture with its paper at 255."""
    return cv2.divide(grey, light, scale=255 / _WHITE)


def reduced(grey: Grey, times: int) -> Grey:
    """Average squares of pixels. It is several times quicker when they fit exactly."""
    height, width = max(grey.shape[0] // times, 1), max(grey.shape[1] // times, 1)
    return cv2.resize(grey[: height * times, : width * times], (width, height), interpolation=cv2.INTER_AREA)


def has_no_greys(grey: Grey) -> bool:
    """Whether it was scanned in black and white, whatever it was saved as. Light pencil is lost in that."""
    sample = grey[::3, ::3]
    marked = np.count_nonzero(sample < 200)
    return bool(np.count_nonzero(sample < 56) > 0.98 * marked)


def sharpness(even: Grey) -> float:
    """Return how steep the steepest edges are for the darkness of the ink, whichever way is worse."""
    darkest = _highest(255 - even[::3])
    across = cv2.absdiff(even[::3, 1:], even[::3, :-1])
    down = cv2.absdiff(even[1::3], even[:-1:3])
    return min(_highest(across), _highest(down)) / max(darkest, 1)


def _highest(values: Grey) -> int:
    """Return the highest value but for a few, which may be noise."""
    counts = np.asarray(cv2.calcHist([values], [0], None, [256], [0, 256]), int).ravel()
    return int(np.searchsorted(counts.cumsum(), counts.sum() - _FREAKS))
