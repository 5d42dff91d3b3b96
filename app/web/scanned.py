"""The page of pages, where every scanned page is accounted for and the teacher places the rest."""

import re

from flask import Blueprint, abort, request, url_for

from chainmark.api import naming
from chainmark.intake.scans.by_hand import Placing
from chainmark.intake.settling import undoable
from chainmark.results.classwork import Marked
from chainmark.store.printings import Printings
from chainmark.web import jobs
from chainmark.web.desks import desk_of
from chainmark.web.pages import FieldError, assignment_folder, page
from chainmark.web.piles import PileView

routes = Blueprint("scanned", __name__)
_SCRIPT = re.compile(r"#([0-9]{1,6})")


def _pile(name: str) -> tuple[Marked, PileView]:
    folder = assignment_folder(name)
    marked, records = desk_of(folder).look()
    return marked, PileView(name, marked, records, Printings(folder))


def _back(name: str) -> dict[str, str]:
    return {"next": url_for("scanned.listing", name=name, _anchor=request.form.get("then") or None)}


@routes.get("/assignments/<name>/pages")
def listing(name: str) -> str:
    marked, pile = _pile(name)
    settled = {number: words for number, words in undoable(marked.ledger).items() if number in pile.scripts}
    notes = list(dict.fromkeys(jobs.notes() + marked.notes))
    return page("scanned", title="Scanned pages", name=name, marked=marked, pile=pile, settled=settled, notes=notes)


@routes.get("/assignments/<name>/pages/<int:number>")
def one_page(name: str, number: int) -> str:
    marked, pile = _pile(name)
    if not 0 < number <= len(pile.pages):
        abort(404)
    view = pile.pages[number - 1]
    return page("scanned-page", title=f"Scanned page {number}", name=name, marked=marked, pile=pile, view=view)


def _placing(number: int, whose: str) -> Placing:
    """Read where a page goes. `whose` is a student, or a script's number such as "#3"."""
    form = request.form
    if form["as"] == "aside":
        return Placing(number, "aside")
    if not whose:
        raise FieldError("", "Say whose page it is.")
    match = _SCRIPT.fullmatch(whose)
    student, script = ("", int(match[1])) if match else (whose, 0)
    if form["as"] == "extra":
        return Placing(number, "extra", student, script)
    return Placing(number, "page", student, script, form.get("as", 0, type=int))


@routes.post("/assignments/<name>/pages/place")
def place(name: str) -> dict[str, str]:
    numbers, whose = request.form.getlist("page", type=int), request.form.getlist("whose")
    if len(numbers) != len(whose):
        abort(400, "Chainmark did not understand that. Reload the page.")
    placings = [_placing(number, each.strip()) for number, each in zip(numbers, whose, strict=True)]
    with desk_of(assignment_folder(name)).taken() as desk:
        desk.place(placings)
    return _back(name)


@routes.post("/assignments/<name>/pages/give")
def give(name: str) -> dict[str, str]:
    with desk_of(assignment_folder(name)).taken() as desk:
        naming.give(desk, request.form.get("script", 0, type=int), request.form["student"])
    return _back(name)


@routes.post("/assignments/<name>/pages/keep")
def keep(name: str) -> dict[str, str]:
    with desk_of(assignment_folder(name)).taken() as desk:
        naming.keep(desk, request.form["query"], request.form.getlist("script", type=int))
    return _back(name)
