"""The pages for choosing questions and making an assignment."""

import io
import re
import secrets
from collections.abc import Sequence
from itertools import count

from flask import Blueprint, Response, abort, request, send_file, url_for
from msgspec import Struct
from msgspec.structs import replace

from chainmark.api import setting
from chainmark.generator.bank.library import bank_from_bytes, bank_names, built_in, compose, heading_in, load_bank
from chainmark.generator.bank.model import Bank
from chainmark.generator.issue.assignment import Student
from chainmark.generator.practice.exercises import Supply
from chainmark.generator.render.printing import check_choices
from chainmark.generator.render.typesetting import MissingGlyph
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.grammars import GRAMMARS
from chainmark.grader.text.markup import paragraph
from chainmark.roster.class_list import ClassList
from chainmark.roster.names import clean
from chainmark.store.own_banks import slug
from chainmark.store.summaries import summaries
from chainmark.web import catalogue, class_fields, jobs
from chainmark.web.new_folders import filling, reserve_folder
from chainmark.web.pages import FieldError, assignment_folders, blaming, page, uploads

routes = Blueprint("set_work", __name__)
_MOST_PREVIEWED = 12


class _EarlierClass(Struct, frozen=True):
    name: str
    description: str
    table: str
    """Its students, as if pasted from a spreadsheet."""
    large_print: str


def _as_pasted(students: Sequence[Student]) -> str:
    columns = [what for what in ("name", "id", "email") if any(getattr(student, what) for student in students)]
    rows = ["\t".join(getattr(student, what) for what in columns) for student in students]
    return "\n".join(["\t".join(["full name", *columns[1:]]), *rows])


def _earlier_classes() -> list[_EarlierClass]:
    """Return each class as it last was. One with no name is known by its students."""
    classes: dict[object, _EarlierClass] = {}
    for each in summaries(assignment_folders()):
        if each.follows or not each.students:
            continue
        description = f"{each.group or f'The class of {each.title}'} ({len(each.students)})"
        large_print = "\n".join(student.label for student in each.students if student.large_print)
        known_by = each.group.casefold() or frozenset(student.name for student in each.students)
        classes.setdefault(known_by, _EarlierClass(each.group, description, _as_pasted(each.students), large_print))
    return list(classes.values())


@routes.get("/set")
def form() -> str:
    numbers = count()
    banks = [(built_in(name), [next(numbers) for _ in built_in(name).questions]) for name in bank_names()]
    own, broken = catalogue.own_entries()
    entries = own + catalogue.built_in_entries()
    skills = sorted({skill for entry in entries for skill in entry.question.skills})
    return page(
        "set",
        title="Set work",
        entries=entries,
        broken=broken,
        skills=skills,
        banks=banks,
        grammars=GRAMMARS,
        classes=_earlier_classes(),
    )


@routes.get("/preview/<key>")
def preview(key: str) -> str:
    try:
        language = catalogue.language_for([key], request.args.get("language", ""))
        exercise = Supply(*catalogue.found(key, language)).one(secrets.token_hex(6))
    except ChainmarkError as error:
        return page("preview", problem=str(error))
    return page("preview", problem="", title=exercise.question.title, view=exercise.view(solved=False))


def _uploaded_bank() -> Bank | None:
    with blaming("bank"):
        own = [bank_from_bytes(data, name) for name, data in uploads("bank")]
    with blaming("language"):
        return load_bank(own[0], request.form.get("language") or None) if own else None


@routes.post("/preview")
def preview_upload() -> dict[str, str]:
    bank = _uploaded_bank() or abort(400)
    exercises = [Supply(bank, each).one(secrets.token_hex(6)) for each in bank.questions[:_MOST_PREVIEWED]]
    views = (page("preview", problem="", title=each.question.title, view=each.view(solved=False)) for each in exercises)
    marks = sum(part.policy.marks for question in bank.questions for part in question.parts)
    return {"html": "".join(views), "summary": f"Your bank: {len(bank.questions)} in all, {marks} marks"}


def _ticked() -> list[str]:
    places = {key: place for place, key in enumerate(request.form.getlist("order"))}
    return sorted(request.form.getlist("question"), key=lambda key: places.get(key, len(places)))


def chosen_bank() -> Bank:
    own, ticked = _uploaded_bank(), _ticked()
    if own and ticked:
        raise FieldError("bank", "Questions are ticked and a bank is chosen too. Untick them, or remove the bank.")
    if not own and not ticked:
        raise FieldError("question", "Tick at least one question, choose a ready-made set, or upload a bank.")
    title, instructions = clean(request.form.get("title", "")), clean(request.form.get("instructions", ""))
    with blaming("instructions"):
        paragraph(instructions)  # it refuses maths that cannot be printed
    if own:
        return replace(own, title=title or own.title, instructions=instructions or own.instructions)
    with blaming("language"):
        language = catalogue.language_for(ticked, request.form.get("language", ""))
        questions = [catalogue.found(key, language)[1] for key in ticked]
    return compose(heading_in(title or "Markov chains", language), questions, heading_in(instructions, language))


def class_list() -> ClassList | None:
    """Read the names that were pasted or uploaded, if any were, with what the teacher has said about them."""
    with blaming("names"):
        return class_fields.chosen_class()


@routes.post("/class-list")
def names_as_read() -> dict[str, str]:
    return {"html": class_fields.preview()}


def _versions(students: ClassList | None) -> int | None:
    typed = request.form.get("versions", "").strip()
    if typed and not (re.fullmatch("[0-9]{1,6}", typed) and int(typed)):
        raise FieldError("versions", "The number of versions must be a whole number, or empty.")
    if not typed and students is None:
        raise FieldError(
            "versions",
            "Paste your class, so that each student has their own numbers, or say how many versions you want. With 1,"
            " everyone has the same; for an LMS quiz, try 30.",
        )
    return int(typed) if typed else None


@routes.post("/set")
def make() -> dict[str, str]:
    bank, students, fields = chosen_bank(), class_list(), request.form
    versions, paper, layout = _versions(students), fields.get("paper", "a4"), fields.get("layout", "exam")
    with blaming("format"):
        formats = check_choices(fields.getlist("format"), paper, layout)
    class_name = fields.get("class-name", "")
    large_print = list(filter(None, map(clean, fields.get("large-print", "").splitlines())))
    folder = reserve_folder(slug(f"{class_name} {bank.title}"))

    def work(job: jobs.Job) -> list[str]:
        try:
            with filling(folder):
                return setting.new(
                    bank,
                    folder,
                    students=students,
                    versions=versions,
                    formats=formats,
                    paper=paper,
                    layout=layout,
                    large_print=large_print,
                    class_name=class_name,
                    track=job.track,
                ).notes
        except MissingGlyph as error:
            raise FieldError("names", str(error)) from None

    return jobs.start(work, url_for("assignments.overview", name=folder.name))


@routes.post("/bank")
def save_bank() -> Response:
    bank = chosen_bank()
    return send_file(
        io.BytesIO(bank.text.encode()),
        "application/yaml",
        as_attachment=True,
        download_name=f"{slug(bank.title)}.yaml",
    )
