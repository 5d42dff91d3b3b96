"""Keeps each student's typeset feedback, so that the file to print is remade by typesetting only what has changed."""

import hashlib
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.assignment import FORMAT
from chainmark.generator.render.pdfium import reading_pdfs, start_a_new_leaf
from chainmark.grader.errors import ChainmarkError
from chainmark.store import folder as folders

_FOLDER = ".feedback-pages"
_INDEX = "index.json"


class _Span(Struct, frozen=True):
    file: str
    first: int
    count: int


class _Index(Struct):
    format: int = FORMAT
    spans: dict[str, _Span] = {}
    """Where each student's pages are, by the fingerprint of their feedback."""


class KeptPages:
    """Nothing here is ever out of date, because it is found by a fingerprint of all that it shows."""

    def __init__(self, assignment_folder: Path) -> None:
        self._folder = assignment_folder / _FOLDER
        self._spans: dict[str, _Span] = {}
        with suppress(FileNotFoundError, ChainmarkError):
            spans = folders.read_json(self._folder / _INDEX, _Index).spans
            files = {path.name for path in self._folder.iterdir()}
            self._spans = {fingerprint: span for fingerprint, span in spans.items() if span.file in files}

    def __contains__(self, fingerprint: str) -> bool:
        return fingerprint in self._spans

    def add(self, typeset: Path, fingerprints: Sequence[str]) -> None:
        """Keep a PDF of these students' feedback, unless a teacher's template does not give each a bookmark."""
        data = typeset.read_bytes()
        with reading_pdfs() as pdfium, pdfium.PdfDocument(data) as document:
            starts = [bookmark.get_dest().get_index() for bookmark in document.get_toc(max_depth=1)]
            ends = len(document)
        if len(starts) != len(fingerprints) or starts[0] != 0:
            return
        name = f"{hashlib.sha256(data).hexdigest()[:16]}.pdf"
        with folders.replacing(self._folder / name) as draft:
            draft.write_bytes(data)
        for fingerprint, (first, end) in zip(fingerprints, pairwise([*starts, ends]), strict=True):
            self._spans[fingerprint] = _Span(name, first, end - first)

    def _runs(self, fingerprints: Sequence[str]) -> list[_Span]:
        """Join spans that follow on, since fonts are copied once for each run."""
        runs: list[_Span] = []
        for span in map(self._spans.__getitem__, fingerprints):
            if runs and (runs[-1].file, runs[-1].first + runs[-1].count) == (span.file, span.first):
                runs[-1] = _Span(span.file, runs[-1].first, runs[-1].count + span.count)
            else:
                runs.append(span)
        return runs

    def bind(self, fingerprints: Sequence[str], path: Path) -> None:
        """Write these students' pages as one PDF, with each student starting on a new leaf."""
        runs = self._runs(fingerprints)
        with reading_pdfs() as pdfium, ExitStack() as opened:
            bound = opened.enter_context(pdfium.PdfDocument.new())
            sources = {
                name: opened.enter_context(pdfium.PdfDocument(self._folder / name))
                for name in {run.file for run in runs}
            }
            for run in runs:
                start_a_new_leaf(bound)
                bound.import_pages(sources[run.file], list(range(run.first, run.first + run.count)))
            bound.save(path)

    def keep_only(self, fingerprints: Collection[str]) -> None:
        spans = {fingerprint: self._spans[fingerprint] for fingerprint in fingerprints if fingerprint in self}
        folders.write_json(self._folder / _INDEX, _Index(spans=spans))
        needed = {span.file for span in spans.values()}
        for path in self._folder.glob("*.pdf"):
            if path.name not in needed:
                path.unlink()
