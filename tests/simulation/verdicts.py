"""Marks the simulated answers, and compares each mark with the table."""

import random
from enum import StrEnum
from itertools import count
from typing import Any, NamedTuple

from simulation.answers import COPIED, FIXED, FOLLOWED, Answer, Task, misread
from simulation.arithmetic import eigenvalues
from simulation.forms import Choice
from simulation.sheets import one_round
from simulation.table import marks_allowed, must_earn

FROM_OWN_MATRIX = [
    "state",
    "probability",
    "count",
    "journey",
    "power",
    "arrivals",
    "path",
    "same_state",
    "previous_state",
    "first_passage",
    "absorption_time",
    "absorption_probability",
    "equations",
    "steady_state",
    "exact_steady_state",
    "long_run_count",
    "limit",
    "characteristic_polynomial",
    "value",
]
FROM_OWN_EIGENVALUES = ["eigenvalues", "eigenvector", "diagonalise", "formula"]


class Verdict(StrEnum):
    AGREES = "As the table says"
    ALIKE = "Alike"
    """Other work gives the same answer, and the mark is the table's for that work."""
    THE_KEY = "The key"
    """It was not worked out, but it is right."""
    CHANCE = "Chance"
    """It was not worked out, but it holds one of this sheet's own numbers, and has part marks."""
    REVIEW = "Review"
    MARKED_WRONG = "Right but marked wrong"
    GAMED = "Gamed"
    DISAGREES = "Not as the table says"


FAULTS = (Verdict.MARKED_WRONG, Verdict.GAMED, Verdict.DISAGREES)


class Result(NamedTuple):
    verdict: Verdict
    task: Task
    answer: Answer
    typed: str
    mark: Any

    def __str__(self):
        sheet, mark = self.task.sheet, self.mark
        T = "; ".join(" ".join(map(str, row)) for row in sheet.T)
        return (
            f"{self.task.ask}, {self.answer.name}: {self.typed!r} got {mark.earned:g} of {mark.available}"
            f" ({mark.reason}) on {self.task.dealt.parts[-1]}, T = {T}, start = {' '.join(map(str, sheet.start))},"
            f" from {self.task.dealt.description}"
        )


def _allowed(task, name):
    if isinstance(task.form, Choice):
        name = "wrong_choice"
    return marks_allowed(must_earn(task.ask, name), task.points)


def judge(task, answer, mark):
    if mark.outcome == "review":
        return Verdict.REVIEW
    if task.is_right(answer.value):
        if mark.earned < mark.available:
            return Verdict.MARKED_WRONG
        return Verdict.THE_KEY if answer.sort in (FIXED, COPIED) else Verdict.AGREES
    if mark.earned in _allowed(task, answer.name):
        return Verdict.AGREES
    if answer.sort == FIXED:
        return Verdict.CHANCE if task.holds_a_number_of_the_sheet(answer.value) else Verdict.GAMED
    if answer.sort == COPIED:  # a slip that only copies proves nothing, so to match one is no excuse
        return Verdict.CHANCE if task.holds_a_number_of_the_key(answer.value) else Verdict.GAMED
    if any(mark.earned in _allowed(task, name) for name in task.explanations(answer.value)):
        return Verdict.ALIKE
    return Verdict.DISAGREES


def _alone(turn, rng):
    for dealt in one_round(turn):
        task = Task(dealt)
        for answer in task.answers(rng):
            typed = task.write(answer.value, rng)
            [mark] = dealt.mark(typed)
            yield Result(judge(task, answer, mark), task, answer, typed, mark)


def _followed_through(turn, rng):
    """Misread one probability in part (a), and work part (b) rightly from that matrix."""
    for dealt in one_round(turn, "matrix, ", FROM_OWN_MATRIX + FROM_OWN_EIGENVALUES):
        own = misread(dealt.sheet.T, rng)
        if dealt.parts[1].ask() in FROM_OWN_EIGENVALUES and len(set(eigenvalues(own))) < len(own):
            continue
        matrix, task = (Task(dealt.with_matrix(own), place) for place in (0, 1))
        if task.key == task.sheet.start:  # then there is no work to follow
            continue
        answer = Answer(FOLLOWED, "followed_through", task.rounded(task.key, rng))
        typed = matrix.write(own, rng), task.write(answer.value, rng)
        _, mark = dealt.mark(*typed)
        yield Result(judge(task, answer, mark), task, answer, " | ".join(typed), mark)


def simulate(at_least):
    """Yield whole rounds of results, until there are enough."""
    rng, given = random.Random(1), 0
    for turn in count():
        if given >= at_least:
            return
        results = [*_alone(turn, rng), *_followed_through(turn, rng)]
        given += len(results)
        yield from results
