"""What a student's value for an author's expression commits them to, for the parts that follow."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.expression import Expression
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import (
    NOTHING,
    AllEigenvalues,
    Fact,
    JourneyEnd,
    Known,
    MatrixPower,
    OfSecond,
    ShareAt,
    StateAt,
    SteadyShare,
    SteadyVector,
    ValueOf,
    of_second,
)
from chainmark.grader.parts.readings import AT_A_TIME, Reading, is_count, read, value_of
from chainmark.grader.parts.value_slips import worked_readings


def _as_a_fact(reading: Reading, value: Fraction, facts: Facts) -> Known:
    share = value / facts.population if is_count(reading, facts) else value
    if reading.function in AT_A_TIME:
        return ShareAt(reading.n, reading.states[0]).being(share)
    if reading.function == "move":
        return JourneyEnd(reading.n, *reading.states).being(share)
    if reading.function == "steady" or (reading.function == "limit" and len(facts.chain.steady_states) == 1):
        return SteadyShare(reading.states[0]).being(share)
    return NOTHING


def _undone(expression: Expression, answer: Fraction, facts: Facts) -> Known:
    """Work back to the one value that took work, if the expression is linear in it."""
    worked = worked_readings(expression, facts)
    if len(worked) != 1:
        return NOTHING

    def when_it_is(x: Fraction) -> Fraction:
        return value_of(expression, facts, lambda reading, facts: x if reading in worked else read(reading, facts))

    true = read(worked[0], facts)
    try:
        here, near, far = (when_it_is(true + Fraction(gap, 7)) for gap in (0, 1, 100))
    except Unanswerable:
        return NOTHING
    slope = 7 * (near - here)
    if not slope or far - here != 100 * (near - here):
        return NOTHING
    taught = _as_a_fact(worked[0], true + (answer - here) / slope, worked[0].home(facts))
    return of_second(taught) if worked[0].second else taught


def taught_by(expression: Expression, answer: Fraction, facts: Facts) -> Known:
    return ValueOf(expression).being(answer) | _undone(expression, answer, facts)


def _found(reading: Reading, facts: Facts) -> list[Fact[Any]]:
    if reading.function in AT_A_TIME:
        return [StateAt(reading.n)]
    if reading.function == "move":
        return [MatrixPower(reading.n)]
    if reading.function == "eigenvalue":
        return [AllEigenvalues()]
    return [SteadyVector()] if len(facts.chain.steady_states) == 1 else []


def found_by(expression: Expression, facts: Facts) -> Iterator[Fact[Any]]:
    """Yield what the working for an expression writes down."""
    yield ValueOf(expression)
    for reading in worked_readings(expression, facts):
        found = _found(reading, reading.home(facts))
        yield from map(OfSecond, found) if reading.second else found
