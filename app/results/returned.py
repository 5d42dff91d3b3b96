"""Writes each student's own scanned pages, with their marks in a margin.

Typst sets the heading and the margin round an empty frame, and PDFium then lays the scan in it. So nothing is written
over a student's work, and no file ever holds a picture of anyone else's.
"""

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.printed import Rect
from chainmark.generator.render import typesetting
from chainmark.generator.render.pdfium import reading_pdfs, start_a_new_leaf
from chainmark.generator.render.printing import Printer, in_groups
from chainmark.generator.render.views import Views
from chainmark.grader.errors import ChainmarkError
from chainmark.results.feedback import file_stem, total_of
from chainmark.results.returned_notes import Note, note_on
from chainmark.results.returned_pages import Bundle
from chainmark.results.returned_pictures import LaidScan, lay, picture_of
from chainmark.store.printings import Printings

_FRAMES = {"a4": Rect(8, 33, 146, 206.5), "letter": Rect(8, 33, 151, 195.5)}
_STUDENTS_TO_A_RUN = 6
"""Few, because Typst keeps the layouts of its last several runs in memory."""


class Leaf(Struct, frozen=True):
    caption: str
    picture: LaidScan
    notes: list[Note]


class ReturnedScript(Struct, frozen=True):
    name: str
    score: str
    notices: list[str]
    leaves: list[Leaf]
    elsewhere: list[Note]
    """On the parts whose page is missing, and whose answers came another way."""
    large_print: bool


def returned_name(bundle: Bundle) -> str:
    return f"returned/{file_stem(bundle.place, bundle.script.student.label)}.pdf"


def _returned(bundle: Bundle, views: Views, folder: Path, printings: Printings) -> ReturnedScript:
    language, frame = views.assignment.language, _FRAMES[views.assignment.paper]
    parts, leaves = {part.name: part for part in bundle.script.parts}, []
    for page in bundle.pages:
        picture, notes = picture_of(page, folder, printings), []
        for name, box in page.boxes.items():
            level = (box.y + box.height / 2) * picture.scale_in(frame) if box else None
            notes.append(note_on(parts.pop(name), level, views))
        caption = language.phrase("Page {number}", number=page.number)
        leaves.append(Leaf(language.phrase("More working") if page.extra else caption, picture, notes))
    score, notice = total_of(bundle.script, language)
    notices = [language.phrase("Page {number} is missing from the scans.", number=each) for each in bundle.missing]
    if notice:
        notices.insert(0, notice)
    elsewhere = [note_on(part, None, views) for part in parts.values() if part.mark.reason != "not_received"]
    student = bundle.script.student
    return ReturnedScript(student.label, score, notices, leaves, elsewhere, student.large_print)


def _typeset(source: str) -> bytes:
    """An emoji in a comment must not stop the marks from being written."""
    while True:
        try:
            return typesetting.to_pdf(source)
        except typesetting.MissingGlyph as missing:
            if missing.args[0].isascii() or missing.args[0] not in source:
                raise
            source = source.replace(missing.args[0], "?")


def _split(typeset: bytes, scripts: dict[Path, ReturnedScript], frame: Rect) -> None:
    """Save each script with its pictures. A bookmark shows where each leaf starts, since long notes may run over."""
    with reading_pdfs() as pdfium, pdfium.PdfDocument(typeset) as whole:
        starts = [bookmark.get_dest().get_index() for bookmark in whole.get_toc()]
        if len(set(starts)) != sum(len(script.leaves) for script in scripts.values()):
            raise ChainmarkError(
                "returned.typ.j2 must start each scanned page with a heading, and have no others; mend this template"
                " of yours, or remove it to use the built-in one"
            )
        spans = pairwise([*sorted(set(starts)), len(whole)])
        for path, script in scripts.items():
            own = list(islice(spans, len(script.leaves)))
            first, end = own[0][0], own[-1][1]
            with pdfium.PdfDocument.new() as document:
                document.import_pages(whole, list(range(first, end)))
                for leaf, (start, _) in zip(script.leaves, own, strict=True):
                    lay(leaf.picture, frame, document, start - first)
                path.parent.mkdir(parents=True, exist_ok=True)
                document.save(path)


def write_returned(results: Path, printer: Printer, bundles: Sequence[Bundle], folder: Path) -> None:
    """Write these students' files into `results`, from the scans in an assignment's folder."""
    printings, frame = Printings(folder), _FRAMES[printer.assignment.paper]
    tracked = printer.track(bundles, len(bundles), "Writing the returned scripts")
    for run in in_groups(tracked, _STUDENTS_TO_A_RUN):
        scripts = {results / returned_name(each): _returned(each, printer.views, folder, printings) for each in run}
        source = printer.stream("typst", "typst/returned.typ.j2", scripts=scripts.values(), frame=frame)
        _split(_typeset("".join(source)), scripts, frame)


def bind(files: Iterable[Path], path: Path) -> None:
    """Write students' files as one PDF, with each student starting on a new leaf."""
    with reading_pdfs() as pdfium, pdfium.PdfDocument.new() as bound:
        for file in files:
            start_a_new_leaf(bound)
            with pdfium.PdfDocument(file) as own:
                bound.import_pages(own)
        bound.save(path)
