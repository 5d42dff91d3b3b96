"""The grammar of numbers, alone or in rows.

A comma may separate entries, mark decimals or group thousands, and a space may separate or join. Text is read in
each of these styles, and the caller keeps the readings that have the size it asked for.
"""

import re
from fractions import Fraction
from functools import cache, lru_cache

from chainmark.grader.errors import Unreadable
from chainmark.grader.patterns import deferred
from chainmark.grader.reading.spelling import AND, RECURS

MAX_EXPONENT = 300
GAP = "_"
"""Stands for a box that was left empty in a grid."""

Rows = list[list[Fraction | None]]

# Each style: the characters that may group thousands, those that may mark decimals, and whether "3 1/3" is one number.
_PLAIN = ("'", ".", False)
_STYLES = [("'", ".,", False), ("',", ".", False), ("' ", ".,", True), ("'.", ",", False)]
_SEPARATORS = deferred(r"(?:[\s,;|&()\[\]{}]|(?<= )/(?= ))*")
_SIMPLEST = deferred(r"[0-9]+(?:[./][0-9]+)?")
_PARTS = deferred(rf"(?:(\d+){AND})?(\d*)\.?(\d*)(?:{RECURS}(\d+))?(?:/([\d.]+))?(?:e([-+]?\d+))?(%?)")


@cache
def _pattern(groupers: str, points: str, mixed: bool) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{groupers}]\d{{3}})+(?!\d)|\d+)"
    decimals = rf"(?:\d+(?:{RECURS}\d+)?|{RECURS}\d+)"
    mantissa = rf"(?:{whole}(?:[{points}]{decimals}|\.(?![\d.]))?|\.{decimals})"
    join = f"[ {AND}]" if mixed else AND
    number = rf"{whole}{join}[1-9]\d*/\d+|{mantissa}(?:/(?:\d+(?:[{points}]\d+)?|\.\d+))?(?:[eE][-+]?\d+)?"
    return re.compile(rf"([-+]?(?:{number})%?|{GAP})")


@lru_cache(maxsize=8192)
def number(token: str) -> Fraction:
    """Return the value of one number in the plain spelling."""
    match = _PARTS.fullmatch(token.lstrip("+-").lower())
    if match is None:
        raise Unreadable("not_a_number")
    mixed, whole, decimals, recurring, divisor, exponent, percent = match.groups()
    top, bottom = int(whole + decimals or 0), 10 ** len(decimals)
    if recurring:
        nines = 10 ** len(recurring) - 1
        top, bottom = top * nines + int(recurring), bottom * nines
    value = Fraction(top, bottom * (100 if percent else 1))
    if divisor:
        if not number(divisor):
            raise Unreadable("not_a_number")
        value /= number(divisor)
    if mixed:
        value += Fraction(int(mixed), 100 if percent else 1)
    if exponent:
        if abs(int(exponent)) > MAX_EXPONENT:
            raise Unreadable("too_long")
        value *= Fraction(10) ** int(exponent)
    return -value if token[0] == "-" else value


def _plain_token(token: str, groupers: str) -> str:
    token = re.sub(r" (?=[1-9]\d*/)", AND, token)
    if grouped := re.match(rf"[-+]?[1-9]\d{{0,2}}(?:[{groupers}]\d{{3}})+(?!\d)", token):
        token = re.sub(f"[{groupers}]", "", grouped[0]) + token[grouped.end() :]
    return token.replace(",", ".")


@lru_cache(maxsize=512)
def _strength(separator: str) -> int:
    """Rank what stands between two entries, as 0 if it is no separator. The strongest in an answer ends its rows."""
    if not separator or not _SEPARATORS.fullmatch(separator):
        return 0
    ranks = ("()[]{}", "\n", ";", "|/", "\t&", ",", " ")
    return next((len(ranks) - rank for rank, marks in enumerate(ranks) if any(c in separator for c in marks)), 1)


def _read(text: str, groupers: str, points: str, mixed: bool) -> Rows | None:
    pieces = _pattern(groupers, points, mixed).split(text)
    tokens, between = pieces[1::2], pieces[2:-1:2]
    strengths = list(map(_strength, between))
    ends = pieces[0] + pieces[-1]
    if not tokens or 0 in strengths or (ends and not _strength(ends)):
        return None
    if "," in points and "," in between and not all("," in token for token in tokens):
        return None  # "1,0,0" is three entries, not 1.0 and 0
    if (groupers, points, mixed) != _PLAIN or "'" in text:
        tokens = [_plain_token(token, groupers) for token in tokens]
    entries = [None if token == GAP else number(token) for token in tokens]
    if len(set(strengths)) < 2:
        return [[entry] for entry in entries]
    rows = [entries[:1]]
    strongest = max(strengths)
    for strength, entry in zip(strengths, entries[1:], strict=True):
        if strength == strongest:
            rows.append([])
        rows[-1].append(entry)
    return rows


def readings(text: str, *, thousands: bool) -> list[Rows]:
    """Return every way of reading plainly spelt text as rows of numbers, the likeliest first.

    `thousands` says whether the numbers can be large enough to be grouped.
    """
    if _SIMPLEST.fullmatch(text) and not (thousands and "." in text):
        return [[[number(text)]]]
    styles = [_PLAIN]
    if thousands or "%" in text:
        styles += _STYLES
    elif "," in text:
        styles += _STYLES[:1]
    found: list[Rows] = []
    for style in styles:
        if (rows := _read(text, *style)) and rows not in found:
            found.append(rows)
    return found
