from oracles._tools import RATIONAL, eigenvalues

CHAINS = RATIONAL


def agrees(key, sheet, part):
    return list(key) == eigenvalues(sheet.T)
