"""Marks the parts of one question, in order. Nothing here names a kind of part."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from chainmark.grader.errors import Unanswerable
from chainmark.grader.facts import Fact, Facts
from chainmark.grader.follow import Belief, Trust, routes, trust_in_error
from chainmark.grader.kinds.base import Kind
from chainmark.grader.marks import Answer, Mark, Outcome, Rules, given_mark, read_answer
from chainmark.grader.shapes.base import Fit, Grade
from chainmark.grader.shapes.drawing import Drawing
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.tolerance import THREE_FIGURES


def _mark_drawing(typed: str, rules: Rules) -> Mark:
    entered = read_answer(typed.removesuffix(f"/{rules.marks}"), Scalar(unit="number"), rules)
    if isinstance(entered, Mark) or entered.values[0] is None or not 0 <= entered.values[0] <= rules.marks:
        return Mark(Outcome.REVIEW, 0, rules.marks, "teacher_marks")
    return given_mark(float(entered.values[0]), rules.marks)


class _Script:
    """One student's way through a question: the values they have committed to, and their convention."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.beliefs: dict[Fact, Belief] = {}
        self.in_review: set[str] = set()
        self.transposed: bool | None = None
        self.other_convention = "column_convention" if facts.story.by_rows else "row_convention"

    def mark(self, kind: Kind, rules: Rules, typed: str | None) -> Mark:
        mark = (
            Mark(Outcome.REVIEW, 0, rules.marks, "teacher_marks") if typed is None else self._mark(kind, rules, typed)
        )
        if mark.outcome is Outcome.INCORRECT and mark.reason != "teacher" and self.in_review & set(kind.needs):
            mark = Mark(Outcome.REVIEW, 0, rules.marks, "follows_from_review", mark.read)
        if mark.outcome is Outcome.REVIEW:
            self.in_review |= {fact[0] for fact in kind.teaches(kind.solve(self.facts), self.facts)}
        return mark

    def _mark(self, kind: Kind, rules: Rules, typed: str) -> Mark:
        shape = kind.shape(self.facts)
        if isinstance(shape, Drawing):
            return _mark_drawing(typed, rules)
        answer = read_answer(typed, shape, rules, self.facts.story)
        if isinstance(answer, Mark):
            return answer
        key = kind.solve(self.facts)
        fit = answer.fit(key)
        if fit.grade >= Grade.CARRIED:
            mark = answer.right(fit, self.other_convention)
        else:
            mark, fit = self._second_look(kind, answer, key, fit)
        if self.transposed is None and fit.grade > Grade.WRONG:
            self.transposed = fit.transposed
        if fit.value is not None and fit.value != key and mark.outcome is not Outcome.REVIEW:
            self._believe(kind, fit, key, mark)
        return mark

    def _believe(self, kind: Kind, fit: Fit, key: Any, mark: Mark) -> None:
        truth = kind.teaches(key, self.facts)
        rounded = mark.outcome is Outcome.CORRECT or mark.reason in ("carried_rounding", "last_entry_by_subtraction")
        explained = mark.reason not in ("wrong", "one_entry_wrong")
        for fact, value in kind.teaches(fit.value, self.facts).items():
            slipped = None if rounded else trust_in_error(fact, value, truth.get(fact), self.facts, explained=explained)
            if rounded or slipped is not None:
                self.beliefs[fact] = Belief(value, slipped or Trust.ROUNDED, fit.value)

    def _own_keys(self, kind: Kind, answer: Answer, key: Any) -> Iterator[tuple[Trust, Facts, Any]]:
        """Solve the part again from each set of the student's own earlier values."""
        for route in routes(self.beliefs, kind.needs):
            trust = max(belief.trust for belief in route.values())
            facts = self.facts.believing({fact: belief.value for fact, belief in route.items()})
            try:
                own = kind.solve(facts)
            except Unanswerable:
                continue
            exact = answer.rules.tolerance.rule == "exact"
            copied = any(_repeats(belief.answer, own, exact) for belief in route.values())
            if not copied and not (exact and trust is Trust.ROUNDED) and answer.shape.worth_following(own, key):
                yield trust, facts, own

    def _second_look(self, kind: Kind, answer: Answer, key: Any, fit: Fit) -> tuple[Mark, Fit]:
        """Mark an answer that is not the key."""
        if fit.reason == "transposed":
            return answer.mark(Outcome.INCORRECT, "transposed", fit), fit
        if turned := self._in_other_convention(kind, answer, self.facts):
            return turned, Fit(Grade.WRONG)
        tried = sorted(self._own_keys(kind, answer, key), key=lambda route: route[0])
        nearest = fit
        for other in kind.other_convention(self.facts) if self.transposed else ():
            if (turned_fit := answer.fit(other)).grade is Grade.NEARLY:
                nearest = Fit(Grade.NEARLY, None, turned_fit.reason)
        for trust, facts, own in tried:
            again = answer.fit(own)
            turned = self._in_other_convention(kind, answer, facts) if self.transposed else None
            if again.grade >= Grade.CARRIED or (turned and turned.earned):
                if trust is Trust.DOUBTFUL:
                    return answer.mark(Outcome.REVIEW, "follows_from_far_off", again), again
                reason = "carried_rounding" if trust is Trust.ROUNDED else "earlier_error"
                return answer.mark(Outcome.FOLLOW_THROUGH, reason, again), again
            if again.grade is Grade.NEARLY and nearest.grade is Grade.WRONG and trust is not Trust.DOUBTFUL:
                nearest = again
        if doubt := answer.doubt(fit, key):
            return doubt, fit
        for _, facts, own in [(Trust.ROUNDED, self.facts, key), *(r for r in tried if r[0] is Trust.SLIPPED)]:
            mistake, forfeits = _diagnose(kind, answer, facts, own)
            if mistake:
                credit = Fit(Grade.WRONG, fit.value) if forfeits else fit if facts is self.facts else nearest
                return answer.mark(Outcome.INCORRECT, mistake, credit), fit
        return answer.mark(Outcome.INCORRECT, nearest.reason or "wrong", nearest), nearest

    def _in_other_convention(self, kind: Kind, answer: Answer, facts: Facts) -> Mark | None:
        """Mark an answer that is right for the transposed matrix, where that differs by more than layout."""
        try:
            others = kind.other_convention(facts)
        except Unanswerable:
            return None
        for other in others:
            fit = answer.fit(other)
            if fit.grade is not Grade.RIGHT:
                continue
            if self.transposed is False or not answer.rules.accept_transpose:
                return answer.mark(Outcome.INCORRECT, "mixed_conventions", Fit(Grade.WRONG))
            if self.transposed is None and len(set(other)) == 1:  # (1, 1) suits every row matrix, so it takes no work
                return answer.mark(Outcome.REVIEW, "convention_unknown", Fit(Grade.WRONG))
            self.transposed = True
            return answer.mark(Outcome.CORRECT, self.other_convention, fit)
        return None


def _repeats(earlier: Any, own: Any, exact: bool) -> bool:
    """Whether following an earlier answer would only mean writing it out again.

    Reading one entry off an earlier vector is honest work, unless the point of the part is to find it exactly.
    """
    if exact and isinstance(earlier, tuple) and own in earlier:
        return True
    vectors = all(isinstance(value, tuple) and value and isinstance(value[0], Fraction) for value in (earlier, own))
    if vectors and len(earlier) == len(own):
        return all(map(THREE_FIGURES.accepts, earlier, own))
    return bool(own == earlier) and (exact or isinstance(own, tuple))


def _diagnose(kind: Kind, answer: Answer, facts: Facts, key: Any) -> tuple[str | None, bool]:
    """Name a mistake if it alone explains the answer, and say whether it forfeits part marks.

    A slip of method does, even when it happens to leave all but one entry right.
    """
    try:
        slips = answer.named(kind.slips(facts))
        careless = answer.inaccuracy(key)
        names = (
            slips | {careless} if careless else slips or answer.named(kind.near_misses(facts, answer.rules.tolerance))
        )
    except Unanswerable:
        return None, False
    return next(iter(names)) if len(names) == 1 else "wrong" if slips else None, bool(slips)


def mark_question(facts: Facts, parts: Sequence[tuple[Kind, Rules, str | None]]) -> list[Mark]:
    """Mark what was typed for each part, following earlier answers through.

    None stands for an answer that exists but is in review, so that wrong answers which may follow from it wait too.
    """
    script = _Script(facts)
    return [script.mark(kind, rules, typed) for kind, rules, typed in parts]
