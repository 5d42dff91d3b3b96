import sympy


def agrees(key, sheet, part):
    return sympy.Matrix(key) == sheet.T**part.steps
