"""Recognises answers that are right for a sheet other than the one that they were marked against."""

import re
from collections import Counter
from functools import cache, lru_cache

from chainmark.generator.issue.assignment import Assignment
from chainmark.grader.marking.marks import Outcome
from chainmark.results.scripts import MarkedPart

Figures = tuple[tuple[str, ...], ...]
UNEXPLAINED = ("wrong", "one_entry_wrong", "impossible")
_NUMBER = re.compile(r"(-?[\d.]{1,40}(?:e-?\d+)?)(?:/(\d{1,40}))?(?=\s|$)")


@lru_cache(maxsize=4096)
def _three_figures(number: tuple[str, str]) -> str:
    top, bottom = number
    return f"{float(top) / float(bottom or 1) * (1 + 1e-12):.3g}"


def figures(text: str) -> Figures:
    """Reduce a written key or reading to its rows of numbers, at three significant figures."""
    return tuple([tuple(map(_three_figures, _NUMBER.findall(row))) for row in text.split(";")])


def key_figures(key: str) -> set[Figures]:
    """Return a key's figures in either convention, or nothing if it is not a grid of numbers."""
    rows = figures(key)
    return {rows, tuple(zip(*rows, strict=False))} if all(rows) else set()


class OtherSheets:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._sheets_by_key = cache(self._index)

    def _index(self, question: int, index: int) -> dict[Figures, list[int]]:
        keys = [key_figures(variant.keys[index]) for variant in self._assignment.questions[question].variants]
        found: dict[Figures, list[int]] = {}
        for place, sheet in enumerate(self._assignment.sheets):
            for form in keys[sheet.variants[question]]:
                found.setdefault(form, []).append(place)
        return found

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
            hits.update(self._sheets_by_key(part.question, part.index).get(figures(part.mark.read), ()))
        return next((sheet for sheet, count in hits.most_common(1) if count >= least), None)
