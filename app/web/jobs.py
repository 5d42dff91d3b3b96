"""Runs long work in the background, so that the page can show its progress."""

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from flask import Blueprint, abort, current_app, request, url_for
from msgspec import Struct, structs

from chainmark.grader.errors import ChainmarkError

routes = Blueprint("jobs", __name__)
_Each = TypeVar("_Each")
_MOST_KEPT = 200


class Job(Struct):
    doing: str = "Working"
    fraction: float | None = None
    finished: bool = False
    error: str = ""
    field: str = ""
    notes: list[str] = []
    next: str = ""

    def lead_to(self, address: str) -> None:
        """Send the teacher somewhere else than was planned, to read the same notes."""
        self.next = f"{address}?{self.next.rpartition('?')[2]}"

    def track(self, items: Iterable[_Each], total: int, doing: str) -> Iterator[_Each]:
        for done, item in enumerate(items):
            self.doing, self.fraction = doing, done / max(total, 1)
            yield item
        self.doing, self.fraction = "Finishing", None


def describe(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.filename2 or error.filename}: {error.strerror}; close it if it is open in another program"
    return str(error)


def _run(job: Job, work: Callable[[Job], list[str]]) -> None:
    try:
        job.notes = work(job)
    except (ChainmarkError, OSError) as error:
        job.error, job.field = describe(error), getattr(error, "field", "")
    except BaseException:
        job.error = "Chainmark went wrong. The details are in the window that it was started from."
        raise
    finally:
        job.finished = True


def start(work: Callable[[Job], list[str]], then: str) -> dict[str, str]:
    """Start work that returns notes for the teacher, who is then sent to the address `then` to read them."""
    known: dict[str, Job] = current_app.extensions["jobs"]
    for old in list(known)[:-_MOST_KEPT]:
        known.pop(old, None)
    name = secrets.token_hex(8)
    known[name] = Job(next=f"{then}?job={name}")
    threading.Thread(target=_run, args=(known[name], work)).start()
    return {"job": url_for("jobs.status", name=name)}


def notes() -> list[str]:
    """Return the notes of the job that led to this page."""
    job: Job = current_app.extensions["jobs"].get(request.args.get("job"), Job())
    return job.notes


@routes.get("/jobs/<name>")
def status(name: str) -> dict[str, object]:
    return structs.asdict(current_app.extensions["jobs"].get(name) or abort(404))
