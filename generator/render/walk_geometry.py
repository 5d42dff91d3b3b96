"""Places the vertices and edges of a graph, or the rooms, walls and doors of a floor plan."""

from collections import Counter
from itertools import combinations, pairwise

from chainmark.generator.render.outlines import Curve, Geometry, centres_of, fitted, radii_for, rim, text_width, wrapped
from chainmark.grader.maths.walk import OUTSIDE, Rooms, Tile, as_on_the_plan, walls
from chainmark.grader.text.document import Diagram

_GAP = 48
_BOW = 20
_LEAST_SIDE = 54
_DOOR = 14
_JAMB = 3


def _straight(start: complex, end: complex) -> Curve:
    return start, start, end, end


def graph_geometry(diagram: Diagram) -> Geometry:
    names = wrapped(diagram.states)
    radii = radii_for(names)
    centres = centres_of(len(names), radii, _GAP)
    curves = []
    for (first, second), count in Counter(diagram.arrows).items():
        start, end = centres[first], centres[second]
        for place in range(count):
            control = (start + end) / 2 + (end - start) / abs(end - start) * 1j * _BOW * (2 * place - count + 1)
            a, d = rim(start, control - start, radii), rim(end, control - end, radii)
            curves.append((a, a + (control - a) * 2 / 3, d + (control - d) * 2 / 3, d))
    return fitted(radii, centres, list(zip(centres, names, strict=True)), curves)


def _wall(near: Tile, far: Tile, size: complex) -> tuple[complex, complex]:
    """Return the ends of the wall between a square and the one below it or to its right."""
    corner = complex(far[1] * size.real, far[0] * size.imag)
    return corner, corner + (size.real if far[0] > near[0] else 1j * size.imag)


def _with_doors(start: complex, end: complex, doors: int) -> list[Curve]:
    along = (end - start) / abs(end - start)
    stops = [start]
    for door in range(doors):
        middle = start + (end - start) * (2 * door + 1) / (2 * doors)
        stops += [middle - along * _DOOR / 2, middle + along * _DOOR / 2]
    pieces = list(pairwise([*stops, end]))[::2]
    jambs = [(stop - along * 1j * _JAMB, stop + along * 1j * _JAMB) for stop in stops[1:]]
    return [_straight(*line) for line in (*pieces, *jambs)]


def _middle(cell: Tile, size: complex) -> complex:
    return complex((cell[1] + 0.5) * size.real, (cell[0] + 0.5) * size.imag)


def _place_of_name(state: int, rooms: Rooms, size: complex) -> complex:
    """Return the middle of a room, or of one of its squares if it is no rectangle."""
    cells = [(row, column) for row, line in enumerate(rooms) for column, room in enumerate(line) if room == state]
    if all((a[0], b[1]) in cells and (b[0], a[1]) in cells for a, b in combinations(cells, 2)):
        return sum(_middle(cell, size) for cell in cells) / len(cells)
    return _middle(cells[len(cells) // 2], size)


def _beyond_the_door(near: Tile, far: Tile, rooms: Rooms, size: complex, name: list[str]) -> complex:
    """Return where to name the outside, just beyond a wall that has a door to it."""
    start, end = _wall(near, far, size)
    outward = -1 if min(near) < 0 or rooms[near[0]][near[1]] == OUTSIDE else 1
    clearance = 1j * (7 + 6 * len(name)) if far[0] > near[0] else 8 + max(map(text_width, name)) / 2
    return (start + end) / 2 + outward * clearance


def plan_geometry(diagram: Diagram) -> Geometry:
    rooms, names = diagram.rooms, wrapped(diagram.states)
    size = complex(max(_LEAST_SIDE, 2 * radii_for(names)[0]), _LEAST_SIDE)
    inside = {state for row in rooms for state in row}
    labels = [(_place_of_name(state, rooms, size), name) for state, name in enumerate(names) if state in inside]
    outside = [name for state, name in enumerate(names) if state not in inside]
    doors = Counter(as_on_the_plan(link, rooms) for link in diagram.arrows)
    pieces = Counter(sides for _, _, sides in walls(rooms))
    curves = []
    for near, far, sides in walls(rooms):
        here = -(-doors[sides] // pieces[sides])
        doors[sides] -= here
        pieces[sides] -= 1
        curves += _with_doors(*_wall(near, far, size), here)
        if here and OUTSIDE in sides:
            labels.append((_beyond_the_door(near, far, rooms, size, outside[0]), outside[0]))
    return fitted((0, 0), [], labels, curves)
