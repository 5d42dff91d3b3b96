import sympy

from oracles._tools import STARTS, one_or_all, shares

CHAINS = STARTS
OPTIONS = ["", "of: random, arrivals: {Elm: 20..60}", "arrivals: {Ash: 30}, departures: {Elm: 5}"]


def agrees(key, sheet, part):
    nobody = [0] * sheet.T.rows
    net = sympy.Matrix(part.arrivals or nobody) - sympy.Matrix(part.departures or nobody)
    newcomers = [sheet.T**age * net for age in range(part.steps)]
    return key == one_or_all(sum(newcomers, shares(sheet, part.steps) * sheet.population), part.of)
