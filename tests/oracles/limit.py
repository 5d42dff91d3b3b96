from oracles._tools import STARTS, TWO_ENDS

CHAINS = [*STARTS, TWO_ENDS]


def agrees(key, sheet, part):
    far_on = sheet.T.evalf(30) ** 4096 * sheet.start
    return abs(key - far_on[part.of]) < 1e-15
