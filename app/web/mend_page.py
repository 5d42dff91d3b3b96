"""The page for mending an assignment, and for printing it in another way."""

from flask import Blueprint, request, url_for

from chainmark.api import mending, reprinting
from chainmark.generator.issue.assignment import Assignment
from chainmark.grader.errors import ChainmarkError
from chainmark.roster.names import clean
from chainmark.store import folder as folders
from chainmark.web import jobs
from chainmark.web.desks import desk_of
from chainmark.web.pages import assignment_folder, page

routes = Blueprint("mend", __name__)


@routes.get("/assignments/<name>/mend")
def form(name: str) -> str:
    marked, _ = desk_of(assignment_folder(name)).look()
    assignment = marked.assignment
    students = assignment.students or [script.student for script in marked.handed_in]
    return page("mend", title=f"Mend {assignment.title}", name=name, assignment=assignment, students=students)


def _changes(field: str, was: str) -> tuple[list[str], list[str]]:
    """Return what has been ticked, and what unticked, since the page was opened."""
    now, before = request.form.getlist(field), request.form.getlist(was)
    return [each for each in now if each not in before], [each for each in before if each not in now]


def _new_names() -> dict[str, str]:
    rows = zip(*map(request.form.getlist, ("label", "name-was", "name")), strict=True)
    return {label: name for label, before, name in rows if clean(name) != before}


def _numbers(texts: list[str]) -> list[int]:
    if not all(text.isdecimal() and len(text) < 9 for text in texts):
        raise ChainmarkError("reload the page, and try again")
    return list(map(int, texts))


def _back(name: str) -> str:
    return url_for("assignments.overview", name=name)


@routes.post("/assignments/<name>/mend")
def save(name: str) -> dict[str, str]:
    folder, fields, renamed = assignment_folder(name), request.form, _new_names()
    title, instructions, class_name = fields["title"], fields["instructions"], fields["class-name"]
    removed, back = _changes("removed", "removed-was")
    dropped, restored = map(_numbers, _changes("dropped", "dropped-was"))

    def work(job: jobs.Job) -> list[str]:
        issued = mending.mend(
            folder,
            title=title,
            instructions=instructions,
            class_name=class_name,
            rename=renamed,
            remove=removed,
            restore_students=back,
            drop=dropped,
            restore_questions=restored,
            track=job.track,
        )
        return [
            "Mended. The files below are up to date, and sheets that you printed before still count.",
            *issued.notes,
        ]

    return jobs.start(work, _back(name))


def _formats(assignment: Assignment) -> list[str]:
    return request.form.getlist("format") or list(assignment.formats)


@routes.post("/assignments/<name>/print")
def reprint(name: str) -> dict[str, str]:
    folder = assignment_folder(name)
    formats, paper, layout = _formats(folders.load(folder)), request.form.get("paper"), request.form.get("layout")
    large, usual = _changes("large", "large-was")

    def work(job: jobs.Job) -> list[str]:
        issued = reprinting.render(
            folder, formats=formats, paper=paper, layout=layout, large_print=large, usual_print=usual, track=job.track
        )
        return ["The sheets are ready to download.", *issued.notes]

    return jobs.start(work, _back(name))
