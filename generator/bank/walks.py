"""Reads the graph or floor plan of a random walk."""

import re
from collections import Counter
from collections.abc import Sequence

from chainmark.generator.bank import values
from chainmark.generator.bank.model import WalkPlan
from chainmark.generator.bank.tree import Fields, Node
from chainmark.grader.maths.walk import OUTSIDE, Rooms, Tile, Walk, as_on_the_plan, walls

MOST_BETWEEN_TWO = 3
MOST_CELLS = 6
_MOST_RANDOM = 8
Links = tuple[tuple[int, int], ...]


def _links(node: Node, states: Sequence[str]) -> Links:
    """An edge may be listed from either of its ends, or from both."""
    most: Counter[tuple[int, int]] = Counter()
    for state, others in values.by_state(node, states, f"{{{states[0]}: [{states[1]}]}}").items():
        reached = [values.state(item, states) for item in others.items()]
        if state in reached:
            raise others.error(f'"{states[state]}" cannot be joined to itself; to let it stay, use "transitions"')
        most |= Counter((min(state, other), max(state, other)) for other in reached)
        if max(most.values(), default=0) > MOST_BETWEEN_TWO:
            raise others.error(f"two states may be joined up to {MOST_BETWEEN_TWO} times; remove some")
    links = tuple(sorted(most.elements()))
    for state, name in enumerate(states):
        if not Walk(links).ways_out(state):
            raise node.error(f'nothing leads to "{name}"; join it to another state')
    return links


def _row(node: Node, states: Sequence[str]) -> tuple[int, ...]:
    if isinstance(node.value, str):
        names = re.split(r" ?[|,] ?" if re.search("[|,]", node.value) else " ", node.text())
        cells = [Node(node.where, name) for name in names]
    else:
        cells = node.items()
    return tuple(OUTSIDE if cell.text() == "." else values.state(cell, states) for cell in cells)


def _in_one_piece(cells: set[Tile]) -> bool:
    reached = [min(cells)]
    for row, column in reached:
        beside = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        reached += beside & cells - set(reached)
    return len(reached) == len(cells)


def _rooms(node: Node, states: Sequence[str]) -> Rooms:
    lines = node.items()
    if isinstance(node.value, str):
        lines = [Node(node.where, line) for line in re.split("[;\n]", node.value) if line.strip()]
    rooms = tuple(_row(line, states) for line in lines)
    if len({len(row) for row in rooms}) != 1 or max(len(rooms), len(rooms[0])) > MOST_CELLS:
        raise node.error(
            f"a plan has up to {MOST_CELLS} rows, all of one length up to {MOST_CELLS}; repeat a name for a larger"
            ' room, and write "." for no room'
        )
    for state, name in enumerate(states):
        cells = {(row, column) for row, line in enumerate(rooms) for column, room in enumerate(line) if room == state}
        if cells and not _in_one_piece(cells):
            raise node.error(f'the room "{name}" is in two pieces; make its squares touch')
    absent = [name for state, name in enumerate(states) if all(state not in row for row in rooms)]
    if len(absent) > 1:
        raise node.error(f'only one state can lie outside the plan; give "{absent[0]}" or "{absent[1]}" a room')
    return rooms


def _check_doors(node: Node, links: Links, rooms: Rooms, states: Sequence[str]) -> None:
    pieces = Counter(sides for _, _, sides in walls(rooms))
    for link, doors in Counter(links).items():
        if doors > 2 * pieces[as_on_the_plan(link, rooms)]:
            first, second = (states[state] for state in link)
            raise node.error(f'"{first}" and "{second}" share too little wall for their doors; change the plan')


def read_walk(fields: Fields, states: Sequence[str]) -> WalkPlan | None:
    if "graph" not in fields and "plan" not in fields:
        if "ends" in fields:
            raise fields["ends"].error('"ends" is for a random walk; add "graph" or "plan", or take it out')
        return None
    random = {key: key not in fields or values.is_word(fields[key], "random", states) for key in ("graph", "plan")}
    links = None if random["graph"] else _links(fields["graph"], states)
    rooms = () if random["plan"] else _rooms(fields["plan"], states)
    if links is None and not 3 <= len(states) <= _MOST_RANDOM:
        node = fields.get("graph") or fields["plan"]
        raise node.error(f'edges or doors are drawn at random for 3 to {_MOST_RANDOM} states; list them under "graph"')
    if links and "plan" in fields:
        if not rooms:
            raise fields["plan"].error('your own doors need your own plan; give its rows, or take "graph" out')
        _check_doors(fields["graph"], links, rooms, states)
    ends = sorted({values.state(item, states) for item in fields["ends"].items()}) if "ends" in fields else []
    return WalkPlan(links, tuple(ends), rooms, on_a_plan="plan" in fields)
