"""The page on which the teacher gives marks."""

from flask import Blueprint, request, url_for

from chainmark import marking
from chainmark.generator.render.views import Views
from chainmark.web.pages import FieldError, assignment_folder, blaming, page

routes = Blueprint("review", __name__)
_QUEUE_PAGE = 100


@routes.get("/assignments/<name>/review")
def queue(name: str) -> str:
    """Show the queue, or all of one student's answers."""
    marked, student = marking.review(assignment_folder(name)), request.args.get("student")
    own = [(script, part) for script in marked.scripts if script.student.label == student for part in script.parts]
    views = Views(marked.assignment)
    items = [
        (s, part, views.question(part.question, part.variant, True)) for s, part in own or marked.queue[:_QUEUE_PAGE]
    ]
    return page(
        "review",
        title=student if own else "Review",
        name=name,
        marked=marked,
        items=items,
        more=not own and len(marked.queue) > _QUEUE_PAGE,
    )


@routes.post("/assignments/<name>/decide")
def decide(name: str) -> dict[str, str]:
    form, action = request.form, request.form.get("action", "set")
    earned = None
    if action == "set":
        try:
            earned = float(form["earned"].replace(",", "."))
        except ValueError:
            raise FieldError("earned", "Type the mark as a number.") from None
    student = form.get("student") or None
    with blaming("earned"):
        marked = marking.decide(
            assignment_folder(name),
            student,
            form["part"],
            earned,
            void=action == "void",
            comment=form.get("comment", ""),
            seen=form.get("seen"),
            feedback=(),
        )
    if student is None:
        return {"next": url_for("assignments.overview", name=name)}
    mark = next(p.mark for s in marked.scripts if s.student.label == student for p in s.parts if p.name == form["part"])
    return {"saved": f"Saved: {mark.earned:g} out of {mark.available}. Still waiting: {len(marked.queue)}."}
