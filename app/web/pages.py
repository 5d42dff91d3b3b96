"""What every page of the web app shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, current_app, request, url_for

from chainmark.generator.render import engine
from chainmark.grader.errors import ChainmarkError
from chainmark.roster.names import clean
from chainmark.store.folder import ASSIGNMENT

routes = Blueprint("pages", __name__)


class FieldError(ChainmarkError):
    """An error to be shown beside the field that caused it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except FieldError:
        raise
    except ChainmarkError as error:
        raise FieldError(field, str(error)) from None


def page(template: str, /, **values: Any) -> str:
    return engine.render("html", f"web/{template}.html.j2", url=url_for, here=request.path, **values)


def home() -> Path:
    folder: Path = current_app.config["HOME"]
    return folder


def assignment_folders() -> list[Path]:
    found = [path.parent for path in home().glob(f"[!.]*/{ASSIGNMENT}") if path.resolve().is_relative_to(home())]
    return sorted(found, key=lambda folder: -(folder / ASSIGNMENT).stat().st_mtime)


def assignment_folder(name: str) -> Path:
    return next((folder for folder in assignment_folders() if folder.name == name), None) or abort(404)


def uploads(field: str) -> list[tuple[str, bytes]]:
    return [(clean(file.filename), file.read()) for file in request.files.getlist(field) if file.filename]


@routes.get("/scripts/<name>")
def script(name: str) -> Response:
    paths = (
        path for pattern in ("web/*.js", "practice/*.js", "html/fields.js") for path in engine.TEMPLATES.glob(pattern)
    )
    scripts = {path.name: path for path in paths}
    if name not in scripts:
        abort(404)
    return Response(scripts[name].read_bytes(), mimetype="text/javascript")
