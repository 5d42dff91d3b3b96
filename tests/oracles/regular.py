from oracles._tools import STRUCTURES, yes_if

CHAINS = STRUCTURES


def agrees(key, sheet, part):
    # By Wielandt's theorem, if any power is positive then this one is.
    return key == yes_if(all(sheet.T ** ((sheet.T.rows - 1) ** 2 + 1)))
