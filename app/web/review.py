"""The page on which the teacher gives marks."""

from pathlib import Path

from flask import Blueprint, request, url_for

from chainmark.api import assessing, deciding
from chainmark.generator.render.engine import reasons
from chainmark.generator.render.views import Views
from chainmark.grader.marking.marks import Outcome
from chainmark.results import publishing
from chainmark.results.classwork import Marked
from chainmark.results.scripts import MarkedPart, Script
from chainmark.roster.names import clean
from chainmark.store import written
from chainmark.web.pages import FieldError, assignment_folder, blaming, page

routes = Blueprint("review", __name__)
_QUEUE_PAGE = 100


def _earned(part: MarkedPart) -> float | None:
    """Return the number in a part's box, which is empty while it has no mark."""
    if part.mark.outcome is Outcome.REVIEW or part.mark.reason == "not_received" or not part.mark.available:
        return None
    return part.mark.earned


def _card(script: Script, part: MarkedPart) -> dict[str, str]:
    """Return all that a decision can change on one card."""
    earned = _earned(part)
    total = f"{script.earned:g} out of {script.available}"
    if not script.available:
        total = "No part counts"
    elif script.status == "provisional":
        total += ", provisional"
    return {
        "earned": "" if earned is None else f"{earned:g}",
        "comment": part.comment,
        "verdict": reasons()[part.mark.reason]["name"],
        "outcome": part.mark.outcome if part.mark.available else "",
        "total": total,
    }


@routes.get("/assignments/<name>/review")
def queue(name: str) -> str:
    """Show the queue, or all of one student's answers."""
    marked, student = assessing.review(assignment_folder(name)), request.args.get("student")
    own = [(script, part) for script in marked.scripts if script.student.label == student for part in script.parts]
    views = Views(marked.assignment)
    items = [
        (script, part, views.question(part.question, part.variant, True), _card(script, part))
        for script, part in own or marked.queue[:_QUEUE_PAGE]
    ]
    return page(
        "review",
        title=student if own else "Review",
        name=name,
        marked=marked,
        items=items,
        more=not own and len(marked.queue) > _QUEUE_PAGE,
    )


def _find(marked: Marked, student: str, name: str) -> tuple[Script, MarkedPart]:
    for script in marked.scripts:
        for part in script.parts:
            if (script.student.label, part.name) == (student, name):
                return script, part
    raise FieldError("", "This answer is no longer here. Reload the page.")


def _typed_mark(part: MarkedPart) -> float | None:
    """Return the mark in the box. It may be empty only if the part still has no mark and no new comment."""
    text = request.form.get("earned", "").strip()
    if not text and _earned(part) is None and clean(request.form.get("comment", "")) == part.comment:
        return None
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise FieldError("earned", "Type the mark as a number.") from None


def _apply(folder: Path, student: str, part: MarkedPart, action: str) -> Marked:
    comment = request.form.get("comment", "")
    earned = _typed_mark(part) if action == "set" else None
    if action == "set" and (earned, clean(comment)) == (_earned(part), part.comment):
        # Nothing is decided. But this may be a second try, after a decision was kept and the results were not written.
        return assessing.review(folder) if publishing.is_current(folder) else assessing.mark(folder, feedback=())
    with blaming("earned"):
        return deciding.decide(
            folder,
            student,
            part.name,
            earned,
            void=action == "void",
            comment=comment,
            seen=request.form.get("seen"),
            feedback=(),
        )


def _outcome(action: str, before: MarkedPart, after: MarkedPart) -> str:
    """Say what a decision did."""
    if action == "void":
        return "Voided: this part does not count for this student."
    if action == "undo" and after.mark.reason == "voided":
        return "This part is void for the whole class. You can count it again on the assignment's page."
    if action == "undo" and after == before:
        return "There is no decision here to undo."
    if _earned(after) is None:
        return "Undone: this part has no mark now." if action == "undo" else "This part has no mark."
    score = f"{after.mark.earned:g} out of {after.mark.available}"
    return f"Undone: back to {score}." if action == "undo" else f"Saved: {score}."


@routes.post("/assignments/<name>/decide")
def decide(name: str) -> dict[str, object]:
    folder, form, action = assignment_folder(name), request.form, request.form.get("action", "set")
    student = form.get("student")
    if not student:
        deciding.decide(folder, None, form["part"], void=action == "void", feedback=())
        return {"next": url_for("assignments.overview", name=name)}
    _, before = _find(assessing.review(folder), student, form["part"])
    marked = _apply(folder, student, before, action)
    script, after = _find(marked, student, before.name)
    return {
        "saved": f"{_outcome(action, before, after)} Still waiting: {len(marked.queue)}.",
        "cards": {part.name: _card(script, part) for part in script.parts},
        "notes": [note for note in written.load(folder).notes if note in marked.notes],
    }
