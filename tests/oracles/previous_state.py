from oracles._tools import STARTS, chance

CHAINS = STARTS


def agrees(key, sheet, part):
    both = chance(sheet.T, sheet.start, part.steps, lambda states: states[-2:] == (part.source, part.to))
    seen = chance(sheet.T, sheet.start, part.steps, lambda states: states[-1] == part.to)
    return key == both / seen
