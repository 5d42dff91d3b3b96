"""Finds where each student certainly lost marks, and a hint for each such part from their own mistake."""

from chainmark.generator.issue.assignment import SetQuestion
from chainmark.generator.render.engine import advice
from chainmark.generator.render.solution import method_hint
from chainmark.grader.marking.marks import Mark, Outcome
from chainmark.grader.text.document import Paragraph
from chainmark.grader.text.language import Language
from chainmark.results.classwork import Marked
from chainmark.results.rulings import mistake_in, shows_a_slip
from chainmark.results.scripts import MarkedPart, Script

Hints = tuple[Paragraph | None, ...]
"""A sentence, or none, for each part of a question."""
_REFER_TO_THE_SOLUTION = ("one_entry_wrong",)


def _is_lost(mark: Mark) -> bool:
    return mark.outcome is not Outcome.REVIEW and mark.reason != "not_received" and mark.earned < mark.available


def _hint(part: MarkedPart, record: SetQuestion, language: Language) -> Paragraph | None:
    if not _is_lost(part.mark):
        return None
    reason, policy, variant = mistake_in(part), record.policies[part.index], record.variants[part.variant]
    if reason == part.automatic.reason and shows_a_slip(part.automatic) and reason not in _REFER_TO_THE_SOLUTION:
        return language.say("Hint, from your last answer: {advice}", advice=advice(reason, language, policy))
    reached = [point.criterion for point, given in zip(policy.points, part.mark.points, strict=False) if given]
    hint = method_hint(variant.parts[part.index], record.facts(variant), reached)
    return hint or language.say("You lost marks here last time.")


def losses(marked: Marked, script: Script) -> dict[int, Hints]:
    """Return hints for each question on which a student lost marks, by its place."""
    language, found = marked.assignment.language, {}
    for question in dict.fromkeys(part.question for part in script.parts if _is_lost(part.mark)):
        parts = (part for part in script.parts if part.question == question)
        found[question] = tuple(_hint(part, marked.assignment.questions[question], language) for part in parts)
    return found
