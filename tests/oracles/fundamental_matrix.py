import sympy

from oracles._tools import THREE, TWO_ENDS, absorbing

CHAINS = [THREE + ", structure: absorbing", TWO_ENDS]


def agrees(key, sheet, part):
    """N counts the present visit, and then those that follow one step: N = I + QN."""
    moving = [state for state in range(sheet.T.rows) if state not in absorbing(sheet.T)]
    N = sympy.Matrix(key)
    return sympy.eye(len(moving)) + sheet.T[moving, moving] * N == N
