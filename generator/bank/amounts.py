"""Reads counts, levels and numbers of steps, any of which may follow from a question's named numbers."""

from chainmark.generator.bank import values
from chainmark.generator.bank.expression_parser import read_given, sampled_values
from chainmark.generator.bank.model import Computed, Counts
from chainmark.generator.bank.scope import Scope
from chainmark.generator.bank.tree import Node


def read_computed(node: Node, scope: Scope, what: str, allowed: range | None) -> Computed | None:
    """Read a value if it uses any name from `let`."""
    if not isinstance(node.value, str) or not scope.is_named_in(node.text()):
        return None
    expression = read_given(node, scope)
    sample = sampled_values(expression, scope)
    computed = Computed(expression, what, allowed, max(sample))
    if not any(map(computed.allows, sample)):
        raise node.error(f'{what} must be {computed.wanted}, and "{node.text()}" is not; check it, or use round(...)')
    return computed


def read_count(node: Node, scope: Scope, what: str, least: int) -> range | Computed:
    computed = read_computed(node, scope, what, range(least, values.MAX_POPULATION + 1))
    return computed or values.round_range(node, what, least)


def read_counts(node: Node, scope: Scope) -> Counts:
    states = scope.states
    given = values.by_state(node, states, f"{{{states[0]}: 200}}")
    options = tuple(read_count(given[i], scope, "a count", 0) if i in given else range(1) for i in range(len(states)))
    if not any(isinstance(option, Computed) or option[0] for option in options):
        raise node.error("every count could be 0; make one of them at least 1")
    return Counts(options)
