"""Write on the pages of a printed sheet, as a student would."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.random import Generator

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.issue.printed import Copy, PrintedPart, Rect
from chainmark.generator.render.pdfium import reading_pdfs
from chainmark.grader.shapes.shape import Boxes, Lines, Sentences, Ticks
from chainmark.intake.scans.transcribing import fields_of
from chainmark.simulated.glyphs import CROSS, TICK
from chainmark.simulated.ink import BALLPOINT, GEL, PIXELS_TO_A_MM, Canvas, Pen, draw
from chainmark.simulated.pen import Hand, Stroke, bounds, curve, line, moved, ruled, stacked
from chainmark.store import folder as folders
from chainmark.store.printings import Printings

ToWrite = str | list[Stroke]
"""Text for the hand to write, with "\\n" between lines, or strokes as someone really wrote them."""

_ENTRY = re.compile(r"[-−]?[\d.]*\d(?:,\d+)?(?:/\d+|%)?")
_LINE_HEIGHT = 1.7
_INDENT = 18
_CLEARANCE = 1.0
"""The mm that tidy writing leaves inside an outline."""


class Paper:
    """The pages of one copy. Pages and cells are counted from 0, and lengths are in mm."""

    def __init__(self, folder: Path, copy: Copy, hand: Hand, rng: Generator) -> None:
        self.copy, self._hand, self._rng = copy, hand, rng
        self._pages = _printed(Printings(folder).pdf_of(copy), copy)
        self._parts = {part.name: (number, part) for number, page in enumerate(copy.pages) for part in page.parts}
        # The writer's habits, which may be changed at any time.
        self.pen: Pen = (BALLPOINT, GEL)[rng.integers(2)]
        self.size = rng.uniform(3.6, 5.0)
        self.spacing = rng.uniform(0.17, 0.3)
        self.stacks_fractions = bool(rng.integers(2))
        self.tick_mark = (TICK, TICK, CROSS)[rng.integers(3)]

    def pages(self) -> list[Canvas]:
        return self._pages

    def find(self, part: str) -> tuple[int, PrintedPart]:
        """Return the page that a part is on, and where its boxes are."""
        return self._parts[part]

    def write(self, part: str, cells: str | Sequence[ToWrite], shift: tuple[float, float] = (0, 0)) -> None:
        """Fill a part's boxes in order. A shift moves the writing across their outlines, or out of them."""
        page, printed = self.find(part)
        if isinstance(cells, str):
            cells = entries(cells) if len(printed.cells) > 1 else [cells]
        for box, writing in zip(printed.cells, cells, strict=True):
            self.write_in(page, Rect(box.x + shift[0], box.y + shift[1], box.width, box.height), writing)

    def write_in(self, page: int, rect: Rect, writing: ToWrite) -> None:
        """Write anywhere on a page, smaller than usual if the room is short."""
        strokes = self._strokes(writing) if isinstance(writing, str) else writing
        if not strokes:
            return
        tilt = self._rng.normal(0, 0.04) / max(1, bounds(strokes)[2] / 4)
        strokes = [stroke @ np.array([[1, tilt], [-tilt, 1]]) for stroke in strokes]
        left, top, right, bottom = bounds(strokes)
        extent = np.maximum([right - left, bottom - top], 0.01)
        room = np.array([rect.width, rect.height]) - 2 * _CLEARANCE
        scale = min(self.size * self._rng.normal(1, 0.04), *(room / extent))
        spare = np.minimum(room - scale * extent, 16)
        x, y = _CLEARANCE + spare * self._rng.uniform(0.25, 0.7, 2)
        self.draw(page, moved([stroke * scale for stroke in moved(strokes, -left, -top)], rect.x + x, rect.y + y))

    def tick(self, part: str, cell: int) -> None:
        page, printed = self.find(part)
        box = printed.cells[cell]
        strokes = line(self.tick_mark, self._hand, self._rng)
        left, top, right, bottom = bounds(strokes)
        scale = min(box.width, box.height) * self._rng.uniform(0.7, 0.95)
        centred = [stroke * scale for stroke in moved(strokes, -(left + right) / 2, -(top + bottom) / 2)]
        x, y = self._rng.normal(0, 0.2, 2)
        self.draw(page, moved(centred, box.x + box.width / 2 + x, box.y + box.height / 2 + y))

    def cross_out(self, part: str, cell: int = 0, lines: int = 2) -> None:
        """Strike through a box's writing."""
        page, printed = self.find(part)
        box = printed.cells[cell]
        for share in np.linspace(0, 1, lines + 2)[1:-1]:
            start, end = box.y + box.height * self._rng.normal((share + 0.15, share - 0.15), 0.03)
            self.draw(page, [ruled((box.x + 1, start), (box.x + box.width - 1, end), self._rng)])

    def scribble(self, page: int, rect: Rect, density: float = 1.5) -> None:
        """Go up and down over a place, with this many strokes to a mm."""
        count = max(4, round(rect.width * density))
        across = np.linspace(0, 1, count) + self._rng.normal(0, 0.5 / count, count)
        down = np.arange(count) % 2 + self._rng.normal(0, 0.06, count)
        self.draw(page, [curve(np.column_stack([rect.x + across * rect.width, rect.y + down * rect.height]))])

    def working(self, part: str, lines: Sequence[str]) -> None:
        """Write on a part's dotted lines, as far as they go."""
        page, printed = self.find(part)
        for text, rule in zip(lines, _dotted_lines(self._pages[page], printed), strict=False):
            if strokes := line(text, self._hand, self._rng, self.spacing):
                scale = min(0.85 * self.size, rule.width / bounds(strokes)[2])
                x, y = rule.x + self._rng.uniform(-2, 1), rule.y - scale - self._rng.uniform(0.2, 0.8)
                self.draw(page, moved([stroke * scale for stroke in strokes], x, y))

    def sign(self, name: str, page: int = 0) -> None:
        """Write a name in the heading."""
        heading = self.copy.pages[page].heading
        self.write_in(page, Rect(heading.x + 12, heading.y + heading.height - 10, heading.width / 2, 8), name)

    def draw(self, page: int, strokes: Sequence[Stroke]) -> None:
        draw(self._pages[page], strokes, self.pen, self._rng)

    def _strokes(self, text: str) -> list[Stroke]:
        set_out = stacked if self.stacks_fractions and "\n" not in text else line
        strokes = []
        for number, words in enumerate(text.splitlines()):
            indent = self._rng.uniform(0, 0.4)
            strokes += moved(set_out(words, self._hand, self._rng, self.spacing), indent, number * _LINE_HEIGHT)
        return strokes


def entries(typed: str) -> list[str]:
    """Return the entries of a typed vector or matrix, row by row. One with a letter in it holds no space."""
    if re.search(r"[a-df-z]", typed):
        return typed.replace(";", " ").split()
    return _ENTRY.findall(typed)


def answered(folder: Path, copy: Copy, answers: Mapping[str, str], hand: Hand, rng: Generator) -> Paper:
    """Return a copy on which each part has the given answer, which is spelt as in key.csv."""
    paper = Paper(folder, copy, hand, rng)
    answer(paper, folders.load(folder), answers)
    return paper


def answer(paper: Paper, assignment: Assignment, answers: Mapping[str, str]) -> None:
    for part, typed in answers.items():
        if not typed:
            continue
        field = fields_of(assignment, paper.copy.sheet, part)[0]
        if isinstance(field, Ticks):
            for label in typed.split("; ") if field.many else [typed]:
                paper.tick(part, field.labels.index(label))
        elif isinstance(field, Lines | Sentences):
            paper.write(part, [typed.replace("; ", "\n").replace("*(", "(")])
        elif isinstance(field, Boxes):
            paper.write(part, typed)
        else:
            paper.write(part, [typed])


def _printed(pdf: Path, copy: Copy) -> list[Canvas]:
    with reading_pdfs() as pdfium, pdfium.PdfDocument(pdf) as document:
        return [
            document[number].render(PIXELS_TO_A_MM * 25.4 / 72, grayscale=True).to_numpy().copy()
            for number in range(copy.first, copy.first + len(copy.pages))
        ]


def _dotted_lines(page: Canvas, part: PrintedPart) -> list[Rect]:
    """Return the lines that are ruled for a part's working. They are the only thin marks near its left edge."""
    x, y = part.area.x + _INDENT, part.area.y
    left, top, right, bottom = (
        round(mm * PIXELS_TO_A_MM) for mm in (x, y, part.area.x + part.area.width, y + part.area.height)
    )
    printed = page[top:bottom, left:right] < 230
    used = printed[:, : 15 * PIXELS_TO_A_MM].any(axis=1)
    found = []
    for start, end in np.flatnonzero(np.diff(used, prepend=False, append=False)).reshape(-1, 2):
        if end - start <= PIXELS_TO_A_MM / 2:
            dots = np.flatnonzero(printed[start:end].any(axis=0)) / PIXELS_TO_A_MM
            last = dots[np.argmax(np.diff(dots, append=np.inf) > 2)]
            found.append(Rect(x, y + start / PIXELS_TO_A_MM, last, 0))
    return found
