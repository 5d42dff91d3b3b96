"""Finds the accuracy that an author's own prompt ends by asking for, so that the part is marked to it."""

import re

from chainmark.grader.maths.tolerance import MAX_FIGURES, Tolerance
from chainmark.grader.reading.lexicon import unaccented

_NUMBERS = {
    **dict.fromkeys(["one", "un", "una", "une"], 1),
    **dict.fromkeys(["two", "dos", "deux"], 2),
    **dict.fromkeys(["three", "tres", "trois"], 3),
    **dict.fromkeys(["four", "cuatro", "quatre"], 4),
}
_NUMBER = rf"\b(\d\d?|{'|'.join(_NUMBERS)})"
_FIGURES = r"significant (?:figure|digit)s?|s\.? ?f|cifras? significativas?|chiffres? significatifs?"
_PLACES = r"decimal places?|d\.? ?p|(?:cifras? )?decimal(?:es|e)?"
_UNITS_BY_PLACES = (
    "whole number|integer|unit|unite|unidad|entier|entero|numero entero|dollar|dolar|euro|pound|libra|livre|person",
    "tenth|dixieme|decima",
    "cent|penny|hundredth|centime|centieme|centimo|centavo|centesima",
)


def _ends_with(pattern: str, prompt: str) -> re.Match[str] | None:
    return re.search(rf"(?:{pattern})[.?)\s]*$", unaccented(prompt).casefold())


def asked_accuracy(prompt: str) -> Tolerance | None:
    for places, unit in enumerate(_UNITS_BY_PLACES):
        if _ends_with(rf"nearest (?:{unit})|\b(?:{unit}) (?:pres|mas (?:cercan|proxim)[oa])", prompt):
            return Tolerance("dp", places)
    match = _ends_with(rf"{_NUMBER} ?(?:({_FIGURES})|{_PLACES})", prompt)
    if not match:
        return None
    figures = _NUMBERS.get(match[1]) or int(match[1])
    if not 1 <= figures <= MAX_FIGURES:
        return None
    return Tolerance("sf" if match[2] else "dp", figures)
