"""Writes documents to files, in each format."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.issue.printed import Copy
from chainmark.generator.progress import Track
from chainmark.generator.render import engine, tex, typesetting
from chainmark.generator.render.corner_codes import Owners
from chainmark.generator.render.hand_marking import in_volumes, markscheme
from chainmark.generator.render.part_guide import general_rules
from chainmark.generator.render.press import Press, PressJob, Typeset
from chainmark.generator.render.views import SheetView, Views
from chainmark.generator.render.worksheets import Worksheets
from chainmark.grader.errors import ChainmarkError

USUAL_FORMATS = ("pdf", "html", "latex")
FORMATS = (*USUAL_FORMATS, "docx")
PAPERS = ("a4", "letter")
LAYOUTS = ("exam", "compact")
SHEETS_TO_A_PDF = 250
"""A larger class is split over several files."""
_MOST_AT_ONCE, _BATCH = 40, 16
"""Typst holds a whole document in memory, so a file with more sheets than the first is typeset in batches."""
_ROWS_TO_A_SHEET = 8
"""So many students' answers in the markscheme take as much memory as one sheet."""


def write_stream(path: Path, pieces: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(pieces)


def _texts(assignment: Assignment) -> list[str]:
    """Return every piece of a teacher's own text that may be printed, the names first."""
    return [
        *(student.label for student in assignment.enrolled),
        assignment.title,
        assignment.instructions,
        *(assignment.corrected or assignment.bank).splitlines(),
    ]


def _volume_path(stem: Path, number: int) -> Path:
    return stem.with_name(f"{stem.name}.pdf" if number == 1 else f"{stem.name}-{number}.pdf")


def _typeset(source: str) -> Typeset:
    return Typeset(typesetting.to_pdf(source))


def in_groups(items: Iterable[Any], size: int) -> Iterator[list[Any]]:
    remaining = iter(items)
    while group := list(islice(remaining, size)):
        yield group


class Printer:
    """Prints an assignment's documents. PDFs are compiled in the background, and are ready when the block ends."""

    def __init__(self, assignment: Assignment, overrides: Path | None, track: Track) -> None:
        self.assignment = assignment
        self.track = track
        self.overrides = overrides
        self.views = Views(assignment)
        self._common = self.views.common()
        self._press = Press()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        try:
            if error is None:
                self.finish()
        finally:
            self._press.close()

    @contextmanager
    def _naming_the_text(self) -> Iterator[None]:
        """Say whose name, or which line of the bank, holds a character that cannot be printed."""
        try:
            yield
        except typesetting.MissingGlyph as missing:
            holders = [text.strip() for text in _texts(self.assignment) if missing.args[0] in text]
            raise typesetting.MissingGlyph(missing.args[0], *holders[:1]) from None

    def finish(self) -> dict[Path, list[Copy]]:
        """Wait until every PDF so far is written, and return the copies in each that can be scanned."""
        with self._naming_the_text():
            self._press.finish()
        return self._press.printed

    def stream(self, dialect: str, template: str, **values: Any) -> Iterator[str]:
        return engine.stream(
            dialect, template, self.overrides, language=self.assignment.language, **self._common, **values
        )

    def _typst(self, template: str, **values: Any) -> str:
        return "".join(self.stream("typst", f"typst/{template}.typ.j2", **values))

    def _job(self, template: str, **values: Any) -> PressJob:
        return partial(_typeset, self._typst(template, **values))

    def _pdfs(self, stem: Path, sheets: Iterator[Any], prepare: Callable[[list[Any]], PressJob]) -> None:
        for number, volume in enumerate(in_groups(sheets, SHEETS_TO_A_PDF), start=1):
            batches: Iterable[list[Any]] = [volume]
            if len(volume) > _MOST_AT_ONCE and self.overrides is None:  # a teacher's template may have a cover page
                batches = in_groups(volume, _BATCH)
            with self._naming_the_text():
                self._press.print(_volume_path(stem, number), ((prepare(batch), len(batch)) for batch in batches))

    def worksheet_pdfs(self, stem: Path, sheets: Iterable[SheetView], count: int, owners: Owners, release: str) -> None:
        """Print sheets that can be scanned. The tokens that they take are added to `owners`."""
        write = partial(self._typst, "worksheet")
        worksheets = Worksheets(self.assignment.id, write, owners, release, own_templates=self.overrides is not None)
        self._pdfs(stem, iter(self.track(sheets, count, "Writing the worksheet (pdf)")), worksheets.prepare)

    def _text_file(self, stem: Path, template: str, format_: str, **values: Any) -> None:
        if format_ == "html":
            write_stream(stem.with_suffix(".html"), self.stream("html", f"html/{template}.html.j2", **values))
            return
        beyond = tex.beyond_pdflatex("".join(_texts(self.assignment)))
        characters = [(f"{ord(character):04X}", built) for character, built in beyond.items()]
        pieces = self.stream("latex", f"latex/{template}.tex.j2", characters=characters, **values)
        write_stream(stem.with_suffix(".tex"), pieces)

    def document(self, stem: Path, template: str, format_: str, sheets: Iterable[Any], count: int) -> None:
        tracked = iter(self.track(sheets, count, f"Writing the {template} ({format_})"))
        if format_ == "pdf":
            self._pdfs(stem, tracked, lambda batch: self._job(template, sheets=batch))
        elif format_ == "docx":
            from chainmark.generator.render.word.word_file import write_docx

            with self._naming_the_text():
                write_docx(stem, template, tracked, self._common, self.assignment.language)
        else:
            self._text_file(stem, template, format_, sheets=tracked)

    def _markscheme_pdfs(self, stem: Path, volumes: Iterable[object], rules: object) -> None:
        rows = min(len(self.assignment.sheets), SHEETS_TO_A_PDF)
        for number, questions in enumerate(volumes, start=1):
            job = self._job("markscheme", questions=questions, rules=rules)
            with self._naming_the_text():
                self._press.print(_volume_path(stem, number), [(job, rows // _ROWS_TO_A_SHEET)])

    def markscheme(self, stem: Path) -> None:
        """Write the markscheme in each of the assignment's formats, other than Word."""
        formats = [format_ for format_ in self.assignment.formats if format_ != "docx"]
        if not formats:
            return
        questions, rules = markscheme(self.assignment), general_rules(self.assignment)
        for format_ in self.track(formats, len(formats), "Writing the markscheme"):
            if format_ == "pdf":
                self._markscheme_pdfs(stem, in_volumes(questions, SHEETS_TO_A_PDF), rules)
            else:
                self._text_file(stem, "markscheme", format_, questions=questions, rules=rules)

    def answer_page(self, path: Path) -> None:
        """Write the page on which students type answers. It is given no key, seed, id or email."""
        assignment = self.assignment
        data = {
            "assignment": assignment.id,
            "students": [(student.label, student.sheet) for student in assignment.enrolled],
            "sheets": [(sheet.code, sheet.variants, assignment.questions_on(sheet)) for sheet in assignment.sheets],
        }
        variants = (
            (index, variant, self.views.question(index, variant, False))
            for index, record in enumerate(assignment.questions)
            for variant in range(len(record.variants))
        )
        write_stream(path, self.stream("html", "html/answer-page.html.j2", data=data, variants=variants))


def latex_notes(assignment: Assignment) -> list[str]:
    """Say which of the teacher's text pdflatex cannot print."""
    texts = [text.strip() for text in _texts(assignment) if not text.isascii() and not text.lstrip().startswith("#")]
    lacking = [text for text in texts if None in tex.beyond_pdflatex(text).values()]
    if not lacking or "latex" not in assignment.formats:
        return []
    named = ", ".join(f'"{text}"' for text in lacking[:5])
    if len(lacking) > 5:
        named += f" and {len(lacking) - 5} more"
    return [
        f"In the .tex files, pdflatex cannot print {named}, and shows character codes instead. Compile with lualatex"
        " and a font for that script (Noto covers them all), or use the PDF, which also gets right-to-left text right."
    ]


def check_choices(formats: Iterable[str], paper: str, layout: str) -> tuple[str, ...]:
    """Return the formats in their usual order, refusing any format, paper or layout that is unknown."""
    chosen = {"latex" if name == "tex" else name for name in (name.strip().lower() for name in formats)}
    if not chosen or not chosen <= set(FORMATS):
        raise ChainmarkError(f'"{", ".join(sorted(chosen - set(FORMATS)))}" is not a format; use {", ".join(FORMATS)}')
    if paper not in PAPERS:
        raise ChainmarkError(f'"{paper}" is not a paper size; use {" or ".join(PAPERS)}')
    if layout not in LAYOUTS:
        raise ChainmarkError(f'"{layout}" is not a layout; use {" or ".join(LAYOUTS)}')
    return tuple(name for name in FORMATS if name in chosen)
