"""Prints an assignment's own documents, making again only the sheets that are not in stock."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.progress import Track
from chainmark.generator.render import engine, printing, typesetting
from chainmark.generator.render.corner_codes import Owners
from chainmark.generator.render.fingerprints import Fingerprints, digest_of
from chainmark.generator.render.hand_marking import QuestionScheme, in_volumes, markscheme
from chainmark.generator.render.part_guide import general_rules
from chainmark.generator.render.press import PressJob
from chainmark.generator.render.printing import TEXT_ENDINGS, Printer, in_groups, volume_path, write_stream
from chainmark.generator.render.splicing import splice
from chainmark.generator.render.stock import Contents, Stock, Wanted
from chainmark.generator.render.views import SheetChoice
from chainmark.generator.render.worksheets import Worksheets

_ROWS_TO_A_SHEET = 8
"""So many students' answers in the markscheme take as much memory as one sheet."""


class Renewer(Printer):
    """A format for which the teacher has changed a template is always written whole.

    Their template may have a cover page, number the sheets, or show a picture that has changed.
    """

    def __init__(
        self, assignment: Assignment, overrides: Path | None, track: Track, release: str, stock: Stock
    ) -> None:
        super().__init__(assignment, overrides, track)
        self._release, self._stock = release, stock
        self._fingerprints = Fingerprints(assignment, release)
        self._written: dict[Path, Contents] = {}

    def written(self) -> dict[Path, Contents]:
        """Wait for the PDFs, and return what each file so far holds. Later documents may copy from them."""
        self._written |= self.finish()
        self._stock.add(self._written)
        return self._written

    @cached_property
    def _typesetter(self) -> str:
        assignment = self.assignment
        return typesetting.setup_for(
            assignment.title + assignment.instructions + assignment.bank + assignment.corrected
        )

    def _wanted(self, template: str, format_: str, choice: SheetChoice) -> Wanted:
        fonts = (self._typesetter, typesetting.setup_for(choice.name)) if format_ == "pdf" else ()
        fingerprint = digest_of(template, format_, fonts, self._fingerprints.sheet(choice))
        return Wanted(fingerprint, partial(self.views.sheet, choice))

    def has_in_stock(self, template: str, choice: SheetChoice) -> bool:
        """Say whether a sheet can be copied in every one of the assignment's formats."""
        return all(
            not self.has_own(format_) and self._wanted(template, format_, choice).fingerprint in self._stock.pieces
            for format_ in self.assignment.formats
        )

    def _copied(self, fingerprint: str, target: Path) -> bool:
        if fingerprint not in self._stock.files:
            return False
        source, self._written[target] = self._stock.files[fingerprint]
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
        return True

    def _volume(self, target: Path, wanted: list[Wanted], prepare: Callable[[list[Any]], PressJob]) -> None:
        pieces = [each.fingerprint for each in wanted]
        contents = Contents(digest_of(pieces), pieces)
        if self._copied(contents.fingerprint, target):
            return
        kept = {place: self._stock.pieces[each] for place, each in enumerate(pieces) if each in self._stock.pieces}
        views = [each.view() for place, each in enumerate(wanted) if place not in kept]
        self._send(target, self._batches(views, prepare), contents, kept)

    def _volumes(
        self, stem: Path, template: str, choices: Sequence[SheetChoice], prepare: Callable[[list[Any]], PressJob]
    ) -> None:
        tracked = self.track(choices, len(choices), f"Writing the {template} (pdf)")
        if self.has_own("pdf"):
            self._pdfs(stem, map(self.views.sheet, tracked), prepare)
            return
        wanted = (self._wanted(template, "pdf", choice) for choice in tracked)
        for number, volume in enumerate(in_groups(wanted, printing.SHEETS_TO_A_PDF), start=1):
            self._volume(volume_path(stem, number), volume, prepare)

    def worksheet_pdfs(self, stem: Path, choices: Sequence[SheetChoice], owners: Owners) -> None:
        """Print sheets that can be scanned. The tokens that they take are added to `owners`."""
        write = partial(self._typst, "worksheet")
        worksheets = Worksheets(self.assignment.id, write, owners, self._release, own_templates=self.has_own("pdf"))
        self._volumes(stem, "worksheet", choices, worksheets.prepare)

    def _spliced(
        self, path: Path, dialect: str, template: str, loop: str, wanted: Iterable[Wanted], **values: Any
    ) -> None:
        """`loop` is the template's name for the views."""

        def render(views: Iterable[object]) -> Any:
            given = self._common | values | {loop: views}
            return engine.generate(dialect, template, self.overrides, language=self.assignment.language, **given)

        self._written[path] = splice(path, wanted, self._stock, render)

    def sheets(self, stem: Path, template: str, format_: str, choices: Sequence[SheetChoice]) -> None:
        if format_ == "pdf":
            self._volumes(stem, template, choices, lambda batch: self._job(template, sheets=batch))
        elif format_ not in TEXT_ENDINGS or self.has_own(format_):
            self.document(stem, template, format_, map(self.views.sheet, choices), len(choices))
        else:
            tracked = self.track(choices, len(choices), f"Writing the {template} ({format_})")
            wanted = (self._wanted(template, format_, choice) for choice in tracked)
            ending = TEXT_ENDINGS[format_]
            name = f"{format_}/{template}{ending}.j2"
            self._spliced(stem.with_suffix(ending), format_, name, "sheets", wanted, **self._declarations(format_))

    def _markscheme_volume(self, target: Path, questions: list[QuestionScheme], rules: str) -> None:
        contents = Contents()
        if not self.has_own("pdf"):
            names = "".join(row.owner.name for each in questions for row in each.tables[0].rows)
            fonts = self._typesetter, typesetting.setup_for(names)
            contents = Contents(digest_of("markscheme", self._fingerprints.common, fonts, questions, rules))
        if not self._copied(contents.fingerprint, target):
            rows = max(len(each.tables[0].rows) for each in questions)
            job = self._job("markscheme", questions=questions, rules=rules)
            self._send(target, [(job, rows // _ROWS_TO_A_SHEET)], contents, {})

    def markscheme(self, stem: Path) -> None:
        """Write the markscheme in each of the assignment's formats, other than Word."""
        formats = [format_ for format_ in self.assignment.formats if format_ != "docx"]
        if not formats:
            return
        questions, rules = markscheme(self.assignment), general_rules(self.assignment)
        for format_ in self.track(formats, len(formats), "Writing the markscheme"):
            if format_ == "pdf":
                for number, volume in enumerate(in_volumes(questions, printing.SHEETS_TO_A_PDF), start=1):
                    self._markscheme_volume(volume_path(stem, number), volume, rules)
            else:
                self._text_file(stem, "markscheme", format_, questions=questions, rules=rules)

    def _to_answer(self, question: int, variant: int) -> Wanted:
        fingerprint = digest_of("answer-page", self._fingerprints.common, self._fingerprints.variant(question, variant))
        return Wanted(fingerprint, lambda: (question, variant, self.views.question(question, variant, False)))

    def answer_page(self, path: Path) -> None:
        """Write the page on which students type answers. It is given no key, seed, id or email."""
        assignment, template = self.assignment, "html/answer-page.html.j2"
        data = {
            "assignment": assignment.id,
            "students": [(student.label, student.sheet) for student in assignment.enrolled],
            "sheets": [(sheet.code, sheet.variants, assignment.questions_on(sheet)) for sheet in assignment.sheets],
        }
        wanted = (
            self._to_answer(index, variant)
            for index, record in enumerate(assignment.questions)
            for variant in range(len(record.variants))
        )
        if self.has_own("html"):
            write_stream(path, self.stream("html", template, data=data, variants=(each.view() for each in wanted)))
        else:
            self._spliced(path, "html", template, "variants", wanted, data=data)
