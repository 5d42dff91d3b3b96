"""Make the weights of app/intake/scans/digit_shapes.py from made-up digits: python tools/train_digits.py"""

import re
from pathlib import Path

import cv2
import numpy as np
from digit_forms import FORMS
from numpy.random import Generator

from chainmark.intake.scans.digit_shapes import CLASSES, WEIGHTS, features
from chainmark.intake.scans.strokes import SOLID, PenMark
from chainmark.simulated.pen import Stroke, bounds, curve, moved

SAMPLES = 132_000
HIDDEN = 224
EPOCHS = 12
BATCH = 128
FINE = 3
"""Digits are drawn this many times too large, and then shrunk."""


def digit_strokes(digit: str, rng: Generator) -> list[Stroke]:
    """Return a digit about 1 high, in any of its forms, with every point nudged and the whole bent."""
    form = FORMS[digit][rng.integers(len(FORMS[digit]))]
    form = re.sub(r"\[(.*?)\]", lambda choices: rng.choice(choices[1].split("/")), form)
    shake = rng.uniform(0.01, 0.045)
    strokes = []
    for stroke in form.split("|"):
        runs: list[Stroke] = []
        for run in stroke.split(";"):
            points = np.array([point.split(",") for point in run.split()], np.float64) / 10
            points += rng.normal(0, shake, points.shape)
            if runs:
                points = np.vstack([runs[-1][-1:], points])
            runs.append(curve(points))
        strokes.append(np.vstack(runs) + rng.normal(0, 0.025, 2))
    waves, phases, pushes = rng.normal(0, 3.5, (2, 3)), rng.uniform(0, 2 * np.pi, 3), rng.normal(0, 0.035, (3, 2))
    stretch = np.array([[rng.lognormal(0.03, 0.25), rng.normal(-0.04, 0.12)], [rng.normal(-0.12, 0.2), 1]])
    return [(stroke + np.sin(stroke @ waves + phases) @ pushes) @ stretch for stroke in strokes]


def not_one_digit(rng: Generator) -> list[Stroke]:
    """Return digits that touch, one that is written over another, or one that is struck out."""
    first, second = (digit_strokes(digit, rng) for digit in rng.choice(list(FORMS), 2, replace=False))
    left, _, right, _ = bounds(first)
    if rng.random() < 0.2:
        ends = np.array([[left - rng.uniform(0.2, 0.6), 0.5], [right + rng.uniform(0.2, 0.6), 0.5]])
        return [*first, ends + np.array([0, 0.2]) * rng.normal(0, 1, (2, 1))]
    start = right - rng.uniform(0, 0.15) if rng.random() < 0.6 else left + rng.normal(0, 0.1)
    return first + moved(second, start - bounds(second)[0], rng.normal(0, 0.07))


def scanned(strokes: list[Stroke], rng: Generator) -> PenMark:
    left, top, right, bottom = bounds(strokes)
    scale, edge = FINE * rng.uniform(17, 42), 5 * FINE
    fine = np.zeros((round((bottom - top) * scale) + 2 * edge, round((right - left) * scale) + 2 * edge), np.uint8)
    paths = [((stroke - (left, top)) * scale + edge).astype(np.int32) for stroke in strokes]
    cv2.polylines(fine, paths, False, 255, int(rng.integers(2 * FINE - 1, 4 * FINE + 3)))
    small = cv2.resize(fine, None, fx=1 / FINE, fy=1 / FINE, interpolation=cv2.INTER_AREA).astype(np.float32)
    blurred = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.5, 1.3))
    shade = np.minimum(blurred / blurred.max() * rng.uniform(1, 1.25) * rng.normal(1, 0.05, blurred.shape), 1)
    x, y, width, height = cv2.boundingRect((shade >= SOLID).astype(np.uint8))
    return PenMark(0, 0, shade[y : y + height, x : x + width].astype(np.float32))


def sample(label: str, rng: Generator) -> PenMark:
    return scanned(digit_strokes(label, rng) if label in FORMS else not_one_digit(rng), rng)


def gradients(weights: list[np.ndarray], inputs: np.ndarray, targets: np.ndarray, rng: Generator) -> list[np.ndarray]:
    """Of the cross-entropy, with some inputs dropped so that no one zone decides."""
    hidden, hidden_bias, output, output_bias = weights
    inputs = inputs * (rng.random(inputs.shape, np.float32) > 0.15) / 0.85
    active = np.maximum(inputs @ hidden + hidden_bias, 0)
    scores = active @ output + output_bias
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    error = (odds / odds.sum(axis=1, keepdims=True) - targets) / len(inputs)
    blame = error @ output.T * (active > 0)
    return [inputs.T @ blame, blame.sum(axis=0), active.T @ error, error.sum(axis=0)]


def trained(inputs: np.ndarray, labels: np.ndarray, rng: Generator) -> list[np.ndarray]:
    """Descend with momentum, in steps that shrink to nothing."""
    shapes = [(inputs.shape[1], HIDDEN), (HIDDEN,), (HIDDEN, len(CLASSES)), (len(CLASSES),)]
    weights = [rng.normal(0, 0.04, shape).astype(np.float32) for shape in shapes]
    speeds = [np.zeros_like(weight) for weight in weights]
    targets = np.eye(len(CLASSES), dtype=np.float32)[labels]
    for rate in np.linspace(0.05, 0.001, EPOCHS).tolist():
        for batch in np.array_split(rng.permutation(len(inputs)), len(inputs) // BATCH):
            slopes = gradients(weights, inputs[batch], targets[batch], rng)
            for weight, speed, slope in zip(weights, speeds, slopes, strict=True):
                speed[:] = 0.9 * speed + slope + 3e-4 * weight
                weight -= rate * speed
    return weights


def main() -> None:
    rng = np.random.default_rng(0)
    labels = np.arange(SAMPLES) % len(CLASSES)
    inputs = np.stack([features(sample(CLASSES[label], rng)) for label in labels])
    weights = [weight.astype(np.float16) for weight in trained(inputs, labels, rng)]
    np.savez(Path(__file__).parents[1] / "app/intake/scans" / WEIGHTS, *weights)


if __name__ == "__main__":
    main()
