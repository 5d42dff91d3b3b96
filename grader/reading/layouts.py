"""Reads vectors and matrices into the sheet's order of states, honouring labels wherever they stand.

Labels form a heading, as in "(Off, On): 0.2 0.8", or go one to an entry or row, as in "0.2 Off, 0.8 On".
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths.numbers import transpose
from chainmark.grader.patterns import deferred
from chainmark.grader.reading import arrays, asides, clauses
from chainmark.grader.reading.answers import Entries, find_numbers, flat
from chainmark.grader.reading.labels import LETTER, Matching, Order, match_labels
from chainmark.grader.reading.words import Unit, Vocabulary

EntryRows = tuple[Entries, ...]
_Item = TypeVar("_Item")

_EDGES = " \t\n,;&|:='\""
_SYMBOL = rf"(?<![\w.^])(?:[^\W\d_]{{1,2}}\([^\W_]+\)|{LETTER}(?!\w))"
_LETTERS = deferred(_SYMBOL, re.IGNORECASE)
_ASSIGNED = deferred(rf"{_SYMBOL}(?=['\"]? ?[:=])", re.IGNORECASE)
_MAY_HAVE_LABELS = deferred(r"[^\W\d_]|[:=']")
_WITHIN_HEADING = r"(?:[\s,;/&|'\"]|<and>|<then>)+"
_BEFORE_HEADING = r"<order>[ :=]*$"
_LINKS = r"^(?:<and>|->|→)|(?:\b<and>|->|→)$"
_TRANSPOSED_NAME = deferred(r"[^\W\d] ?(?:\^ ?[({]?t\b|')", re.IGNORECASE)


class Lettered(Entries):
    """A vector whose entries were labelled with letters that the student may have meant in another order."""


def in_sheet_order(items: Sequence[_Item], order: Order) -> tuple[_Item, ...]:
    return tuple(items[order.index(state)] for state in range(len(items)))


def _as_heading(run: Sequence[re.Match[str]], words: Vocabulary) -> Matching | None:
    gaps = [one.string[one.end() : other.start()] for one, other in pairwise(run)]
    if not all(map(words.pattern(_WITHIN_HEADING).fullmatch, gaps)):
        return None
    labels = tuple(match[0] for match in run)
    matching = match_labels(labels, words)
    if matching and all(gap == " " for gap in gaps):  # "T s" is a product
        cases = {label[0].isupper() for label in labels if re.fullmatch(LETTER, label)}
        if matching.free or len(cases) > 1:
            return None
    return matching


def _cut(text: str, start: int, end: int, words: Vocabulary) -> str:
    """Remove a heading, with its brackets and the words that announce it."""
    before, after = text[:start], text[end:]
    for _ in range(2):  # the words may be inside the brackets or outside
        before = words.pattern(_BEFORE_HEADING).sub("", before.rstrip(" '\""))
        after = after.lstrip(" '\"")
        if before.rstrip()[-1:] + after[:1] in ("()", "[]", "{}"):
            before, after = before.rstrip()[:-1], re.sub(r"^ ?\^ ?\(?[tT]\)?", "", after[1:])
    return f"{before} {after}".strip(_EDGES.replace("'", ""))


def take_heading(text: str, words: Vocabulary) -> tuple[str, Matching | None]:
    """Return the text without its first list of all the states, and the order of that list."""
    if not _MAY_HAVE_LABELS.search(text):
        return text, None
    size = len(words.states)
    for pattern in (words.labels, _LETTERS):
        found = list(pattern.finditer(text))
        for first in range(len(found) - size + 1):
            run = found[first : first + size]
            if matching := _as_heading(run, words):
                return _cut(text, run[0].start(), run[-1].end(), words), matching
    return text, None


def _trim(value: str, words: Vocabulary) -> str:
    """Take the punctuation of a list from around one of its entries."""
    for opener, closer in ("()", "[]", "{}"):
        if value.count(opener) != value.count(closer) or re.match(rf"[^\{opener}]*\{closer}", value):
            value = value.strip(opener + closer + _EDGES)
    return words.pattern(_LINKS).sub("", value.strip(_EDGES)).strip(_EDGES)


def _check_lead(lead: str, words: Vocabulary) -> None:
    """Raise unless what stands before the first label is a name, or working."""
    *premises, rest = words.pattern(asides.CONCLUSION).split(lead)
    for premise in premises:
        asides.check_working(premise, words, ordered=False)
    for side in re.split("[=:]", rest):
        if arrays.readings(words.pattern(asides.ALTERNATIVE).sub("", side), thousands=False):
            raise Unreadable("two_answers")
        asides.check_lead(side, words, ordered=True, first=False)


def _beside(text: str, run: Sequence[re.Match[str]], words: Vocabulary) -> list[str] | None:
    """Return the text that goes with each label, if every label has numbers on the same side of it."""
    lead, tail = text[: run[0].start()], text[run[-1].end() :]
    between = [_trim(text[one.end() : other.start()], words) for one, other in pairwise(run)]
    if not all(re.search(r"\d|_", value) for value in between):
        return None
    if re.search(r"\d|_", asides.without_notes(tail, words)):
        _check_lead(lead, words)
        values = [*between, _trim(tail, words)]
        if all(value.startswith("-") for value in values):  # "A-0.6, B-0.4" has dashes, not minus signs
            return [value[1:].strip() for value in values]
        return values
    if not re.search(r"\d", lead):
        return None
    asides.check_working(asides.without_notes(tail, words), words, ordered=True)
    return [_trim(lead, words), *between]


def _take_labels(text: str, words: Vocabulary) -> tuple[list[str], Matching] | None:
    """Return each labelled entry or row as it was written, and the order of their labels."""
    size = len(words.states)
    for pattern in (words.labels, _ASSIGNED, _LETTERS):
        run = list(pattern.finditer(text))[-size:]
        matching = match_labels(tuple(match[0] for match in run), words) if len(run) == size else None
        if not matching or (matching.free and re.search(r"[\^*]", text[: run[-1].start()])):
            continue  # the letters of "s2 = T^2 s0 = ..." are working
        if values := _beside(text, run, words):
            return values, matching
    return None


def _entries(text: str, words: Vocabulary, unit: Unit) -> list[Entries]:
    size = len(words.states)
    found = find_numbers(text, size, thousands=unit != "probability", words=words, unit=unit)
    if len(flat(found[0])) != size and any(len(row) > 1 for row in found[0]):
        raise Unreadable("ambiguous_commas")  # a numbered list, say, or the answer given twice
    if len(flat(found[0])) == 1 < size and _ASSIGNED.search(text):
        raise Unreadable("unknown_labels")  # "x = 2/3" may leave the rest to be understood
    return list(map(flat, found))


def _labelled_entries(values: Sequence[str], words: Vocabulary, unit: Unit) -> list[Entries]:
    if any(words.states_named(value) for value in values):
        raise Unreadable("unknown_labels")
    each = [find_numbers(value, 1, thousands=unit != "probability", words=words, unit=unit) for value in values]
    return [tuple(found[min(i, len(found) - 1)][0][0] for found in each) for i in range(max(map(len, each)))]


def find_vector(text: str, words: Vocabulary, unit: Unit) -> list[Entries]:
    """Return the readings of a vector, with its entries in the order of the states."""
    text = clauses.without_total_check(text, words.lexicon)
    if not _MAY_HAVE_LABELS.search(text):
        return _entries(text, words, unit)
    rest, matching = take_heading(text, words)
    if matching:
        found = _entries(rest, words, unit)
    elif labelled := _take_labels(text, words):
        values, matching = labelled
        found = _labelled_entries(values, words, unit)
    else:
        return _entries(text, words, unit)
    if len(found[0]) != len(words.states):
        raise Unreadable("unknown_labels")
    ordered = [in_sheet_order(entries, order) for order in matching.orders for entries in found]
    return ordered if matching.named else list(map(Lettered, ordered))


def _has_numbered_heading(rows: arrays.Rows, words: Vocabulary) -> bool:
    """Whether a row or a column could be the names of states that are called 1, 2, ..."""
    return any(set(words.states) <= set(map(str, line)) for line in (*rows, *transpose(rows)))


def _grids(text: str, words: Vocabulary) -> list[EntryRows]:
    """Read a matrix that has no labels. One of another size is returned as it stands."""
    size = len(words.states)
    found: list[EntryRows] = []
    for rows in find_numbers(text, size * size, thousands=False, words=words, unit="number"):
        widths = set(map(len, rows))
        if widths == {size} and len(rows) == size:
            found.append(tuple(map(tuple, rows)))
        elif widths == {1} and len(rows) == size * size:
            found.append(tuple(flat(rows[i : i + size]) for i in range(0, len(rows), size)))
        elif len(widths) == 1 and len(flat(rows)) != size * size:
            if _has_numbered_heading(rows, words):
                raise Unreadable("unknown_labels")
            found.append(tuple(map(tuple, rows)))
    if not found:
        raise Unreadable("ragged_matrix")
    return found


def _transposed_if_marked(text: str, words: Vocabulary) -> list[EntryRows]:
    text = asides.without_notes(text, words)
    body, *after = asides.TRANSPOSE.split(text)
    if "".join(after) or len(after) > 1 or _TRANSPOSED_NAME.search(body):
        raise Unreadable("not_the_unknown")
    grids = _grids(body, words)
    return [transpose(grid) for grid in grids] if after else grids


def _labelled_rows(values: Sequence[str], words: Vocabulary) -> EntryRows:
    if any(map(asides.TRANSPOSE.search, values)):
        raise Unreadable("unknown_labels")
    rows = tuple(_entries(value, words, "number")[0] for value in values)
    if any(len(row) != len(rows) for row in rows):
        raise Unreadable("ragged_matrix")
    return rows


def _orders(matching: Matching, grid: EntryRows, size: int) -> list[Order]:
    if matching.free or len(grid) != size or len(grid[0]) != size:
        raise Unreadable("unknown_labels")
    return matching.orders


def find_rows(text: str, words: Vocabulary, heading: Matching | None) -> list[EntryRows]:
    """Read a matrix in which only the rows belong to states, under any heading that was found elsewhere."""
    if not _MAY_HAVE_LABELS.search(text):
        grids = _grids(text, words)
    elif labelled := _take_labels(text, words):
        grids, heading = [_labelled_rows(labelled[0], words)], labelled[1]
    else:
        grids = _transposed_if_marked(text, words)
    if heading is None:
        return grids
    return [in_sheet_order(grid, order) for grid in grids for order in _orders(heading, grid, len(words.states))]


def _without_row_numbers(text: str, words: Vocabulary) -> str:
    """Remove "row 1:", "row 2:" and so on, if every row has its number and they are in order."""
    lead, *pieces = words.pattern(r"<row> ?(\d+) ?[:=]").split(text)
    if lead.strip() or pieces[::2] != [str(row + 1) for row in range(len(words.states))]:
        return text
    return "\n".join(_trim(row, words) for row in pieces[1::2])


def find_matrix(text: str, words: Vocabulary) -> list[EntryRows]:
    """Return the readings of a matrix, with its rows and its columns in the order of the states."""
    if not _MAY_HAVE_LABELS.search(text):
        return _grids(text, words)
    size = len(words.states)
    text, heading = take_heading(_without_row_numbers(text, words), words)
    found = []
    if labelled := _take_labels(text, words):
        grid = _labelled_rows(labelled[0], words)
        for down in _orders(labelled[1], grid, size):
            # Columns with no heading may follow the rows, or the sheet.
            for across in _orders(heading, grid, size) if heading else (down, tuple(range(size))):
                found.append(in_sheet_order([in_sheet_order(row, across) for row in grid], down))
    elif heading:
        for grid in _transposed_if_marked(text, words):
            for order in _orders(heading, grid, size):
                found.append(in_sheet_order([in_sheet_order(row, order) for row in grid], order))
    return found or _transposed_if_marked(text, words)
