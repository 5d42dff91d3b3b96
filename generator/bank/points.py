"""Reads the marking points that an author writes for a part."""

import re
from typing import cast

from chainmark.generator.bank.model import MAX_MARKS
from chainmark.generator.bank.scope import Scope
from chainmark.generator.bank.sentences import read_prose
from chainmark.generator.bank.tree import Node
from chainmark.grader.parts.scheme import Code, MarkingPoint
from chainmark.grader.text.markup import paragraph

_LONGEST = 300
_POINT = re.compile(r"\(?([MAR]) ?([1-9]\d?)\)?(?![\w])[ :.,–—-]*(.*)", re.IGNORECASE)
_EXAMPLE = 'write each point on a line of its own, as in "- M1 Sets up the equations"'


def _written(node: Node) -> str:
    """Return a point as one line. YAML takes "M1: words" for a key and its value."""
    if not node.is_mapping:
        return node.text()
    pairs = node.pairs("")
    if len(pairs) != 1:
        raise node.error(f"the points must be a list; {_EXAMPLE}")
    return ": ".join(each.text() for each in pairs[0])


def _point(node: Node, scope: Scope) -> MarkingPoint:
    written = _written(node)
    match = _POINT.fullmatch(written)
    if not match:
        raise node.error(f'"{written[:40]}" does not begin with M, A or R and its marks; {_EXAMPLE}')
    if not 0 < len(match[3]) <= _LONGEST:
        raise node.error(f"a point needs words that say what earns it, up to {_LONGEST} characters; {_EXAMPLE}")
    prose = read_prose(Node(node.where, match[3]), scope)
    sentence, names = prose.with_slots()
    printed = paragraph(sentence, **dict.fromkeys(names, "0"))
    words = "".join(inline for inline in printed.inlines if isinstance(inline, str))
    if slot := re.search(r"\{[A-Za-z]\w*\}", words):
        raise node.error(f'{slot[0]} stands for nothing in a point; use words, or give it a value under "let"')
    return MarkingPoint(cast(Code, match[1].upper()), int(match[2]), text=prose.text, blanks=prose.blanks)


def read_points(node: Node, scope: Scope, marks: int | None) -> tuple[MarkingPoint, ...]:
    """Read a part's points, which must add up to its `marks` if it states any."""
    points = tuple(_point(item, scope) for item in node.items()) if node.value else ()
    total = sum(point.marks for point in points)
    if not 0 < total <= MAX_MARKS:
        raise node.error(f"the points must add up to between 1 and {MAX_MARKS} marks; {_EXAMPLE}")
    if marks not in (None, total):
        raise node.error(f'the points add up to {total}, but "marks" is {marks}; correct one, or leave "marks" out')
    return points
