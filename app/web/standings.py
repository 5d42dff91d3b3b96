"""What the marking page's script is told: the parts, the groups, and how each answer stands."""

from collections import Counter
from collections.abc import Iterable

from chainmark.generator.render.engine import reason_name
from chainmark.grader.marking.marks import Mark, Outcome, Policy
from chainmark.grader.parts.scheme import method_behind
from chainmark.results.alike import Answered, Group, Urgency, grouped, with_usual_marks
from chainmark.results.classwork import Marked
from chainmark.results.rulings import Rulings, same_text
from chainmark.results.scripts import MarkedPart, Script
from chainmark.store.paper import UNREAD
from chainmark.store.records import Decision, Records

Described = dict[str, object]
_Decisions = dict[tuple[int | str, str], Decision]
_MOST_COMMENTS = 20


def waiting_by_part(marked: Marked) -> Counter[str]:
    return Counter(part.name for _, part in marked.queue)


def schemes(marked: Marked, records: Records) -> list[Described]:
    """Describe each part, with the comments that are most used in it."""
    waiting = waiting_by_part(marked)
    comments: dict[str, Counter[str]] = {name: Counter() for name in marked.assignment.part_names()}
    for decision in records.latest_decisions(marked.assignment.students).values():
        if decision.comment and decision.part in comments:
            comments[decision.part][decision.comment] += 1
    described: list[Described] = []
    for name, (question, index) in marked.assignment.part_names().items():
        policy = marked.assignment.questions[question].policies[index]
        points = [
            {"code": point.code, "marks": point.marks, "method": method_behind(place, policy.points)}
            for place, point in enumerate(policy.points)
        ]
        used = [comment for comment, _ in comments[name].most_common(_MOST_COMMENTS)]
        scheme = {"name": name, "marks": policy.marks, "points": points, "drawn": name in marked.ledger.teacher_marked}
        described.append({**scheme, "waiting": waiting[name], "comments": used})
    return described


def _total(script: Script) -> str:
    if not script.available:
        return "No part counts"
    total = f"Total {script.earned:g} out of {script.available}"
    return f"{total}, provisional" if script.status == "provisional" else total


def _usual(mark: Mark, policy: Policy) -> Described:
    waits = mark.outcome is Outcome.REVIEW
    unmarked = waits or mark.reason == "not_received" or not mark.available
    return {
        "earned": None if unmarked else mark.earned,
        "suggested": mark.suggested,
        "waits": waits,
        "counts": bool(mark.available),
        "reason": mark.reason,
        "verdict": reason_name(mark.reason, policy),
    }


def _decision(decisions: _Decisions, answer: Answered) -> Described | None:
    """Return the teacher's word on an answer, in the form in which the page would send it again."""
    part = answer.part
    decision = decisions.get((part.script, part.name)) or decisions.get((answer.script.student.label, part.name))
    if decision is None:
        return None
    if part.paper and part.mark.reason not in ("teacher", "voided"):  # it has lapsed, or was not about this script
        return None
    if not decision.void and (decision.earned is None or not same_text(decision.typed, part.typed)):
        return None
    return {"earned": decision.points or decision.earned, "void": decision.void, "comment": decision.comment}


def _reading(part: MarkedPart) -> Described | None:
    """Return what was read in a scanned answer, on one line for the teacher to correct."""
    if part.paper is None:
        return None
    unread = UNREAD in part.typed and not part.paper.confirmed
    text = "; ".join(part.typed.replace("\t", " ").splitlines())
    if unread:
        text = "" if text == UNREAD else text.replace(UNREAD, "…")
    return {"text": text, "unread": unread, "corrected": part.paper.confirmed}


def _described(marked: Marked, answers: Iterable[Answered], decisions: _Decisions) -> list[Described]:
    return [
        {
            "student": answer.script.student.label,
            "part": answer.part.name,
            "seen": answer.part.typed,
            "total": _total(answer.script),
            "usual": _usual(answer.usual, marked.policy(answer.part)),
            "decision": _decision(decisions, answer),
            "paper": _reading(answer.part),
        }
        for answer in answers
    ]


def of_answers(marked: Marked, records: Records, parts: list[tuple[Script, MarkedPart]]) -> list[Described]:
    return _described(
        marked, with_usual_marks(marked, records, parts), records.latest_decisions(marked.assignment.students)
    )


def _slip(group: Group, credit: float | None) -> Described | None:
    if not group.is_slip:
        return None
    return {"usual": sorted({answer.part.automatic.earned for answer in group.answers}), "credit": credit}


def of_part(marked: Marked, records: Records, name: str) -> list[Described]:
    decisions, credits = (
        records.latest_decisions(marked.assignment.students),
        Rulings(marked.assignment, records).credits,
    )
    return [
        {
            "reason": group.reason,
            "name": reason_name(group.reason, marked.policy(group.answers[0].part)),
            "folded": group.need >= Urgency.BLANK,
            "slip": _slip(group, credits.get((name, group.reason))),
            "answers": _described(marked, group.answers, decisions),
        }
        for group in grouped(marked, records, name)
    ]


def of_script(marked: Marked, records: Records, script: Script) -> list[Described]:
    """Return one student's answers, as a single group."""
    answers = of_answers(marked, records, [(script, part) for part in script.parts])
    return [{"reason": "", "name": "Every answer", "folded": False, "slip": None, "answers": answers}]
