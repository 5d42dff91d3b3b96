"""The part marks for an answer that known mistakes explain."""

from chainmark.grader.marking import evidence
from chainmark.grader.marking.attempt import Attempt, Diagnosis
from chainmark.grader.marking.marks import Mark, Outcome
from chainmark.grader.marking.markscheme import CLOSE
from chainmark.grader.shapes.shape import Fit


def _worth_of_each(attempt: Attempt, diagnosis: Diagnosis, otherwise: float) -> list[float]:
    """Return what the answer earns on each of its explanations."""
    policy = attempt.answer.policy
    credits = dict(policy.credits)
    worth = [credits.get(cause, otherwise) for cause in diagnosis.causes]
    if diagnosis.close and not diagnosis.forfeits:
        return [max(each, credits[CLOSE]) for each in worth]
    return worth


def _stands_unproved(attempt: Attempt, diagnosis: Diagnosis, mark: Mark) -> bool:
    """Whether a mark needs no proof of method: it is nothing, or the rest of the answer shows the sheet was read."""
    if not mark.earned or diagnosis.causes.isdisjoint(dict(attempt.answer.policy.credits)):
        return True
    return evidence.shares_a_number(attempt.answer, attempt.value, attempt.key)


def credit_for(attempt: Attempt, diagnosis: Diagnosis, fit: Fit) -> Mark:
    """Give the points that the mistake proves. Without any, it earns what it would if it had no name."""
    answer, reason = attempt.answer, diagnosis.name
    if answer.turned_against_the_rules(attempt.key):
        return attempt.nothing(reason)
    if diagnosis.forfeits or not attempt.possible:
        unproved = attempt.nothing(reason)
    else:
        unproved = answer.mark(Outcome.INCORRECT, reason, fit)
    worth = _worth_of_each(attempt, diagnosis, unproved.earned)
    if set(worth) == {unproved.earned} and _stands_unproved(attempt, diagnosis, unproved):
        return unproved
    worked = evidence.took_work(answer, attempt.value, attempt.facts, possible=attempt.possible)
    if diagnosis.only_rounding and not (worked and evidence.has_two_figures(answer, attempt.value)):
        return attempt.review("may_be_a_guess")
    if not worked:
        return attempt.nothing(reason)
    if min(worth) < max(worth):
        return attempt.review("several_explanations", suggested=min(worth))
    if reason == "wrong":
        reason = "several_slips"
    return answer.policy.mark(Outcome.INCORRECT, worth[0], reason, unproved.read)
