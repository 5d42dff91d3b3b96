"""Offers each meaning of a point, a comma or a space among digits. The answer is marked on the one that fits best."""

import re

from chainmark.grader.patterns import deferred
from chainmark.grader.reading.lexicon import Lexicon

_GROUPED = {
    mark: re.compile(rf"(?<![\d._^])(?<!\d,)[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?!\d)") for mark in (".", ",", "' ")
}
_NO_ZERO = deferred(r"(?<![\w.,)\]}%'\"…\\])(?:,(?=\d+(?![.,]?\d))|['’′`´](?=\d+(?![\d'’]|[.,/]\d)))")
_MAY_BE_NO_DECIMAL = deferred(r"^\s*['’′`´]|[\w)\]%]\s+,")  # a spreadsheet's mark for text, or "1 ,2"
_DOT_BY_BRACKET = deferred(r"(?<=[\w)\]])\.(?=[(\[])|(?<=[)\]])\.(?=[^\W\d])|(?<=[)\]]) \. (?=[(\[])")
_DOT_BEFORE_POWER = deferred(r"(?<=\d)(?<!\b0)\.(?=[1-9]\d* ?\^)")  # 600.2^-n
_DOT_AMONG_COMMAS = deferred(
    r"(?<=\d)\.(?=(?!\d{3},)\d+,\d|[^\W\d])"  # 600.0,5 and 2.x
    r"|(?<=[^\W\d]|[)\]])\.(?=\d)"  # 0,5^n.600
)
_DOT_AFTER_DECIMAL = deferred(r"(\d,\d+|\^-?\d)\.(?=\d)")


def has_two_meanings(text: str) -> bool:
    """Whether text that is only figures and separators lacks a leading zero, or may have thousands in a fraction."""
    if "/" in text and any(grouped.search(text) for grouped in _GROUPED.values()):
        return True
    return "," in text and bool(_NO_ZERO.search(text))


def with_leading_zeros(text: str) -> list[str]:
    """Return the ways to read text such as ",312" and "'312", the likeliest first."""
    restored, count = _NO_ZERO.subn("0.", text)
    if not count:
        return [text]
    if count > len(_MAY_BE_NO_DECIMAL.findall(text)):
        return [restored, text]
    return [text, restored]


def _ungrouped(text: str, mark: str) -> str:
    return _GROUPED[mark].sub(lambda match: re.sub(r"\D", "", match[0]), text)


def with_thousands(text: str, lexicon: Lexicon) -> list[str]:
    """Return the ways to read text in which digits may be grouped in threes, the likeliest first."""
    usual, other = (".", ",") if lexicon.decimal_comma else (",", ".")
    ways = [_ungrouped(text, usual), text, _ungrouped(text, other)]
    return list(dict.fromkeys([*ways, *(_ungrouped(way, "' ") for way in ways)]))


def with_thousands_in_fractions(text: str, lexicon: Lexicon) -> list[str]:
    """Even a probability may be a fraction of large numbers, as 312/1.000 is."""
    ways = with_thousands(text, lexicon)
    if len(ways) > 1 and lexicon.pattern(r"/|\d <out_of> \d").search(text):
        return ways
    return [text]


def with_dots_as_products(text: str, lexicon: Lexicon) -> list[str]:
    """Return algebra as it stands, and with each full stop that may multiply taken to."""
    product = _DOT_BEFORE_POWER.sub("*", _DOT_BY_BRACKET.sub("*", text))
    if lexicon.decimal_comma:
        product = _DOT_AFTER_DECIMAL.sub(r"\1*", _DOT_AMONG_COMMAS.sub("*", product))
    return [text, product]
