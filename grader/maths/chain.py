"""A transition matrix, with its exact powers, state vectors and steady states."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import gcd
from operator import mul

from chainmark.grader.maths.numbers import (
    Matrix,
    Vector,
    fractions_over,
    identity_matrix,
    over_one_denominator,
    transpose,
)
from chainmark.grader.maths.structure import Structure, structure_of

MAX_STEPS = 10_000
_FEW_STEPS = 12
Whole = tuple[tuple[int, ...], ...]


def _multiply(left: Whole, right: Whole) -> Whole:
    columns = transpose(right)
    return tuple([tuple([sum(map(mul, row, column)) for column in columns]) for row in left])


def _balance(flows: list[list[int]]) -> list[int]:
    """Return whole numbers in the ratio of the steady state of one closed class.

    This is state reduction (Grassmann, Taksar and Heyman): route every move through the last state straight to where
    it leads, solve the smaller chain, and then balance the flow into the last state against the flow out.
    """
    if len(flows) == 1:
        return [1]
    if len(flows) == 2:
        return [flows[0][1], flows[1][0]]
    *rows, into_last = flows
    leaving = sum([row[-1] for row in rows])
    smaller = [[x * leaving + row[-1] * y for x, y in zip(row[:-1], into_last, strict=False)] for row in rows]
    common = gcd(*[x for row in smaller for x in row]) or 1
    weights = _balance([[x // common for x in row] for row in smaller])
    weights = [*[weight * leaving for weight in weights], sum(map(mul, weights, into_last))]
    common = gcd(*weights)
    return [weight // common for weight in weights]


class Chain:
    """`T[to][source]` is the probability of moving from `source` to `to`.

    Columns need not sum to 1, because a student's mistyped matrix is followed through too.
    The arithmetic is on `whole`, the numerators of T over one `denominator`.
    """

    def __init__(self, T: Matrix) -> None:
        self.T = T
        self.size = size = len(T)
        flat, self.denominator = over_one_denominator([p for row in T for p in row])
        self.whole: Whole = tuple([tuple(flat[i : i + size]) for i in range(0, size * size, size)])
        self._powers = {1: self.whole}
        self._states: dict[tuple[tuple[int, ...], int], list[int]] = {}

    @cached_property
    def stochastic(self) -> bool:
        return all(min(column) >= 0 and sum(column) == self.denominator for column in transpose(self.whole))

    @property
    def fingerprint(self) -> tuple[int, Whole]:
        """Equal for equal chains, and quick to hash."""
        return self.denominator, self.whole

    @property
    def doubly_stochastic(self) -> bool:
        return all(sum(row) == self.denominator for row in self.whole) and self.stochastic

    @property
    def rank_one(self) -> bool:
        """Whether every column is a multiple of one vector, so that the present says nothing about the next step."""
        lead = max(self.whole)
        total = sum(lead)
        return all(x * total == y * sum(row) for row in self.whole for x, y in zip(row, lead, strict=True))

    @cached_property
    def transposed(self) -> "Chain":
        return Chain(transpose(self.T))

    @cached_property
    def structure(self) -> Structure:
        return structure_of(tuple(tuple([to for to, p in enumerate(column) if p]) for column in transpose(self.whole)))

    def replacing(self, entries: Mapping[tuple[int, int], Fraction]) -> Matrix:
        """Return T with some entries changed, by (to, source)."""
        return tuple(tuple(entries.get((i, j), p) for j, p in enumerate(row)) for i, row in enumerate(self.T))

    def shifted(self, value: Fraction) -> Matrix:
        """Return T − value × I."""
        return self.replacing({(i, i): row[i] - value for i, row in enumerate(self.T)})

    def _whole_power(self, n: int) -> Whole:
        if n not in self._powers:
            half = self._whole_power(n // 2)
            square = _multiply(half, half)
            self._powers[n] = _multiply(square, self.whole) if n % 2 else square
        return self._powers[n]

    def power(self, n: int) -> Matrix:
        """Return Tⁿ."""
        if n == 0:
            return identity_matrix(self.size)
        denominator = self.denominator**n
        return tuple([fractions_over(row, denominator) for row in self._whole_power(n)])

    def _whole_state(self, start: tuple[int, ...], n: int) -> Sequence[int]:
        """Each step is kept, because the slips of a part ask for those on either side of its own."""
        if n == 0:
            return start
        state = self._states.get((start, n))
        if state is None:
            before = self._whole_state(start, n - 1)
            state = self._states[start, n] = [sum(map(mul, row, before)) for row in self.whole]
        return state

    def keeps(self, vector: Vector) -> bool:
        """Whether a step leaves this vector as it is."""
        state, _ = over_one_denominator(vector)
        return self._whole_state(tuple(state), 1) == [x * self.denominator for x in state]

    def after(self, start: Vector, n: int) -> Vector:
        """Return sₙ = Tⁿs₀."""
        state, denominator = over_one_denominator(start)
        if n <= _FEW_STEPS:
            return fractions_over(self._whole_state(tuple(state), n), denominator * self.denominator**n)
        # Squaring costs `size` times as much as a step, so it pays only until the strides are that few.
        stride = 1 << (n // (8 * self.size)).bit_length()
        strides, single_steps = divmod(n, stride)
        for rows, times in ((self._whole_power(stride), strides), (self.whole, single_steps)):
            for _ in range(times):
                state = [sum(map(mul, row, state)) for row in rows]
        return fractions_over(state, denominator * self.denominator**n)

    @cached_property
    def steady_states(self) -> tuple[Vector, ...]:
        """One steady state for each closed class of a stochastic matrix. Every other is a mixture of these."""
        found = []
        for states in self.structure.closed_classes:
            weights = dict(zip(states, _balance([[self.whole[i][j] for j in states] for i in states]), strict=True))
            total = sum(weights.values())
            found.append(fractions_over([weights.get(state, 0) for state in range(self.size)], total))
        return tuple(found)
