"""Finds where each student certainly lost marks, and a hint for each such part from their own mistake."""

from chainmark.generator.issue.assignment import SetQuestion
from chainmark.generator.render.engine import advice
from chainmark.generator.render.solution import line_of
from chainmark.grader.marking.marks import Mark, Outcome
from chainmark.grader.text.document import plain
from chainmark.grader.text.language import Language
from chainmark.results.classwork import Marked
from chainmark.results.rulings import mistake_in, shows_a_slip
from chainmark.results.scripts import MarkedPart, Script

Hints = tuple[str, ...]
"""A sentence, or none, for each part of a question."""
_REFER_TO_THE_SOLUTION = ("one_entry_wrong",)


def _is_lost(mark: Mark) -> bool:
    return mark.outcome is not Outcome.REVIEW and mark.reason != "not_received" and mark.earned < mark.available


def _method_lost(part: MarkedPart, record: SetQuestion) -> str:
    """Name the first method that earned nothing. An author's own points may hold the answer, so are never quoted."""
    policy, variant = record.policies[part.index], record.variants[part.variant]
    if policy.authors_points:
        return ""
    earned = part.mark.points or (0,) * len(policy.points)
    for point, given in zip(policy.points, earned, strict=True):
        if point.code == "M" and given < point.marks:
            return plain(line_of(point, variant.parts[part.index], record.facts(variant)))
    return ""


def _hint(part: MarkedPart, record: SetQuestion, language: Language) -> str:
    if not _is_lost(part.mark):
        return ""
    reason = mistake_in(part)
    if reason == part.automatic.reason and shows_a_slip(part.automatic) and reason not in _REFER_TO_THE_SOLUTION:
        told = advice(reason, language, record.policies[part.index])
        return language.phrase("Hint, from your last answer: {advice}", advice=told)
    if method := _method_lost(part, record):
        return language.phrase("Hint. Take care over this step: {method}.", method=method.rstrip("."))
    return language.phrase("You lost marks here last time.")


def losses(marked: Marked, script: Script) -> dict[int, Hints]:
    """Return hints for each question on which a student lost marks, by its place."""
    language, found = marked.assignment.language, {}
    for question in dict.fromkeys(part.question for part in script.parts if _is_lost(part.mark)):
        parts = (part for part in script.parts if part.question == question)
        found[question] = tuple(_hint(part, marked.assignment.questions[question], language) for part in parts)
    return found
