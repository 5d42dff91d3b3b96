import sympy

from oracles._tools import STARTS, one_or_all, shares

CHAINS = STARTS
OPTIONS = ["", "of: random, arrivals: {Elm: 20..60}"]


def agrees(key, sheet, part):
    newcomers = [sheet.T**age * sympy.Matrix(part.arrivals) for age in range(part.steps)]
    return key == one_or_all(sum(newcomers, shares(sheet, part.steps) * sheet.population), part.of)
