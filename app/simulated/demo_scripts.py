"""The demo's scripts on paper: written by made-up hands, labelled as simulated, and fed to a copier."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from chainmark.generator.issue.assignment import Assignment, Student, Variant
from chainmark.generator.issue.printed import Rect
from chainmark.generator.variants.randomness import digest
from chainmark.grader.kinds.count import Count
from chainmark.grader.kinds.exact_steady_state import ExactSteadyState
from chainmark.grader.kinds.long_run_count import LongRunCount
from chainmark.grader.kinds.probability import Probability
from chainmark.grader.kinds.state import StateAfter
from chainmark.grader.kinds.steady_state import SteadyState
from chainmark.grader.maths.numbers import plain_text
from chainmark.simulated.degrading import as_copier, write_pdf
from chainmark.simulated.filling import Paper, answer
from chainmark.simulated.ink import Canvas
from chainmark.simulated.pen import made_up_hand
from chainmark.store.printings import Printings

_LETTERS = "xyz"


def scan_scripts(
    folder: Path, assignment: Assignment, scripts: Mapping[Student, Mapping[str, str]], path: Path
) -> None:
    """Write each student's answers on their sheet, and scan them all into one PDF."""
    write_pdf((page for student in scripts for page in _scanned(folder, assignment, student, scripts[student])), path)


def _scanned(folder: Path, assignment: Assignment, student: Student, answers: Mapping[str, str]) -> Iterator[Canvas]:
    rng = np.random.default_rng(digest("demo", student.name))
    copy = next(copy for copy in reversed(Printings(folder).copies) if copy.student == student.label)
    paper = Paper(folder, copy, made_up_hand(rng), rng)
    answer(paper, assignment, answers)
    for part, (question, index) in assignment.part_names().items():
        variant = assignment.questions[question].variants[assignment.sheets[student.sheet].variants[question]]
        paper.working(part, _working(variant, index))
    for number, page in enumerate(paper.pages()):
        paper.write_in(number, Rect(24, copy.size[1] - 18, 70, 9), "Simulated handwriting")
        yield as_copier(page, rng)


def _working(variant: Variant, index: int) -> list[str]:
    """Return how a student begins a part."""
    kind, letters = variant.parts[index], _LETTERS[: len(variant.T)]
    if isinstance(kind, SteadyState | ExactSteadyState | LongRunCount):
        sums = [
            " + ".join(plain_text(p) + letter for p, letter in zip(row, letters, strict=True) if p) for row in variant.T
        ]
        balances = [f"{total} = {letter}" for total, letter in zip(sums, letters, strict=True)]
        return [*balances[:-1], f"{' + '.join(letters)} = 1"]
    if isinstance(kind, StateAfter | Probability | Count):
        return [f"s = ({', '.join(map(plain_text, variant.start))})", f"T^{kind.steps} s  by GDC"]
    return []
