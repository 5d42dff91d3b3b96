"""The record: a class's marks across the assignments that the teacher chooses."""

import io
from collections.abc import Iterator
from pathlib import Path

from flask import Blueprint, Response, abort, request, send_file
from msgspec import Struct

from chainmark.api import recording
from chainmark.generator.issue.assignment import Assignment
from chainmark.grader.errors import ChainmarkError
from chainmark.results import markbook
from chainmark.results.markbook_workbook import workbook_of
from chainmark.results.same_people import mostly_shared
from chainmark.roster.names import fold
from chainmark.store import folder as folders
from chainmark.web.pages import assignment_folder, assignment_folders, page

routes = Blueprint("record", __name__)


class Offered(Struct, frozen=True):
    folder: Path
    date: str
    assignment: Assignment


def _offered(unreadable: list[str]) -> Iterator[Offered]:
    for folder in assignment_folders():
        try:
            assignment = folders.load(folder)
        except ChainmarkError:
            unreadable.append(f"{folder.name} cannot be read, so it is left out.")
        else:
            yield Offered(folder, recording.date_of(folder, assignment), assignment)


def _same_class(first: Assignment, second: Assignment) -> bool:
    if first.id in (second.id, second.follows) or first.follows == second.id:
        return True
    if first.group and second.group:
        return fold(first.group) == fold(second.group)
    return mostly_shared(first.enrolled, second.enrolled)


def _ticked() -> list[Path]:
    return [assignment_folder(name) for name in request.args.getlist("folder")]


def _chosen(offered: list[Offered]) -> list[Path]:
    if "class" in request.args:
        wanted = fold(request.args["class"])
        return [each.folder for each in offered if fold(each.assignment.group) == wanted]
    if "assignment" in request.args:
        example = folders.load(assignment_folder(request.args["assignment"]))
        return [each.folder for each in offered if _same_class(example, each.assignment)]
    return _ticked()


def _by_class(offered: list[Offered]) -> list[list[Offered]]:
    """Group assignments by class, oldest first. Those of no class come last."""
    groups: dict[str, list[Offered]] = {}
    for each in sorted(offered, key=lambda each: (each.date, each.folder.name)):
        groups.setdefault(fold(each.assignment.group), []).append(each)
    return [groups[name] for name in sorted(groups, key=lambda name: (not name, name))]


@routes.get("/record", endpoint="page")
def show() -> str:
    unreadable: list[str] = []
    offered = list(_offered(unreadable))
    chosen = _chosen(offered)
    book = recording.record(*chosen) if chosen else None
    return page(
        "record",
        title=book.title if book else "Record of marks",
        book=book,
        chosen=[folder.name for folder in chosen],
        classes=_by_class(offered),
        none_found=bool(request.args) and not chosen,
        notes=[*(book.notes if book else ()), *unreadable],
        shades=markbook.SHADES,
        shade=markbook.shade,
        whole=markbook.whole,
    )


@routes.get("/record.xlsx")
def download() -> Response:
    book = recording.record(*_ticked() or abort(404))
    return send_file(io.BytesIO(workbook_of(book)), as_attachment=True, download_name="record.xlsx")
