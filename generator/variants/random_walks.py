"""Draws the edges of a random walk's graph, or the rooms and doors of its floor plan."""

from itertools import combinations

from chainmark.generator.bank.model import WalkPlan
from chainmark.generator.variants.randomness import Stream
from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.walk import Rooms, Walk, as_on_the_plan, walls

_DOORS = (0, 1, 1, 1, 2)
_EDGES = (0, 1)


def _row_of_rooms(states: range, width: int, rng: Stream) -> tuple[int, ...]:
    wide = [rng.choice(states) for _ in range(width - len(states))]
    return tuple(sorted([*states, *wide]))


def _random_rooms(size: int, rng: Stream) -> Rooms:
    """Lay two rows of rooms like bricks. In a plain grid, every walk would alternate between two sets of rooms."""
    upper = (size + 1) // 2
    return _row_of_rooms(range(upper), upper + 1, rng), _row_of_rooms(range(upper, size), upper + 1, rng)


def _random_links(size: int, rooms: Rooms, rng: Stream) -> tuple[tuple[int, int], ...]:
    pairs = list(combinations(range(size), 2))
    if rooms:
        touching = {sides for _, _, sides in walls(rooms)}
        pairs = [pair for pair in pairs if as_on_the_plan(pair, rooms) in touching]
    return tuple(pair for pair in pairs for _ in range(rng.choice(_DOORS if rooms else _EDGES)))


def draw_walk(plan: WalkPlan, size: int, rng: Stream) -> Walk:
    if plan.links:
        return Walk(plan.links, plan.ends, plan.rooms)
    rooms = plan.rooms or (_random_rooms(size, rng) if plan.on_a_plan else ())
    walk = Walk(_random_links(size, rooms, rng), plan.ends, rooms)
    if not all(walk.ways_out(state) for state in range(size)):
        raise Unanswerable("nothing leads to one of the states")
    structure = Chain(Walk(walk.links).matrix(size)).structure
    if len(structure.closed_classes) > 1:
        raise Unanswerable("the graph is in two pieces")
    inner = Walk(tuple(link for link in walk.links if set(link).isdisjoint(plan.ends)))
    if size - len(plan.ends) > 1 and not all(inner.ways_out(state) for state in range(size) if state not in plan.ends):
        raise Unanswerable("one of the states leads only to the end")
    if not structure.settles and not plan.ends and not plan.rooms:
        raise Unanswerable("the walk is periodic")
    return walk
