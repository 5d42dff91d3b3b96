"""The pages for choosing questions and making an assignment."""

import io
import re
import secrets
import threading
from itertools import count
from pathlib import Path

from flask import Blueprint, Response, request, send_file, url_for
from msgspec.structs import replace

from chainmark.api import practice, setting
from chainmark.generator.bank.library import bank_from_bytes, bank_names, built_in, compose, heading_in, load_bank
from chainmark.generator.bank.model import Bank
from chainmark.generator.render.printing import check_choices
from chainmark.generator.render.typesetting import MissingGlyph
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.grammars import GRAMMARS
from chainmark.roster.class_list import ClassList
from chainmark.roster.names import clean
from chainmark.store.own_banks import slug
from chainmark.web import catalogue, class_fields, jobs
from chainmark.web.pages import FieldError, blaming, home, page, uploads

routes = Blueprint("set_work", __name__)
_choosing = threading.Lock()
_being_made: set[Path] = set()


@routes.get("/set")
def form() -> str:
    numbers = count()
    banks = [(built_in(name), [next(numbers) for _ in built_in(name).questions]) for name in bank_names()]
    own, broken = catalogue.own_entries()
    entries = own + catalogue.built_in_entries()
    skills = sorted({skill for entry in entries for skill in entry.question.skills})
    return page("set", title="Set work", entries=entries, broken=broken, skills=skills, banks=banks, grammars=GRAMMARS)


@routes.get("/preview/<key>")
def preview(key: str) -> str:
    try:
        language = catalogue.language_for([key], request.args.get("language", ""))
        exercise = practice.exercise_from(*catalogue.found(key, language), secrets.token_hex(6))
    except ChainmarkError as error:
        return page("preview", problem=str(error))
    return page("preview", problem="", title=exercise.question.title, view=exercise.view(solved=False))


def _bank() -> Bank:
    ticked, language = request.form.getlist("question"), request.form.get("language", "")
    with blaming("bank"):
        own = [bank_from_bytes(data, name) for name, data in uploads("bank")]
    if own and ticked:
        raise FieldError("bank", "Questions are ticked and a bank is chosen too. Untick them, or remove the bank.")
    if not own and not ticked:
        raise FieldError("question", "Tick at least one question, choose a ready-made set, or upload a bank.")
    title = clean(request.form.get("title", ""))
    with blaming("language"):
        if own:
            bank = load_bank(own[0], language or None)
            return replace(bank, title=title) if title else bank
        language = catalogue.language_for(ticked, language)
        questions = [catalogue.found(key, language)[1] for key in ticked]
    return compose(heading_in(title or "Markov chains", language), questions)


def class_list() -> ClassList | None:
    """Read the names that were pasted or uploaded, if any were, with what the teacher has said about them."""
    with blaming("names"):
        return class_fields.chosen_class()


@routes.post("/class-list")
def names_as_read() -> dict[str, str]:
    return {"html": class_fields.preview()}


def _reserve_folder(stem: str) -> Path:
    """Choose a name that no folder has, and that no running job is about to give to one."""
    with _choosing:
        folder, number = home() / stem, 1
        while folder in _being_made or folder.exists():
            number += 1
            folder = home() / f"{stem}-{number}"
        _being_made.add(folder)
    return folder


@routes.post("/set")
def make() -> dict[str, str]:
    bank, students, typed = _bank(), class_list(), request.form.get("versions", "").strip()
    if typed and not (re.fullmatch("[0-9]{1,6}", typed) and int(typed)):
        raise FieldError("versions", "The number of versions must be a whole number, or empty.")
    paper = request.form.get("paper", "a4")
    with blaming("format"):
        formats = check_choices(request.form.getlist("format"), paper, "exam")
    folder = _reserve_folder(slug(bank.title))

    def work(job: jobs.Job) -> list[str]:
        try:
            return setting.new(
                bank,
                folder,
                students=students,
                versions=int(typed) if typed else None,
                formats=formats,
                paper=paper,
                track=job.track,
            ).notes
        except MissingGlyph as error:
            raise FieldError("names", str(error)) from None
        finally:
            _being_made.discard(folder)

    return jobs.start(work, url_for("assignments.overview", name=folder.name))


@routes.post("/bank")
def save_bank() -> Response:
    bank = _bank()
    return send_file(
        io.BytesIO(bank.text.encode()),
        "application/yaml",
        as_attachment=True,
        download_name=f"{slug(bank.title)}.yaml",
    )
