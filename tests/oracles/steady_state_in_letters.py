from oracles._tools import LETTERED, in_sympy, is_zero, steady

CHAINS = LETTERED
OPTIONS = ["", "of: random"]


def agrees(key, sheet, part):
    return is_zero(in_sympy(key) - (steady(sheet.T) if part.of is None else steady(sheet.T).row(part.of)))
