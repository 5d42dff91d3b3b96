"""A transition matrix with letters in it, and what follows from one. It is saved in assignment.json."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import ZERO, Vector
from chainmark.grader.maths.quotient import Quotient, constant, degree

MAX_STATES = 4
_MOST_STEPS = 6
_PIECES = 200
_HALVINGS = 60
_TIDY = 10**6
LetteredEntries = tuple[Quotient, ...]
LetteredRows = tuple[LetteredEntries, ...]


class Lettering(Struct, frozen=True):
    letters: tuple[str, ...]
    T: LetteredRows


def total(entries: Sequence[Quotient]) -> Quotient:
    return sum(entries, constant(0))


def _without(rows: LetteredRows, row: int, column: int) -> LetteredRows:
    return tuple((*each[:column], *each[column + 1 :]) for place, each in enumerate(rows) if place != row)


def _determinant(rows: LetteredRows) -> Quotient:
    if not rows:
        return constant(1)
    terms = [entry * _determinant(_without(rows, 0, column)) for column, entry in enumerate(rows[0])]
    return total(terms[::2]) - total(terms[1::2])


def balancing_weights(T: LetteredRows) -> LetteredEntries:
    """Return an eigenvector for 1. Its entries are the principal minors of I − T (the Markov chain tree theorem)."""
    if not all(total(column).same_as(constant(1)) for column in zip(*T, strict=True)):
        raise Unanswerable("the matrix is not a transition matrix")
    less = tuple(tuple(constant(i == j) - entry for j, entry in enumerate(row)) for i, row in enumerate(T))
    weights = tuple(_determinant(_without(less, state, state)) for state in range(len(T)))
    if not total(weights).top:
        raise Unanswerable("the steady state is not unique")
    return weights


def steady_state(T: LetteredRows) -> LetteredEntries:
    weights = balancing_weights(T)
    return tuple(weight / total(weights) for weight in weights)


def other_eigenvalue(T: LetteredRows) -> Quotient:
    if len(T) != 2:
        raise Unanswerable("an eigenvalue is found in terms of a letter only for two states")
    return T[0][0] + T[1][1] - constant(1)


def after(T: LetteredRows, start: Vector, n: int) -> LetteredEntries:
    if n > _MOST_STEPS:
        raise Unanswerable(f"a chain with letters is followed for up to {_MOST_STEPS} steps")
    state = tuple(map(constant, start))
    for _ in range(n):
        state = tuple(total([p * x for p, x in zip(row, state, strict=True)]) for row in T)
    return state


def allowed_range(T: LetteredRows, place: int) -> tuple[Fraction, Fraction]:
    """Return the values of a matrix's only letter for which no entry is negative. Each entry is linear in it."""
    lows, highs = list[Fraction](), list[Fraction]()
    for entry in (entry for row in T for entry in row if entry.number is None):
        if not entry.is_polynomial or degree(entry.top) > 1:
            raise Unanswerable("an entry is not linear in the letter")
        start = entry.given({place: ZERO}).at(())
        slope = entry.given({place: Fraction(1)}).at(()) - start
        (lows if slope > 0 else highs).append(-start / slope)
    if not lows or not highs or max(lows) >= min(highs):
        raise Unanswerable("no value of the letter gives a transition matrix")
    return max(lows), min(highs)


def _bisected(polynomial: Quotient, low: Fraction, high: Fraction) -> Fraction:
    """Return the root between two values, exactly if it is a simple fraction and otherwise to 15 places."""
    rising = polynomial.at((low, low)) < 0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if (polynomial.at((middle, middle)) < 0) == rising:
            low = middle
        else:
            high = middle
    tidy = low.limit_denominator(_TIDY)
    return round(low, 15) if polynomial.at((tidy, tidy)) else tidy


def crossings(difference: Quotient, low: Fraction, high: Fraction) -> list[Fraction]:
    """Return where an expression in one letter passes through 0, strictly between two values."""
    top = Quotient(difference.top)
    if not degree(top.top):
        return []
    pieces = 1 if degree(top.top) == 1 else _PIECES
    points = [low + (high - low) * piece / pieces for piece in range(pieces + 1)]
    signs = [(x, value > 0) for x in points if (value := top.at((x, x)))]
    return [_bisected(top, x, y) for (x, first), (y, second) in pairwise(signs) if first != second]
