"""Handwriting as pen strokes: a made-up writer's characters, set out as numbers, fractions and lines of working."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from chainmark.simulated.glyphs import FORMS

Stroke = NDArray[np.float64]
"""Rows of x and y. A digit reaches from y = 0 down to the line, at y = 1."""

Hand = Callable[[str], list[Stroke]]
"""Gives the strokes of one character. They may start at any x."""

_SAME_AS = str.maketrans({"−": "-", "–": "-", "*": "×", "’": "'"})
_POWER_OR_CHARACTER = re.compile(r"\^(\d+|\w)|(.)")
_FRACTION = re.compile(r"([-−]?)([\d.,]+)/([\d.,]+)")
_POINTS_TO_A_CURVE = 6
_SPACE = 0.4


def made_up_hand(rng: Generator) -> Hand:
    """Return a writer with their own forms, slant and proportions, who never writes a character the same way twice."""
    forms = {character: choices[rng.integers(len(choices))] for character, choices in FORMS.items()}
    habits = {character: int(rng.integers(2**32)) for character in FORMS}
    slant, width, wobble = rng.uniform(-0.08, 0.28), rng.uniform(0.88, 1.15), rng.uniform(0.016, 0.03)

    def hand(character: str) -> list[Stroke]:
        character = unicodedata.normalize("NFD", character)[0]
        if character not in forms:
            character = "?"
        strokes = _warped(_path(forms[character]), 0.025, np.random.default_rng(habits[character]))
        lean = slant + rng.normal(0, 0.04)
        stretch = np.array([[width * rng.normal(1, 0.05), 0], [-lean, rng.normal(1, 0.055)]])
        return [(stroke - (0, 1)) @ stretch + (0, 1) for stroke in _warped(strokes, wobble, rng)]

    return hand


def line(text: str, hand: Hand, rng: Generator, spacing: float = 0.22) -> list[Stroke]:
    """Set characters side by side. What follows "^" is raised."""
    strokes: list[Stroke] = []
    x, drift = 0.0, 0.0
    for power, character in _POWER_OR_CHARACTER.findall(text.translate(_SAME_AS)):
        if character.isspace():
            x += _SPACE
            continue
        glyph = _raised(line(power, hand, rng, spacing)) if power else hand(character)
        left, _, right, _ = bounds(glyph)
        drift = 0.6 * drift + rng.normal(0, 0.025)
        strokes += moved(glyph, x - left, drift)
        gap = spacing * rng.uniform(0.7, 1.3)
        if character.isalpha():
            gap *= 0.7
        x += right - left + gap
    return strokes


def stacked(text: str, hand: Hand, rng: Generator, spacing: float = 0.22) -> list[Stroke]:
    """Write a fraction with one number above the other. Any other text is written on a line."""
    match = _FRACTION.fullmatch(text)
    if not match:
        return line(text, hand, rng, spacing)
    above, below = (line(number, hand, rng, spacing) for number in match.group(2, 3))
    width = max(bounds(above)[2], bounds(below)[2]) + rng.uniform(0.3, 0.6)
    strokes = [ruled((0, 0.5), (width, rng.normal(0.48, 0.03)), rng)]
    for number, y in ((above, -0.8), (below, 0.8)):
        strokes += moved(number, (width - bounds(number)[2]) / 2 + rng.normal(0, 0.05), y)
    if match[1]:
        strokes.append(ruled((-0.8, 0.52), (-0.35, 0.5), rng))
    return strokes


def ruled(start: Sequence[float], end: Sequence[float], rng: Generator) -> Stroke:
    """Return a line that is as straight as a hand draws one."""
    ends = np.array([start, end], np.float64)
    middle = ends.mean(axis=0) + rng.normal(0, 0.012 * np.linalg.norm(ends[1] - ends[0]), 2)
    return curve(np.array([ends[0], middle, ends[1]]))


def curve(points: Stroke) -> Stroke:
    """Return a Catmull-Rom spline through the points."""
    padded = np.vstack([points[:1], points, points[-1:]])[:, None]
    a, b, c, d = padded[:-3], padded[1:-2], padded[2:-1], padded[3:]
    t = np.linspace(0, 1, _POINTS_TO_A_CURVE, endpoint=False)[:, None]
    spans = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.vstack([spans.reshape(-1, 2), points[-1:]])


def bounds(strokes: Sequence[Stroke]) -> tuple[float, float, float, float]:
    """Return the left, top, right and bottom."""
    points = np.vstack(strokes)
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    return left, top, right, bottom


def moved(strokes: Sequence[Stroke], x: float, y: float) -> list[Stroke]:
    return [stroke + np.array([x, y]) for stroke in strokes]


def _raised(strokes: Sequence[Stroke]) -> list[Stroke]:
    return moved([stroke * 0.65 for stroke in strokes], 0, -0.35)


@cache
def _path(form: str) -> list[Stroke]:
    strokes = []
    for stroke in form.split("|"):
        curves: list[Stroke] = []
        for run in stroke.split(";"):
            points = np.array([point.split(",") for point in run.split()], np.float64) / 10
            if curves:
                points = np.vstack([curves[-1][-1:], points])
            curves.append(curve(points))
        strokes.append(np.vstack(curves))
    return strokes


def _warped(strokes: Sequence[Stroke], amount: float, rng: Generator) -> list[Stroke]:
    """Bend the plane with a few long waves, so that strokes which met still meet."""
    waves, phases, pushes = rng.normal(0, 3.5, (2, 3)), rng.uniform(0, 2 * np.pi, 3), rng.normal(0, amount, (3, 2))
    return [stroke + np.sin(stroke @ waves + phases) @ pushes for stroke in strokes]
