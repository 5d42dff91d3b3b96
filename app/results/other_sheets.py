"""Recognises answers that are right for a sheet other than the one that they were marked against."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from chainmark.generator.issue.assignment import Assignment
from chainmark.grader.marking.marks import Outcome
from chainmark.results.scripts import MarkedPart

Figures = tuple[tuple[str, ...], ...]
UNEXPLAINED = ("wrong", "one_entry_wrong", "impossible")
_NUMBER = re.compile(r"(-?[\d.]{1,40}(?:e-?\d+)?)(?:/(\d{1,40}))?(?=\s|$)")


@lru_cache(maxsize=4096)
def _three_figures(number: tuple[str, ...]) -> str:
    top, bottom = number
    return f"{float(top) / float(bottom or 1) * (1 + 1e-12):.3g}"


def figures(text: str) -> Figures:
    """Reduce a written key or reading to its rows of numbers, at three significant figures."""
    return tuple([tuple(map(_three_figures, _NUMBER.findall(row))) for row in text.split(";")])


def _key_figures(key: str) -> set[Figures]:
    """Return a key's figures in either convention, or nothing if it is not a grid of numbers."""
    rows = figures(key)
    return {rows, tuple(zip(*rows, strict=False))} if all(rows) else set()


class KeyIndex:
    """Finds the keys that have given figures. A key is read in full only once its first number has been asked for."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys
        self._unread: dict[str, list[int]] = {}
        self._read: dict[Figures, list[int]] = {}
        for place, key in enumerate(keys):
            if first := _NUMBER.search(key.partition(";")[0]):
                self._unread.setdefault(_three_figures(first.groups("")), []).append(place)

    def places(self, wanted: Figures) -> list[int]:
        if not wanted[0]:
            return []
        for place in self._unread.pop(wanted[0][0], ()):
            for form in _key_figures(self._keys[place]):
                self._read.setdefault(form, []).append(place)
        return self._read.get(wanted, [])


class OtherSheets:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._indexes: dict[str, KeyIndex] = {}

    def _sheets_that_fit(self, part: MarkedPart) -> list[int]:
        if part.name not in self._indexes:
            variants = self._assignment.questions[part.question].variants
            keys = [variants[sheet.variants[part.question]].keys[part.index] for sheet in self._assignment.sheets]
            self._indexes[part.name] = KeyIndex(keys)
        return self._indexes[part.name].places(figures(part.mark.read))

    def better_fit(self, parts: list[MarkedPart], least: int) -> int | None:
        """Return a sheet that makes most of a script's numerical answers right, and at `least` so many of them."""
        unexplained = [p for p in parts if p.mark.reason in UNEXPLAINED or p.mark.outcome is Outcome.REVIEW]
        if len(unexplained) < least:
            return None
        numerical = [p for p in parts if p.mark.reason != "teacher" and any(map(str.isdigit, p.typed))]
        least = max(least, len(numerical) // 2 + 1)
        if len(unexplained) < least:
            return None
        hits = Counter[int]()
        for part in unexplained:
            hits.update(self._sheets_that_fit(part))
        return next((sheet for sheet, count in hits.most_common(1) if count >= least), None)
