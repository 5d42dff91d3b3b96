"""The page on which the teacher gives marks: one part for the whole class, or one student's script."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec
from flask import Blueprint, abort, request, url_for

from chainmark.api.deciding import Verdict
from chainmark.generator.render.views import Views
from chainmark.results.classwork import Marked
from chainmark.results.scripts import MarkedPart, Script
from chainmark.store import written_files
from chainmark.web import jobs, standings
from chainmark.web.cards import card_of
from chainmark.web.desks import desk_of
from chainmark.web.pages import FieldError, assignment_folder, page
from chainmark.web.paper_cards import on_card

routes = Blueprint("review", __name__)
_Sent = TypeVar("_Sent")


class _Correction(msgspec.Struct):
    student: str
    part: str
    seen: str
    text: str | None


def _sent(form: type[_Sent]) -> _Sent:
    try:
        return msgspec.json.decode(request.get_data(), type=form)
    except msgspec.DecodeError:
        abort(400, "Chainmark did not understand that. Reload the page.")


def _script_of(marked: Marked, student: str) -> Script:
    return next((script for script in marked.handed_in if script.student.label == student), None) or abort(404)


def _find(marked: Marked, wanted: Sequence[tuple[str | None, str]]) -> list[tuple[Script, MarkedPart]]:
    """Return the answers of these students to these parts."""
    scripts: dict[str | None, Script] = {script.student.label: script for script in marked.handed_in}
    places = {name: place for place, name in enumerate(marked.assignment.part_names())}
    if not all(student in scripts and part in places for student, part in wanted):
        raise FieldError("", "This answer is no longer here. Reload the page.")
    return [(scripts[student], scripts[student].parts[places[part]]) for student, part in wanted]


@routes.get("/assignments/<name>/review")
def marking(name: str) -> str:
    marked, records = desk_of(assignment_folder(name)).look()
    student = request.args.get("student")
    return page(
        "review",
        title="Mark by question" if student is None else _script_of(marked, student).student.label,
        name=name,
        marked=marked,
        student=student,
        has_working=records.has_working,
        scanned=bool(records.pages),
        all_on_paper=all(entry.submission.token for entry in marked.ledger.real),
        notes=jobs.notes(),
        schemes=standings.schemes(marked, records),
    )


@routes.get("/assignments/<name>/answers")
def answers(name: str) -> dict[str, object]:
    marked, records = desk_of(assignment_folder(name)).look()
    if "student" in request.args:
        return {"groups": standings.of_script(marked, records, _script_of(marked, request.args["student"]))}
    return {"groups": standings.of_part(marked, records, request.args["part"])}


@routes.post("/assignments/<name>/cards")
def cards(name: str) -> dict[str, object]:
    marked, records = desk_of(assignment_folder(name)).look()
    views, found = Views(marked.assignment), _find(marked, _sent(list[tuple[str, str]]))
    spoken = marked.assignment.language.code
    shown = [(card_of(marked, views, script, part), on_card(name, records, part)) for script, part in found]
    return {"cards": [page("card", card=card, paper=paper, spoken=spoken) for card, paper in shown]}


@routes.post("/assignments/<name>/decide")
def decide(name: str) -> dict[str, object]:
    folder, verdicts = assignment_folder(name), _sent(list[Verdict])
    if any(verdict.comment and verdict.earned is None and not verdict.void for verdict in verdicts):
        raise FieldError("", "Give a mark to go with the comment.")
    with desk_of(folder).taken() as desk:
        marked = desk.decide(verdicts)
        _, records = desk.look()
    decided = _find(marked, [(verdict.student, verdict.part) for verdict in verdicts])
    return {
        "answers": standings.of_answers(marked, records, decided),
        "notes": [note for note in written_files.load(folder).notes if note in marked.notes],
    }


@routes.post("/assignments/<name>/correct")
def correct(name: str) -> dict[str, object]:
    sent = _sent(_Correction)
    with desk_of(assignment_folder(name)).taken() as desk:
        [(_, part)] = _find(desk.look()[0], [(sent.student, sent.part)])
        if part.typed != sent.seen:
            raise FieldError("", "This answer has changed since you opened the page. Reload it.")
        marked = desk.correct(sent.student, sent.part, sent.text)
        _, records = desk.look()
    script = _script_of(marked, sent.student)
    return {
        "answers": standings.of_answers(marked, records, [(script, part) for part in script.parts]),
        "waiting": standings.waiting_by_part(marked),
    }


@routes.post("/assignments/<name>/void")
def void_part(name: str) -> dict[str, str]:
    with desk_of(assignment_folder(name)).taken() as desk:
        desk.decide([Verdict(None, request.form["part"], void=request.form.get("action") == "void")])
    return {"next": url_for("assignments.overview", name=name)}


@routes.post("/assignments/<name>/credit")
def credit(name: str) -> dict[str, str]:
    part, reason = request.form["part"], request.form["reason"]
    earned = None if "usual" in request.form else request.form["earned"].strip()
    if earned == "":
        raise FieldError("", "Type the mark as a number.")
    with desk_of(assignment_folder(name)).taken() as desk:
        desk.credit(part, reason, earned)
    return {"next": url_for("review.marking", name=name, part=part, group=reason)}


@routes.post("/assignments/<name>/working")
def working(name: str) -> dict[str, str]:
    with desk_of(assignment_folder(name)).taken() as desk:
        desk.expect_working(request.form["has_working"] == "yes")
    return {"next": url_for("review.marking" if "marking" in request.form else "assignments.overview", name=name)}


@routes.post("/assignments/<name>/finish")
def finish(name: str) -> dict[str, str]:
    desk = desk_of(assignment_folder(name))
    return jobs.start(lambda job: desk.finish(job.track), url_for("assignments.overview", name=name))
