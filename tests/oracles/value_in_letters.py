from oracles._tools import LETTERED, in_sympy, is_zero

CHAINS = LETTERED
OPTIONS = ["prompt: Find it., answer: '3 * move(Ash, Elm, 2)'"]


def agrees(key, sheet, part):
    return is_zero([in_sympy(key)[0] - 3 * (sheet.T**2)[1, 0]])
