"""The Practise page, which is a practice file's screens dealt and marked here, and the making of such files."""

from pathlib import Path

import msgspec
from flask import Blueprint, Response, abort, request, send_file, url_for
from markupsafe import Markup

from chainmark.api import practising, previews
from chainmark.generator.practice.contents import contents
from chainmark.generator.practice.exercises import Exercise
from chainmark.generator.practice.marker import mark_exercise
from chainmark.generator.render import engine
from chainmark.grader.text.grammars import GRAMMARS
from chainmark.grader.text.language import SOURCE
from chainmark.store.own_banks import slug
from chainmark.store.release import VERSION
from chainmark.web import jobs
from chainmark.web.pages import home, page
from chainmark.web.set_work import chosen_bank

routes = Blueprint("practise", __name__)
_VARIANTS = 10**9
_FOLDER = "practice"
_ENDINGS = {"page": ".html", "scorm": ".zip"}


def _language() -> str:
    code = request.args.get("language", SOURCE)
    return code if code in GRAMMARS else abort(404)


def _exercise(position: int, number: int) -> Exercise:
    if position >= len(previews.questions()):
        abort(404)
    return previews.exercise(position, str(number), _language())


@routes.get("/practise")
def screens() -> str:
    bank = previews.everything(_language())
    listed = contents(bank, [question for question in bank.questions if not question.fixed], _VARIANTS, VERSION)
    shown = engine.render(
        "html", "practice/screens.html.j2", language=bank.language, contents=msgspec.to_builtins(listed)
    )
    return page("practise", title="Practise", screens=Markup(shown), grammars=GRAMMARS)


@routes.get("/practise/<int:position>/<int:number>")
def exercise(position: int, number: int) -> Response:
    return Response(msgspec.json.encode(_exercise(position, number).on_screen()), mimetype="application/json")


@routes.post("/practise/<int:position>/<int:number>")
def check(position: int, number: int) -> Response:
    marks = mark_exercise(_exercise(position, number).marking(), msgspec.json.encode(request.form.to_dict()).decode())
    return Response(marks, mimetype="application/json")


def _files() -> dict[str, Path]:
    found = [path for ending in _ENDINGS.values() for path in (home() / _FOLDER).glob(f"*{ending}")]
    inside = [path for path in found if path.is_file() and path.resolve().is_relative_to(home())]
    return {path.name: path for path in sorted(inside, key=lambda path: -path.stat().st_mtime)}


@routes.post("/practice-files")
def make() -> dict[str, str]:
    bank, ending = chosen_bank(), _ENDINGS.get(request.form["as"]) or abort(404)
    out = home() / _FOLDER / f"{slug(bank.title)}{ending}"

    def work(job: jobs.Job) -> list[str]:
        return [f"{out.name} is ready.", *practising.practice(bank, out, track=job.track).notes]

    return jobs.start(work, url_for("practise.listing"))


@routes.get("/practice-files")
def listing() -> str:
    return page("practice-files", title="Practice for your students", files=list(_files()), notes=jobs.notes())


@routes.get("/practice-files/<name>")
def download(name: str) -> Response:
    return send_file(_files().get(name) or abort(404), as_attachment=True)
