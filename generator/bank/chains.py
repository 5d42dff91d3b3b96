"""Reads a question's probabilities: its transitions or matrix, its grid and its start."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, lcm

from chainmark.generator.bank import values
from chainmark.generator.bank.amounts import read_counts
from chainmark.generator.bank.expression_parser import read_given, sampled_values
from chainmark.generator.bank.model import Shares, Spaced, StartPlan, Tied
from chainmark.generator.bank.scope import Scope
from chainmark.generator.bank.tree import Node
from chainmark.grader.errors import ChainmarkError, Unanswerable
from chainmark.grader.maths.expression import Expression, Number, with_numbers
from chainmark.grader.maths.numbers import ONE, ZERO, over_one_denominator, plain_text, transpose
from chainmark.grader.reading.matrices import read_matrix

USUAL_GRID = Fraction(1, 20)


def read_grid(node: Node) -> Fraction:
    grid, high = values.span(node)
    if grid != high or not 0 < grid <= Fraction(1, 2):
        raise node.error(f"the grid must be one number between 0 and 0.5, such as 0.05 or 1/8, not {node.text()}")
    return grid


def _span(node: Node, scope: Scope) -> tuple[Fraction, Fraction]:
    try:
        return values.span(node)
    except ChainmarkError:
        if re.search(r"(?<![\d%])\b[^\W\d]", node.text()) and scope.has_values:
            read_given(node, scope)  # which says what name is unknown
        raise


def _entry(option: range, denominator: int) -> Expression | Spaced:
    return Number(Fraction(option[0], denominator)) if len(option) == 1 else Spaced((), option, denominator)


def _checked(tied: Tied, node: Node, scope: Scope) -> Tied:
    """Refuse probabilities that do not add up whatever is drawn. A draw that puts one outside 0 to 1 is made again."""
    if tied.rest is None and any(isinstance(entry, Spaced) for entry in tied.entries):
        raise node.error(f'{tied.what} include a range and a name, so they may not sum to 1; make one of them "rest"')
    possible = False
    for numbers in scope.samples():
        try:
            drawn = [
                each.row(0)[0] if isinstance(each, Spaced) else with_numbers(each, numbers) for each in tied.entries
            ]
        except Unanswerable:
            continue
        if tied.rest is None and sum(drawn) != 1:
            raise node.error(
                f"{tied.what} can sum to {plain_text(sum(drawn, ZERO))}; they must always sum to 1, so make one of them"
                ' "rest"'
            )
        possible = possible or (min(drawn) >= 0 and sum(drawn) <= 1)
    if not possible:
        raise node.error(f'{tied.what} fall outside 0 to 1; check the values under "let", or add % to them')
    return tied


def _shares(node: Node, scope: Scope, grid: Fraction | None, what: str) -> Shares | Tied:
    states = scope.states
    given = values.by_state(node, states, f"{{{states[0]}: 0.6, {states[1]}: rest}}")
    rests = [state for state, value in given.items() if value.text().lower() == "rest"]
    for value in given.values():
        if value.text().lower() in ("resto", "reste"):
            raise value.error('write "rest" for what is left, whatever the language of the bank')
    if len(rests) > 1:
        raise node.error(f'{what} use "rest" twice; give a number or a range for all but one')
    rest = rests[0] if rests else None
    computed = {state: read_given(value, scope) for state, value in given.items() if scope.is_named_in(value.text())}
    spans = {state: _span(value, scope) for state, value in given.items() if state != rest and state not in computed}
    for state, (low, high) in spans.items():
        if low < 0 or high > 1:
            raise given[state].error(f"{given[state].text()} is not a probability; write one from 0 to 1, or add %")
    grid = grid or values.natural_grid([end for low, high in spans.values() if low < high for end in (low, high)])
    denominator = lcm(grid.denominator, *(low.denominator for low, high in spans.values() if low == high))
    options = []
    for state in range(len(states)):
        low, high = spans.get(state, (ZERO, ZERO))
        if low < high:
            low, high = ceil(low / grid) * grid, floor(high / grid) * grid
            if low > high:
                raise given[state].error(f"no multiple of {plain_text(grid)} lies in this range; use a finer grid")
        options.append(range(int(low * denominator), int(high * denominator) + 1, int(grid * denominator)))
    if computed:
        entries = tuple(computed.get(state) or _entry(option, denominator) for state, option in enumerate(options))
        return _checked(Tied(entries, rest, what), node, scope)
    least, most = (Fraction(sum(option[end] for option in options), denominator) for end in (0, -1))
    if least > 1 or (not rests and most < 1):
        bound = "" if least == most else "at least " if least > 1 else "at most "
        raise node.error(f"{what} sum to {bound}{plain_text(least if least > 1 else most)}; they must sum to 1")
    if not rests and (1 - least) % grid:
        raise node.error(f'{what} cannot sum to 1 in steps of {plain_text(grid)}; make one of them "rest"')
    return Shares(denominator, tuple(options), rest)


def read_moves(node: Node, scope: Scope, grid: Fraction | None) -> dict[int, Shares | Tied]:
    """Read the moves from whichever states are listed."""
    states = scope.states
    given = values.by_state(node, states, f"{states[0]}: {{{states[0]}: 0.6, {states[1]}: rest}}")
    return {i: _shares(given[i], scope, grid, f'probabilities leaving "{states[i]}"') for i in sorted(given)}


def read_transitions(node: Node, scope: Scope, grid: Fraction | None) -> tuple[Shares | Tied, ...]:
    moves = read_moves(node, scope, grid)
    for index, name in enumerate(scope.states):
        if index not in moves:
            raise node.error(f'there are no moves from "{name}"; if it is never left, add {name}: {{{name}: 1}}')
    return tuple(moves.values())


def read_fixed(node: Node, states: Sequence[str], by_rows: bool) -> tuple[Shares, ...]:
    """Read a pasted matrix. Its sums say which way round it is; if both would do, the bank's notation does."""
    text = node.value if isinstance(node.value, str) else "\n".join(
        " ".join(cell.text() for cell in row.items()) for row in node.items()
    )  # fmt: skip
    try:
        matrix = read_matrix(text)
    except ChainmarkError as error:
        raise node.error(str(error)) from None
    if len(matrix) != len(states):
        raise node.error(f"the matrix has {len(matrix)} rows, but there are {len(states)} states")
    usual, other = (matrix, transpose(matrix)) if by_rows else (transpose(matrix), matrix)
    columns = max(usual, other, key=lambda lines: sum(sum(line) == 1 for line in lines))
    shares = []
    for name, column in zip(states, columns, strict=True):
        if sum(column) != 1:
            raise node.error(
                f'probabilities leaving "{name}" sum to {plain_text(sum(column, ZERO))}; they must sum to 1'
            )
        whole, denominator = over_one_denominator(column)
        shares.append(Shares(denominator, tuple(range(x, x + 1) for x in whole), None))
    return tuple(shares)


def _largest(node: Node, scope: Scope) -> Fraction:
    if scope.is_named_in(node.text()):
        return max(sampled_values(read_given(node, scope), scope))
    return values.span(node, thousands=not node.text().startswith("0"))[1]


def read_start(node: Node | None, scope: Scope, grid: Fraction | None) -> StartPlan:
    """Read the start. An empty tuple stands for any state that is not absorbing."""
    states = scope.states
    if node is None or values.is_word(node, "random", states):
        return ()
    if values.is_word(node, "mixed", states):
        return None
    if not node.is_mapping:
        if re.match(r"[\d.]", first := "".join(item.text() for item in node.items()[:1])) and first not in states:
            raise node.error(f"give each number its state, like {{{states[0]}: 0.6, {states[1]}: 0.4}}")
        return tuple(values.state(item, states) for item in node.items())
    given = [value for _, value in node.pairs("")]
    plain = [value.text().lower() for value in given if not scope.is_named_in(value.text())]
    if any(text == "rest" or "%" in text for text in plain) or all(_largest(value, scope) <= ONE for value in given):
        return _shares(node, scope, grid, "the starting probabilities")
    return read_counts(node, scope)
