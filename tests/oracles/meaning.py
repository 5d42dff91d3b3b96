import re

import sympy


def agrees(key, sheet, part):
    [entry] = re.findall(r"\d[\d./]*", sheet.task)
    to, source = divmod(list(sheet.T).index(sympy.Rational(entry)), sheet.T.cols)
    named = re.findall("|".join(sheet.states), sheet.options[key[0]])
    return named == [sheet.states[source], sheet.states[to]]
