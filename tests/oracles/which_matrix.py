import re

import sympy


def agrees(key, sheet, part):
    entries = [sympy.Rational(entry) for entry in re.findall(r"\d[\d./]*", sheet.options[key[0]])]
    return entries == list(sheet.T.T if sheet.by_rows else sheet.T)
