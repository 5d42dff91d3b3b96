from oracles._tools import STARTS, shares

CHAINS = STARTS


def agrees(key, sheet, part):
    level = part.above or part.below
    whole = sheet.population if level > 1 else 1
    values = [shares(sheet, n)[part.of] * whole for n in range(int(key) + 1)]
    passed = [value > level if part.above else value < level for value in values]
    return passed[-1] and not any(passed[:-1])
