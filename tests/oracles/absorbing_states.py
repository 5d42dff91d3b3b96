from oracles._tools import STRUCTURES, absorbing

CHAINS = STRUCTURES


def agrees(key, sheet, part):
    return key == absorbing(sheet.T)
