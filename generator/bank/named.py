"""Reads a question's `let`: the numbers and words that are drawn for each student, and those computed from them."""

import re
from fractions import Fraction
from math import ceil, floor, lcm

from msgspec.structs import replace

from chainmark.generator.bank import values
from chainmark.generator.bank.expression_parser import read_expression
from chainmark.generator.bank.model import Drawn, Listed, Spaced
from chainmark.generator.bank.scope import IDENTIFIER, Scope
from chainmark.generator.bank.tree import Node
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.maths.expression import Name
from chainmark.grader.maths.lettered import MAX_STATES
from chainmark.grader.maths.numbers import plain_text
from chainmark.grader.maths.quotient import MAX_LETTERS
from chainmark.grader.text.notation import unknowns

MAX_NAMES = 40
_LONGEST_WORD = 100
_RESERVED = ("rest", "task", "random", "mixed")


def _plain_number(node: Node) -> Fraction | None:
    try:
        low, high = values.any_span(node)
    except ChainmarkError:
        return None
    if low != high:
        raise node.error(f"a list cannot hold the range {node.text()}; list the numbers, or give the range alone")
    return low


def _column(name: str, cells: list[Node]) -> list[Fraction | str]:
    """Read all that one name may be. They are numbers only if every one of them is."""
    numbers = [_plain_number(cell) for cell in cells]
    if None not in numbers:
        return [x for x in numbers if x is not None]
    for cell in cells:
        if not 0 < len(cell.text()) <= _LONGEST_WORD or "{" in cell.text():
            raise cell.error(
                f'each choice for "{name}" must be a number, or from 1 to {_LONGEST_WORD} plain characters'
            )
    return [cell.text() for cell in cells]


def _listed(names: list[str], node: Node) -> Listed:
    rows = []
    for item in node.items():
        cells = item.text().split("|")
        if len(cells) != len(names):
            raise item.error(f'"{item.text()}" must give one value for each of {" | ".join(names)}, parted by |')
        rows.append([Node(item.where, cell) for cell in cells])
    if not rows:
        raise node.error(f'there is nothing to draw "{names[0]}" from; write, say, [2, 3, 5]')
    columns = [_column(name, list(cells)) for name, cells in zip(names, zip(*rows, strict=True), strict=True)]
    return Listed(tuple(names), tuple(zip(*columns, strict=True)))


def _spaced(name: str, node: Node, grid: Fraction | None) -> Spaced:
    """Read a range. Its step is the author's, or the question's grid for a probability, or else a round one."""
    ends, *own = re.split(r",? (?:step|by|in steps of) ", node.text(), maxsplit=1, flags=re.IGNORECASE)
    low, high = values.any_span(Node(node.where, ends))
    if own:
        step = values.number(Node(node.where, own[0]))
    elif low == high:
        step = Fraction(1)
    elif low.denominator == high.denominator == 1:
        step = Fraction(values.roundest_step(range(int(low), int(high) + 1)))
    else:
        step = grid if grid and 0 <= low < high <= 1 else values.natural_grid([low, high])
        low, high = ceil(low / step) * step, floor(high / step) * step
        if low > high:
            raise node.error(f"no multiple of {plain_text(step)} lies in this range; use a finer grid")
    if (high - low) / step > values.MAX_POPULATION:
        raise node.error(f"this range has more than {values.MAX_POPULATION:,} values; give it a larger step")
    denominator = lcm(low.denominator, step.denominator)
    return Spaced(
        (name,), range(int(low * denominator), floor(high * denominator) + 1, int(step * denominator)), denominator
    )


def _is_number_or_range(node: Node) -> bool:
    """Anything else is computed. Here a minus sign subtracts, unless it stands between two numbers with no space."""
    text = re.sub(r" (?:step|by|in steps of|to) ", "..", node.text(), flags=re.IGNORECASE)
    return bool(re.fullmatch(r"[-−–\d.,…/% ]+", text)) and not re.search(r" [-−] |/.*/", text.split("..")[0])


def _names(key: Node, scope: Scope) -> list[str]:
    names = [name.strip() for name in key.text().split("|")]
    for name in names:
        if not re.fullmatch(IDENTIFIER, name) or name.startswith("_") or name.lower() in _RESERVED:
            raise key.error(f'"{name}" cannot be a name; use one word that begins with a letter, such as fee or p2')
        if name in scope.names or names.count(name) > 1:
            raise key.error(f'"{name}" is named twice; rename one')
    if len(scope.names) + len(names) > MAX_NAMES:
        raise key.error(f"a question may have up to {MAX_NAMES} names; split this one")
    return names


def _with_drawn(scope: Scope, drawn: Drawn) -> Scope:
    words = [name for name, value in zip(drawn.names, drawn.row(0), strict=True) if isinstance(value, str)]
    numbers = {name: Name(name) for name in drawn.names if name not in words}
    return replace(
        scope, numbers={**scope.numbers, **numbers}, words=(*scope.words, *words), drawn=(*scope.drawn, drawn)
    )


def read_let(node: Node, scope: Scope, grid: Fraction | None) -> Scope:
    """Return the scope with the names added, each of which may use those before it."""
    for key, written in node.pairs("{fee: 4..9}"):
        names, value = _names(key, scope), Node(key.where, written.value, written.is_mapping)
        if len(names) > 1 or (isinstance(value.value, list) and not value.is_mapping):
            scope = _with_drawn(scope, _listed(names, value))
        elif not value.text():
            raise key.error(f'"{names[0]}" has no value; give it a range such as 4..9, a list, or an expression')
        elif _is_number_or_range(value):
            scope = _with_drawn(scope, _spaced(names[0], value, grid))
        elif value.text()[0].isupper() and not scope.is_named_in(value.text()) and "(" not in value.text():
            raise key.error(f"words are drawn from a list; write {names[0]}: [{value.text()[:40]}]")
        else:
            scope = replace(scope, numbers={**scope.numbers, names[0]: read_expression(value, scope)})
    return scope


def read_letters(node: Node, scope: Scope) -> Scope:
    """Return the scope with its letters. One that `let` does not draw is given a probability."""
    letters = [name.strip() for item in node.items() for name in item.text().split(",")]
    if not 0 < len(letters) <= MAX_LETTERS or len({name.lower() for name in letters}) < len(letters):
        raise node.error(f"a chain may have up to {MAX_LETTERS} different letters; write, say, [p, q]")
    if len(scope.states) > MAX_STATES:
        raise node.error(f"a chain with letters may have up to {MAX_STATES} states; remove some")
    for name in letters:
        if not re.fullmatch("[a-z]", name) or name in (*unknowns(len(scope.states)), "n", "s", "u", "v"):
            raise node.error(f'"{name}" cannot be the unknown, as solutions have a use for it; try p, q, a, b or k')
        if name not in scope.names:
            scope = _with_drawn(scope, Spaced((name,), range(1, 20), 20))
        if scope.numbers.get(name) != Name(name):
            raise node.error(f'the letter "{name}" must be drawn from a range or a list of numbers, and not computed')
    return replace(scope, letters=tuple(letters))
