"""The page that lists everything handed in, and the teacher's settlements of it."""

from flask import Blueprint, request, url_for

from chainmark.api import assessing
from chainmark.intake.settling import undoable
from chainmark.results import publishing
from chainmark.web.desks import desk_of
from chainmark.web.pages import assignment_folder, page

routes = Blueprint("submissions", __name__)
_LISTINGS = {"submissions": "submissions.listing", "pages": "scanned.listing"}


@routes.get("/assignments/<name>/submissions")
def listing(name: str) -> str:
    marked, _ = desk_of(assignment_folder(name)).look()
    return page("submissions", title="Everything handed in", name=name, marked=marked, settled=undoable(marked.ledger))


@routes.post("/assignments/<name>/settle")
def settle(name: str) -> dict[str, str]:
    form, action = request.form, request.form.get("action")
    folder = assignment_folder(name)
    assessing.settle(
        folder,
        None if action == "best" else form.get("number", 0, type=int),
        student=form.get("student", "") if action == "assign" else None,
        sheet=form.get("sheet", "") if action == "sheet" else None,
        ignore=action == "ignore",
        keep=action == "keep",
        undo=action == "undo",
        feedback=publishing.feedback_formats(folder),
    )
    return {"next": url_for(_LISTINGS.get(form.get("listing", ""), "assignments.overview"), name=name)}
