"""Reads vectors whose entries carry labels, such as "Off: 0.2, On: 0.8" or "y = 1/3, x = 2/3"."""

import re
from collections.abc import Sequence

from chainmark.grader.errors import Unreadable
from chainmark.grader.notation import unknowns
from chainmark.grader.reading.spelling import respell

_EDGES = " \t\n,;&|[]{}"
_LABEL = re.compile(r"(?:^|(?<=[\s,;(\[{]))([^\W\d][\w]*(?:\([^()=:]*\)|\{\w+\})?)['\"]? ?[:=]")
_EARLIER_ANSWER = re.compile(r"[\d%](?:[,;)]| or\b)")


def _fold(name: str) -> str:
    return respell(name).casefold()


def order_of(labels: Sequence[str], states: Sequence[str]) -> list[int] | None:
    """Return the state that each label names, if one way of naming accounts for them all."""
    names = [_fold(state) for state in states]
    given = [label.strip(" '\"").casefold() for label in labels]
    inner = [re.sub(r"^\w+ ?\((.*)\)$|^\w+_\{?(\w+)\}?$|^[^\W\d]+(\d+)$", r"\1\2\3", label) for label in given]
    size = len(names)
    schemes = [
        names,
        unknowns(size),
        [name[:1] for name in names],
        [str(i + 1) for i in range(size)],
        *(letters[:size] for letters in ("abcdefghijkl", "pqr")),
    ]
    for scheme in schemes:
        for spelling in (given, inner):
            if len(set(spelling)) == size and sorted(spelling) == sorted(scheme):
                return [list(scheme).index(label) for label in spelling]
    return None


def _trim(value: str) -> str:
    value = re.sub(r"\band$", "", value.strip(_EDGES)).strip(_EDGES + ":='\"")
    if value.count(")") != value.count("("):
        value = value.strip("()" + _EDGES)
    return value


def _by_name(text: str, states: Sequence[str]) -> list[str] | None:
    names = [_fold(state) for state in states]
    # A name such as "2" could be a value, so it counts as a label only before a colon or an equals sign.
    spelt = [re.escape(name) + (r"(?=\)? ?[:=])" * (not any(map(str.isalpha, name)))) for name in names]
    choice = "|".join(sorted(spelt, key=len, reverse=True))
    pieces = re.split(rf"(?<![\w.])(?:pr?\(({choice})\)|({choice})(?!\w))", text.casefold())
    found = [a or b for a, b in zip(pieces[1::3], pieces[2::3], strict=True)]
    if sorted(found) != sorted(names):
        return None
    values = [_trim(piece) for piece in pieces[::3]]
    if values[-1] and _EARLIER_ANSWER.search(values[0]):
        raise Unreadable("two_answers")
    if all(re.match("-|→", value) for value in values[1:]):  # "A-0.6, B-0.4" has dashes, not minus signs
        values = [re.sub("^(?:->|-|→) ?", "", value) for value in values]
    values = values[1:] if values[-1] else [re.sub(r"^and | (?:in|at|for)$", "", value) for value in values[:-1]]
    return [values[found.index(name)] for name in names]


def labelled(text: str, states: Sequence[str]) -> list[str] | None:
    """Return the text of each state's entry in the sheet's order, or None if the entries carry no labels."""
    if not any(map(str.isalpha, text)) and ":" not in text:
        return None
    if (values := _by_name(text, states)) and all(re.search(r"\d", value) for value in values):
        return values
    pieces = _LABEL.split(text)
    labels, values = pieces[1::2], [_trim(value) for value in pieces[2::2]]
    if labels and not values[0]:  # the name of the whole vector
        labels, values = labels[1:], values[1:]
    if len(labels) < 2 or not all(values):
        return None
    if _EARLIER_ANSWER.search(pieces[0]):
        raise Unreadable("two_answers")
    order = order_of(labels, states)
    if order is None:
        raise Unreadable("unknown_labels")
    return [values[order.index(state)] for state in range(len(states))]
