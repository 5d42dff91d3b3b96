"""Applies to automatic marks what the teacher has said: about one answer, a slip, a part or the whole class."""

from msgspec.structs import replace

from chainmark.generator.issue.assignment import Assignment
from chainmark.grader.marking.marks import Mark, Outcome, Policy
from chainmark.results.scripts import MarkedPart
from chainmark.store.records import Records

UNNAMED = ("wrong", "impossible", "wrong_size")
"""The reasons of wrong answers that say nothing about the working behind them."""


def same_text(first: str, second: str) -> bool:
    return "".join(first.split()) == "".join(second.split())


def shows_a_slip(mark: Mark) -> bool:
    """Whether an automatic mark names a mistake, whose worth the teacher may change for the whole class."""
    return mark.outcome is Outcome.INCORRECT and mark.reason not in (*UNNAMED, "several_slips", "teacher")


def _working_may_earn_more(mark: Mark, policy: Policy) -> bool:
    """Whether a wrong answer leaves it open how much of the method was right."""
    if policy.authors_points:
        return mark.earned < policy.marks - policy.points[-1].marks
    return len(policy.points) > 1 and not mark.earned and mark.reason in (*UNNAMED, "mixed_conventions")


def mistake_in(part: MarkedPart) -> str:
    """Return the reason to give for a mark. A slip keeps its name when the teacher gives it less than full marks."""
    if part.mark.reason == "teacher" and part.mark.outcome is Outcome.INCORRECT and shows_a_slip(part.automatic):
        return part.automatic.reason
    return part.mark.reason


class Rulings:
    """The latest of each thing that the teacher has said. The most particular one holds."""

    def __init__(self, assignment: Assignment, records: Records) -> None:
        self._questions = assignment.questions
        self._decisions = {(decision.student, decision.part): decision for decision in records.decisions}
        self.credits = {(credit.part, credit.reason): credit.earned for credit in records.credits}
        self.has_working = records.has_working

    def void_for_everyone(self, part: str) -> bool:
        decision = self._decisions.get(("", part))
        return decision is not None and decision.void

    def _for_the_class(self, part: MarkedPart, policy: Policy) -> Mark:
        mark = part.automatic
        if mark.outcome is not Outcome.INCORRECT:
            return mark
        earned = self.credits.get((part.name, mark.reason))
        if earned is not None:
            return replace(policy.given(earned), reason=mark.reason, read=mark.read)
        if self.has_working and _working_may_earn_more(mark, policy):
            return policy.review("see_working", mark.read, suggested=mark.earned)
        return mark

    def _ruled(self, part: MarkedPart, label: str) -> tuple[Mark, str]:
        policy = self._questions[part.question].policies[part.index]
        own, everyone = self._decisions.get((label, part.name)), self._decisions.get(("", part.name))
        automatic = part.automatic
        if void := next((decision for decision in (own, everyone) if decision and decision.void), None):
            outcome = Outcome.BLANK if automatic.outcome is Outcome.REVIEW else automatic.outcome
            return Mark(outcome, 0, 0, "voided"), void.comment
        if not own or own.earned is None or not same_text(own.typed, part.typed) or not automatic.available:
            return self._for_the_class(part, policy), ""
        given = policy.given(own.earned)
        if own.points:
            given = replace(given, points=own.points, itemised=True)
        elif own.earned == automatic.earned:
            given = replace(given, itemised=automatic.itemised)
        return replace(given, read=automatic.read), own.comment

    def applied(self, parts: list[MarkedPart], label: str) -> list[MarkedPart]:
        """Return one student's parts, with the marks that now stand."""
        ruled = []
        for part in parts:
            mark, comment = self._ruled(part, label)
            unchanged = mark is part.mark and comment == part.comment
            ruled.append(part if unchanged else replace(part, mark=mark, comment=comment))
        return ruled
