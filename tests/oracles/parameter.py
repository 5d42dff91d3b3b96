import sympy

from oracles._tools import sums_less_one, unknowns


def agrees(key, sheet, part):
    p = sympy.Symbol("p")
    hidden = {(part.first, part.source): p, (part.second, part.source): part.times * p + part.plus}
    return key == unknowns(sheet.T, hidden, sums_less_one)[p]
