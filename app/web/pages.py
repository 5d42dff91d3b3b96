"""What every page of the web app shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import current_app, request, url_for

from chainmark.generator.render import engine
from chainmark.grader.errors import ChainmarkError
from chainmark.roster import clean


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


def uploads(field: str) -> list[tuple[str, bytes]]:
    return [(clean(file.filename), file.read()) for file in request.files.getlist(field) if file.filename]
