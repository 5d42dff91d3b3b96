"""Reads a matrix or a vector that a teacher typed, where no key says what size to expect."""

from collections import Counter
from fractions import Fraction
from math import isqrt

from chainmark.grader.errors import ChainmarkError, Unreadable
from chainmark.grader.maths.numbers import Matrix, Vector, plain_text
from chainmark.grader.patterns import deferred
from chainmark.grader.reading.answers import find_numbers
from chainmark.grader.reading.arrays import Rows, readings
from chainmark.grader.reading.spelling import respell

MAX_SIZE = 50
_MAX_LENGTH = 100_000
_LONGEST_QUOTE = 20
_LONE_NUMBER = deferred(r"(?<![\w^({])\d")
_ROW_END = deferred(r"[;\n]|[)\]}][ ,]*[(\[{]")
_ENTRY = deferred(r"(?:[^\s,|&()\[\]{}]|(?<=\d),(?=\d+(?![\d.,])))+")
_EXAMPLE = 'type it row by row, like "0.6 0.8; 0.4 0.2"'


def _unnamed(text: str) -> str:
    """Return the text in plain spelling, without a name such as "T =" before it."""
    text = respell(text)
    name, _, rest = text.rpartition("=")
    return text if _LONE_NUMBER.search(name) else rest.strip()


def _readings(text: str, size: int | None) -> list[list[list[Fraction]]]:
    if len(text) > _MAX_LENGTH or any(len(word) > 2000 and word.count(",") < len(word) / 100 for word in text.split()):
        raise ChainmarkError(f"this is too long for the limit of {MAX_SIZE} states")
    found: list[Rows]
    try:
        text = _unnamed(text)
        found = find_numbers(text, size, thousands=True) if size else readings(text, thousands=False)
    except Unreadable:
        return []
    return [[[x for x in row if x is not None] for row in rows] for rows in found]


def _unreadable_entry(rows: list[str]) -> tuple[int, int, str] | None:
    """Return the row and column of the first entry that is no number, and that entry as it may be quoted."""
    for row, entries in enumerate(filter(None, map(_ENTRY.findall, rows)), start=1):
        for column, entry in enumerate(entries, start=1):
            found = _readings(entry, None)
            if "=" in entry or not found or not found[0][0]:
                return row, column, entry if len(entry) <= _LONGEST_QUOTE else f"{entry[:_LONGEST_QUOTE]}..."
    return None


def _unreadable_matrix(text: str) -> ChainmarkError:
    if found := _unreadable_entry(_ROW_END.split(_unnamed(text))):
        row, column, entry = found
        return ChainmarkError(f'the entry in row {row}, column {column}, "{entry}", cannot be read as a number')
    return ChainmarkError(f"the matrix cannot be read as numbers; {_EXAMPLE}")


def _not_square(rows: list[list[Fraction]]) -> ChainmarkError:
    lengths = Counter(map(len, rows))
    if set(lengths) == {1}:
        return ChainmarkError(f"the matrix is not square: it is one line of {len(rows)} entries; {_EXAMPLE}")
    if len(lengths) == 1:
        return ChainmarkError(f"the matrix is not square: it has {len(rows)} rows of {len(rows[0])} entries")
    usual = len(rows) if len(rows) in lengths else lengths.most_common(1)[0][0]
    odd = next(index for index, row in enumerate(rows) if len(row) != usual)
    return ChainmarkError(f"the matrix is not square: row {odd + 1} needs {usual} entries, but has {len(rows[odd])}")


def _refuse_negative(rows: list[list[Fraction]]) -> None:
    for row, entries in enumerate(rows, start=1):
        for column, x in enumerate(entries, start=1):
            if x < 0:
                raise ChainmarkError(
                    f"the entry in row {row}, column {column} is {plain_text(x)}; a probability cannot be negative"
                )


def read_matrix(text: str) -> Matrix:
    """Read a square matrix with no negative entry."""
    found = _readings(text, None)
    if not found:
        raise _unreadable_matrix(text)
    for rows in found:
        size = isqrt(len(rows))
        if size > 1 and size * size == len(rows) and all(len(row) == 1 for row in rows):
            rows = [[row[0] for row in rows[i : i + size]] for i in range(0, len(rows), size)]
        if len(rows) > MAX_SIZE:
            raise ChainmarkError(f"the matrix has {len(rows)} rows, which is over the limit of {MAX_SIZE} states")
        if all(len(row) == len(rows) for row in rows):
            _refuse_negative(rows)
            return tuple(map(tuple, rows))
    raise _not_square(found[0])


def _bad_start(text: str, found: list[Vector], size: int) -> ChainmarkError:
    fitting = [entries for entries in found if len(entries) == size]
    if fitting and not any(fitting[0]):
        return ChainmarkError("every entry of the start is 0; at least one must be more")
    if fitting:
        place, x = next((place, x) for place, x in enumerate(fitting[0], start=1) if x < 0)
        return ChainmarkError(f"entry {place} of the start is {plain_text(x)}; it cannot be negative")
    if unreadable := _unreadable_entry([_unnamed(text).replace(";", " ")]):
        _, place, entry = unreadable
        return ChainmarkError(f'entry {place} of the start, "{entry}", cannot be read as a number')
    needs = f"the start needs {size} probabilities or counts, one for each state"
    if found:
        return ChainmarkError(f"{needs}, but has {len(found[0])}")
    example = " ".join("1".ljust(size, "0"))
    return ChainmarkError(f'{needs}, like "{example}"')


def read_vector(text: str, size: int) -> Vector:
    """Read `size` probabilities or counts."""
    found = [tuple(x for row in rows for x in row) for rows in _readings(text, size)]
    for entries in sorted(found, key=lambda entries: any(x.denominator > 1 for x in entries)):
        if len(entries) == size and min(entries) >= 0 and any(entries):
            return entries
    raise _bad_start(text, found, size)
