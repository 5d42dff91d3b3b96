from oracles._tools import certainly, chance


def agrees(key, sheet, part):
    return key == chance(sheet.T, certainly(sheet, part.source), part.steps, lambda states: states[-1] == part.to)
