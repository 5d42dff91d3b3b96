"""Exact linear algebra, by elimination on whole numbers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd

from chainmark.grader.maths.numbers import ONE, ZERO, Matrix, Vector, identity_matrix, over_one_denominator, transpose

_Rows = Iterable[Sequence[Fraction | int]]


def _eliminate(matrix: _Rows) -> list[tuple[int, list[int]]]:
    """Return the non-zero rows after Gauss-Jordan elimination, each with the column of its pivot."""
    rows = [over_one_denominator(row)[0] for row in matrix]
    pivots: list[int] = []
    for column in range(len(rows[0])):
        top = len(pivots)
        found = next((r for r in range(top, len(rows)) if rows[r][column]), None)
        if found is None:
            continue
        rows[top], rows[found] = rows[found], rows[top]
        lead = rows[top]
        for r, row in enumerate(rows):
            if r != top and row[column]:
                a, b = lead[column], row[column]
                mixed = [a * x - b * y for x, y in zip(row, lead, strict=True)]
                common = gcd(*mixed)
                rows[r] = [x // common for x in mixed] if common > 1 else mixed
        pivots.append(column)
    return list(zip(pivots, rows, strict=False))


def reduced(matrix: _Rows) -> Matrix:
    """Return the reduced row echelon form without its zero rows. Equivalent systems give the same one."""
    return tuple(tuple(Fraction(x, row[pivot]) for x in row) for pivot, row in _eliminate(matrix))


def solve(augmented: Sequence[Sequence[Fraction | int]]) -> Vector | None:
    """Return the only solution of a system whose last column holds its right-hand sides, or None."""
    rows = _eliminate(augmented)
    if [pivot for pivot, _ in rows] != list(range(len(augmented[0]) - 1)):
        return None
    return tuple(Fraction(row[-1], row[pivot]) for pivot, row in rows)


def inverse(matrix: Sequence[Sequence[Fraction | int]]) -> Matrix:
    """Return the inverse of a matrix that is known to have one."""
    size = len(matrix)
    wide = [[*row, *unit] for row, unit in zip(matrix, identity_matrix(size), strict=True)]
    return tuple(row[size:] for row in reduced(wide))


def null_space(matrix: Matrix) -> list[Vector]:
    rows = dict(_eliminate(matrix))
    size = len(matrix[0])
    basis = []
    for free in range(size):
        if free in rows:
            continue
        vector = [ZERO] * size
        vector[free] = ONE
        for pivot, row in rows.items():
            vector[pivot] = Fraction(-row[free], row[pivot])
        basis.append(tuple(vector))
    return basis


def whole_multiple(vector: Vector) -> Vector:
    """Return the smallest whole-number multiple of a non-zero vector whose first non-zero entry is positive."""
    whole, _ = over_one_denominator(vector)
    common = gcd(*whole)
    if next(x for x in whole if x) < 0:
        common = -common
    return tuple(Fraction(x // common) for x in whole)


def dot(left: Iterable[Fraction], right: Iterable[Fraction]) -> Fraction:
    (lefts, left_denominator), (rights, right_denominator) = over_one_denominator(left), over_one_denominator(right)
    return Fraction(sum([a * b for a, b in zip(lefts, rights, strict=True)]), left_denominator * right_denominator)


def product(left: Matrix, right: Matrix) -> Matrix:
    columns = transpose(right)
    return tuple(tuple(dot(row, column) for column in columns) for row in left)
