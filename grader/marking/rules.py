"""Marks the parts of one question, in order, by a list of named rules. Nothing here names a kind of part.

The rules are those of docs/marking-rules.md, in the same order.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from chainmark.grader.marking import evidence
from chainmark.grader.marking.attempt import Attempt, Responses
from chainmark.grader.marking.credit import credit_for
from chainmark.grader.marking.follow import Trust, too_long_to_judge
from chainmark.grader.marking.marks import Mark, Outcome, Policy, read_answer
from chainmark.grader.marking.markscheme import ONLY_ZEROS_AND_ONES
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Grade
from chainmark.grader.shapes.teacher_marked import OwnWords, TeacherMarked

_READ_WITH_CERTAINTY = ("follows_from_far_off", "several_explanations", "may_be_a_guess", "rounded_algebra")
"""Only the worth of these answers is in doubt, so what follows from one can be told from what does not."""


def right(attempt: Attempt) -> Mark | None:
    if attempt.fit.grade < Grade.CARRIED:
        return None
    return attempt.answer.right(attempt.fit, attempt.responses.other_convention)


def transposed_against_the_rules(attempt: Attempt) -> Mark | None:
    if attempt.fit.reason != "transposed":
        return None
    return attempt.nothing("transposed")


def right_for_the_transpose(attempt: Attempt) -> Mark | None:
    if not any(attempt.answer.fit(key).grade is Grade.RIGHT for key in attempt.turned_keys):
        return None
    if attempt.may_not_turn:
        return attempt.nothing("mixed_conventions")
    if not attempt.works_turned:
        return attempt.review("convention_unknown", suggested=attempt.answer.policy.marks)
    return attempt.answer.mark(Outcome.CORRECT, attempt.responses.other_convention, attempt.fit)


def rounded_fairly(attempt: Attempt) -> Mark | None:
    if attempt.answer.policy.tolerance.rule == "exact":
        return None
    for key in attempt.kind.fair_roundings(attempt.facts):
        if (fit := attempt.answer.fit(key)).grade is Grade.RIGHT:
            return attempt.answer.mark(Outcome.FOLLOW_THROUGH, "rounded_fairly", fit)
    return None


def follows_own_answer(attempt: Attempt) -> Mark | None:
    if attempt.followed is None:
        return None
    route, fit = attempt.followed
    if route.trust is Trust.DOUBTFUL:
        return attempt.answer.review("follows_from_far_off", fit, suggested=attempt.answer.policy.marks)
    if route.turned and not attempt.works_turned:
        return attempt.review("convention_unknown", suggested=attempt.answer.policy.marks)
    reason = "carried_rounding" if route.trust is Trust.ROUNDED else "earlier_error"
    return attempt.answer.mark(Outcome.FOLLOW_THROUGH, reason, fit)


def too_long_to_follow(attempt: Attempt) -> Mark | None:
    if attempt.routes.complete and not too_long_to_judge(attempt.value):
        return None
    return attempt.review("too_long")


def may_be_meant_rightly(attempt: Attempt) -> Mark | None:
    if doubt := attempt.answer.doubt(attempt.fit, attempt.key):
        return doubt
    for route, fit in attempt.own_fits:
        if route.errors and (doubt := attempt.answer.doubt(fit, route.key)):
            return doubt
    return None


def waits_for_a_review(attempt: Attempt) -> Mark | None:
    could_use = any(attempt.kind.uses(fact, attempt.facts) for fact in attempt.responses.in_review)
    if not could_use or not attempt.possible:
        return None
    return attempt.review("follows_from_review")


def named_mistake(attempt: Attempt) -> Mark | None:
    for diagnosis, fit in attempt.diagnoses():
        if diagnosis.causes:
            return credit_for(attempt, diagnosis, fit)
    return None


def impossible(attempt: Attempt) -> Mark | None:
    if attempt.possible:
        return None
    return attempt.nothing("impossible")


def _shows_the_sheet_was_worked(attempt: Attempt, key: Any) -> bool:
    answer, value = attempt.answer, attempt.value
    return evidence.shares_a_number(answer, value, key) and not evidence.is_copied(answer, value, attempt.facts)


def one_entry_out(attempt: Attempt) -> Mark | None:
    trusted = [(route.key, fit) for route, fit in attempt.near_fits if route.trust is not Trust.DOUBTFUL]
    for key, fit in [(attempt.key, attempt.fit), *trusted]:
        if fit.grade is not Grade.NEARLY:
            continue
        mark = attempt.answer.mark(Outcome.INCORRECT, fit.reason or "wrong", fit)
        if _shows_the_sheet_was_worked(attempt, key):
            return mark
        policy = attempt.answer.policy
        earned = min(mark.earned, dict(policy.credits).get(ONLY_ZEROS_AND_ONES, 0))
        return policy.mark(Outcome.INCORRECT, earned, mark.reason if earned else "wrong", mark.read)
    return None


def nearly_follows_a_far_off_answer(attempt: Attempt) -> Mark | None:
    if not attempt.near_fits or attempt.answer.policy.marks == 1:
        return None
    return attempt.review("follows_from_far_off")


RULES = (
    right,
    transposed_against_the_rules,
    right_for_the_transpose,
    rounded_fairly,
    follows_own_answer,
    too_long_to_follow,
    may_be_meant_rightly,
    waits_for_a_review,
    named_mistake,
    impossible,
    one_entry_out,
    nearly_follows_a_far_off_answer,
)


def _mark_attempt(attempt: Attempt) -> Mark:
    """Return the verdict of the first rule that applies."""
    for rule in RULES:
        if mark := rule(attempt):
            return mark
    return attempt.nothing(attempt.fit.reason or "wrong")


def _teachers_mark(typed: str, shape: TeacherMarked, policy: Policy) -> Mark:
    entered = read_answer(typed.removesuffix(f"/{policy.marks}"), Scalar(unit="number"), policy)
    if isinstance(entered, Mark) or entered.values[0] is None or not 0 <= entered.values[0] <= policy.marks:
        return policy.review("teacher_marks")
    if isinstance(shape, OwnWords) and (entered.values[0].denominator > 2 or any(map(str.isalpha, typed))):
        return policy.review("teacher_marks")  # it may be what the student wrote, and not its mark
    return policy.given(float(entered.values[0]))


def _read(responses: Responses, kind: Kind, policy: Policy, typed: str | None) -> Attempt | Mark:
    """Read one part's answer, or return its mark if there is nothing to compare."""
    if typed is None:
        return policy.review("teacher_marks")
    shape = kind.shape(responses.facts)
    if isinstance(shape, TeacherMarked):
        return _teachers_mark(typed, shape, policy)
    answer = read_answer(typed, shape, policy, responses.facts.story)
    return answer if isinstance(answer, Mark) else responses.add(kind, answer)


def mark_question(
    facts: Facts, parts: Sequence[tuple[Kind, Policy, str | None]], keys: Mapping[Kind, Any] | None = None
) -> list[Mark]:
    """Mark what was typed for each part, following earlier answers through.

    None stands for an answer that exists but is in review, so that wrong answers which may follow from it wait too.
    `keys` holds those that the caller has worked out already.
    """
    responses = Responses(facts, keys or {})
    # Every part is read before any is marked, because a later one may show the student's convention.
    readings = [_read(responses, *part) for part in parts]
    marks = []
    for (kind, _, _), reading in zip(parts, readings, strict=True):
        mark = reading if isinstance(reading, Mark) else _mark_attempt(reading)
        if mark.outcome is Outcome.REVIEW and mark.reason not in _READ_WITH_CERTAINTY:
            responses.hold(kind)
        elif isinstance(reading, Attempt):
            responses.settled.append(reading)
        marks.append(mark)
    responses.close()
    return marks
