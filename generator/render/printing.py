"""Writes documents to files, in each format."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.progress import Track
from chainmark.generator.render import engine, tex, typesetting
from chainmark.generator.render.press import Press, PressJob, Typeset
from chainmark.generator.render.stock import Contents, InStock
from chainmark.generator.render.views import Views
from chainmark.grader.errors import ChainmarkError

USUAL_FORMATS = ("pdf", "html", "latex")
FORMATS = (*USUAL_FORMATS, "docx")
PAPERS = ("a4", "letter")
LAYOUTS = ("exam", "compact")
SHEETS_TO_A_PDF = 250
"""A larger class is split over several files."""
_MOST_AT_ONCE, _BATCH = 40, 16
"""Typst holds a whole document in memory, so a file with more sheets than the first is typeset in batches."""
TEXT_ENDINGS = {"html": ".html", "latex": ".tex"}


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


def volume_path(stem: Path, number: int) -> Path:
    return stem.with_name(f"{stem.name}.pdf" if number == 1 else f"{stem.name}-{number}.pdf")


def _changed_templates(overrides: Path | None) -> set[str]:
    """Return the folders, such as "typst", in which a teacher's template is not just a copy of the built-in one."""
    changed = set()
    for path in overrides.glob("*/*.j2") if overrides else ():
        built_in = engine.TEMPLATES / path.parent.name / path.name
        if not built_in.is_file() or built_in.read_bytes() != path.read_bytes():
            changed.add(path.parent.name)
    return changed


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
        self._changed = _changed_templates(overrides)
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

    def has_own(self, format_: str) -> bool:
        """Say whether the teacher has changed any template of a format."""
        return ("typst" if format_ == "pdf" else format_) in self._changed

    def finish(self) -> dict[Path, Contents]:
        """Wait until every PDF so far is written, and return what each holds."""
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

    def _batches(self, sheets: list[Any], prepare: Callable[[list[Any]], PressJob]) -> Iterator[tuple[PressJob, int]]:
        whole = len(sheets) <= _MOST_AT_ONCE or self.has_own("pdf")  # a teacher's template may have a cover page
        for batch in in_groups(sheets, len(sheets) if whole else _BATCH):
            yield prepare(batch), len(batch)

    def _send(
        self, target: Path, batches: Iterable[tuple[PressJob, int]], contents: Contents, kept: dict[int, InStock]
    ) -> None:
        with self._naming_the_text():
            self._press.print(target, batches, contents, kept)

    def _pdfs(self, stem: Path, sheets: Iterator[Any], prepare: Callable[[list[Any]], PressJob]) -> None:
        for number, volume in enumerate(in_groups(sheets, SHEETS_TO_A_PDF), start=1):
            self._send(volume_path(stem, number), self._batches(volume, prepare), Contents(), {})

    def _declarations(self, format_: str) -> dict[str, object]:
        """Return what the opening of a file needs to know about the rest."""
        if format_ != "latex":
            return {}
        beyond = tex.beyond_pdflatex("".join(_texts(self.assignment)))
        return {"characters": [(f"{ord(character):04X}", built) for character, built in beyond.items()]}

    def _text_file(self, stem: Path, template: str, format_: str, **values: Any) -> None:
        ending = TEXT_ENDINGS[format_]
        pieces = self.stream(format_, f"{format_}/{template}{ending}.j2", **self._declarations(format_), **values)
        write_stream(stem.with_suffix(ending), pieces)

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
