"""Writes mathematics as Office Math, Word's own equations.

LibreOffice turns these into a formula language of its own, and prints "¿" for an operator that lacks an operand or a
bracket that lacks its pair. So any such sign is written as ordinary text within the equation.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from chainmark.generator.render.word.runs import escaped
from chainmark.grader.text.document import Grid, Indexed, Item, Maths, Ratio, Words, is_number, width

_RELATIONS = frozenset("=≈<>≤≥≠")
_SIGNS = frozenset("+−±")
_OPERATORS = _RELATIONS | _SIGNS | frozenset("×⋅÷/∈∩∪")
_ALWAYS_TEXT = frozenset("()[]|∣%.;:'\u2003")
_CLOSERS = {"(": ")", "[": "]"}
_NOTHING = "<m:r><m:rPr><m:nor/></m:rPr><m:t>\u200b</m:t></m:r>"
"""Stands where an empty place would be shown as a dotted box."""


def _text(text: str) -> str:
    safe = escaped(text.replace('"', "”"))  # in LibreOffice, a straight one would end the text
    return f'<m:r><m:rPr><m:nor/></m:rPr><m:t xml:space="preserve">{safe}</m:t></m:r>'


def _symbol(atom: str) -> str:
    return f"<m:r><m:t>{escaped(atom)}</m:t></m:r>"


def _atom(atom: str) -> str:
    if is_number(atom) and "," in atom:  # or Word would put a space after the decimal comma
        return _text(atom)
    return _text(atom) if atom in _ALWAYS_TEXT or atom in _OPERATORS else _symbol(atom)


def _bracketed(inside: str, opener: str = "(") -> str:
    ends = f'<m:dPr><m:begChr m:val="{opener}"/><m:endChr m:val="{_CLOSERS[opener]}"/></m:dPr>'
    return f"<m:d>{ends}<m:e>{inside}</m:e></m:d>"


def _flat(item: Item) -> Iterator[Item]:
    if isinstance(item, Maths):
        for each in item.items:
            yield from _flat(each)
    elif item != "":
        yield item


def _base(item: Item) -> Item:
    return item.base if isinstance(item, Indexed) else item


def _closing(items: Sequence[Item], start: int) -> int | None:
    """Find the pair of a bracket that opens at `start`. It may carry an index, as in (0.4)^n."""
    opener, depth = items[start], 0
    if not isinstance(opener, str) or opener not in _CLOSERS:
        return None
    for place in range(start, len(items)):
        if items[place] == opener:
            depth += 1
        elif _base(items[place]) == _CLOSERS[opener]:
            depth -= 1
        if not depth:
            return place
    return None


def _operator(items: Sequence[Item], place: int) -> str:
    """Write an operator, with an invisible operand on any side that has none."""
    sign = str(items[place])
    has_left = place > 0 and items[place - 1] not in _OPERATORS
    before = "" if has_left or sign in _SIGNS else _NOTHING
    after = _NOTHING if place + 1 == len(items) else ""
    return before + _symbol(sign) + after


def _row(items: Sequence[Item]) -> str:
    written, place = [], 0
    while place < len(items):
        end = _closing(items, place)
        if end is not None:
            group, closer = _bracketed(_row(items[place + 1 : end]), str(items[place])), items[end]
            written.append(_indexed(group, closer) if isinstance(closer, Indexed) else group)
            place = end
        elif items[place] in _OPERATORS:
            written.append(_operator(items, place))
        else:
            written.append(write(items[place]))
        place += 1
    return "".join(written) or _NOTHING


def _indexed(base: str, item: Indexed) -> str:
    sub = "" if item.sub is None else f"<m:sub>{write(item.sub)}</m:sub>"
    sup = "" if item.sup is None else f"<m:sup>{write(item.sup)}</m:sup>"
    tag = "sSub" if sub else "sSup"
    if sub and sup:
        tag = "sSubSup"
    return f"<m:{tag}><m:e>{base}</m:e>{sub}{sup}</m:{tag}>"


def _grid(grid: Grid) -> str:
    columns = f'<m:mc><m:mcPr><m:count m:val="{len(grid.rows[0])}"/><m:mcJc m:val="center"/></m:mcPr></m:mc>'
    rows = ("".join(f"<m:e>{write(cell)}</m:e>" for cell in row) for row in grid.rows)
    body = "".join(f"<m:mr>{row}</m:mr>" for row in rows)
    return _bracketed(f"<m:m><m:mPr><m:mcs>{columns}</m:mcs></m:mPr>{body}</m:m>")


@lru_cache(maxsize=4096)
def write(item: Item) -> str:
    match item:
        case str():
            return _atom(item) if item else _NOTHING
        case Maths():
            return _row(list(_flat(item)))
        case Grid():
            return _grid(item)
        case Ratio():
            return f"<m:f><m:num>{write(item.top)}</m:num><m:den>{write(item.bottom)}</m:den></m:f>"
        case Words():
            return _text(item.text)
    return _indexed(write(item.base), item)


def equation(maths: Maths) -> str:
    return f"<m:oMath>{write(maths)}</m:oMath>"


def _pieces(maths: Maths, before: frozenset[str]) -> Iterator[Maths]:
    """Cut mathematics before each of these signs that is outside all brackets."""
    items, start, place = list(_flat(maths)), 0, 0
    while place < len(items):
        if place > start and items[place] in before and items[place - 1] not in _OPERATORS:
            yield Maths(tuple(items[start:place]))
            start = place
        place = (_closing(items, place) or place) + 1
    yield Maths(tuple(items[start:]))


def broken(maths: Maths, room: float) -> list[Maths]:
    """Break a line that is more than `room` digits wide: at its equals signs if that will do, or else within a sum."""
    if width(maths) <= room:
        return [maths]
    lines: list[Maths] = []
    for side in _pieces(maths, _RELATIONS):
        for piece in [side] if width(side) <= room else _pieces(side, _SIGNS):
            if lines and width(lines[-1]) + width(piece) <= room:
                lines[-1] = Maths(lines[-1].items + piece.items)
            else:
                lines.append(piece)
    return lines
