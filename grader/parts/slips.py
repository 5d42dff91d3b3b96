"""Mistakes in stepping a chain forward or in finding its steady state, which several kinds share."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import isqrt

from chainmark.grader.maths import linear
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import (
    ZERO,
    Vector,
    fractions_over,
    over_one_denominator,
    round_at,
    scale,
    unit_vector,
)
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.shapes.eigen import parallel
from chainmark.grader.shapes.numeric import zero_filled

_BY_HAND = 20  # nobody rounds at each step, or raises entries one by one, for more steps than this
POWERS_TRIED = (5, 10, 20, 50, 100)

VectorSlips = Iterator[tuple[str, Vector]]


def state_slips(facts: Facts, n: int) -> VectorSlips:
    """Yield what each known mistake makes of sₙ."""
    chain, start = facts.chain, facts.start
    if n:
        yield "one_step_short", chain.after(start, n - 1)
        yield "mixed_conventions", chain.transposed.after(start, n)
    yield "one_step_long", chain.after(start, n + 1)
    if 1 < n <= _BY_HAND:
        weights, denominator = over_one_denominator(start)
        sums = [sum([p**n * weight for p, weight in zip(row, weights, strict=True)]) for row in chain.whole]
        yield "entrywise_power", fractions_over(sums, denominator * chain.denominator**n)
    occupied = [state for state, x in enumerate(start) if x]
    if len(occupied) == 1:
        for other in range(chain.size):
            if other != occupied[0]:
                yield "wrong_start", chain.after(unit_vector(chain.size, other, start[occupied[0]]), n)
    if chain.stochastic and len(chain.steady_states) == 1:
        yield "steady_for_state", scale(chain.steady_states[0], facts.total)


def rounded_each_step(facts: Facts, n: int, tolerance: Tolerance) -> VectorSlips:
    if not 1 < n <= _BY_HAND:
        return
    habit = Tolerance("dp", 0 if facts.counted else 2)
    for rule in (tolerance, habit):
        state = facts.start
        for _ in range(n):
            state = tuple([round_at(x, rule.place(x)) for x in facts.chain.after(state, 1)])
        yield "rounded_each_step", state


def steady_slips(facts: Facts) -> VectorSlips:
    size, steady = facts.chain.size, facts.steady()
    yield "mixed_conventions", fractions_over([1] * size, size)
    if max(steady) < 1:
        yield "unscaled_eigenvector", linear.whole_multiple(steady)


def _unsettled_columns(chain: Chain) -> Iterator[Vector]:
    """Yield the columns of the powers that students try, until they are sure to agree to 12 places."""
    for n, following in pairwise((*POWERS_TRIED, 0)):
        power = chain.power(n)
        yield from zip(*power, strict=True)
        rows = [[float(p) for p in row] for row in power]
        gap = sum(max(row) - min(row) for row in rows)
        if gap ** (following // n) < 1e-12:  # the gap between columns shrinks at least as fast as its powers
            return


def steady_near_misses(facts: Facts) -> VectorSlips:
    """Yield answers that may be right, by luck or because the chain settles quickly, and so cannot be vetted."""
    chain, steady = facts.chain, facts.steady()
    for column in _unsettled_columns(chain):
        yield "not_converged", column
    length = Fraction(isqrt(int(linear.dot(steady, steady) * 10**24)), 10**12)
    for divisor in {steady[0], steady[-1], length} - {ZERO}:
        yield "unscaled_eigenvector", scale(steady, 1 / divisor)


def is_unscaled(answer: Sequence[Fraction | None], steady: Vector, tolerance: Tolerance) -> bool:
    """Whether an answer is a multiple of the steady state, in probabilities or in numbers, with the wrong total."""
    entries, total = zero_filled(answer), sum(steady, ZERO)
    if len(entries) != len(steady) or max(steady) == total:  # one state alone has no proportions to find
        return False
    if sum(entries, ZERO) == total:
        return False
    return any(parallel(entries, steady, rule) for rule in {THREE_FIGURES, tolerance})


def project(
    slips: Iterable[tuple[str, Vector]], of: int | None, factor: Fraction | int = 1
) -> Iterator[tuple[str, object]]:
    """Scale each slip's vector, and keep one entry of it if one is asked for."""
    for name, vector in slips:
        if of is None:
            yield name, scale(vector, factor)
        elif factor == 1:
            yield name, vector[of]
        else:
            yield name, vector[of] * factor


def as_counts(facts: Facts, shares: Vector) -> VectorSlips:
    if facts.population:
        yield "count_for_probability", scale(shares, facts.population)


def wrong_entries(vector: Vector, of: int | None) -> Iterator[tuple[str, Fraction]]:
    if of is None:
        return
    for state, x in enumerate(vector):
        if state != of:
            yield "wrong_entry", x
