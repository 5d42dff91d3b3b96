"""A random walk, in which every way out of a place is equally likely. It is saved in assignment.json."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from chainmark.grader.maths.numbers import Matrix, transpose, unit_vector

Rooms = tuple[tuple[int, ...], ...]
"""The state whose room covers each square of a floor plan, row by row. Outside the walls it is `OUTSIDE`."""
OUTSIDE = -1


class Walk(Struct, frozen=True, omit_defaults=True):
    links: tuple[tuple[int, int], ...]
    """Each edge or door, with the lesser state first. Two between the same states are listed twice."""
    ends: tuple[int, ...] = ()
    """The states at which the walk stops."""
    rooms: Rooms = ()

    def ways_out(self, state: int) -> Counter[int]:
        """Return how many edges or doors lead from a state to each other."""
        return Counter(second if first == state else first for first, second in self.links if state in (first, second))

    def matrix(self, size: int) -> Matrix:
        columns = []
        for source in range(size):
            ways = self.ways_out(source)
            if source in self.ends:
                columns.append(unit_vector(size, source))
            else:
                columns.append(tuple(Fraction(ways[to], ways.total()) for to in range(size)))
        return transpose(columns)


Tile = tuple[int, int]


def walls(rooms: Rooms) -> list[tuple[Tile, Tile, tuple[int, int]]]:
    """Return each piece of wall: the two squares that it parts, and their states, with the lesser first."""

    def room(square: Tile) -> int:
        row, column = square
        return rooms[row][column] if 0 <= row < len(rooms) and 0 <= column < len(rooms[0]) else OUTSIDE

    found = []
    for row in range(-1, len(rooms)):
        for column in range(-1, len(rooms[0])):
            for beyond in ((row + 1, column), (row, column + 1)):
                here, there = room((row, column)), room(beyond)
                if here != there:
                    found.append(((row, column), beyond, (min(here, there), max(here, there))))
    return found


def as_on_the_plan(link: tuple[int, int], rooms: Rooms) -> tuple[int, int]:
    """Return the sides of the wall that a door is in. A state that has no room lies outside."""
    inside = {state for row in rooms for state in row}
    first, second = (state if state in inside else OUTSIDE for state in link)
    return min(first, second), max(first, second)
