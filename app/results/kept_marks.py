"""Keeps the automatic marks, so that a decision or a mend does not mark the whole class again."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.assignment import FORMAT, Assignment
from chainmark.generator.render.fingerprints import digest_of
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.standing import Standing
from chainmark.results.scripts import MarkedPart
from chainmark.store import folder as folders
from chainmark.store.release import VERSION

_FILE = ".automatic-marks.json"
_MOST_SHEETS = 2000
"""Keeping more would slow the marking of a class that nobody goes through by hand."""


class _Marking(Struct):
    format: int = FORMAT
    sheets: int = 0
    variants: list[int] = []
    """With `sheets`, how much of the assignment there was. Adding a student changes none of that."""
    issued: str = ""
    scripts: dict[str, list[MarkedPart]] = {}
    """By the fingerprint of the answers."""


def _issued(assignment: Assignment, sheets: int, variants: list[int]) -> str:
    counted = zip(assignment.questions, variants, strict=False)
    questions = [replace(question, variants=question.variants[:count]) for question, count in counted]
    return digest_of(VERSION, assignment.sheets[:sheets], questions)


def answers_fingerprint(sheet: int, standing: Standing, in_quiz: Collection[str]) -> str:
    return digest_of(sheet, standing, sorted(in_quiz))


class KeptMarks:
    """For a locked folder. What is missing, damaged or from another release is simply marked again."""

    def __init__(self, folder: Path, *, afresh: bool = False) -> None:
        self._path, self._afresh = folder / _FILE, afresh

    def suits(self, assignment: Assignment) -> bool:
        return len(assignment.sheets) <= _MOST_SHEETS

    def load(self, assignment: Assignment) -> dict[str, list[MarkedPart]]:
        if self._afresh:
            return {}
        with suppress(FileNotFoundError, ChainmarkError):
            kept: _Marking = folders.read_json(self._path, _Marking)
            if kept.issued == _issued(assignment, kept.sheets, kept.variants):
                return kept.scripts
        return {}

    def save(self, assignment: Assignment, scripts: dict[str, list[MarkedPart]]) -> None:
        sheets, variants = len(assignment.sheets), [len(question.variants) for question in assignment.questions]
        folders.write_json(
            self._path, _Marking(FORMAT, sheets, variants, _issued(assignment, sheets, variants), scripts)
        )
