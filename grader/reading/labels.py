"""Matches labels to states: their names, their initials, numbers, or any letters that stand for unknowns."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from chainmark.grader.patterns import deferred
from chainmark.grader.reading.lexicon import unaccented
from chainmark.grader.reading.words import Vocabulary
from chainmark.grader.text.notation import unknowns

LETTER = r"(?:pi|[^\W\d_])(?:_?\d+|_\{\w+\}|_[^\W_]+)?"
"""A letter, with any subscript."""
Order = tuple[int, ...]
"""The state that each label stands for."""

_INNER = deferred(r"\w{1,2}\((.*)\)|\w{1,2}_\{?([^{}]+)\}?|[^\W\d]+(\d+)")
_ALPHABETS = ("abcdefghijkl", "pqrstuvw")


class Matching(Struct, frozen=True):
    orders: list[Order]
    """The ways in which the labels may be meant, the likeliest first."""
    named: bool = False
    """Whether they name the states, so that no other order can be meant."""
    free: bool = False
    """Whether nothing on the sheet ties them to the states."""


def _inner(label: str) -> str:
    match = _INNER.fullmatch(label)
    return "".join(match.groups("")) if match else label


def _fitting(spellings: Sequence[Sequence[str]], schemes: Sequence[Sequence[str]]) -> list[Order]:
    found = []
    for scheme in map(list, schemes):
        for labels in spellings:
            if len(set(labels)) == len(labels) and all(scheme.count(label) == 1 for label in labels):
                found.append(tuple(map(scheme.index, labels)))
    return found


def _by_name(labels: Sequence[str], words: Vocabulary) -> list[Order]:
    order = tuple(words.aliases[label] for label in labels if label in words.aliases)
    return [order] if len(set(order)) == len(labels) else []


@lru_cache(maxsize=1024)
def match_labels(labels: tuple[str, ...], words: Vocabulary) -> Matching | None:
    """Return the ways to give each label a state of its own, or None if there is none."""
    size = len(words.states)
    given = [label.casefold() for label in labels]
    inner = [_inner(label) for label in given]
    if len(set(given)) < len(given) or len(given) > size:
        return None
    on_sheet = _fitting([given], [unknowns(size)])
    names = _by_name(given, words)
    if not names and not any(map(str.isdigit, inner)):
        names = _by_name(inner, words)
    if names:
        return Matching(list(dict.fromkeys(names + on_sheet)), named=True)

    first_letters = [unaccented(words.fold(state)[:1]) for state in words.states]
    initials = _by_name(inner, words) + _fitting([given, list(map(unaccented, inner))], [first_letters])
    numbers = [[str(first + i) for i in range(size)] for first in (1, 0)]
    numbered = _fitting([inner], numbers)[:1]
    alphabetical = _fitting([given, inner], [letters[:size] for letters in _ALPHABETS])
    if tied := on_sheet + initials + numbered:
        return Matching(list(dict.fromkeys(tied + alphabetical)))
    if not all(re.fullmatch(LETTER, label) for label in given):
        return None
    as_written = tuple(range(len(given)))
    in_alphabet = tuple(map(sorted(given).index, given))
    return Matching(alphabetical[:1] or list(dict.fromkeys([in_alphabet, as_written])), free=True)
