import sympy

from oracles._tools import THREE, TWO

CHAINS = [TWO, THREE + ", structure: sparse"]
OPTIONS = ["", "blanks: 2"]


def agrees(key, sheet, part):
    states = range(sheet.T.rows)
    arrows = {(source, to): sheet.T[to, source] for source in states for to in states if sheet.T[to, source]}
    return {arrow: sympy.Rational(label) for arrow, label in key.items()} == arrows
