"""Keeps each student's typeset feedback, so that the file to print is remade by typesetting only what has changed."""

import shutil
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.assignment import FORMAT
from chainmark.generator.render import binding
from chainmark.grader.errors import ChainmarkError
from chainmark.store import folder as folders
from chainmark.store.written_files import digest

_FOLDER = ".feedback-pages"
_INDEX = "index.json"


class _Index(Struct):
    format: int = FORMAT
    sheets: dict[str, tuple[str, int]] = {}
    """The file that holds each student's pages, and their place in it, by the fingerprint of their feedback."""


def _name_for(path: Path) -> str:
    return f"{digest(path)[:16]}.pdf"


class KeptPages:
    """Nothing here is ever out of date, because it is found by a fingerprint of all that it shows."""

    def __init__(self, assignment_folder: Path) -> None:
        self._folder = assignment_folder / _FOLDER
        self._sheets: dict[str, tuple[str, int]] = {}
        with suppress(FileNotFoundError, ChainmarkError):
            sheets = folders.read_json(self._folder / _INDEX, _Index).sheets
            whole = {path.name for path in self._folder.glob("*.pdf") if path.name == _name_for(path)}
            self._sheets = {fingerprint: place for fingerprint, place in sheets.items() if place[0] in whole}

    def __contains__(self, fingerprint: str) -> bool:
        return fingerprint in self._sheets

    def add(self, typeset: Path, fingerprints: Sequence[str]) -> None:
        """Keep a PDF of these students' feedback, unless a teacher's template does not give each a bookmark."""
        if not binding.comes_apart(typeset, len(fingerprints)):
            return
        name = _name_for(typeset)
        with folders.replacing(self._folder / name) as draft:
            shutil.copyfile(typeset, draft)
        for place, fingerprint in enumerate(fingerprints):
            self._sheets[fingerprint] = name, place

    def bind(self, fingerprints: Sequence[str], path: Path) -> None:
        """Write these students' pages as one PDF, with each student starting on a new leaf."""
        sheets = map(self._sheets.__getitem__, fingerprints)
        binding.bind([(self._folder / name, place) for name, place in sheets], path)

    def keep_only(self, fingerprints: Collection[str]) -> None:
        sheets = {fingerprint: self._sheets[fingerprint] for fingerprint in fingerprints if fingerprint in self}
        folders.write_json(self._folder / _INDEX, _Index(sheets=sheets))
        needed = {name for name, _ in sheets.values()}
        for path in self._folder.glob("*.pdf"):
            if path.name not in needed:
                path.unlink()
