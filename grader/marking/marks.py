"""Marks, and the comparison of one typed answer with one key."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance
from chainmark.grader.parts.own_mistakes import own_reason
from chainmark.grader.parts.scheme import MarkingPoint, spread
from chainmark.grader.reading.arrays import GAP
from chainmark.grader.reading.clauses import has_run_of_commas
from chainmark.grader.reading.spreadsheet import holds_error
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.shapes.shape import MAX_ANSWER_LENGTH, Fit, Grade, Shape, best
from chainmark.grader.text.story import Story

_Worth = int | float
"""Saved and read back, a whole mark stays whole."""
_LIKELY_RIGHT = (
    "percent_without_sign",
    "not_a_percentage",
    "brackets_left_out",
    "empty_entry",
    "letters_in_other_order",
)


class Outcome(StrEnum):
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow_through"
    INCORRECT = "incorrect"
    BLANK = "blank"
    REVIEW = "review"


class Mark(Struct, frozen=True, gc=False):
    outcome: Outcome
    earned: _Worth
    available: int
    reason: str
    """A stable code. Its wording is in templates/reasons.toml."""
    read: str = ""
    """How an answer that was not simply correct was read."""
    points: tuple[_Worth, ...] = ()
    """What was earned on each of the part's marking points."""
    suggested: _Worth | None = None
    """For an answer in review, its likeliest mark, if it has one."""
    itemised: bool = True
    """False if only the total is known, so that `points` merely fills them in order."""


class Policy(Struct, frozen=True):
    """How one part is marked."""

    marks: int
    tolerance: Tolerance = THREE_FIGURES
    accept_transpose: bool = True
    points: tuple[MarkingPoint, ...] = ()
    credits: tuple[tuple[str, int], ...] = ()
    """Reason codes, each with the marks that an answer with that mistake earns."""
    advice: tuple[str, ...] = ()
    """The author's, for each of their own slips or options."""

    def own_advice(self, reason: str) -> str | None:
        return next((words for place, words in enumerate(self.advice) if own_reason(place) == reason), None)

    @property
    def authors_points(self) -> bool:
        return any(point.text for point in self.points)

    def mark(self, outcome: Outcome, earned: float, reason: str, read: str = "") -> Mark:
        itemised = earned in (0, self.marks) or not self.authors_points
        return Mark(outcome, earned, self.marks, reason, read, spread(earned, self.points), None, itemised)

    def review(self, reason: str, read: str = "", suggested: float | None = None) -> Mark:
        return Mark(Outcome.REVIEW, 0, self.marks, reason, read, spread(0, self.points), suggested)

    def given(self, earned: float) -> Mark:
        """Return the mark that a teacher gave."""
        mark = self.mark(Outcome.CORRECT if earned == self.marks else Outcome.INCORRECT, earned, "teacher")
        return replace(mark, itemised=earned in (0, self.marks))


def _readings(spellings: list[str], shape: Shape, story: Story | None) -> list[Any]:
    """Read every spelling that can be read. If none can, the likeliest says why."""
    values, problems = [], []
    for text in spellings:
        try:
            values += shape.readings(text, story)
        except Unreadable as problem:
            problems.append(problem)
    if not values:
        raise problems[0]
    return values


class Answer:
    """One typed answer, read once and compared with any number of keys."""

    def __init__(self, typed: str, shape: Shape, policy: Policy, story: Story | None = None) -> None:
        if len(typed) > MAX_ANSWER_LENGTH:
            raise Unreadable("too_long")
        if holds_error(typed):
            raise Unreadable("spreadsheet_error")
        spellings = shape.spellings(typed, story)
        self.text, self.shape, self.policy, self.story = spellings[0], shape, policy, story
        self.values = _readings(spellings, shape, story) if self.text.strip(f"-{GAP} \t\n") else []

    def _best_fit(self, key: Any) -> Fit:
        return best([self.shape.compare(value, key, self.policy.tolerance) for value in self.values])

    def turned_against_the_rules(self, key: Any) -> bool:
        return not self.policy.accept_transpose and bool(self._best_fit(key).transposed)

    def fit(self, key: Any) -> Fit:
        fit = self._best_fit(key)
        if fit.transposed and not self.policy.accept_transpose:
            return Fit(Grade.WRONG, fit.value, "transposed" if fit.grade >= Grade.CARRIED else None)
        return fit

    def mark(self, outcome: Outcome, reason: str, fit: Fit) -> Mark:
        marks = self.policy.marks
        earned: float = marks if outcome in (Outcome.CORRECT, Outcome.FOLLOW_THROUGH) else 0
        if outcome is Outcome.INCORRECT and fit.grade is Grade.NEARLY:
            earned = 0.5 if marks == 1 and fit.reason == "not_exact" else marks - 1
        return self.policy.mark(outcome, earned, reason, "" if outcome is Outcome.CORRECT else self._as_read(fit))

    def _as_read(self, fit: Fit) -> str:
        return self.shape.write(self.values[0] if fit.value is None else fit.value, THREE_FIGURES)

    def review(self, reason: str, fit: Fit, suggested: float | None = None) -> Mark:
        return self.policy.review(reason, self._as_read(fit), suggested)

    def right(self, fit: Fit, other_convention: str) -> Mark:
        if fit.grade is Grade.CARRIED:
            return self.mark(Outcome.FOLLOW_THROUGH, fit.reason or "carried_rounding", fit)
        return self.mark(Outcome.CORRECT, other_convention if fit.transposed else "correct", fit)

    def _reason_to_doubt(self, fit: Fit, key: Any) -> str | None:
        if fit.grade is Grade.UNSURE:
            return fit.reason
        if vocabulary(self.story).lexicon.decimal_comma and has_run_of_commas(self.text):
            return "ambiguous_commas"
        return self.shape.doubt(self.text, self.values[0], key, self.policy.tolerance, self.story)

    def doubt(self, fit: Fit, key: Any) -> Mark | None:
        reason = self._reason_to_doubt(fit, key)
        if reason is None:
            return None
        return self.review(reason, fit, self.policy.marks if reason in _LIKELY_RIGHT else None)

    def named(self, candidates: Iterable[tuple[str, Any]]) -> set[str]:
        """Return the mistakes that give this answer."""
        screens = [self.shape.screen(value, self.policy.tolerance) for value in self.values]
        names = set()
        for name, value in candidates:
            for far in screens:
                if not far(value) and self.fit(value).grade >= Grade.CARRIED:
                    names.add(name)
        return names

    def inaccuracy(self, key: Any) -> str | None:
        return next(
            filter(None, (self.shape.inaccuracy(value, key, self.policy.tolerance) for value in self.values)), None
        )

    def is_close(self, key: Any) -> bool:
        return any(self.shape.is_close(value, key, self.policy.tolerance) for value in self.values)


def read_answer(typed: str, shape: Shape, policy: Policy, story: Story | None = None) -> Answer | Mark:
    """Read an answer, or return its mark if there is nothing to compare. The story supplies the question's words."""
    try:
        answer = Answer(typed, shape, policy, story)
    except Unreadable as error:
        return policy.review(error.reason)
    return answer if answer.values else policy.mark(Outcome.BLANK, 0, "blank")


def mark_alone(typed: str, key: Any, shape: Shape, policy: Policy) -> Mark:
    """Mark an answer against a key, with no question around it."""
    answer = read_answer(typed, shape, policy)
    if isinstance(answer, Mark):
        return answer
    fit = answer.fit(key)
    if fit.grade >= Grade.CARRIED:
        return answer.right(fit, "row_convention")
    reason = answer.inaccuracy(key) or fit.reason or "wrong"
    return answer.doubt(fit, key) or answer.mark(Outcome.INCORRECT, reason, fit)
