"""Marks one student's answers, and applies the teacher's decisions to them."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.assignment import Assignment, Student, part_name
from chainmark.grader.kinds.base import Kind
from chainmark.grader.marking import mark_question
from chainmark.grader.marks import Mark, Outcome, Rules, given_mark
from chainmark.grader.one_entry import OneEntry
from chainmark.grader.shapes.drawing import Drawing
from chainmark.intake.merging import Given
from chainmark.records import Decision

Decisions = Mapping[tuple[str, str], Decision]
"""The latest decision for each student's label (or "" for all) and part."""


class MarkedPart(Struct, frozen=True, gc=False):
    name: str
    question: int
    index: int
    variant: int
    typed: str
    mark: Mark
    comment: str = ""


class Script(Struct, frozen=True, gc=False):
    student: Student
    sheet: str
    """The sheet's code, or nothing if an LMS chose the variants."""
    parts: list[MarkedPart]
    """Empty for a student who handed in nothing."""
    lms_id: str = ""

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
        return "provisional" if any(part.mark.outcome is Outcome.REVIEW for part in self.parts) else "final"


def _as_set(kind: Kind, rules: Rules, given: Given | None) -> tuple[Kind, Rules]:
    """Return a part as the student met it, which in an LMS may have been recast."""
    if given is None or given.drawn is None:
        return kind, rules
    return kind if given.drawn.entry is None else OneEntry(kind, given.drawn.entry), replace(
        rules, tolerance=given.drawn.tolerance
    )


def _mark_variant(assignment: Assignment, question: int, place: int, answers: dict[int, Given | None]) -> list[Mark]:
    record = assignment.questions[question]
    variant = record.variants[place]
    facts = record.facts(variant)
    parts = []
    for index, given in answers.items():
        kind, text = variant.parts[index], given.text if given else ""
        # The cell of a drawing holds its mark, which only the teacher can give.
        forged = given and given.submission.by_student and isinstance(kind.shape(facts), Drawing)
        parts.append((*_as_set(kind, record.rules[index], given), "" if forged else text))
    return mark_question(facts, parts)


def _decided(part: MarkedPart, label: str, decisions: Decisions) -> MarkedPart:
    own, everyone = decisions.get((label, part.name)), decisions.get(("", part.name))
    if void := next((decision for decision in (own, everyone) if decision and decision.void), None):
        outcome = Outcome.BLANK if part.mark.outcome is Outcome.REVIEW else part.mark.outcome
        return replace(part, mark=Mark(outcome, 0, 0, "voided"), comment=void.comment)
    if own and own.earned is not None and own.typed == part.typed and part.mark.available:
        return replace(
            part, mark=replace(given_mark(own.earned, part.mark.available), read=part.mark.read), comment=own.comment
        )
    return part


def mark_answers(
    assignment: Assignment, label: str, sheet: int, standing: Mapping[str, list[Given]], decisions: Decisions
) -> list[MarkedPart]:
    """Mark every part. Follow-through runs among the parts of a question that were set on the same variant."""
    from_lms = any(given.drawn for each in standing.values() for given in each)
    marked = []
    for question, record in enumerate(assignment.questions):
        names = [part_name(question, index) for index in range(len(record.rules))]
        groups: dict[int, dict[int, Given | None]] = {}
        for index, name in enumerate(names):
            given = standing.get(name) or None
            first = given[0] if given else None
            place = (
                first.drawn.variant
                if first and first.drawn
                else assignment.sheets[first.sheet if first else sheet].variants[question]
            )
            groups.setdefault(place, {})[index] = first if given and len(given) == 1 else None
        parts = []
        for place, answers in groups.items():
            for (index, _), mark in zip(
                answers.items(), _mark_variant(assignment, question, place, answers), strict=True
            ):
                given = standing.get(names[index], [])
                if len(given) > 1 or (given and given[0].drawn and given[0].drawn.cut_off):
                    mark = Mark(Outcome.REVIEW, 0, mark.available, "repeated" if len(given) > 1 else "cut_off")
                elif from_lms and not given:
                    mark = Mark(Outcome.BLANK, 0, 0, "not_set")
                typed = (
                    given[0].text if len(given) == 1 else "\n".join(f"#{each.number}: {each.text}" for each in given)
                )
                parts.append(MarkedPart(names[index], question, index, place, typed, mark))
        marked += sorted(parts, key=lambda part: part.index) if len(groups) > 1 else parts
    return [_decided(part, label, decisions) for part in marked] if decisions else marked
