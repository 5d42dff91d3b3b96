"""Reads the matrices P and D of a diagonalisation."""

import re
from fractions import Fraction

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths.numbers import ZERO, Vector, transpose
from chainmark.grader.patterns import deferred
from chainmark.grader.reading import asides
from chainmark.grader.reading.answers import Entries, find_numbers, flat
from chainmark.grader.reading.labels import Matching
from chainmark.grader.reading.layouts import find_rows, take_heading
from chainmark.grader.reading.words import Vocabulary

_INVERSE = r"\^ ?[({]?-1[)}]?"
_DEFINITION = deferred(rf"(?:\bT ?= ?)?\bP[ *]?D[ *]?P ?{_INVERSE}(?: ?= ?T\b)?", re.IGNORECASE)
_NAME = deferred(rf"\b([PD]) ?({_INVERSE} ?)?[=:]", re.IGNORECASE)


def _named(text: str, words: Vocabulary) -> tuple[str, str, Matching | None]:
    """Return the text of P and of D, and any order of states that is stated beside either."""
    lead, *pieces = _NAME.split(_DEFINITION.sub("", text))
    lead, heading = take_heading(lead, words)
    headings, found, working = [heading], [], [lead]
    for name, inverse, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        rest, heading = take_heading(body, words)
        headings.append(heading)
        if inverse:
            working.append(rest)
        else:
            found.append((name.upper(), words.pattern(r"\b<and>$").sub("", rest.strip(",; \t\n")).strip(",; \t\n")))
    if sorted(name for name, _ in found) != ["D", "P"]:
        raise Unreadable("unnamed_matrices")
    for each in filter(None, working):
        asides.check_working(each, words, ordered=True)
    stated = [heading for heading in headings if heading]
    if any(heading != stated[0] for heading in stated):
        raise Unreadable("unknown_labels")
    return dict(found)["P"], dict(found)["D"], stated[0] if stated else None


def _diagonal(text: str, words: Vocabulary) -> Entries:
    """Return the diagonal of D, or nothing if D is not a diagonal matrix."""
    size = len(words.states)
    if listed := re.fullmatch(r"diag ?(\(.*\))\.?", text, flags=re.IGNORECASE):
        return flat(find_numbers(listed[1], size, thousands=False, words=words, unit="number")[0])
    if words.states_named(text):
        raise Unreadable("unknown_labels")  # its rows belong to the columns of P, not to states
    D = find_rows(text, words, None)[0]
    if len(D) != len(D[0]):
        raise Unreadable("ragged_matrix")
    if any(x for i, row in enumerate(D) for j, x in enumerate(row) if i != j):
        return ()
    return tuple(row[i] for i, row in enumerate(D))


def find_factors(text: str, words: Vocabulary) -> list[tuple[tuple[Fraction, Vector], ...]]:
    """Return the readings as eigenvalues with their eigenvectors. There are none if the matrices cannot be P and D."""
    p_text, d_text, heading = _named(text, words)
    values = _diagonal(d_text, words)
    found = []
    for P in find_rows(p_text, words, heading):
        columns = transpose(P)
        if any(all(x is None for x in entries) for entries in (*columns, values) if entries):
            raise Unreadable("empty_entry")
        if len(values) == len(P) == len(columns) == len(words.states):
            vectors = [tuple(x or ZERO for x in column) for column in columns]
            found.append(tuple(zip([x or ZERO for x in values], vectors, strict=True)))
    return found
