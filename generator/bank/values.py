"""Reads the small values of a bank: numbers, ranges, names of states and fixed words."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm

from chainmark.generator.bank.model import MAX_MARKS
from chainmark.generator.bank.tree import Node
from chainmark.grader.errors import ChainmarkError, Unreadable, nearest
from chainmark.grader.marking.marks import Policy
from chainmark.grader.maths.tolerance import parse_tolerance
from chainmark.grader.reading import arrays
from chainmark.grader.reading.spelling import respell

MAX_POPULATION = 10**10
SWITCH = ("true", "false", "yes", "no")


def span(node: Node, *, thousands: bool = False) -> tuple[Fraction, Fraction]:
    """Read a number or a range, as its two ends."""
    ends = []
    for end in re.split(r" ?(?:\.{2,3}|…|(?<=[\d%]) ?[-–]| to ) ?", node.text()):
        try:
            found = arrays.readings(respell(end), thousands=thousands) if len(end) < 30 else []
        except Unreadable:
            found = []
        values = [rows[0][0] for rows in found if len(rows) == len(rows[0]) == 1 and rows[0][0] is not None]
        ends.append(max(values, default=None))
    low, high = ends[0], ends[-1]
    if len(ends) > 2 or low is None or high is None:
        raise node.error(
            f'"{node.text()}" is not a number or a range; write, say, {"200" if thousands else "0.25 or 2..5"}'
        )
    if low > high:
        raise node.error(f"the range {node.text()} runs backwards; put the smaller number first")
    return low, high


def any_span(node: Node) -> tuple[Fraction, Fraction]:
    """Read a number or a range that could be of any size."""
    return span(node, thousands=not node.text().startswith(("0", ".")))


def natural_grid(ends: Iterable[Fraction]) -> Fraction:
    denominator = lcm(*(end.denominator for end in ends))
    return Fraction(1, next((usual for usual in (20, 100, 1000) if usual % denominator == 0), denominator))


def number(node: Node) -> Fraction:
    low, high = any_span(node)
    if low != high or low <= 0:
        raise node.error(f'"{node.text()}" must be one number above 0')
    return low


def whole_range(node: Node, name: str, least: int, most: int) -> range:
    low, high = span(node, thousands=most > 999)
    if low.denominator * high.denominator != 1 or low < least or high > most:
        raise node.error(f"{name} must be a whole number from {least} up to the limit of {most:,}, not {node.text()}")
    return range(int(low), int(high) + 1)


def whole(node: Node, name: str, most: int) -> int:
    values = whole_range(node, name, 1, most)
    if len(values) > 1:
        raise node.error(f"{name} must be one number, not a range")
    return values[0]


def roundest_step(values: range) -> int:
    """Return the roundest step that leaves at least five of the values."""
    steps = (digit * 10**power for power in range(9, -1, -1) for digit in (5, 1))
    return next((s for s in steps if values[0] % s == values[-1] % s == 0 and values[-1] - values[0] >= 4 * s), 1)


def round_range(node: Node, name: str, least: int) -> range:
    """Read a range of counts."""
    values = whole_range(node, name, least, MAX_POPULATION)
    return values[:: roundest_step(values)]


def switch(node: Node) -> bool:
    return one_of(node, "switch", SWITCH) in ("true", "yes")


def one_of(node: Node, name: str, valid: Sequence[str]) -> str:
    word = node.text().lower()
    if word not in valid:
        raise node.error(f'"{node.text()}" is not a valid {name}; {nearest(word, valid)}')
    return word


def state(node: Node, states: Sequence[str]) -> int:
    names = [name.casefold() for name in states]
    if node.text().casefold() not in names:
        raise node.error(f'"{node.text()}" is not one of the states; {nearest(node.text(), states)}')
    return names.index(node.text().casefold())


def is_word(node: Node, word: str, states: Sequence[str]) -> bool:
    """Whether a value is a fixed word, such as random, rather than a state of that name."""
    return isinstance(node.value, str) and node.text().casefold() == word and word not in map(str.casefold, states)


def by_state(node: Node, states: Sequence[str], example: str) -> dict[int, Node]:
    found: dict[int, Node] = {}
    for key, value in node.pairs(example):
        if (index := state(key, states)) in found:
            raise key.error(f'"{key.text()}" is given twice; remove one')
        found[index] = Node(key.where, value.value, value.is_mapping)
    return found


def policy(fields: dict[str, Node], inherited: Policy) -> Policy:
    """Read the keys about marking, which a bank, a question and a part may each set."""
    tolerance, accept_transpose = inherited.tolerance, inherited.accept_transpose
    if node := fields.get("tolerance"):
        text = node.text()
        try:
            tolerance = parse_tolerance(text)
        except ChainmarkError as error:
            raise node.error(str(error)) from None
    if node := fields.get("accept_transpose"):
        accept_transpose = switch(node)
    marks = whole(fields["marks"], "marks", MAX_MARKS) if "marks" in fields else inherited.marks
    return Policy(marks, tolerance, accept_transpose)
