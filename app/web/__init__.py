"""The web app: the public API behind a browser, on this computer alone."""

import threading
import webbrowser
from pathlib import Path

from flask import Flask, Response, abort, request
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from chainmark.api import previews
from chainmark.generator.files import MAX_FILE, MEGABYTE
from chainmark.grader.errors import ChainmarkError
from chainmark.web import (
    assignments,
    editor,
    explore,
    home_page,
    jobs,
    mend_page,
    page_pictures,
    pages,
    practise,
    record_page,
    review,
    scanned,
    set_work,
    submissions,
)
from chainmark.web.arriving import MAX_DROP
from chainmark.web.desks import Desks
from chainmark.web.pages import page

_PAGES = (
    assignments,
    explore,
    jobs,
    page_pictures,
    pages,
    practise,
    review,
    scanned,
    set_work,
    submissions,
    editor,
    home_page,
    mend_page,
    record_page,
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:;"
    " img-src 'self' data:; frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _refuse_other_sites() -> None:
    """A page on another site can make a browser send requests here, but it cannot hide where they came from."""
    if request.method in ("GET", "HEAD"):
        return
    here = request.host_url.rstrip("/")
    ours = (
        request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
        and request.headers.get("Origin", here) == here
        and request.headers.get("Referer", request.host_url).startswith(request.host_url)
    )
    if not ours:
        abort(403, "This request came from another site.")


def _secure(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _describe(error: Exception, status: int) -> str:
    if status == 404:
        return "There is no such page or file."
    if status == 413:
        return f"That is over the limit of {(request.max_content_length or MAX_FILE) // MEGABYTE:,} MB."
    if isinstance(error, HTTPException):
        return error.description or ""
    return jobs.describe(error)


def _explain(error: Exception) -> tuple[str | dict[str, str], int]:
    status = error.code or 500 if isinstance(error, HTTPException) else 400
    message = _describe(error, status)
    if request.method == "POST":
        return {"error": message, "field": getattr(error, "field", "")}, status
    return page("problem", title="That did not work", message=message), status


def create_app(home: Path) -> Flask:
    """Return the app for the assignments in the folder `home`."""
    app = Flask(__name__, static_folder=None)
    app.config.update(
        HOME=home.resolve(),
        TRUSTED_HOSTS=["127.0.0.1", "localhost"],
        MAX_CONTENT_LENGTH=MAX_FILE,
        MAX_FORM_MEMORY_SIZE=20 * MEGABYTE,
        MAX_FORM_PARTS=20_000,
    )
    app.extensions["jobs"] = {}
    app.extensions["desks"] = Desks()
    app.before_request(_refuse_other_sites)
    app.after_request(_secure)
    for kind in (HTTPException, ChainmarkError, OSError):
        app.register_error_handler(kind, _explain)
    for module in _PAGES:
        app.register_blueprint(module.routes)
    return app


def _warm_up() -> None:
    for question in previews.questions():
        previews.exercise(question.position, "")


def serve(home: str | Path = ".", *, port: int = 8642, browser: bool = True) -> None:
    """Serve the app on loopback until interrupted. Assignments are the folders in `home`."""
    try:
        server = create_server(
            create_app(Path(home)), host="127.0.0.1", port=port, threads=8, max_request_body_size=MAX_DROP + MEGABYTE
        )
    except OSError:
        raise ChainmarkError(f"port {port} is in use, perhaps by Chainmark itself; try --port {port + 1}") from None
    address = f"http://127.0.0.1:{server.effective_port}/"  # type: ignore[union-attr]
    print(
        f"Chainmark is at {address}\nAssignments are kept in {Path(home).resolve()}\nPress Ctrl+C to stop.", flush=True
    )
    threading.Thread(target=_warm_up, daemon=True).start()
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()
