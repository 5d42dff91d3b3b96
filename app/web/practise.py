"""The pages on which a student practises."""

import re
import secrets

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from chainmark.api import practice
from chainmark.generator.render.engine import advice
from chainmark.grader.marking.marks import Mark, Outcome, Policy
from chainmark.grader.shapes.shape import Ticks
from chainmark.grader.text.language import ENGLISH
from chainmark.web.pages import page

routes = Blueprint("practise", __name__)

# No teacher sees a practice answer, so one that would go to review keeps its usual advice only if that says how to
# retype it. Any other reason, including one added later, is worded here.
_RETYPE = {
    "not_a_number", "unevaluated", "two_answers", "percent_without_sign", "ambiguous_commas", "ragged_matrix",
    "empty_entry", "unknown_labels", "unnamed_matrices", "not_an_option", "not_a_formula", "not_equations",
    "rounded_algebra", "too_long", "extra_words", "not_the_unknown",
    "recurring_or_product", "spreadsheet_error", "not_a_percentage", "brackets_left_out",
}  # fmt: skip
_INSTEAD_OF_REVIEW = {
    "follows_from_far_off": "This follows from your earlier answer, but that is far from right. Correct it first.",
    "follows_from_review": "This may follow from your earlier answer, which was not marked. Correct that first.",
    "names_another_state": "This names a state other than the one that was asked about. Check which it is.",
    "letters_in_other_order": "This is right only with the letters swapped. Use them as the question does.",
    "convention_unknown": "This is right only for the transposed matrix. Check which way round the question has it.",
    "opposite_sign": "This has the right size and the opposite sign. Check whether a rise or a fall is asked for.",
    "looks_like_date": "This reads as a date. Give a number, such as 0.25 or 1/4.",
}
_UNCERTAIN = "This cannot be marked as it stands. Check your earlier answers, and give only what is asked for."
_DRAWING = {"outcome": "drawing", "words": "Compare your drawing with the solution.", "missed": False, "corrections": 0}
_WRITING = _DRAWING | {"words": "Compare your answer with the model answer in the solution."}


def _exercise(position: int, seed: str) -> practice.Exercise:
    return practice.exercise(position, seed) if position < len(practice.questions()) else abort(404)


def verdict(mark: Mark, policy: Policy) -> str:
    """Say what became of an answer, to a student who has nobody to ask."""
    if mark.outcome is Outcome.BLANK:
        return "Not answered yet."
    usual = advice(mark.reason, ENGLISH, policy)
    if mark.outcome is not Outcome.REVIEW:
        return f"{mark.earned:g} / {mark.available}. {usual}"
    return f"Not marked. {usual if mark.reason in _RETYPE else _INSTEAD_OF_REVIEW.get(mark.reason, _UNCERTAIN)}"


def _checked(mark: Mark, policy: Policy, *, ticked: bool) -> dict[str, object]:
    """Describe one part's result. `corrections` is how often it may be missed in a question that is fully right."""
    doubtful = mark.outcome is Outcome.REVIEW and mark.reason not in _RETYPE
    return {
        "outcome": mark.outcome,
        "words": verdict(mark, policy),
        "missed": mark.outcome is Outcome.INCORRECT or doubtful,
        "corrections": 0 if ticked else 1,
    }


@routes.get("/practise")
def ask() -> str | Response:
    skills, skill = practice.by_skill(), request.args.get("skill", "")
    if skill not in skills:
        return page("skills", title="Practise", skills=skills)
    positions = [question.position for question in skills[skill]]
    position, seed = request.args.get("question", -1, type=int), request.args.get("seed", "")
    if position not in positions or not re.fullmatch("[0-9a-f]{1,32}", seed):
        # Each exercise has an address of its own, so that Back and a reload return to it.
        return redirect(url_for(".ask", skill=skill, question=secrets.choice(positions), seed=secrets.token_hex(6)))
    view = practice.exercise(position, seed).view(solved=False)
    return page("practise", title=f"Practise: {skill}", skill=skill, view=view, position=position, seed=seed)


@routes.post("/practise/<int:position>/<seed>")
def check(position: int, seed: str) -> dict[str, object]:
    exercise = _exercise(position, seed)
    marks = exercise.mark(request.form)
    parts = {}
    for part, policy in zip(exercise.view(solved=False).parts, exercise.record.policies, strict=True):
        ticked = isinstance(part.form.fields[0], Ticks)
        if part.name in marks:
            parts[part.name] = _checked(marks[part.name], policy, ticked=ticked)
        else:
            parts[part.name] = _WRITING if part.ruled else _DRAWING
    return {
        "parts": parts,
        "attempted": all(mark.outcome is not Outcome.BLANK for mark in marks.values()),
        "right": bool(marks) and all(mark.earned == mark.available for mark in marks.values()),
    }


@routes.get("/practise/<int:position>/<seed>")
def solution(position: int, seed: str) -> str:
    exercise = _exercise(position, seed)
    return page("solution", view=exercise.view(solved=True), plots=exercise.plots())
