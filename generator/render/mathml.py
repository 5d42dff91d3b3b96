"""Writes mathematics as MathML."""

from functools import lru_cache
from html import escape

from chainmark.grader.text.document import Grid, Item, Maths, Ratio, Words, is_number

NAMESPACE = "http://www.w3.org/1998/Math/MathML"


def _atom(atom: str) -> str:
    if is_number(atom):
        return f"<mn>{escape(atom)}</mn>"
    if atom.isalpha() or atom == "∞":
        return f"<mi>{escape(atom)}</mi>"
    return '<mspace width="1em"></mspace>' if atom.isspace() else f"<mo>{escape(atom)}</mo>"


def _grid(grid: Grid) -> str:
    rows = "</mtd></mtr><mtr><mtd>".join(["</mtd><mtd>".join(map(write, row)) for row in grid.rows])
    return f"<mrow><mo>(</mo><mtable><mtr><mtd>{rows}</mtd></mtr></mtable><mo>)</mo></mrow>"


@lru_cache(maxsize=4096)
def write(item: Item) -> str:
    if isinstance(item, str):
        return _atom(item)
    if isinstance(item, Maths):
        return write(item.items[0]) if len(item.items) == 1 else f"<mrow>{''.join(map(write, item.items))}</mrow>"
    if isinstance(item, Grid):
        return _grid(item)
    if isinstance(item, Ratio):
        return f"<mfrac>{write(item.top)}{write(item.bottom)}</mfrac>"
    if isinstance(item, Words):
        return f"<mtext>{escape(item.text).replace(' ', '&#160;')}</mtext>"
    if item.sup is None:
        tag = "msub"
    elif item.sub is None:
        tag = "msup"
    else:
        tag = "msubsup"
    return f"<{tag}>{''.join([write(part) for part in (item.base, item.sub, item.sup) if part is not None])}</{tag}>"
