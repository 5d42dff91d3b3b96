"""The page on which a teacher writes a question, beside its preview."""

import re

from flask import Blueprint, abort, request, url_for

from chainmark.api import previews
from chainmark.generator.bank.advice import brace_notes, wording_notes
from chainmark.generator.bank.library import built_in_text
from chainmark.generator.bank.model import Bank, Question
from chainmark.generator.practice.exercises import Supply
from chainmark.generator.render import engine
from chainmark.generator.survey import check_question
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.kinds import KINDS
from chainmark.grader.text.language import SOURCE
from chainmark.store.own_banks import OwnBanks, revision
from chainmark.web import catalogue
from chainmark.web.pages import home, page

routes = Blueprint("editor", __name__)
_NAME = "line"
_TITLE = re.compile(r"^[ -]*title: *(.+)", re.MULTILINE)


def _opening_text(name: str) -> str:
    if name:
        return OwnBanks(home()).text(name) if name in OwnBanks(home()).names() else abort(404)
    position = request.args.get("copy", type=int)
    if position is None:
        return (engine.TEMPLATES / "web/first-question.yaml").read_text(encoding="utf-8")
    if not 0 <= position < len(previews.questions()):
        abort(404)
    return built_in_text(position, request.args.get("language") or SOURCE)


@routes.get("/write")
def editor() -> str:
    name = request.args.get("file", "")
    text = _opening_text(name)
    return page(
        "write",
        title="Write a question",
        text=text,
        name=name,
        revision=revision(text),
        files=OwnBanks(home()).names(),
        built_in=previews.questions(),
        kinds=KINDS,
    )


def _typed() -> str:
    return request.form.get("text", "").replace("\r\n", "\n")


def _chosen() -> tuple[Bank, Question]:
    bank = catalogue.parsed(_typed(), _NAME)
    return bank, bank.questions[min(abs(request.form.get("question", 0, type=int)), len(bank.questions) - 1)]


def _at_its_line(error: ChainmarkError) -> dict[str, object]:
    found = re.match(rf"{_NAME}:(\d+): ", str(error))
    return {"line": int(found[1]) if found else 0, "problem": str(error)[found.end() if found else 0 :]}


@routes.post("/write/preview")
def preview() -> dict[str, object]:
    try:
        bank, question = _chosen()
        view = Supply(bank, question).one(request.form.get("seed", "")).view(solved=True)
        html = page("written", view=view, spoken=bank.language.code)
    except ChainmarkError as error:
        return _at_its_line(error)
    return {"html": html, "titles": [each.title for each in bank.questions]}


@routes.post("/write/check")
def check() -> dict[str, object]:
    try:
        bank, question = _chosen()
        report = check_question(bank, question)
    except ChainmarkError as error:
        return _at_its_line(error)
    notes = [*wording_notes([question.stories]), *brace_notes([question])]
    return {"html": page("findings", report=report, notes=notes)}


@routes.post("/write/save")
def save() -> dict[str, object]:
    """A question with a mistake in it is saved too, so that it can be finished later."""
    text, name = _typed(), request.form.get("file", "")
    title = _TITLE.search(text)
    saved = OwnBanks(home()).save(text, title[1] if title else "My question", name, request.form.get("revision", ""))
    return {
        "file": saved,
        "revision": revision(text),
        "address": url_for(".editor", file=saved),
        "apart": bool(name) and saved != name,
    }


@routes.post("/write/remove")
def remove() -> dict[str, object]:
    OwnBanks(home()).remove(request.form.get("file", ""))
    return {"next": url_for("set_work.form")}
