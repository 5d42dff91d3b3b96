"""Reads the options of a part, each as what its kind's field may be drawn from."""

from collections.abc import Callable, Sequence
from typing import Any

from chainmark.generator.bank import values
from chainmark.generator.bank.amounts import read_computed, read_counts
from chainmark.generator.bank.expression_parser import read_condition, read_expression
from chainmark.generator.bank.foreseen import read_offers, read_slips
from chainmark.generator.bank.model import Computed
from chainmark.generator.bank.scope import Scope
from chainmark.generator.bank.sentences import read_prose
from chainmark.generator.bank.tree import Node
from chainmark.grader.errors import nearest
from chainmark.grader.maths.chain import MAX_STEPS
from chainmark.grader.parts.kind import Option


def read_steps(node: Node, name: str, least: int, scope: Scope) -> Sequence[int] | Computed:
    if computed := read_computed(node, scope, name, range(least, MAX_STEPS + 1)):
        return computed
    ranges = [values.whole_range(item, name, least, MAX_STEPS) for item in node.items()]
    return ranges[0] if len(ranges) == 1 else sorted({n for each in ranges for n in each})


def _state(node: Node, scope: Scope) -> Sequence[int]:
    if values.is_word(node, "random", scope.states):
        return range(len(scope.states))
    return [values.state(item, scope.states) for item in node.items()]


def _states(node: Node, name: str, states: Sequence[str]) -> tuple[int, ...]:
    if len(node.items()) < 2:
        raise node.error(f"{name} needs two or more states, like [{states[0]}, {states[1]}]")
    return tuple(values.state(item, states) for item in node.items())


def _letter(node: Node, scope: Scope) -> int:
    if node.text() not in scope.letters:
        raise node.error(f'"{node.text()}" is not one of the "letters"; {nearest(node.text(), scope.letters)}')
    return scope.letters.index(node.text())


_THE_SAME_FOR_ALL: dict[str, Callable[[Node, Scope], Any]] = {
    "expression": read_expression,
    "condition": read_condition,
    "letter": _letter,
    "prose": read_prose,
    "switch": lambda node, _: values.switch(node),
    "slips": read_slips,
    "offers": read_offers,
}


def read_option(node: Node, name: str, option: Option, scope: Scope) -> Any:
    if not node.value:
        raise node.error(f'"{name}" is empty; give it a value or leave it out')
    match option.type:
        case "steps":
            return read_steps(node, name, option.least, scope)
        case "state":
            return _state(node, scope)
        case "states":
            return [_states(node, name, scope.states)]
        case "number":
            return read_computed(node, scope, name, None) or [values.number(node)]
        case "counts":
            return read_counts(node, scope)
    return [_THE_SAME_FOR_ALL[option.type](node, scope)]
