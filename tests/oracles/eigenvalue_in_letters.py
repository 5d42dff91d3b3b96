from oracles._tools import LETTERED, in_sympy, is_zero

CHAINS = LETTERED[:1]


def agrees(key, sheet, part):
    return is_zero([in_sympy(key)[0] - sheet.T.det()])
