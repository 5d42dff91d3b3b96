"""Digests of all that a piece of a document is made from. Pieces with the same fingerprint look the same."""

import hashlib
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from chainmark.generator.issue.assignment import Assignment, encode
from chainmark.generator.render.engine import TEMPLATES
from chainmark.generator.render.views import SheetChoice, Views

_BUILT_IN = ("html/*", "latex/*", "typst/*", "languages/*", "reasons.toml")


def digest_of(*things: object) -> str:
    return hashlib.sha256(encode(things)).hexdigest()[:24]


def _files_digest(paths: list[Path]) -> str:
    return digest_of([(path.name, hashlib.sha256(path.read_bytes()).digest()) for path in paths if path.is_file()])


@cache
def _built_in_templates() -> str:
    return _files_digest([path for pattern in _BUILT_IN for path in sorted(TEMPLATES.glob(pattern))])


def _shared_by_every_sheet(assignment: Assignment) -> Assignment:
    """Take away what no sheet shows, or only some do. Any field that is added later counts, which is the safe side."""
    questions = [replace(question, variants=[]) for question in assignment.questions]
    classless = replace(assignment, students=[], sheets=[], additions=(), group="")
    return replace(classless, questions=questions, formats=(), bank="", corrected="")


class Fingerprints:
    def __init__(self, assignment: Assignment, release: str, overrides: Path | None = None) -> None:
        self._assignment = assignment
        own = _files_digest(sorted(overrides.rglob("*"))) if overrides else ""
        views = Views(assignment)
        shared = _shared_by_every_sheet(assignment), views.common(), views.numbers_versions
        self.common = digest_of(release, _built_in_templates(), own, shared)
        self.variant = cache(self._variant)

    def _variant(self, question: int, variant: int) -> str:
        return digest_of(question, variant, self._assignment.questions[question].variants[variant])

    def sheet(self, choice: SheetChoice) -> str:
        sheet = self._assignment.sheets[choice.index]
        questions = [self.variant(q, sheet.variants[q]) for q in self._assignment.questions_on(sheet)]
        return digest_of(self.common, choice, sheet, questions)
