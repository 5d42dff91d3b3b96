"""Marks a practice exercise. In a student's browser this runs beside the grader, with no other library than msgspec."""

import msgspec

from chainmark.generator.issue.assignment import SetQuestion, decode, part_name
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.shapes.teacher_marked import TeacherMarked
from chainmark.grader.text.language import Catalogue, language_of


def use_catalogue(code: str, catalogue: str) -> None:
    """Take a language's messages as JSON, since a browser has nothing with which to read the usual file."""
    language_of(code).catalogue = msgspec.json.decode(catalogue, type=Catalogue)


def mark_exercise(exercise: str, answers: str) -> str:
    """Given a question with one variant, and the answers by part, return the marks by part. All three are JSON.

    Drawn and written parts are left for the student to compare with the solution.
    """
    record: SetQuestion = decode(exercise.encode(), SetQuestion)
    typed = msgspec.json.decode(answers, type=dict[str, str])
    [variant] = record.variants
    facts, parts = record.facts(variant), {}
    for index, (kind, policy) in enumerate(zip(variant.parts, record.policies, strict=True)):
        if not isinstance(kind.shape(facts), TeacherMarked):
            parts[part_name(0, index)] = (kind, policy, typed.get(part_name(0, index), ""))
    marks = zip(parts, mark_question(facts, list(parts.values())), strict=True)
    return msgspec.json.encode({name: (m.outcome, m.earned, m.available, m.reason) for name, m in marks}).decode()
