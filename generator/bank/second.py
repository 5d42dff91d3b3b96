"""Reads a question's second matrix, which takes over part-way or is compared with the first."""

from collections.abc import Sequence
from fractions import Fraction

from chainmark.generator.bank import chains, keys, values
from chainmark.generator.bank.model import GIVEN_SECOND, PartPlan, SecondPlan, Shares, Tied
from chainmark.generator.bank.options import read_steps
from chainmark.generator.bank.scope import Scope
from chainmark.generator.bank.sentences import read_prose
from chainmark.generator.bank.tree import Fields, Node
from chainmark.grader.text.prose import Prose


def _columns(
    node: Node, fields: Fields, scope: Scope, grid: Fraction | None, by_rows: bool
) -> dict[int, Shares | Tied]:
    if ("transitions" in fields) == ("matrix" in fields):
        raise node.error('"second" needs either "transitions", for the states whose moves change, or a "matrix"')
    if "matrix" in fields:
        return dict(enumerate(chains.read_fixed(fields["matrix"], scope.states, by_rows)))
    return chains.read_moves(fields["transitions"], scope, grid)


def _given(fields: Fields, parts: Sequence[PartPlan]) -> str:
    if "given" not in fields:
        asked = any("matrix" in part.kind.given_away_by for part in parts if part.on_second)
        return "words" if asked else "matrix"
    given = values.one_of(fields["given"], "way to give the second matrix", GIVEN_SECOND)
    if given == "text" and "context" not in fields:
        raise fields["given"].error('with "given: text" only your own words are printed; add them as "context"')
    return given


def read_second(
    node: Node, scope: Scope, parts: Sequence[PartPlan], grid: Fraction | None, by_rows: bool
) -> SecondPlan:
    fields = node.fields(keys.SECOND, "transitions: ...")
    if not any(part.needs_second for part in parts):
        raise node.error('no part uses the second matrix; add "chain: second" to one, or second(...) to its answer')
    return SecondPlan(
        columns=_columns(node, fields, scope, grid, by_rows),
        after=read_steps(fields["after"], "after", 1, scope) if "after" in fields else [0],
        context=read_prose(fields["context"], scope) if "context" in fields else Prose(),
        given=_given(fields, parts),
    )
