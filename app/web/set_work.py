"""The pages for choosing questions and making an assignment."""

import io
import re
import secrets
import threading
from itertools import count
from pathlib import Path

from flask import Blueprint, Response, abort, request, send_file, url_for
from msgspec.structs import replace

from chainmark.api import practice, setting
from chainmark.generator.bank.library import bank_from_bytes, bank_names, built_in, compose, load_bank
from chainmark.generator.bank.model import Bank
from chainmark.generator.render.printing import check_choices
from chainmark.generator.render.typesetting import MissingGlyph
from chainmark.grader.text.grammars import GRAMMARS
from chainmark.grader.text.language import SOURCE
from chainmark.roster.class_list import ClassList
from chainmark.roster.names import clean
from chainmark.web import class_fields, jobs
from chainmark.web.pages import FieldError, blaming, home, page, uploads

routes = Blueprint("set_work", __name__)
_choosing = threading.Lock()
_being_made: set[Path] = set()


@routes.get("/set")
def form() -> str:
    numbers = count()
    banks = [(built_in(name), [next(numbers) for _ in built_in(name).questions]) for name in bank_names()]
    return page(
        "set",
        title="Set work",
        questions=practice.questions(),
        skills=practice.by_skill(),
        banks=banks,
        grammars=GRAMMARS,
    )


@routes.get("/preview/<int:position>")
def preview(position: int) -> str:
    if position >= len(practice.questions()):
        abort(404)
    exercise = practice.exercise(position, secrets.token_hex(6), request.args.get("language") or SOURCE)
    return page("preview", title=exercise.question.title, view=exercise.view(solved=False))


def _bank() -> Bank:
    every, ticked = practice.questions(), request.form.getlist("question", type=int)
    with blaming("bank"):
        own = [bank_from_bytes(data, name) for name, data in uploads("bank")]
    if own and ticked:
        raise FieldError("bank", "Questions are ticked and a bank is chosen too. Untick them, or remove the bank.")
    if not own and not ticked:
        raise FieldError("question", "Tick at least one question, choose a ready-made set, or upload a bank.")
    title = clean(request.form.get("title", ""))
    chosen = own[0] if own else compose(title or "Markov chains", [each for each in every if each.position in ticked])
    with blaming("language"):
        bank = load_bank(chosen, request.form.get("language") or None)
    return replace(bank, title=title) if own and title else bank


def class_list() -> ClassList | None:
    """Read the names that were pasted or uploaded, if any were, with what the teacher has said about them."""
    with blaming("names"):
        return class_fields.chosen_class()


@routes.post("/class-list")
def names_as_read() -> dict[str, str]:
    return {"html": class_fields.preview()}


def _slug(title: str) -> str:
    slug = "-".join(re.findall(r"[^\W_]+", title.lower()))[:60]
    return slug if len(slug) > 4 else f"work-{slug}".rstrip("-")  # Windows keeps short names such as "con" for itself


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
        formats = check_choices(request.form.getlist("format"), paper)
    folder = _reserve_folder(_slug(bank.title))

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
        download_name=f"{_slug(bank.title)}.yaml",
    )
