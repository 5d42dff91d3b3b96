from oracles._tools import STARTS, chance

CHAINS = STARTS


def agrees(key, sheet, part):
    return key == chance(sheet.T, sheet.start, part.steps, lambda states: states[-1] == part.of)
