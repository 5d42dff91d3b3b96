"""Keeps the last few assignments marked, so that no page has to mark a class again."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import current_app

from chainmark.api.deciding import Desk
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.results.classwork import Marked
from chainmark.results.publishing import change_notes
from chainmark.store.records import Records
from chainmark.web.jobs import describe

MOST_KEPT = 3


class SharedDesk:
    """A desk that requests take in turn. The folder's own lock would do, but one who waits for that only polls."""

    def __init__(self, folder: Path) -> None:
        self._desk, self._turn = Desk(folder, hurried=True), threading.Lock()
        self._changes: list[str] = []
        self._pages: set[str] = set()

    @contextmanager
    def taken(self) -> Iterator[Desk]:
        with self._turn:
            yield self._desk

    def look(self) -> tuple[Marked, Records]:
        with self.taken() as desk:
            return desk.look()

    def has_page(self, page: str) -> bool:
        """A page never leaves the record, so the picture of one that is known need not wait for a save."""
        if page not in self._pages:
            self._pages = {each.reading.id for each in self.look()[1].pages}
        return page in self._pages

    def finish(self, track: Track = untracked) -> list[str]:
        """Bring the results up to date, or return a note of why that could not be done."""
        with self.taken() as desk:
            try:
                self._changes += change_notes(desk.finish(track))
            except (ChainmarkError, OSError) as error:
                return [f"The files of results are out of date, and could not be written again. {describe(error)}."]
        return []

    def untold_changes(self) -> list[str]:
        """Say, once, which marks were found to have changed when results were brought up to date."""
        with self._turn:
            changes, self._changes = self._changes, []
        return changes


class Desks:
    def __init__(self) -> None:
        self._kept: dict[Path, SharedDesk] = {}
        self._lock = threading.Lock()

    def of(self, folder: Path) -> SharedDesk:
        with self._lock:
            desk = self._kept.pop(folder, None) or SharedDesk(folder)
            self._kept[folder] = desk
            for unused in list(self._kept)[:-MOST_KEPT]:
                del self._kept[unused]
            return desk


def desk_of(folder: Path) -> SharedDesk:
    desks: Desks = current_app.extensions["desks"]
    return desks.of(folder)
