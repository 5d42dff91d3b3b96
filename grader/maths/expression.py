"""An author's expression as a tree, and its exact value. The nodes are saved in assignment.json."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor

from msgspec import Struct

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import round_at

# Work is bounded by the size of the numbers, not by a clock, so that every computer deals the same sheets.
MOST_STEPS = 500
_MOST_BITS = 12_000
_MOST_BITS_IN_ALL = 60_000
_MOST_PLACES = 10
_TOO_LONG = "its exact working runs to thousands of digits"


class Term(Struct, frozen=True, array_like=True, cache_hash=True):
    pass


class Number(Term, frozen=True, tag="n"):
    value: Fraction


class Name(Term, frozen=True, tag="v"):
    """A number that is drawn for each student."""

    name: str


class StateName(Term, frozen=True, tag="s"):
    state: int


class Call(Term, frozen=True, tag="c"):
    """A function or an operator, with what it is applied to."""

    function: str
    arguments: "tuple[Expression, ...]"
    second: bool = False
    """Whether it reads the question's second chain."""


Expression = Number | Name | StateName | Call
LookUp = Callable[[Name | Call], Fraction | None]
"""Gives the value of a name, or of a call that is more than arithmetic."""

RELATIONS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
}


def walk(expression: Expression) -> Iterator[Expression]:
    """Yield an expression and everything in it, from left to right."""
    yield expression
    if isinstance(expression, Call):
        for argument in expression.arguments:
            yield from walk(argument)


def names_in(expression: Expression) -> list[str]:
    return list(dict.fromkeys(term.name for term in walk(expression) if isinstance(term, Name)))


def _bits(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def _quotient(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise Unanswerable("it divides by zero")
    return top / bottom


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise Unanswerable("a power is not a whole number, so the value would not be exact")
    if _bits(base) * abs(exponent) > _MOST_BITS:
        raise Unanswerable(_TOO_LONG)
    raised = base ** abs(int(exponent))
    return raised if exponent >= 0 else _quotient(Fraction(1), raised)


def _rounded(x: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    if places.denominator != 1 or abs(places) > _MOST_PLACES:
        raise Unanswerable(f"the places to round to must be a whole number, up to {_MOST_PLACES}")
    return round_at(x, -int(places))


_ARITHMETIC: dict[str, Callable[..., Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "^": _power,
    "negative": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "round": _rounded,
    "floor": lambda x: Fraction(floor(x)),
    "ceil": lambda x: Fraction(ceil(x)),
}


def _applied(function: str, values: Sequence[Fraction]) -> Fraction:
    if function in RELATIONS:
        return Fraction(RELATIONS[function](*values))
    return _ARITHMETIC[function](*values)


def evaluate(expression: Expression, look_up: LookUp) -> Fraction:
    """Return the exact value, or raise `Unanswerable`. A comparison is 1 if it holds, and otherwise 0."""
    spent = 0

    def value_of(term: Expression) -> Fraction:
        nonlocal spent
        if isinstance(term, Number):
            return term.value
        assert not isinstance(term, StateName)
        value = look_up(term)
        if value is None:
            assert isinstance(term, Call)
            value = _applied(term.function, [value_of(argument) for argument in term.arguments])
        spent += _bits(value)
        if _bits(value) > _MOST_BITS or spent > _MOST_BITS_IN_ALL:
            raise Unanswerable(_TOO_LONG)
        return value

    return value_of(expression)


def with_numbers(expression: Expression, numbers: Mapping[str, Fraction]) -> Fraction:
    """Evaluate an expression that reads nothing from a chain."""
    return evaluate(expression, lambda term: numbers[term.name] if isinstance(term, Name) else None)


def is_times_100(expression: Expression) -> bool:
    if isinstance(expression, Call) and expression.function in ("*", "/", "round"):
        factors = expression.arguments if expression.function == "*" else expression.arguments[:1]
        return any(map(is_times_100, factors))
    return expression == Number(Fraction(100))


def is_made_whole(expression: Expression) -> bool:
    """Whether an expression ends by rounding to a whole number, or to a multiple of one."""
    match expression:
        case Call("round" | "floor" | "ceil", (_,)):
            return True
        case Call("*", (rounded, Number(unit))) | Call("*", (Number(unit), rounded)):
            return unit.denominator == 1 and is_made_whole(rounded)
    return False
