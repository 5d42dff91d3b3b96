"""Reads a matrix or a vector that a teacher typed, where no key says what size to expect."""

from fractions import Fraction
from math import isqrt

from chainmark.grader.errors import ChainmarkError, Unreadable
from chainmark.grader.numbers import Matrix, Vector, plain_text
from chainmark.grader.reading.answers import find_numbers
from chainmark.grader.reading.arrays import Rows, readings
from chainmark.grader.reading.spelling import respell

MAX_SIZE = 50
_MAX_LENGTH = 100_000


def _readings(text: str, size: int | None) -> list[list[list[Fraction]]]:
    if len(text) > _MAX_LENGTH or any(len(word) > 2000 and word.count(",") < len(word) / 100 for word in text.split()):
        raise ChainmarkError(f"this is too long for the limit of {MAX_SIZE} states")
    found: list[Rows]
    try:
        text = respell(text).rpartition("=")[2].strip()
        found = find_numbers(text, size, thousands=True) if size else readings(text, thousands=False)
    except Unreadable:
        return []
    return [[[x for x in row if x is not None] for row in rows] for rows in found]


def read_matrix(text: str) -> Matrix:
    """Read a square matrix with no negative entry."""
    found = _readings(text, None)
    for rows in found:
        size = isqrt(len(rows))
        if size > 1 and size * size == len(rows) and all(len(row) == 1 for row in rows):
            rows = [[row[0] for row in rows[i : i + size]] for i in range(0, len(rows), size)]
        if len(rows) > MAX_SIZE:
            raise ChainmarkError(f"the matrix has {len(rows)} rows, which is over the limit of {MAX_SIZE} states")
        if all(len(row) == len(rows) for row in rows):
            if (least := min(map(min, rows))) < 0:
                raise ChainmarkError(f"the matrix holds {plain_text(least)}; a probability cannot be negative")
            return tuple(map(tuple, rows))
    lengths = ", ".join(str(len(row)) for row in found[0][:12]) if found else ""
    problem = f"is not square (its rows have {lengths} entries)" if found else "cannot be read as numbers"
    raise ChainmarkError(f'the matrix {problem}; type it row by row, like "0.6 0.8; 0.4 0.2"')


def read_vector(text: str, size: int) -> Vector:
    """Read `size` probabilities or counts."""
    for rows in sorted(_readings(text, size), key=lambda rows: any(x.denominator > 1 for row in rows for x in row)):
        entries = tuple(x for row in rows for x in row)
        if len(entries) == size and min(entries) >= 0 and any(entries):
            return entries
    example = " ".join("1" + "0" * (size - 1))
    raise ChainmarkError(f'the start needs {size} probabilities or counts, none negative, like "{example}"')
