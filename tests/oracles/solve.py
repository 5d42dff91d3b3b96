import sympy

from oracles._tools import LETTERED, steady

CHAINS = LETTERED[:1]
OPTIONS = ["prompt: Steady., condition: steady(Ash) >= 0.52", "prompt: Later., condition: 'move(Ash, Ash, 3) = 0.3'"]


def agrees(key, sheet, part):
    difference = steady(sheet.T)[0] - 0.52 if sheet.prompt == "Steady." else (sheet.T**3)[0, 0] - 0.3
    [root] = [x for x in sympy.solve(difference) if x.is_real and 0 < x < 1]
    return abs(root - key) < 1e-12
