import sympy

from oracles._tools import RATIONAL

CHAINS = RATIONAL


def agrees(key, sheet, part):
    values, vectors = zip(*key, strict=True)
    P = sympy.Matrix(vectors).T
    return P * sympy.diag(*values) * P.inv() == (sheet.T.T if sheet.by_rows else sheet.T)
