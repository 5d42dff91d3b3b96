"""Finds where one statement ends and the next begins, and the numbers that a reading has left out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from chainmark.grader.errors import Unreadable
from chainmark.grader.patterns import deferred
from chainmark.grader.reading import arrays
from chainmark.grader.reading.lexicon import Lexicon

_MOST_CUTS = 20  # each is read in full, so trying all would take quadratic time
_BREAK = r"[,;\n]|\. | (?:<and>|<when>|<where>) | ?\((?=[^()]*$)|(?<=[\d%]) (?=\d)"
_WITHIN_DECIMAL = deferred(r"\d,\d")
_WITHIN_NUMBER = deferred(r"(?<![\d.])0,\d|(?<![\d.])[1-9]\d{0,2}[, ]\d{3}(?![\d.])")
_TOTAL_CHECK = r"(?: ?[,;\n]| <and>) ?(?:[\w./]+ ?\+ ?)+[\w./]+ ?= ?1\.?$"
_COMPLEMENT = deferred(r" ?1 ?- ?[^\W\d]\w*(?:\([^()]*\))? ?=[^=]*")
_SIDE = r"(?:[^=,;\n]|(?<=\d),(?=\d))*"
_POLYNOMIAL = rf"^(?=[^=]*[^\W\d])(?=[^=]*[-+^])({_SIDE}(?:={_SIDE})*?= ?0) ?(?:,(?!\d)|[;\n]|→|[-=]>)(?! ?<so>)"
_NUMBER = deferred(r"(?<![\w.^])(?<!\^\()(?:\d+(?:[.,]\d+)?|\.\d+)[\d./,%\ue000]*")
_ONLY_DECIMALS = deferred(r"\d{1,9}(?:\.\d{1,15})?(?:;? \d{1,9}(?:\.\d{1,15})?)*")
_LONE_IN_BRACKETS = deferred(r"[(\[] ?[^\s,;()\[\]]+ ?[)\]]")


def breaks(side: str, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Yield each way to cut what stands before an equals sign in two, the latest cut first."""
    inside = {place for match in _WITHIN_NUMBER.finditer(side) for place in range(*match.span())}
    if lexicon.decimal_comma:
        inside |= {match.start() + 1 for match in _WITHIN_DECIMAL.finditer(side)}
    for match in reversed(list(lexicon.pattern(_BREAK).finditer(side))[-_MOST_CUTS:]):
        head, tail = side[: match.start()], side[match.end() :]
        closed = all(head.count(opener) == head.count(closer) for opener, closer in ("()", "[]"))
        if closed and tail.strip() and match.start() not in inside:
            yield head, tail


def is_complement(clause: str) -> bool:
    """Whether a clause only gives the value of something like 1 - p."""
    return bool(_COMPLEMENT.fullmatch(clause))


def without_total_check(text: str, lexicon: Lexicon) -> str:
    """Remove a closing check, such as "x + y = 1", from a vector."""
    return lexicon.pattern(_TOTAL_CHECK).sub("", text) if "=" in text else text


def with_polynomial_as_premise(text: str, lexicon: Lexicon) -> str:
    """Join an opening characteristic equation to its roots with a "therefore" sign."""
    return lexicon.pattern(_POLYNOMIAL).sub(r"\1 ∴ ", text)


def is_plain(text: str) -> bool:
    """Whether text is only an array of numbers. An entry with its own brackets may be restating the one before."""
    if _ONLY_DECIMALS.fullmatch(text):
        return True
    alone = _LONE_IN_BRACKETS.search(text) and not _LONE_IN_BRACKETS.fullmatch(text)
    try:
        return not alone and bool(arrays.readings(text, thousands=True))
    except Unreadable:
        return False


def has_run_of_commas(text: str) -> bool:
    """Whether commas in text such as "0,6,0,4" could each mark decimals or part entries."""
    return bool(re.search(r"\d,-?\d+,-?\d", text))


def numbers_in(text: str) -> list[set[Fraction]]:
    """Return the sizes that each run of digits may stand for, leaving out subscripts and powers."""
    found = []
    for token in _NUMBER.findall(text):
        with suppress(Unreadable):
            readings = arrays.readings(token.rstrip(".,/"), thousands=True)
            found.append({x for rows in readings for row in rows for x in row if x is not None})
    return found
