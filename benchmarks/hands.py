"""Real people's pen strokes, from a folder that holds hands.json, for the simulated pen.

The strokes come from CROHME, which is for research only, so they are not in this project. In that file a stroke is
[x, y, x, y, ...], with y downwards and digits about 50 high.
"""

import json
from pathlib import Path

import numpy as np
from numpy.random import Generator

from chainmark.simulated.pen import Hand, Stroke, bounds, made_up_hand

DIGIT_HEIGHT = 50


def is_held_out(writer: int) -> bool:
    """The reader's thresholds are tuned on the even writers only. Never change this split."""
    return writer % 2 == 1


def real_hands(folder: Path, rng: Generator, *, held_out: bool) -> dict[int, Hand]:
    """Return each writer's hand. Only its digits are theirs: its other characters are made up."""
    return {entry["writer"]: _hand(entry["digits"], rng) for entry in _entries(folder / "hands.json", held_out)}


def _entries(path: Path, held_out: bool) -> list[dict]:
    return [entry for entry in json.loads(path.read_bytes()) if is_held_out(entry["writer"]) == held_out]


def _strokes(flat: list[list[int]]) -> list[Stroke]:
    return [np.array(stroke, np.float64).reshape(-1, 2) / DIGIT_HEIGHT for stroke in flat]


def _hand(digits: dict[str, list], rng: Generator) -> Hand:
    made_up = made_up_hand(rng)

    def hand(character: str) -> list[Stroke]:
        if character not in digits:
            return made_up(character)
        samples = digits[character]
        strokes = _strokes(samples[rng.integers(len(samples))])
        left, top, _, bottom = bounds(strokes)
        scale = rng.normal(1, 0.04) / (bottom - top)
        return [(stroke - (left, bottom)) * scale + (0, 1) for stroke in strokes]

    return hand
