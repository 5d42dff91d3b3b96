"""The layout of every quiz that was exported. These records are the format of quizzes.json."""

from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.assignment import FORMAT
from chainmark.generator.lms.layout import QuizLayout
from chainmark.grader.errors import ChainmarkError
from chainmark.store import folder as folders

_FILE = "quizzes.json"


class _Quizzes(Struct):
    format: int = FORMAT
    layouts: dict[str, QuizLayout] = {}


def load(folder: Path) -> dict[str, QuizLayout]:
    """Return the layout for each LMS."""
    if not (folder / _FILE).exists():
        return {}
    quizzes: _Quizzes = folders.read_json(folder / _FILE, _Quizzes)
    return quizzes.layouts


def record(folder: Path, lms: str, layout: QuizLayout) -> None:
    """Store a layout. It may add variants to an earlier one, but a download of either must read the same way."""
    layouts = load(folder)
    earlier = layouts.get(lms, {})
    for question, variants in earlier.items():
        if question in layout and any(layout[question].get(place) != asked for place, asked in variants.items()):
            raise ChainmarkError(
                f"{folder}: question {question + 1} was exported before with other boxes or options, and the two"
                " quizzes could not be told apart; use the earlier quiz, or make a new assignment"
            )
    folders.write_json(folder / _FILE, _Quizzes(layouts=layouts | {lms: earlier | layout}))
