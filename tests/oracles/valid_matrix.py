import sympy

from oracles._tools import sums_less_one


def agrees(key, sheet, part):
    M = sympy.Matrix(part.matrix)
    probabilities, adds_up = all(0 <= p <= 1 for p in M), not any(sums_less_one(M))
    true = {"valid": probabilities and adds_up, "bad_sum": not adds_up, "negative": not probabilities}
    return [verdict for verdict in true if true[verdict]] == [part.offered[key[0]]]
