"""The home page: each assignment with what it is waiting for, and those that were deleted."""

from functools import lru_cache
from pathlib import Path

from flask import Blueprint, abort, request, url_for

from chainmark.grader.errors import ChainmarkError
from chainmark.results.classwork import Marked, mark_class
from chainmark.store import deleted, records
from chainmark.store import folder as folders
from chainmark.store.summaries import summaries
from chainmark.web.pages import assignment_folder, assignment_folders, home, page

routes = Blueprint("home", __name__)


@routes.get("/")
def index() -> str:
    return page(
        "home",
        title="Chainmark",
        assignments=summaries(assignment_folders()),
        deleted=summaries(deleted.deleted_in(home())),
        just_deleted="deleted" in request.args,
        folder=str(home()),
    )


def _counted(number: int, one: str, several: str) -> str:
    return f"{number} {one if number == 1 else several}"


def _waiting_for(marked: Marked) -> tuple[str, bool]:
    """Say what an assignment is waiting for, and whether that is the teacher."""
    tasks = []
    if queries := sum(problem.open for problem in marked.problems):
        tasks.append(_counted(queries, "thing to check", "things to check"))
    if marked.queue:
        tasks.append(_counted(len(marked.queue), "answer to mark", "answers to mark"))
    if tasks:
        return ", ".join(tasks), True
    if not marked.handed_in:
        return "Waiting for answers", False
    if unfinished := sum(script.status == "provisional" for script in marked.handed_in):
        return _counted(unfinished, "script is incomplete", "scripts are incomplete"), True
    if marked.missing:
        return f"Marked; waiting for {_counted(len(marked.missing), 'student', 'students')}", False
    return "Marked", False


@lru_cache(maxsize=1024)
def _waiting(folder: Path, _changed: tuple[int, ...]) -> tuple[str, bool]:
    return _waiting_for(mark_class(folders.load(folder), records.load(folder)))


@routes.get("/assignments/<name>/waiting")
def waiting(name: str) -> dict[str, object]:
    """Each assignment has to be marked to tell, so the page asks about them one by one."""
    folder = assignment_folder(name)
    if not (folder / records.FILE).exists():
        return {"text": "Waiting for answers", "urgent": False}
    changed = tuple((folder / file).stat().st_mtime_ns for file in (folders.ASSIGNMENT, records.FILE))
    try:
        text, urgent = _waiting(folder, changed)
    except ChainmarkError:
        text, urgent = "Cannot be opened", True
    return {"text": text, "urgent": urgent}


@routes.post("/assignments/<name>/delete")
def delete(name: str) -> dict[str, str]:
    deleted.delete(assignment_folder(name))
    return {"next": url_for("home.index", deleted=name)}


@routes.post("/deleted/<name>/restore")
def restore(name: str) -> dict[str, str]:
    folder = next((folder for folder in deleted.deleted_in(home()) if folder.name == name), None) or abort(404)
    return {"next": url_for("assignments.overview", name=deleted.restore(folder).name)}
