"""Places the states, arrows and labels of a transition diagram, in points with y downwards, for every format."""

from cmath import rect
from functools import lru_cache

from chainmark.generator.render.outlines import (
    Curve,
    Geometry,
    Point,
    centres_of,
    fitted,
    point_on,
    radii_for,
    rim,
    wrapped,
)
from chainmark.generator.render.walk_geometry import graph_geometry, plan_geometry
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.document import Diagram
from chainmark.grader.text.language import Language

MAX_ARROWS = 48
_GAPS = (70, 88, 110, 135, 165, 200, 250)
_LABEL_HEIGHT = 12.0


def _unit(z: complex) -> complex:
    return z / abs(z)


def _curve(centres: list[complex], source: int, target: int, two_way: bool, radii: Point) -> Curve:
    start, end = centres[source], centres[target]
    if source == target:
        out = _unit(start) if len(centres) == 2 or abs(start.real) < 1 else _unit(complex(start.real, start.imag / 3))
        leaving, returning = out * rect(1, -0.5), out * rect(1, 0.5)
        a = rim(start, complex(leaving.real * radii[0], leaving.imag * radii[1]), radii)
        d = rim(start, complex(returning.real * radii[0], returning.imag * radii[1]), radii)
        return a, a + out * rect(34, -0.55), d + out * rect(34, 0.55), d
    control = (start + end) / 2 + (end - start) * -1j * (min(0.2, 34 / abs(end - start)) if two_way else 0)
    a, d = rim(start, control - start, radii), rim(end, control - end, radii)
    return a, a + (control - a) * 2 / 3, d + (control - d) * 2 / 3, d


def _spots(curve: Curve, beside: bool, size: Point) -> list[complex]:
    """Return places for a label, best first. Among many arrows, only a label on its line is sure to be read rightly."""
    if not beside:
        return [point_on(curve, t) for t in (0.5, 0.38, 0.62, 0.27, 0.73, 0.17)]
    normal = _unit(point_on(curve, 0.51) - point_on(curve, 0.49)) * -1j
    return [point_on(curve, 0.5) + normal * ((abs(normal.real) * size[0] + abs(normal.imag) * size[1]) / 2 + 2)]


def _within(offset: complex, width: float, height: float) -> bool:
    return abs(offset.real) < width and abs(offset.imag) < height


def _place_labels(
    curves: list[Curve], loops: list[bool], centres: list[complex], radii: Point, size: Point
) -> list[complex] | None:
    """Place each label clear of states, other labels and other arrows, or return None if that cannot be done."""
    traces = [[point_on(curve, step / 48) for step in range(49)] for curve in curves]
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


def _too_dense(states: tuple[str, ...]) -> ChainmarkError:
    return ChainmarkError(
        f"the chain on {', '.join(states)} has too many arrows for a readable diagram; give it as a table or a matrix"
    )


@lru_cache(maxsize=512)
def _lay_out(states: tuple[str, ...], arrows: tuple[tuple[int, int], ...], label_length: int) -> Geometry:
    if len(arrows) > MAX_ARROWS:
        raise _too_dense(states)
    names = wrapped(states)
    radii = radii_for(names)
    size = (5.0 * label_length + 3, _LABEL_HEIGHT)
    loops = [source == target for source, target in arrows]
    for gap in _GAPS:
        centres = centres_of(len(states), radii, gap)
        curves = [_curve(centres, source, target, (target, source) in arrows, radii) for source, target in arrows]
        if labels := _place_labels(curves, loops, centres, radii, size):
            break
    else:
        raise _too_dense(states)
    return fitted(radii, centres, list(zip(centres, names, strict=True)), curves, labels, size)


@lru_cache(maxsize=512)
def _lay_out_walk(diagram: Diagram) -> Geometry:
    return plan_geometry(diagram) if diagram.rooms else graph_geometry(diagram)


def lay_out(diagram: Diagram) -> Geometry:
    """Return the geometry of a diagram. It depends on the pattern of arrows, so a class shares one."""
    if not diagram.labels:
        return _lay_out_walk(diagram)
    return _lay_out(diagram.states, diagram.arrows, max(4, *map(len, diagram.labels)))


def describe(diagram: Diagram, language: Language) -> str:
    """Say in words what a diagram shows, for those who cannot see it."""
    if not diagram.labels:
        links = language.phrase("; ").join(
            " – ".join(diagram.states[state] for state in link) for link in diagram.arrows
        )
        if diagram.rooms:
            return language.phrase("Floor plan, with these doors: {links}.", links=links)
        return language.phrase("Graph, with these edges: {links}.", links=links)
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
