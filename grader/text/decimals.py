"""Gives the mathematics in a document a language's decimal mark. It is all built with points."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from chainmark.grader.text.document import (
    Block,
    Bullets,
    Diagram,
    Display,
    Grid,
    Indexed,
    Item,
    Maths,
    Options,
    Paragraph,
    Ratio,
    Table,
    Words,
)
from chainmark.grader.text.language import Language

_POINT = re.compile(r"(?<=\d)\.(?=\d)")
_SEMICOLON = Words("\xa0;\xa0")  # with room around it, or 1; 0,4; 0,4 is hard to take in
_COMMAS = (",", Maths((",",)))


def _is_digits(item: Item) -> bool:
    return isinstance(item, str) and item.isdigit()


def _is_decimal_comma(items: tuple[Item, ...], place: int) -> bool:
    """Whether an author wrote this comma as in 0,25, and not as in 1, 2, 3."""
    if not 0 < place < len(items) - 1 or not (_is_digits(items[place - 1]) and _is_digits(items[place + 1])):
        return False
    return not any(items[other] == "," for other in (place - 2, place + 2) if 0 <= other < len(items))


def _maths(maths: Maths) -> Maths:
    items: list[Item] = []
    joining = False
    for place, item in enumerate(maths.items):
        if joining:
            items[-1], joining = f"{items[-1]},{item}", False
        elif item in _COMMAS and _is_decimal_comma(maths.items, place):
            joining = True
        else:
            items.append(_SEMICOLON if item == "," else _item(item))
    return Maths(tuple(items))


@lru_cache(maxsize=4096)
def _item(item: Item) -> Item:
    match item:
        case str():
            return _POINT.sub(",", item)
        case Maths():
            return _maths(item)
        case Grid():
            return Grid(tuple(tuple(map(_item, row)) for row in item.rows))
        case Ratio():
            return Ratio(_item(item.top), _item(item.bottom))
        case Indexed():
            return Indexed(_item(item.base), item.sub and _item(item.sub), item.sup and _item(item.sup))
    return item


def _paragraph(paragraph: Paragraph) -> Paragraph:
    return Paragraph(tuple(inline if isinstance(inline, str) else _maths(inline) for inline in paragraph.inlines))


def _block(block: Block) -> Block:
    match block:
        case Paragraph():
            return _paragraph(block)
        case Display():
            return Display(tuple(map(_maths, block.lines)))
        case Bullets():
            return Bullets(tuple(map(_paragraph, block.items)))
        case Options():
            return Options(tuple((letter, _paragraph(item)) for letter, item in block.items))
        case Table():
            return Table(block.columns, tuple((heading, tuple(map(_maths, cells))) for heading, cells in block.rows))
        case Diagram():
            return replace(block, labels=tuple(_POINT.sub(",", label) for label in block.labels))


def localised(blocks: Iterable[Block], language: Language) -> tuple[Block, ...]:
    """Return blocks with the language's decimal mark, and with semicolons between numbers if that is a comma."""
    if language.grammar.decimal_mark == ".":
        return tuple(blocks)
    return tuple(map(_block, blocks))


def localised_paragraph(paragraph: Paragraph, language: Language) -> Paragraph:
    return paragraph if language.grammar.decimal_mark == "." else _paragraph(paragraph)
