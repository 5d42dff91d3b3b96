from oracles._tools import LETTERED, in_sympy, is_zero

CHAINS = LETTERED


def agrees(key, sheet, part):
    return not is_zero(in_sympy(key)) and is_zero(sheet.T * in_sympy(key) - in_sympy(key))
