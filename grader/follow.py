"""Follow-through: what a student's earlier answers commit them to, and which of those commitments to honour."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from fractions import Fraction
from itertools import combinations
from typing import Any

from msgspec import Struct

from chainmark.grader.chain import Chain
from chainmark.grader.facts import Fact, Facts
from chainmark.grader.numbers import ZERO, Matrix, Vector, transpose
from chainmark.grader.tolerance import THREE_FIGURES

_MOST_CARRIED = 5
_PROBABILITIES = ("start", "state", "steady")


class Trust(IntEnum):
    ROUNDED = 0
    """The answer was accepted; it differs from the key only by rounding."""
    SLIPPED = 1
    """The answer was wrong, but near enough to the truth to be an honest slip."""
    DOUBTFUL = 2
    """The answer was far off, so the teacher decides about work that follows from it."""


class Belief(Struct, frozen=True):
    value: Any
    trust: Trust
    answer: Any
    """The answer that it came from."""


def _matrix_trust(own: Matrix, true: Matrix) -> Trust | None:
    entries = [p for row in own for p in row]
    if min(entries) < 0 or max(entries) > 1 or set(entries) <= {0, 1} or Chain(own).rank_one:
        return None

    def same(first: list[Fraction] | Vector, second: list[Fraction] | Vector) -> bool:
        return all(map(THREE_FIGURES.accepts, first, second))

    changed = [pair for pair in zip(transpose(own), transpose(true), strict=True) if not same(*pair)]
    near = len(changed) <= 1 or all(same(sorted(a), sorted(b)) for a, b in changed)
    return Trust.SLIPPED if near else Trust.DOUBTFUL


def _vector_trust(own: Vector, true: Vector) -> Trust | None:
    total = sum(true, ZERO)

    def trivial(vector: Vector) -> bool:
        return len(set(vector)) == 1 or set(vector) <= {0, 1, total}

    if min(own) < 0 or max(own) > total or not any(own) or (trivial(own) and not trivial(true)):
        return None
    one_entry = sum(not THREE_FIGURES.accepts(*pair) for pair in zip(own, true, strict=True)) == 1
    adds_up = any(abs(sum(own, ZERO) - whole) <= whole / 50 for whole in (total, Fraction(1)))
    return Trust.SLIPPED if one_entry or adds_up else Trust.DOUBTFUL


def trust_in_error(fact: Fact, own: Any, true: Any, facts: Facts, *, explained: bool) -> Trust | None:
    """Say how far to follow a wrong value, or None if it is impossible or makes later parts trivial.

    An `explained` error is one that a named slip, or follow-through itself, accounts for.
    """
    trust: Trust | None = Trust.SLIPPED
    if fact[0] in ("T", "power"):
        trust = _matrix_trust(own, true)
    elif fact[0] in _PROBABILITIES:
        trust = None if fact[0] == "state" and own == facts.start else _vector_trust(own, true)
    elif fact[0] in ("eigenvalues", "modes"):
        values = own if fact[0] == "eigenvalues" else [value for value, _ in own]
        trust = trust if all(abs(value) <= 1 for value in values) else None
    elif isinstance(own, Fraction) and not 0 < own < 1:
        trust = None
    return Trust.SLIPPED if explained and trust is not None else trust


def routes(beliefs: Mapping[Fact, Belief], needs: tuple[str, ...]) -> Iterator[dict[Fact, Belief]]:
    """Yield each set of earlier answers that the student may have worked from, the smallest first."""
    useful = [fact for fact in beliefs if fact[0] in needs]
    useful = list(dict.fromkeys(useful[:2] + useful[2 - _MOST_CARRIED :]))
    for size in range(1, len(useful) + 1):
        for chosen in combinations(useful, size):
            yield {fact: beliefs[fact] for fact in chosen}
