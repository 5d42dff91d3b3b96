"""Reads an author's sentences, and finds the braces in them that stand for values."""

import re
from collections.abc import Iterator
from typing import cast

from chainmark.generator.bank.expression_parser import FUNCTIONS, STYLES, read_expression
from chainmark.generator.bank.scope import IDENTIFIER, Scope
from chainmark.generator.bank.tree import Node
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.maths.expression import Call, Expression, Number
from chainmark.grader.maths.tolerance import MAX_FIGURES
from chainmark.grader.text.markup import maths_spans, paragraph
from chainmark.grader.text.prose import Blank, Prose, Style

MAX_BLANKS = 60
_BRACES = re.compile(r"(?<!\\text)(?<!\\begin)(?<!\\end)\{([^{}]+)\}")
_PERCENT_SIGN = re.compile(r"\s?\\?%")
_CALL = re.compile(rf"(?<![\w\\])(?:{'|'.join([*FUNCTIONS, *STYLES])}) ?\(", re.IGNORECASE)
_UNCLOSED = re.compile(r"(?<![\\\w^])\{(\w[^{}]*)(?:$|\s\{[^{}]*\}[^}]*$)")


def _check_printable(node: Node, text: str, names: tuple[str, ...]) -> None:
    try:
        paragraph(text, **dict.fromkeys(names, "0"))
    except ChainmarkError as error:
        raise node.error(str(error)) from None


def sentence(node: Node) -> str:
    """Read text that is the same on every sheet. It may hold maths."""
    _check_printable(node, node.text(), ())
    return node.text()


def _looks_like_a_value(inside: str, scope: Scope, *, in_maths: bool) -> bool:
    if _CALL.search(inside):
        return True
    if in_maths:  # braces also group, as in x^{n+1}, which is algebra unless all its letters are named
        words = re.findall(rf"\\?{IDENTIFIER}", inside)
        return bool(words) and all(word in scope.names for word in words)
    if scope.is_named_in(inside) or inside == "population":
        return True
    return not scope.is_state(inside) and bool(re.fullmatch(rf"{IDENTIFIER}(?:\(.*)?", inside))


def _styled(node: Node, expression: Expression) -> tuple[Expression, Style, int | None]:
    """Part a number from the way in which it is to be printed."""
    if not isinstance(expression, Call) or expression.function not in STYLES:
        return expression, "plain", None
    style, (number, *more) = cast(Style, expression.function), expression.arguments
    if not more:
        return number, style, None
    least = 1 if style == "sf" else 0
    if not isinstance(more[0], Number) or more[0].value not in range(least, MAX_FIGURES + 1):
        raise node.error(f'in "{node.text()}", the second number must be a whole one from {least} to {MAX_FIGURES}')
    return number, style, int(more[0].value)


def _blank(node: Node, braces: re.Match[str], scope: Scope, *, in_maths: bool) -> Blank:
    inside = Node(node.where, braces[1])
    if inside.text() in scope.words:
        return Blank(braces.start(), braces.end(), in_maths, inside.text())
    number, style, digits = _styled(inside, read_expression(inside, scope, STYLES))
    own_sign = _PERCENT_SIGN.match(node.text(), braces.end()) if style == "percent" else None
    return Blank(braces.start(), (own_sign or braces).end(), in_maths, number, style, digits)


def _blanks(node: Node, scope: Scope, slots: tuple[str, ...]) -> Iterator[Blank]:
    if not scope.has_values:
        return
    spans = maths_spans(node.text())
    if unclosed := _UNCLOSED.search(node.text()):
        raise node.error(f'the brace before "{unclosed[1].split()[0]}" is not closed; add }} after the value')
    for braces in _BRACES.finditer(node.text()):
        inside = braces[1].strip()
        if inside in slots and inside not in scope.names:
            continue
        in_maths = any(start <= braces.start() < end for start, end in spans)
        if _looks_like_a_value(inside, scope, in_maths=in_maths):
            yield _blank(node, braces, scope, in_maths=in_maths)


def unfilled_call(text: str) -> str | None:
    """Return the first braces in some text that would be filled in a question with values."""
    return next((braces[0] for braces in _BRACES.finditer(text) if _CALL.match(braces[1].strip())), None)


def read_prose(node: Node, scope: Scope, *slots: str) -> Prose:
    """Read text that may hold maths, values, and the names in `slots`."""
    blanks = []
    for blank in _blanks(node, scope, slots):
        blanks.append(blank)
        if len(blanks) > MAX_BLANKS:
            raise node.error(f"a piece of text may hold up to {MAX_BLANKS} values; shorten it")
    prose = Prose(node.text(), tuple(blanks))
    text, names = prose.with_slots()
    _check_printable(node, text, (*slots, *names))
    return prose
