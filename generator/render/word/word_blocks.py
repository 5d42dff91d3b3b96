"""Writes the blocks of the neutral document as Word's paragraphs, lists and tables."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from chainmark.generator.render.outlines import text_width
from chainmark.generator.render.word import omml
from chainmark.generator.render.word.house_style import EQUATION_SIZES, PageStyle, twips
from chainmark.generator.render.word.runs import run
from chainmark.generator.render.word.word_lists import WordLists, item_of
from chainmark.generator.render.word.word_pictures import WordPictures
from chainmark.grader.text.document import (
    Block,
    Bullets,
    Diagram,
    Display,
    Inline,
    Maths,
    Options,
    Paragraph,
    Table,
    plain,
    width,
)

KEEP = "<w:keepNext/>"
_DIGIT = 0.56  # its width, as a share of the size of the print
_PADDING = 14  # of a table's cell, in points
_NUMBER = re.compile(r"[\d.,]+")


def _as_text(inline: Inline) -> Inline:
    """A number alone is easier to edit as text than as an equation."""
    if isinstance(inline, Maths) and all(isinstance(item, str) for item in inline.items):
        return plain(inline) if _NUMBER.fullmatch(plain(inline)) else inline
    return inline


@lru_cache(maxsize=4096)
def _words(paragraph: Paragraph, room: float) -> str:
    inlines, written = list(map(_as_text, paragraph.inlines)), []
    for is_text, group in groupby(inlines, key=lambda inline: isinstance(inline, str)):
        if is_text:
            written.append(run("".join(map(plain, group))))
        else:
            written.append(run(" ").join(map(omml.equation, omml.broken(Maths(tuple(group)), room))))
    if not any(isinstance(inline, str) for inline in inlines):
        written.append(run(" "))  # Word centres an equation that has its paragraph to itself
    return "".join(written)


def _table(widths: Sequence[float], rows: Iterable[Sequence[str]], properties: str, first_row: str = "") -> str:
    written: list[str] = []
    for cells in rows:
        boxes = "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{twips(across)}" w:type="dxa"/><w:vAlign w:val="center"/></w:tcPr>{cell}</w:tc>'
            for across, cell in zip(widths, cells, strict=True)
        )
        written.append(f"<w:tr><w:trPr><w:cantSplit/>{'' if written else first_row}</w:trPr>{boxes}</w:tr>")
    columns = "".join(f'<w:gridCol w:w="{twips(across)}"/>' for across in widths)
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr><w:tblGrid>{columns}</w:tblGrid>{''.join(written)}</w:tbl>"


class BlockWriter:
    """Writes blocks in one size of print. `keep` is `KEEP` for those that must share a page with what follows."""

    def __init__(self, page: PageStyle, lists: WordLists, pictures: WordPictures) -> None:
        self.page = page
        self.lists = lists
        self._pictures = pictures
        self._room = (page.width - 2 * page.step) / (_DIGIT * page.size)

    def words(self, paragraph: Paragraph) -> str:
        return _words(paragraph, self._room)

    def blocks(self, blocks: Iterable[Block], style: str, keep: str) -> str:
        """`style` is that of the ordinary paragraphs."""
        return "".join(self._block(block, style, keep) for block in blocks)

    def paragraph(self, paragraph: Paragraph, style: str, keep: str, label: str = "") -> str:
        """Write a paragraph after the runs of a `label`. Mathematics too wide to stand in it is displayed instead."""
        inlines = paragraph.inlines
        for place, inline in enumerate(inlines):
            if isinstance(inline, Maths) and max(map(width, omml.broken(inline, self._room))) > self._room:
                before, after = Paragraph(inlines[:place]), Paragraph(inlines[place + 1 :])
                opening = self.page.paragraph(style, label + self.words(before), KEEP)
                rest = self.paragraph(after, style, keep) if after.inlines else ""
                return opening + self._display(Display((inline,)), keep) + rest
        return self.page.paragraph(style, label + self.words(paragraph), keep)

    def _block(self, block: Block, style: str, keep: str) -> str:
        match block:
            case Paragraph():
                return self.paragraph(block, style, keep)
            case Display():
                return self._display(block, keep)
            case Bullets():
                item = item_of(self.lists.start("bullets", self.page), 0 if style == "Question Text" else 1)
                return "".join(self.page.paragraph("List Bullet", self.words(p), keep + item) for p in block.items)
            case Options():
                return self._options(block, keep)
            case Table():
                return self._given_table(block) + self.page.paragraph("Gap", "", keep)
            case Diagram():
                return self.page.paragraph("Diagram", self._pictures.place(block, self.page), keep)

    def _display(self, display: Display, keep: str) -> str:
        written = []
        for line in (piece for whole in display.lines for piece in omml.broken(whole, self._room)):
            fitting = [style for style, size in EQUATION_SIZES.items() if size * width(line) <= self._room]
            style = fitting[0] if fitting else list(EQUATION_SIZES)[-1]
            written.append(self.page.paragraph(style, f"<m:oMathPara>{omml.equation(line)}</m:oMathPara>", keep))
        return "".join(written)

    def _beside_the_letters(self) -> str:
        """Return the properties of a table that is as wide as a part's text."""
        indent = 2 * self.page.step
        return (
            f'<w:tblW w:w="{twips(self.page.width - indent)}" w:type="dxa"/>'
            f'<w:tblInd w:w="{twips(indent)}" w:type="dxa"/><w:tblLayout w:type="fixed"/>'
        )

    def _options(self, options: Options, keep: str) -> str:
        paired = options.compact and not self.page.large
        item = item_of(self.lists.start("options in a table" if paired else "options", self.page))
        items = [self.page.paragraph("Option", self.words(option), keep + item) for _, option in options.items]
        if not paired:
            return "".join(items)
        gap = self.page.paragraph("Gap", "", keep)
        if len(items) % 2:
            items.append(gap)
        half = self.page.width / 2 - self.page.step
        return _table((half, half), zip(items[::2], items[1::2], strict=True), self._beside_the_letters()) + gap

    def _given_table(self, table: Table) -> str:
        def cell(style: str, content: Inline) -> str:
            return self.page.paragraph(style, self.words(Paragraph((content,))), KEEP)

        def across(texts: Iterable[str]) -> float:
            return max(map(text_width, texts)) * self.page.size / 10 + _PADDING

        rows = [[cell("Table Text", heading) for heading in ("", *table.columns)]]
        rows += [[cell("Row Heading", name), *(cell("Table Text", x) for x in cells)] for name, cells in table.rows]
        widths = [across(name for name, _ in table.rows)]
        for place, heading in enumerate(table.columns):
            widths.append(across([heading, *(plain(cells[place]) for _, cells in table.rows)]))
        shrink = min(1, self.page.width / sum(widths))
        properties = (
            '<w:tblStyle w:val="TableGrid"/><w:tblW w:w="0" w:type="auto"/><w:jc w:val="center"/>'
            '<w:tblLook w:val="04A0" w:firstRow="1" w:firstColumn="1"/>'
        )
        return _table([each * shrink for each in widths], rows, properties, "<w:tblHeader/>")

    def frame(self, lines: int) -> str:
        """Return an empty box to draw in."""
        gap = self.page.paragraph("Gap", "")
        properties = f'<w:tblStyle w:val="TableGrid"/>{self._beside_the_letters()}'
        height = f'<w:trHeight w:val="{twips(lines * self.page.line)}"/>'
        return _table([self.page.width - 2 * self.page.step], [[gap]], properties, height) + gap
