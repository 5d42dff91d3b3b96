"""Serves the picture of a scanned page: whole, as a thumbnail, or one piece of it."""

import io
from pathlib import Path

from flask import Blueprint, Response, abort, request, url_for
from msgspec import Struct

from chainmark.generator.issue.printed import Rect
from chainmark.intake.scans.feeding import can_read_scans
from chainmark.store.paper import PIXELS_TO_A_MM, picture_path
from chainmark.web.desks import desk_of
from chainmark.web.pages import assignment_folder, home

routes = Blueprint("pictures", __name__)
_THUMBNAIL = (220, 310)
_Edges = tuple[int, int, int, int]


class Piece(Struct, frozen=True):
    """The size is in pixels, so that a page can keep room for the picture before it comes."""

    address: str
    width: int
    height: int


def address_of(name: str, page: str) -> str:
    return url_for("pictures.whole", name=name, page=page)


def piece_of(name: str, page: str, rect: Rect, margin: float) -> Piece:
    """Return a part of a page that was placed, with some mm around it for writing that strays."""
    edges = (rect.x - margin, rect.y - margin, rect.x + rect.width + margin, rect.y + rect.height + margin)
    left, top, right, bottom = (max(0, round(mm * PIXELS_TO_A_MM)) for mm in edges)
    address = url_for("pictures.piece", name=name, page=page, left=left, top=top, right=right, bottom=bottom)
    return Piece(address, right - left, bottom - top)


def _path(name: str, page: str) -> Path:
    folder = assignment_folder(name)
    path = picture_path(folder, page)
    if not desk_of(folder).has_page(page) or not path.is_file() or not path.resolve().is_relative_to(home()):
        abort(404)
    return path


def _cut(path: Path, edges: _Edges | None) -> bytes:
    """Return what lies within these edges or, with none, a thumbnail."""
    if not can_read_scans():
        abort(404)
    from PIL import Image

    made = io.BytesIO()
    with Image.open(path) as picture:
        if edges is None:
            picture.thumbnail(_THUMBNAIL)
            picture.save(made, "JPEG", quality=80)
            return made.getvalue()
        left, top, right, bottom = *edges[:2], min(edges[2], picture.width), min(edges[3], picture.height)
        if left >= right or top >= bottom:
            abort(404)
        picture.crop((left, top, right, bottom)).save(made, "JPEG", quality=92)
    return made.getvalue()


@routes.get("/assignments/<name>/pictures/<page>")
def whole(name: str, page: str) -> Response:
    path = _path(name, page)
    return Response(_cut(path, None) if "small" in request.args else path.read_bytes(), mimetype="image/jpeg")


@routes.get("/assignments/<name>/pictures/<page>/<int:left>-<int:top>-<int:right>-<int:bottom>")
def piece(name: str, page: str, left: int, top: int, right: int, bottom: int) -> Response:
    return Response(_cut(_path(name, page), (left, top, right, bottom)), mimetype="image/jpeg")
