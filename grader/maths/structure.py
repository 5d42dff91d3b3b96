"""What the arrows of a chain decide, whatever their probabilities."""

from functools import lru_cache
from math import gcd, lcm

from msgspec import Struct

Arrows = tuple[tuple[int, ...], ...]  # for each state, the states it can move to


class Structure(Struct, frozen=True):
    reach: tuple[frozenset[int], ...]
    """For each state, the states it can reach in zero or more steps."""
    closed_classes: tuple[tuple[int, ...], ...]
    """Sets of states that all reach one another and that the chain never leaves."""
    transient: tuple[int, ...]
    """The states outside every closed class."""
    period: int
    """The lowest common multiple of the periods of the closed classes."""

    periods: frozenset[int]
    """The periods of all the states that can be returned to, transient ones included."""

    @property
    def absorbing(self) -> tuple[int, ...]:
        return tuple(states[0] for states in self.closed_classes if len(states) == 1)

    @property
    def settles(self) -> bool:
        """Whether the state vector has a limit from every start."""
        return self.period == 1

    @property
    def regular(self) -> bool:
        """Whether some power of T has only positive entries."""
        return len(self.closed_classes) == 1 and not self.transient and self.settles


def _distances(arrows: Arrows, origin: int) -> dict[int, int]:
    distance = {origin: 0}
    queue = [origin]
    for state in queue:
        for target in arrows[state]:
            if target not in distance:
                distance[target] = distance[state] + 1
                queue.append(target)
    return distance


def _period(arrows: Arrows, distance: dict[int, int]) -> int:
    """Return the period of a class, given each member's distance from one of them; 0 if it has no cycle."""
    return gcd(*(distance[state] + 1 - distance[to] for state in distance for to in arrows[state] if to in distance))


@lru_cache(maxsize=1024)
def structure_of(arrows: Arrows) -> Structure:
    distances = [_distances(arrows, state) for state in range(len(arrows))]
    reach = tuple(frozenset(distance) for distance in distances)
    transient = tuple(state for state, ahead in enumerate(reach) if any(state not in reach[other] for other in ahead))
    closed = sorted({tuple(sorted(ahead)) for state, ahead in enumerate(reach) if state not in transient})
    periods = [
        _period(arrows, {other: steps for other, steps in distance.items() if state in reach[other]})
        for state, distance in enumerate(distances)
    ]
    period = lcm(*(periods[states[0]] for states in closed))
    return Structure(reach, tuple(closed), transient, period, frozenset(periods) - {0})
