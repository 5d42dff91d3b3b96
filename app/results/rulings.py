"""Applies to automatic marks what the teacher has said: about one answer, a slip, a part or the whole class."""

from msgspec.structs import replace

from chainmark.generator.issue.assignment import Assignment
from chainmark.grader.marking.marks import Mark, Outcome, Policy
from chainmark.results.scripts import MarkedPart
from chainmark.store.paper import MAY_BE_WITHDRAWN, OnPaper
from chainmark.store.records import Decision, Records

UNNAMED = ("wrong", "impossible", "wrong_size")
"""The reasons of wrong answers that say nothing about the working behind them."""


def same_text(first: str, second: str) -> bool:
    return "".join(first.split()) == "".join(second.split())


def shows_a_slip(mark: Mark) -> bool:
    """Whether an automatic mark names a mistake, whose worth the teacher may change for the whole class."""
    return mark.outcome is Outcome.INCORRECT and mark.reason not in (*UNNAMED, "several_slips", "teacher")


def _working_may_earn_more(mark: Mark, policy: Policy) -> bool:
    """Whether a wrong answer leaves it open how much of the method was right."""
    if mark.outcome is not Outcome.INCORRECT or mark.reason == "teacher":
        return False
    if policy.authors_points:
        return mark.earned < policy.marks - policy.points[-1].marks
    return len(policy.points) > 1 and not mark.earned and mark.reason in (*UNNAMED, "mixed_conventions")


def mistake_in(part: MarkedPart) -> str:
    """Return the reason to give for a mark. A slip keeps its name when the teacher gives it less than full marks."""
    mark, automatic = part.mark, part.automatic
    if part.paper and mark.outcome is Outcome.REVIEW and not part.paper.confirmed:
        return "to_be_checked"
    maybe_misread = part.paper is not None and part.paper.in_doubt
    if mark.reason != "teacher" or maybe_misread:
        return mark.reason
    accepted = part.paper is not None and automatic.outcome is not Outcome.REVIEW and mark.earned == automatic.earned
    if accepted or (mark.outcome is Outcome.INCORRECT and shows_a_slip(automatic)):
        return automatic.reason
    return mark.reason


def _as_read(mark: Mark, paper: OnPaper, policy: Policy) -> Mark:
    """Only a clean reading that earns full marks is final, so no mark is lost without the teacher's seeing it."""
    full = mark.outcome in (Outcome.CORRECT, Outcome.FOLLOW_THROUGH)
    if paper.doubt and mark.reason != "teacher_marks":
        likely = full and paper.doubt not in MAY_BE_WITHDRAWN
        return policy.review(paper.doubt, mark.read, suggested=mark.earned if likely else None)
    if full or mark.outcome is Outcome.REVIEW:
        return mark
    return policy.review(mark.reason, mark.read, suggested=mark.earned)


def _still_holds(decision: Decision, part: MarkedPart) -> bool:
    assert decision.earned is not None
    if not part.automatic.available or not same_text(decision.typed, part.typed):
        return False
    return not part.paper or part.automatic.earned <= max(decision.earned, decision.automatic)


class Rulings:
    """The latest of each thing that the teacher has said. The most particular one holds."""

    def __init__(self, assignment: Assignment, records: Records) -> None:
        self._questions = assignment.questions
        self._decisions = records.latest_decisions(assignment.students)
        self.credits = {(credit.part, credit.reason): credit.earned for credit in records.credits}
        self.has_working = records.has_working

    def void_for_everyone(self, part: str) -> bool:
        decision = self._decisions.get(("", part))
        return decision is not None and decision.void

    def _credited(self, part: MarkedPart, policy: Policy) -> Mark:
        mark = part.automatic
        earned = self.credits.get((part.name, mark.reason))
        if earned is None or mark.outcome is not Outcome.INCORRECT:
            return mark
        return replace(policy.given(earned), reason=mark.reason, read=mark.read)

    def _for_the_class(self, part: MarkedPart, policy: Policy) -> Mark:
        mark = self._credited(part, policy)
        if part.paper and not part.paper.confirmed:
            return _as_read(mark, part.paper, policy)
        to_see = self.has_working or part.paper is not None
        if to_see and mark is part.automatic and _working_may_earn_more(mark, policy):
            return policy.review("see_working", mark.read, suggested=mark.earned)
        return mark

    def _own(self, part: MarkedPart, label: str) -> Decision | None:
        """A mark given before a script was scanned is not for what is in it, but a part voided then stays void."""
        named = self._decisions.get((label, part.name))
        if not part.script:
            return named
        return self._decisions.get((part.script, part.name), named if named and named.void else None)

    def _ruled(self, part: MarkedPart, label: str) -> tuple[Mark, str]:
        policy = self._questions[part.question].policies[part.index]
        own, everyone = self._own(part, label), self._decisions.get(("", part.name))
        automatic = part.automatic
        if void := next((decision for decision in (own, everyone) if decision and decision.void), None):
            outcome = Outcome.BLANK if automatic.outcome is Outcome.REVIEW else automatic.outcome
            return Mark(outcome, 0, 0, "voided"), void.comment
        if not own or own.earned is None or not _still_holds(own, part):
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
