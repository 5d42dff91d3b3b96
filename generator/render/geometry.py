"""Places the states, arrows and labels of a transition diagram, in points with y downwards, for every format."""

import textwrap
import unicodedata
from cmath import rect
from functools import lru_cache
from math import hypot, pi, sin

from msgspec import Struct

from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.document import Diagram
from chainmark.grader.text.language import Language

MAX_ARROWS = 48
_MAX_WIDTH = 420
_GAPS = (70, 88, 110, 135, 165, 200, 250)
_LINE = 11.5
_LABEL_HEIGHT = 12.0

Point = tuple[float, float]
Curve = tuple[complex, complex, complex, complex]


class Arrow(Struct, frozen=True):
    curve: tuple[Point, ...]
    """The four points of a cubic Bézier curve."""
    head: tuple[Point, ...]
    label: Point


class Geometry(Struct, frozen=True, eq=False):
    width: float
    height: float
    scale: float
    """How much to shrink it by to fit the page."""
    radii: Point
    states: tuple[Point, ...]
    names: tuple[tuple[Point, str], ...]
    """Each line of each name, with its centre."""
    arrows: tuple[Arrow, ...]
    label_size: Point


def _character_width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@":
        return 10.0
    if character in " .,'ijltfI":
        return 3.2
    if character.isupper() or character in "+−":
        return 7.2
    return 5.4


def text_width(text: str) -> float:
    """Estimate, on the generous side, the width of text at 10 points."""
    return sum(map(_character_width, text))


def _at(curve: Curve, t: float) -> complex:
    a, b, c, d = curve
    return (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d


def _unit(z: complex) -> complex:
    return z / abs(z)


def _rim(centre: complex, direction: complex, radii: Point) -> complex:
    return centre + direction / hypot(direction.real / radii[0], direction.imag / radii[1])


def _centres(size: int, radii: Point, gap: float) -> list[complex]:
    first = {2: pi, 3: -pi / 2}.get(size, -pi / 2 - pi / size)
    corners = [rect(1, first + 2 * pi * i / size) / (2 * sin(pi / size)) for i in range(size)]
    return [complex(z.real * (2 * radii[0] + gap * 1.2), z.imag * (2 * radii[1] + gap)) for z in corners]


def _curve(centres: list[complex], source: int, target: int, two_way: bool, radii: Point) -> Curve:
    start, end = centres[source], centres[target]
    if source == target:
        out = _unit(start) if len(centres) == 2 or abs(start.real) < 1 else _unit(complex(start.real, start.imag / 3))
        leaving, returning = out * rect(1, -0.5), out * rect(1, 0.5)
        a = _rim(start, complex(leaving.real * radii[0], leaving.imag * radii[1]), radii)
        d = _rim(start, complex(returning.real * radii[0], returning.imag * radii[1]), radii)
        return a, a + out * rect(34, -0.55), d + out * rect(34, 0.55), d
    control = (start + end) / 2 + (end - start) * -1j * (min(0.2, 34 / abs(end - start)) if two_way else 0)
    a, d = _rim(start, control - start, radii), _rim(end, control - end, radii)
    return a, a + (control - a) * 2 / 3, d + (control - d) * 2 / 3, d


def _spots(curve: Curve, beside: bool, size: Point) -> list[complex]:
    """Return places for a label, best first. Among many arrows, only a label on its line is sure to be read rightly."""
    if not beside:
        return [_at(curve, t) for t in (0.5, 0.38, 0.62, 0.27, 0.73, 0.17)]
    normal = _unit(_at(curve, 0.51) - _at(curve, 0.49)) * -1j
    return [_at(curve, 0.5) + normal * ((abs(normal.real) * size[0] + abs(normal.imag) * size[1]) / 2 + 2)]


def _within(offset: complex, width: float, height: float) -> bool:
    return abs(offset.real) < width and abs(offset.imag) < height


def _place_labels(
    curves: list[Curve], loops: list[bool], centres: list[complex], radii: Point, size: Point
) -> list[complex] | None:
    """Place each label clear of states, other labels and other arrows, or return None if that cannot be done."""
    traces = [[_at(curve, step / 48) for step in range(49)] for curve in curves]
    placed: list[complex] = []
    for index, (curve, loop) in enumerate(zip(curves, loops, strict=True)):
        for spot in _spots(curve, loop or len(centres) == 2, size):
            if not (
                any(_within(spot - other, size[0] + 3, size[1] + 2) for other in placed)
                or any(_within(spot - c, radii[0] + size[0] / 2, radii[1] + size[1] / 2) for c in centres)
                or any(
                    _within(spot - point, size[0] / 2 + 2, size[1] / 2 + 2)
                    for trace in traces[:index] + traces[index + 1 :]
                    for point in trace
                )
            ):
                placed.append(spot)
                break
        else:
            return None
    return placed


def _head(curve: Curve) -> list[complex]:
    back = _unit(_at(curve, 0.94) - curve[3])
    return [curve[3], curve[3] + back * complex(7, 2.6), curve[3] + back * complex(7, -2.6)]


def _too_dense(states: tuple[str, ...]) -> ChainmarkError:
    return ChainmarkError(
        f"the chain on {', '.join(states)} has too many arrows for a readable diagram; give it as a table or a matrix"
    )


@lru_cache(maxsize=512)
def _lay_out(states: tuple[str, ...], arrows: tuple[tuple[int, int], ...], label_length: int) -> Geometry:
    if len(arrows) > MAX_ARROWS:
        raise _too_dense(states)
    names = [textwrap.wrap(name, max(12, len(name) // 3 + 4)) for name in states]
    widest, tallest = max(text_width(line) for lines in names for line in lines), max(map(len, names))
    height = max(16.0, tallest * _LINE * 0.7 + 5)
    radii = (max(height, widest * (0.52 if tallest == 1 else 0.66) + 7), height)
    size = (5.0 * label_length + 3, _LABEL_HEIGHT)
    loops = [source == target for source, target in arrows]
    for gap in _GAPS:
        centres = _centres(len(states), radii, gap)
        curves = [_curve(centres, source, target, (target, source) in arrows, radii) for source, target in arrows]
        if labels := _place_labels(curves, loops, centres, radii, size):
            break
    else:
        raise _too_dense(states)
    extent = [_at(curve, step / 8) for curve in curves for step in range(9)]
    for points, (x, y) in ((centres, radii), (labels, (size[0] / 2, size[1] / 2))):
        extent += [point + sign * complex(x, y) for point in points for sign in (-1, 1)]
    origin = complex(min(z.real for z in extent) - 2, min(z.imag for z in extent) - 2)

    def point(z: complex) -> Point:
        return round((z - origin).real, 1), round((z - origin).imag, 1)

    width, height = point(complex(max(z.real for z in extent) + 2, max(z.imag for z in extent) + 2))
    return Geometry(
        width,
        height,
        round(min(1, _MAX_WIDTH / max(width, height)), 2),
        (round(radii[0], 1), round(radii[1], 1)),
        tuple(map(point, centres)),
        tuple(
            (point(centre + 1j * _LINE * (row - (len(lines) - 1) / 2)), line)
            for centre, lines in zip(centres, names, strict=True)
            for row, line in enumerate(lines)
        ),
        tuple(
            Arrow(tuple(map(point, curve)), tuple(map(point, _head(curve))), point(label))
            for curve, label in zip(curves, labels, strict=True)
        ),
        size,
    )


def lay_out(diagram: Diagram) -> Geometry:
    """Return the geometry of a diagram. It depends on the pattern of arrows, so a class shares one."""
    return _lay_out(diagram.states, diagram.arrows, max(4, *map(len, diagram.labels)))


def describe(diagram: Diagram, language: Language) -> str:
    """Say in words what a diagram shows, for those who cannot see it."""
    moves = [
        language.phrase(
            "{source} to {target}: {label}",
            source=diagram.states[source],
            target=diagram.states[target],
            label=label or language.phrase("blank"),
        )
        for (source, target), label in zip(diagram.arrows, diagram.labels, strict=True)
    ]
    return language.phrase("Transition diagram. {moves}.", moves=language.phrase("; ").join(moves))
