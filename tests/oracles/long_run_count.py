from oracles._tools import STARTS, one_or_all, steady

CHAINS = STARTS
OPTIONS = ["", "of: random"]


def agrees(key, sheet, part):
    return key == one_or_all(steady(sheet.T) * sheet.population, part.of)
