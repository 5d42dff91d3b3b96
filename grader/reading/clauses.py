"""Finds where one statement ends and the next begins, and the numbers that a reading has left out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from chainmark.grader.errors import Unreadable
from chainmark.grader.reading import arrays

_MOST_CUTS = 20  # each is read in full, so trying all would take quadratic time
_BREAK = re.compile(r"[,;\n]|\. | (?:and|as|when|where|with|given) | ?\((?=[^()]*$)|(?<=[\d%]) (?=\d)")
_WITHIN_NUMBER = re.compile(r"(?<![\d.])0,\d|(?<![\d.])[1-9]\d{0,2}[, ]\d{3}(?![\d.])")
_TOTAL_CHECK = re.compile(r"(?:[,;\n]| and) ?(?:[\w./]+ ?\+ ?)+[\w./]+ ?= ?1\.?$")
_COMPLEMENT = re.compile(r" ?1 ?- ?[^\W\d]\w*(?:\([^()]*\))? ?=[^=]*")
_POLYNOMIAL = re.compile(
    r"^(?=[^=]*[^\W\d])(?=[^=]*[-+^])([^=,;\n]*(?:=[^=,;\n]*)*?= ?0) ?(?:[,;\n]|→|[-=]>)(?! ?so\b)"
)
_NUMBER = re.compile(r"(?<![\w.^])(?<!\^\()(?:\d+(?:[.,]\d+)?|\.\d+)[\d./,%\ue000]*")
_LONE_IN_BRACKETS = re.compile(r"[(\[] ?[^\s,;()\[\]]+ ?[)\]]")


def breaks(side: str) -> Iterator[tuple[str, str]]:
    """Yield each way to cut what stands before an equals sign in two, the latest cut first."""
    inside = {place for match in _WITHIN_NUMBER.finditer(side) for place in range(*match.span())}
    for match in reversed(list(_BREAK.finditer(side))[-_MOST_CUTS:]):
        head, tail = side[: match.start()], side[match.end() :]
        closed = all(head.count(opener) == head.count(closer) for opener, closer in ("()", "[]"))
        if closed and tail.strip() and match.start() not in inside:
            yield head, tail


def is_complement(clause: str) -> bool:
    """Whether a clause only gives the value of something like 1 - p."""
    return bool(_COMPLEMENT.fullmatch(clause))


def without_total_check(text: str) -> str:
    """Remove a closing check, such as "x + y = 1", from a vector."""
    return _TOTAL_CHECK.sub("", text)


def with_polynomial_as_premise(text: str) -> str:
    """Join an opening characteristic equation to its roots with "so"."""
    return _POLYNOMIAL.sub(r"\1 so ", text)


def is_plain(text: str) -> bool:
    """Whether text is only an array of numbers. An entry with its own brackets may be restating the one before."""
    alone = _LONE_IN_BRACKETS.search(text) and not _LONE_IN_BRACKETS.fullmatch(text)
    try:
        return not alone and bool(arrays.readings(text, thousands=True))
    except Unreadable:
        return False


def numbers_in(text: str) -> list[set[Fraction]]:
    """Return the sizes that each run of digits may stand for, leaving out subscripts and powers."""
    found = []
    for token in _NUMBER.findall(text):
        with suppress(Unreadable):
            readings = arrays.readings(token.rstrip(".,/"), thousands=True)
            found.append({x for rows in readings for row in rows for x in row if x is not None})
    return found
