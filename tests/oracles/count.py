from oracles._tools import STARTS, one_or_all, shares

CHAINS = STARTS
OPTIONS = ["", "of: random"]


def agrees(key, sheet, part):
    return key == one_or_all(shares(sheet, part.steps) * sheet.population, part.of)
