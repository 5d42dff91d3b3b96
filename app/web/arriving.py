"""Holds dropped files until they have been read. Scans wait on disk, since a pile may not fit in memory."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import request

from chainmark.generator.files import MAX_FILE, MEGABYTE
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.gathering import Answers, as_numbered
from chainmark.intake.scans.formats import HEAD, is_scan
from chainmark.roster.names import clean
from chainmark.web.pages import FieldError

MAX_DROP = 2000 * MEGABYTE


class DroppedFiles:
    """The files in one field of this request."""

    def __init__(self, field: str) -> None:
        request.max_content_length = MAX_DROP
        files = request.files.getlist(field)
        self._field, self._room = field, TemporaryDirectory(prefix="chainmark-", ignore_cleanup_errors=True)
        self.answers: list[Answers] = []
        for file in sorted(files, key=lambda file: as_numbered(file.filename or "")):
            if not file.filename:
                continue
            name, head = clean(file.filename), file.read(HEAD)
            file.seek(0)
            if is_scan(head):
                path = self._path_for(name)
                file.save(path)
                self.answers.append(path)
            else:
                self.answers.append((name, file.read(MAX_FILE + 1)))  # enough to show that it is too large

    def _path_for(self, name: str) -> Path:
        folder = Path(self._room.name, str(len(self.answers)))
        folder.mkdir()
        safe = re.sub(r'[\\:*?"<>|]', "_", name.rpartition("/")[2])[-60:].strip(". ")
        return folder / (safe or "scan")

    @contextmanager
    def held(self) -> Iterator[list[Answers]]:
        """Yield the files, and then remove them. An error names a file as the teacher knows it."""
        try:
            yield self.answers
        except ChainmarkError as error:
            raise FieldError(self._field, re.sub(rf"{re.escape(self._room.name)}.\d+.", "", str(error))) from None
        finally:
            self._room.cleanup()
