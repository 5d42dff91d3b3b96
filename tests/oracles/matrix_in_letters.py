from oracles._tools import LETTERED, in_sympy, is_zero

CHAINS = LETTERED


def agrees(key, sheet, part):
    return is_zero(in_sympy(key).reshape(*sheet.T.shape) - sheet.T)
