"""Finds the numbers in an answer, among the names, working, units and notes that students put around them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from chainmark.grader.errors import Unreadable
from chainmark.grader.reading import arrays
from chainmark.grader.reading.arrays import Rows
from chainmark.grader.reading.labels import labelled, order_of
from chainmark.grader.tolerance import THREE_FIGURES

Entries = tuple[Fraction | None, ...]

_MONTHS = r"(?:jan|feb|f[eé]v|m[aä]r|mrz|a[pbv]r|ma[yi]|ju[nli]|aug|ago|ao[uû]|se[pt]|o[ck]t|nov|d[eéi][czs]|ene)"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTHS}[a-z]?\.?(?:[-./ ]+\d+)?|{_MONTHS}[a-z]*[-./ ]+\d+(?:,? \d+)?|\d\d?月\d\d?日"
    r"|(?:\d\d?([-./])\d\d?\1(?:\d\d|\d{4})|\d{4}([-/])\d\d?\2\d\d?)(?:[ T][\d:]+)?",
    re.IGNORECASE,
)
_DECORATIONS = re.compile(
    r"[,(\[ ]{0,3}(?:correct )?(?:to )?"  # a note on accuracy
    r"(?:(?<![\d.])\d\d? ?(?:s\.? ?f|d\.? ?p|sig\w*\.? ?fig\w*|decimal places?)"
    r"|(?:the )?nearest \w+(?: number)?)\b\.?[)\]]?"
    r"|(?:→|->) ?(?:mat )?\[?[a-z]\w*\]?$"  # a calculator's store command
    r"|(?<=[)\]}]) ?(?:\^ ?[({]?t[)}]?|\.?'|\.?t$)"  # a transpose mark, which changes no reading
    r"|\b(?:\w+\.)?(?:array|matrix|mat|vector|c)(?=\()|, ?dtype=\w+|^\[1\] (?=[-\d.])"
    r"|^(?:(?:the )?(?:answer|ans|probability)(?: is|:)|about|approx\w*\.?|roughly|around|after)\s+"
    r"|(?<!\.)\.$",
    re.IGNORECASE,
)
_UNIT = re.compile(r"(?<=[\d%)\]]) ?(?:th|st|nd|rd)\b(?: [^\W\d_]{2,})?$|(?<=[\d%)\]])(?: [^\W\d_]{2,}){1,4}$")
_NOT_A_UNIT = re.compile(
    r"\b(?:or|not|no|maybe|ish|ou|oder|than|least|most|more|less|max|min|squared|cubed|pi|root|sqrt|times|plus|minus"
    r"|over|mille|bn|dozen|hal[fv]\w*|(?:third|quarter|hundred|thousand|[mb]illion|fifth|sixth|tenth)\w*)\b",
    re.IGNORECASE,
)
_ALTERNATIVE = re.compile(r"\b(?:or|ou|oder)\b", re.IGNORECASE)
_MORE_THAN_A_NAME = re.compile(r"[!<>] ?$|^ ?1 ?- ?[^\W\d]\w* ?$|\b(?:maybe|not|perhaps)\b|[./]\d+[,;] ", re.IGNORECASE)
_ANOTHER_ANSWER = re.compile(r"[\d%][,;\s]+(?:and )?[^\W\d][\w()]* ?$")  # "x = 0.3, y = 0.7" where one is wanted
_SCALED = re.compile(r"\(?(\d+(?:/\d+)?)\)? ?\*? ?([(\[].*[)\]])|([(\[].*[)\]])/(\d+)", re.DOTALL)
_LETTER = re.compile(r"[^\W\d]")


def _flat(rows: Rows) -> Entries:
    return tuple([entry for row in rows for entry in row])


def _readings(text: str, thousands: bool) -> list[Rows]:
    text = re.sub(r"(?:^|(?<=[,;] ))- (?=[\d.])", "-", text.strip())
    text = re.sub(r"(?<=\d) out of (?:the )?([\d,]+)", "" if thousands else r"/\1", text)
    if (unit := _UNIT.search(text)) and not _NOT_A_UNIT.search(unit[0]):
        text = text[: unit.start()]
    if text[:1] + text[-1:] == "<>":
        text = text[1:-1]
    scaled = _SCALED.fullmatch(text)
    if not scaled:
        return arrays.readings(text.replace(" and ", ", "), thousands=thousands)
    factor = arrays.number(scaled[1] or f"1/{scaled[4]}")
    inside = [rows for rows in arrays.readings(scaled[2] or scaled[3], thousands=thousands) if len(_flat(rows)) > 1]
    return [[[x and x * factor for x in row] for row in rows] for rows in inside]


def _agree(first: Entries, second: Entries, count: bool) -> bool:
    """Whether two statements give one answer to different accuracies, as 2/3 and 0.667 do."""
    return len(first) == len(second) and all(
        a is not None and b is not None and any(THREE_FIGURES.accepts(*p, count=count) for p in ((a, b), (b, a)))
        for a, b in zip(first, second, strict=True)
    )


def undecorated(text: str) -> str:
    return _DECORATIONS.sub("", text).strip()


def _statements(text: str, size: int, thousands: bool) -> list[list[Rows]]:
    """Return the readings of each statement of the answer, passing over a name or working that leads up to it."""
    found = []
    for alternative in _ALTERNATIVE.split(text):
        sides = re.split(r"=|→|->|:(?!\d)|(?<=[^\d\s]):", alternative)
        if size == 1 and (aside := re.fullmatch(r" ?([^()]*[\d%]) \(([^()]+)\) ?", sides[-1])):
            sides[-1:] = aside.groups()
        read = [_readings(side, thousands) for side in sides]
        if not read[-1]:
            raise Unreadable("unevaluated" if re.search(r"[\d)] ?[-+*^] ?[\d(.]", sides[-1]) else "not_a_number")
        for index, (side, rows) in enumerate(zip(sides, read, strict=True)):
            if not rows and (_MORE_THAN_A_NAME.search(side) or (index and _ANOTHER_ANSWER.search(side))):
                raise Unreadable("two_answers")
        found += [rows for rows in read if rows]
    return found


def find_numbers(text: str, size: int, *, thousands: bool) -> list[Rows]:
    """Return the readings that have `size` entries; failing that, the one certain reading of another size."""
    if _DATE.fullmatch(text):
        raise Unreadable("looks_like_date")
    bare = arrays.readings(text, thousands=thousands)
    if fitting := [rows for rows in bare if len(_flat(rows)) == size]:
        return fitting
    statements = _statements(undecorated(text), size, thousands)
    fitting_each = [[rows for rows in found if len(_flat(rows)) == size] for found in statements]
    if len(statements) > 1:
        last = fitting_each[-1]
        if not all(any(_agree(_flat(a), _flat(b), thousands) for a in each for b in last) for each in fitting_each):
            raise Unreadable("two_answers")
    if fitting_each[0]:
        return [rows for each in fitting_each for rows in each]
    if size == 1:
        raise Unreadable("two_answers")
    # The wrong number of entries is a mistake only if nothing else could be meant.
    if len({len(_flat(rows)) for rows in bare}) != 1 or re.search(r"\d,-?\d+,\d|\.\d+/", text):
        raise Unreadable("ambiguous_commas")
    return bare


def _entries(text: str, size: int, thousands: bool) -> list[Entries]:
    found = find_numbers(text, size, thousands=thousands)
    if len(_flat(found[0])) != size and any(len(row) > 1 for row in found[0]):
        raise Unreadable("ambiguous_commas")  # a numbered list, say, or the answer given twice
    return list(map(_flat, found))


def find_vector(text: str, labels: Sequence[str], *, thousands: bool) -> list[Entries]:
    """Return the readings of a vector, with labelled entries put into the order of `labels`."""
    if not _LETTER.search(text) and ":" not in text:
        return _entries(text, len(labels), thousands)
    if entries := labelled(undecorated(text), labels):
        each = [[rows[0][0] for rows in find_numbers(entry, 1, thousands=thousands)] for entry in entries]
        return list(dict.fromkeys(tuple(values[min(i, len(values) - 1)] for values in each) for i in range(3)))
    if (unit := _UNIT.search(text)) and not _NOT_A_UNIT.search(unit[0]) and text.count(unit[0]) == len(labels):
        text = text.replace(unit[0], "")  # "3333 people, 1667 people"
    found = _entries(text, len(labels), thousands)
    lead, *rest = re.split("[=:]", text, maxsplit=1)
    heading = re.split(r"[,;/\n\t]+", lead.strip(" ()[]\n")) if rest else []
    if len(heading) != len(labels) or not _LETTER.search(heading[0]):
        return found
    order = order_of(heading, labels)  # "(y, x) = (1/3, 2/3)"
    if order is None or len(found[0]) != len(labels):
        raise Unreadable("unknown_labels")
    return [tuple(entries[order.index(i)] for i in range(len(labels))) for entries in found]
