"""What every drawing of states is made of: outlines, names and curves, in points with y downwards."""

import textwrap
import unicodedata
from cmath import rect
from collections.abc import Sequence
from math import hypot, pi, sin

from msgspec import Struct

_MAX_WIDTH = 420
_LINE = 11.5

Point = tuple[float, float]
Curve = tuple[complex, complex, complex, complex]


class Arrow(Struct, frozen=True):
    curve: tuple[Point, ...]
    """The four points of a cubic Bézier curve."""
    head: tuple[Point, ...]
    """Three corners, which coincide if it is only a line."""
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


def point_on(curve: Curve, t: float) -> complex:
    a, b, c, d = curve
    return (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d


def rim(centre: complex, direction: complex, radii: Point) -> complex:
    return centre + direction / hypot(direction.real / radii[0], direction.imag / radii[1])


def centres_of(size: int, radii: Point, gap: float) -> list[complex]:
    first = {2: pi, 3: -pi / 2}.get(size, -pi / 2 - pi / size)
    corners = [rect(1, first + 2 * pi * i / size) / (2 * sin(pi / size)) for i in range(size)]
    return [complex(z.real * (2 * radii[0] + gap * 1.2), z.imag * (2 * radii[1] + gap)) for z in corners]


def wrapped(states: Sequence[str]) -> list[list[str]]:
    return [textwrap.wrap(name, max(12, len(name) // 3 + 4)) for name in states]


def radii_for(names: list[list[str]]) -> Point:
    """Return the radii of an ellipse that holds any of these names."""
    widest, tallest = max(text_width(line) for lines in names for line in lines), max(map(len, names))
    height = max(16.0, tallest * _LINE * 0.7 + 5)
    return max(height, widest * (0.52 if tallest == 1 else 0.66) + 7), height


def _head(curve: Curve) -> list[complex]:
    back = point_on(curve, 0.94) - curve[3]
    back /= abs(back)
    return [curve[3], curve[3] + back * complex(7, 2.6), curve[3] + back * complex(7, -2.6)]


def fitted(
    radii: Point,
    centres: list[complex],
    names: list[tuple[complex, list[str]]],
    curves: list[Curve],
    labels: Sequence[complex] = (),
    label_size: Point = (0, 0),
) -> Geometry:
    """Move a drawing into the smallest box that holds it. Curves have arrowheads if they have labels."""
    extent = [point_on(curve, step / 8) for curve in curves for step in range(9)]
    boxes = [(centre, complex(*radii)) for centre in centres]
    boxes += [(label, complex(*label_size) / 2) for label in labels]
    boxes += [(centre, complex(max(map(text_width, lines)), _LINE * len(lines)) / 2) for centre, lines in names]
    extent += [centre + sign * half for centre, half in boxes for sign in (-1, 1)]
    origin = complex(min(z.real for z in extent) - 2, min(z.imag for z in extent) - 2)

    def point(z: complex) -> Point:
        return round((z - origin).real, 1), round((z - origin).imag, 1)

    def arrow(place: int, curve: Curve) -> Arrow:
        head, label = (_head(curve), labels[place]) if labels else ([curve[3]] * 3, curve[3])
        return Arrow(tuple(map(point, curve)), tuple(map(point, head)), point(label))

    width, height = point(complex(max(z.real for z in extent) + 2, max(z.imag for z in extent) + 2))
    return Geometry(
        width,
        height,
        round(min(1, _MAX_WIDTH / max(width, height)), 2),
        (round(radii[0], 1), round(radii[1], 1)),
        tuple(map(point, centres)),
        tuple(
            (point(centre + 1j * _LINE * (row - (len(lines) - 1) / 2)), line)
            for centre, lines in names
            for row, line in enumerate(lines)
        ),
        tuple(arrow(place, curve) for place, curve in enumerate(curves)),
        label_size,
    )
