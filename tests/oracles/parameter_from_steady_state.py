import sympy

from oracles._tools import steady, sums_less_one, unknowns


def agrees(key, sheet, part):
    p, q = sympy.symbols("p q")
    s = steady(sheet.T)
    hidden = {(part.to, part.source): p, (part.source, part.source): q}
    return key == unknowns(sheet.T, hidden, lambda T: [*(T * s - s), *sums_less_one(T)])[p]
