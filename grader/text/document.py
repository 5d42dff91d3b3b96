"""The neutral document that kinds write and that every output format lays out.

The nodes are saved in assignment.json, so their tags and the order of their fields are part of that format.
"""

from functools import lru_cache

from msgspec import Struct


class Element(Struct, frozen=True, array_like=True, gc=False, cache_hash=True):
    pass


class Maths(Element, frozen=True, tag="m"):
    """A run of mathematics. A string in it is one number, one letter or one operator."""

    items: "tuple[Item, ...]"


class Indexed(Element, frozen=True, tag="s"):
    base: "Item"
    sub: "Item | None" = None
    sup: "Item | None" = None


class Ratio(Element, frozen=True, tag="r"):
    top: "Item"
    bottom: "Item"


class Grid(Element, frozen=True, tag="g"):
    """A matrix or a vector in round brackets."""

    rows: "tuple[tuple[Item, ...], ...]"


class Words(Element, frozen=True, tag="w"):
    """Upright text inside mathematics."""

    text: str


Item = str | Maths | Indexed | Ratio | Grid | Words
Inline = str | Maths


class Paragraph(Element, frozen=True, tag="paragraph"):
    inlines: tuple[Inline, ...]


class Display(Element, frozen=True, tag="display"):
    """Centred lines of mathematics."""

    lines: tuple[Maths, ...]


class Bullets(Element, frozen=True, tag="bullets"):
    items: tuple[Paragraph, ...]


class Options(Element, frozen=True, tag="options"):
    """The options of a multiple-choice part, each with its letter."""

    items: tuple[tuple[str, Paragraph], ...]

    @property
    def compact(self) -> bool:
        """Whether the options are small formulas, which sit well side by side."""
        inlines = [inline for _, item in self.items for inline in item.inlines]
        return all(isinstance(inline, Maths) and width(inline) < 28 for inline in inlines)


class Table(Element, frozen=True, tag="table"):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[Maths, ...]], ...]
    """Each row's heading and cells."""


class Diagram(Element, frozen=True, tag="diagram"):
    states: tuple[str, ...]
    arrows: tuple[tuple[int, int], ...]
    """Each arrow's source and target."""
    labels: tuple[str, ...]
    """Each arrow's label. An empty one is drawn as a box to fill in. With no labels, the arrows are edges or doors."""
    rooms: tuple[tuple[int, ...], ...] = ()
    """For a floor plan, the state whose room covers each square."""


Block = Paragraph | Display | Bullets | Options | Table | Diagram


def is_number(atom: str) -> bool:
    return atom[-1].isdigit()


@lru_cache(maxsize=4096)
def width(item: Item | None) -> float:
    """Estimate the printed width of mathematics, in digits."""
    if item is None or isinstance(item, str):
        spaced = item in ("=", "≈", "+", "−", "×")
        return 2.5 if spaced else len(item or "")
    match item:
        case Maths():
            return sum(map(width, item.items))
        case Grid():
            return 2 + sum(1.5 + max(map(width, column)) for column in zip(*item.rows, strict=True))
        case Indexed():
            return width(item.base) + max(width(item.sub), width(item.sup))
        case Ratio():
            return max(width(item.top), width(item.bottom))
    return len(item.text)


@lru_cache(maxsize=4096)
def plain(node: Item | Paragraph) -> str:
    """Flatten mathematics or a paragraph to one line of text."""
    match node:
        case str():
            return node
        case Words():
            return node.text
        case Paragraph():
            return "".join(map(plain, node.inlines))
        case Maths():
            spaced = ("=", "≈", "+", "−", "×", "<", ">")
            return "".join(f" {item} " if item in spaced else plain(item) for item in node.items).strip()
        case Ratio():
            return f"{plain(node.top)}/{plain(node.bottom)}"
        case Grid():
            return "(" + "; ".join(" ".join(map(plain, row)) for row in node.rows) + ")"
    sub = "" if node.sub is None else f"_{plain(node.sub)}"
    return plain(node.base) + sub + ("" if node.sup is None else f"^{plain(node.sup)}")
