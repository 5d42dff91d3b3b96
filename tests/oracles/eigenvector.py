import sympy

from oracles._tools import RATIONAL, eigenvalues

CHAINS = RATIONAL
OPTIONS = ["", "which: 2"]


def agrees(key, sheet, part):
    vector = sympy.Matrix(key)
    return any(key) and sheet.T * vector == eigenvalues(sheet.T)[part.which - 1] * vector
