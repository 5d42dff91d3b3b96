"""The page for mending an assignment, and for printing it in another way."""

from functools import partial

from flask import Blueprint, request, url_for

from chainmark.api import mending, reprinting
from chainmark.grader.errors import ChainmarkError
from chainmark.roster.names import clean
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


def _edited(field: str) -> dict[str, str]:
    """Return, by each student's label, what was changed in one column of the table."""
    rows = zip(*map(request.form.getlist, ("label", f"{field}-was", field)), strict=False)
    return {label: text for label, before, text in rows if clean(text) != before}


def _numbers(texts: list[str]) -> list[int]:
    if not all(text.isdecimal() and len(text) < 9 for text in texts):
        raise ChainmarkError("reload the page, and try again")
    return list(map(int, texts))


@routes.post("/assignments/<name>/mend")
def save(name: str) -> dict[str, str]:
    folder, fields = assignment_folder(name), request.form
    removed, back = _changes("removed", "removed-was")
    dropped, restored = map(_numbers, _changes("dropped", "dropped-was"))
    large, usual = _changes("large", "large-was")
    paper, layout, formats = fields["paper"], fields["layout"], fields.getlist("format")
    mend = partial(
        mending.mend,
        folder,
        title=fields["title"],
        instructions=fields["instructions"],
        class_name=fields["class-name"],
        rename=_edited("name"),
        ids=_edited("id"),
        emails=_edited("email"),
        remove=removed,
        restore_students=back,
        drop=dropped,
        restore_questions=restored,
    )
    render = partial(reprinting.render, folder, formats=formats, paper=paper, layout=layout)

    def work(job: jobs.Job) -> list[str]:
        issued = mend(track=job.track)
        notes = issued.notes
        if formats or large or usual or (paper, layout) != (issued.assignment.paper, issued.assignment.layout):
            notes += render(large_print=large, usual_print=usual, track=job.track).notes
        return ["Saved. The files below are up to date, and sheets that you printed before still count.", *notes]

    return jobs.start(work, url_for("assignments.overview", name=name))
