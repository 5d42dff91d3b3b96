"""Reads just enough of each assignment to list it."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.assignment import Student
from chainmark.grader.errors import ChainmarkError
from chainmark.store import folder as folders


class _Headings(Struct):
    title: str
    group: str = ""
    made: str = ""
    follows: str = ""
    students: list[Student] = []


class Summary(Struct, frozen=True):
    name: str
    """That of its folder."""
    title: str
    made: date
    group: str = ""
    students: tuple[Student, ...] = ()
    follows: str = ""


@lru_cache(maxsize=1024)
def _summary(folder: Path, saved: float) -> Summary:
    try:
        found: _Headings = folders.read_json(folder / folders.ASSIGNMENT, _Headings)
        made = date.fromisoformat(found.made) if found.made else date.fromtimestamp(saved)
    except (ChainmarkError, ValueError):  # its own page says what is wrong with it
        return Summary(folder.name, folder.name, date.fromtimestamp(saved))
    students = [each for each in found.students if each.sitting == 1 and not each.removed]
    return Summary(folder.name, found.title, made, found.group, tuple(students), found.follows)


def summaries(assignments: Iterable[Path]) -> list[Summary]:
    """Return the newest first. Those of one day stay in the order given."""
    found = [_summary(folder, (folder / folders.ASSIGNMENT).stat().st_mtime) for folder in assignments]
    return sorted(found, key=lambda summary: summary.made, reverse=True)
