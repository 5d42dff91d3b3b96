"""Lays out one student's worksheet or solutions."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from chainmark.generator.render import margin
from chainmark.generator.render.solution import PointView, WorkedSolution
from chainmark.generator.render.views import PartView, QuestionView, SheetView
from chainmark.generator.render.word.runs import TAB, run
from chainmark.generator.render.word.word_blocks import KEEP, BlockWriter
from chainmark.generator.render.word.word_lists import item_of
from chainmark.grader.shapes.shape import Ticks
from chainmark.grader.text.document import Block, Paragraph
from chainmark.grader.text.language import Language

_BOLD = "Strong"


class Edition(Struct, frozen=True):
    """What all the sheets in a file have in common."""

    title: str
    instructions: Paragraph
    paper: str
    compact: bool
    solved: bool
    language: Language


def _tick_boxes(labels: Iterable[str]) -> str:
    return run("\u2003 ".join(f"☐ {label}".replace(" ", "\xa0") for label in labels))


class SheetWriter:
    def __init__(self, edition: Edition, writer: BlockWriter) -> None:
        self._edition = edition
        self._language = edition.language
        self._writer = writer
        self._paragraph = writer.page.paragraph

    def header(self, sheet: SheetView) -> str:
        language, name, labels = self._language, sheet.name, []
        if self._edition.solved:
            labels.append(language.phrase("Solutions"))
        elif not name:
            name = f"{language.phrase('Name:')} {'_' * 28}"
        if sheet.version:
            labels.append(language.phrase("Version {number}", number=sheet.version))
        labels.append(language.phrase("Sheet {code}", code=sheet.code))
        return self._paragraph("Header", run(name) + TAB + run(" · ".join(labels)))

    def body(self, sheet: SheetView) -> Iterator[str]:
        yield self._paragraph("Title", run(self._edition.title))
        yield self._paragraph("Instructions", self._opening(sheet))
        numbering, following = 0, None
        for question in sheet.questions:
            if question.number != following:
                numbering = self._writer.lists.start("questions", self._writer.page, question.number)
            following = question.number + 1
            yield from self._question(question, numbering)

    def _opening(self, sheet: SheetView) -> str:
        language = self._language
        marks = language.phrase_for(sheet.total, "{n} mark", "{n} marks", n=sheet.total)
        if self._edition.solved:
            return run(language.phrase("Worked solutions."), _BOLD) + run(f" {marks}. {margin.points_key(language)}")
        opening = run(f"{marks}.", _BOLD) + run(" ") + self._writer.words(self._edition.instructions)
        if self._edition.compact:
            opening += run(" " + language.phrase("Answer in your exercise book, and write the sheet code at the top."))
        return opening

    def _question(self, question: QuestionView, numbering: int) -> Iterator[str]:
        first, rest = _first_paragraph(question.introduction)
        yield self._paragraph("Question", self._writer.words(first), KEEP + item_of(numbering))
        # In large print, an introduction and its first part are often too long to move to a new page together.
        yield self._writer.blocks(rest, "Question Text", "" if self._writer.page.large else KEEP)
        for part in question.parts:
            response = "".join(self._solution(part.solution)) if part.solution else self._room(part)
            yield from self._prompt(part, item_of(numbering, 1), KEEP if response else "")
            yield response

    def _prompt(self, part: PartView, lettered: str, keep_last: str) -> Iterator[str]:
        first, rest = _first_paragraph(part.prompt)
        for place, block in enumerate((first, *rest)):
            keep = KEEP if place < len(rest) else keep_last
            if not isinstance(block, Paragraph):
                yield self._writer.blocks([block], "Part Text", keep)
                continue
            words = self._writer.words(block)
            if block is part.task:
                words += TAB + run(f"\xa0\xa0[{part.marks}]")
            yield (
                self._paragraph("Part Text", words, keep) if place else self._paragraph("Part", words, keep + lettered)
            )

    def _room(self, part: PartView) -> str:
        field = part.form.fields[0]
        if self._edition.compact:
            return ""
        ticks = self._paragraph("Tick Boxes", _tick_boxes(field.labels)) if isinstance(field, Ticks) else ""
        if part.completes_diagram or not part.lines:
            return ticks
        if not part.ruled:
            return self._writer.frame(part.lines)
        lines = [self._paragraph("Answer Line", TAB, KEEP)] * (part.lines - 1)
        return "".join([ticks, *lines, self._paragraph("Answer Line", TAB)])

    def _points(self, points: Iterable[PointView]) -> Iterator[str]:
        for point in points:
            note = self._writer.words(margin.note(point, self._language))
            yield self._paragraph("Marking Point", note + run(f"\xa0\xa0\xa0{point.label}", _BOLD))

    def _solution(self, solution: WorkedSolution) -> Iterator[str]:
        for step in solution.steps:
            earlier, last = margin.parted(step)
            yield self._writer.blocks(earlier, "Working", "")
            yield self._writer.blocks(last, "Working", KEEP)
            yield from self._points(margin.beside_step(step))
        label = run(self._language.phrase("Answer:"), _BOLD) + run(" ")
        yield self._writer.paragraph(solution.answer, "Answer", KEEP, label)
        yield from self._points(margin.beside_answer(solution))


def _first_paragraph(blocks: tuple[Block, ...]) -> tuple[Paragraph, tuple[Block, ...]]:
    """Split off the paragraph that carries a number or a letter. It is empty if another block comes first."""
    if blocks and isinstance(blocks[0], Paragraph):
        return blocks[0], blocks[1:]
    return Paragraph(()), blocks
