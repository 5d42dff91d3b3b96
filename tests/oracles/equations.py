import sympy

from oracles._tools import steady


def agrees(key, sheet, part):
    system = sympy.Matrix(key)
    left, right = system[:, :-1], system[:, -1]
    return left.rank() == sheet.T.rows and left * steady(sheet.T) == right
