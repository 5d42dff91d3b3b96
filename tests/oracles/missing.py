import sympy

from oracles._tools import sums_less_one, unknowns

OPTIONS = ["", "blanks: 1"]


def agrees(key, sheet, part):
    letters = sympy.symbols(f"a:{len(part.cells)}")
    solution = unknowns(sheet.T, dict(zip(part.cells, letters, strict=True)), sums_less_one)
    return key == tuple(solution[letter] for letter in letters)
