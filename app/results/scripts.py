"""Marks one student's answers, before the teacher has any say."""

import re
from collections.abc import Container
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.assignment import Assignment, SetQuestion, Student, part_name
from chainmark.generator.issue.drift import checked_keys
from chainmark.grader.marking.marks import Mark, Outcome, Policy
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.one_entry import OneEntry
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.teacher_marked import TeacherMarked
from chainmark.intake.standing import Given, Standing
from chainmark.store.paper import UNREAD, OnPaper

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:[.,][0-9]{1,15})?")


class MarkedPart(Struct, frozen=True, gc=False):
    name: str
    question: int
    index: int
    variant: int
    typed: str
    mark: Mark
    automatic: Mark
    """The mark that it would have if the teacher had said nothing."""
    comment: str = ""
    paper: OnPaper | None = None
    script: int = 0
    """The number of the script on paper, if it is in one."""


class Script(Struct, frozen=True, gc=False):
    student: Student
    sheet: str
    """The sheet's code, or nothing if an LMS chose the variants."""
    parts: list[MarkedPart]
    """Empty for a student who handed in nothing."""
    lms_id: str = ""
    queried: bool = False
    """Whether it is in doubt that these answers are the ones that count."""

    @property
    def earned(self) -> float:
        return sum(part.mark.earned for part in self.parts)

    @property
    def available(self) -> int:
        return sum(part.mark.available for part in self.parts)

    @property
    def status(self) -> str:
        if not self.parts:
            return "absent"
        waiting = any(p.mark.outcome is Outcome.REVIEW or p.mark.reason == "not_received" for p in self.parts)
        return "provisional" if waiting or self.queried else "final"


def _as_set(kind: Kind, policy: Policy, given: Given | None) -> tuple[Kind, Policy]:
    """Return a part as the student met it, which in an LMS may have been recast."""
    if given is None or given.quizzed is None:
        return kind, policy
    kind, policy = kind.for_a_quiz(), replace(policy, tolerance=given.quizzed.tolerance)
    return kind if given.quizzed.entry is None else OneEntry(kind, given.quizzed.entry), policy


def _lost_its_decimal_mark(typed: str, kind: Kind, policy: Policy, facts: Facts) -> bool:
    """Whether an LMS may have read a decimal mark as a thousands mark, making 667 of 0.667, or the reverse."""
    shape = kind.shape(facts)
    if not isinstance(shape, Scalar) or shape.unit == "whole" or not _PLAIN_NUMBER.fullmatch(typed):
        return False
    value, key, count = Fraction(typed.replace(",", ".")), kind.solve(facts), shape.unit == "count"
    if policy.tolerance.accepts(value, key, count=count):
        return False
    if value.denominator > 1:
        return count and policy.tolerance.accepts(value * 1000, key, count=count)
    if shape.unit == "probability" and value > 1:
        return True
    return any(policy.tolerance.accepts(value / 10**places, key) for places in range(1, len(typed) + 4))


def _withheld(given: list[Given], kind: Kind, policy: Policy, facts: Facts) -> str | None:
    """Return the reason why what was typed for a part cannot be taken at its word."""
    if len(given) > 1:
        return "repeated"
    if given and given[0].paper and given[0].text == UNREAD:
        return "teacher_marks" if isinstance(kind.shape(facts), TeacherMarked) else "not_read"
    if not given or given[0].quizzed is None:
        return None
    if given[0].quizzed.cut_off:
        return "cut_off"
    return "decimal_mark_lost" if _lost_its_decimal_mark(given[0].text, kind, policy, facts) else None


def _mark_variant(record: SetQuestion, place: int, answers: dict[int, list[Given]]) -> list[Mark]:
    variant = record.variants[place]
    facts = record.facts(variant)
    keys = checked_keys(record, variant, facts)
    parts: list[tuple[Kind, Policy, str | None]] = []
    reasons = []
    for index, given in answers.items():
        kind, policy = _as_set(variant.parts[index], record.policies[index], given[0] if len(given) == 1 else None)
        reasons.append(_withheld(given, kind, policy, facts))
        if reasons[-1]:
            parts.append((kind, policy, None))
        elif not given or (given[0].by_student and isinstance(kind.shape(facts), TeacherMarked)):
            parts.append((kind, policy, ""))  # only the teacher can give its mark, whatever the student typed
        else:
            parts.append((kind, policy, given[0].text))
    marks = zip(parts, mark_question(facts, parts, keys), reasons, strict=True)
    return [policy.review(reason) if reason else mark for (_, policy, _), mark, reason in marks]


def _mark_question(assignment: Assignment, question: int, sheet: int, standing: Standing) -> list[MarkedPart]:
    """Follow-through runs among the parts that were set on the same variant, which in Canvas may differ."""
    record = assignment.questions[question]
    groups: dict[int, dict[int, list[Given]]] = {}
    for index in range(len(record.policies)):
        given = standing.get(part_name(question, index), [])
        place = assignment.sheets[given[0].sheet if given else sheet].variants[question]
        groups.setdefault(given[0].quizzed.variant if given and given[0].quizzed else place, {})[index] = given
    parts = []
    for place, answers in groups.items():
        for (index, given), mark in zip(answers.items(), _mark_variant(record, place, answers), strict=True):
            typed = given[0].text if len(given) == 1 else "\n".join(f"#{each.number}: {each.text}" for each in given)
            part = MarkedPart(part_name(question, index), question, index, place, typed, mark, mark)
            if len(given) == 1 and given[0].paper:
                part = replace(part, paper=given[0].paper, script=given[0].number)
            parts.append(part)
    return sorted(parts, key=lambda part: part.index)


def mark_answers(assignment: Assignment, sheet: int, standing: Standing, in_quiz: Container[str]) -> list[MarkedPart]:
    """Mark every part. `in_quiz` holds the parts that an LMS set to anyone."""
    parts = [
        part
        for question in range(len(assignment.questions))
        for part in _mark_question(assignment, question, sheet, standing)
    ]
    from_lms = any(given.quizzed for each in standing.values() for given in each)
    # A row with nothing but the teacher's marks for drawings or writing says nothing of the other parts.
    drawings_only = {part.mark.reason for part in parts if part.typed} == {"teacher"}
    on_the_sheet = assignment.questions_on(assignment.sheets[sheet])
    for position, part in enumerate(parts):
        left_out_of_quiz = from_lms and not standing.get(part.name) and part.name not in in_quiz
        if left_out_of_quiz or part.question not in on_the_sheet:
            mark = Mark(Outcome.BLANK, 0, 0, "not_set")
        elif part.mark.outcome is Outcome.BLANK and (part.name not in standing or drawings_only):
            mark = replace(part.mark, reason="not_received")
        else:
            continue
        parts[position] = replace(part, mark=mark, automatic=mark)
    return parts
