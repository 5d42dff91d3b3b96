from oracles._tools import STARTS

CHAINS = STARTS


def agrees(key, sheet, part):
    return key == tuple(sheet.start)
