"""An author's expression as algebra in the question's letters."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import lettered
from chainmark.grader.maths.expression import Call, Expression, Name, Number, names_in, walk, with_numbers
from chainmark.grader.maths.numbers import scale, transpose, unit_vector
from chainmark.grader.maths.quotient import Quotient, constant, letter
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import AlgebraFor, LetteredMatrix
from chainmark.grader.parts.readings import AT_A_TIME, Reading, is_count, reads_chain, resolved

_OPERATORS: dict[str, Callable[..., Quotient]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "negative": operator.neg,
}


def as_algebra(
    expression: Expression,
    letters: Sequence[str],
    numbers: Mapping[str, Fraction],
    look_up: Callable[[Call], Quotient | None] = lambda _: None,
) -> Quotient:
    if isinstance(expression, Name) and expression.name in letters:
        return letter(letters.index(expression.name))
    if isinstance(expression, Number | Name):
        return constant(with_numbers(expression, numbers))
    assert isinstance(expression, Call)
    if (found := look_up(expression)) is not None:
        return found
    if set(names_in(expression)).isdisjoint(letters) and not any(map(reads_chain, walk(expression))):
        return constant(with_numbers(expression, numbers))
    if expression.function not in _OPERATORS:
        raise Unanswerable(f"{expression.function}(...) cannot be written in terms of a letter")
    return _OPERATORS[expression.function](
        *(as_algebra(each, letters, numbers, look_up) for each in expression.arguments)
    )


def _read_in_letters(reading: Reading, facts: Facts) -> Quotient:
    T = facts.in_letters()
    if reading.second:
        raise Unanswerable("only the first matrix can have letters")
    if reading.function == "population":
        return constant(facts.population)
    if reading.function == "eigenvalue":
        return constant(1) if reading.n == 1 else lettered.other_eigenvalue(T)
    if reading.function == "move":
        return lettered.after(T, unit_vector(facts.size, reading.states[0]), reading.n)[reading.states[1]]
    whole = facts.population if is_count(reading, facts) else 1
    if reading.function in AT_A_TIME:
        return lettered.after(T, scale(facts.shares(0), whole), reading.n)[reading.states[0]]
    return lettered.steady_state(T)[reading.states[0]] * constant(whole)


def in_letters(expression: Expression, facts: Facts, extra_steps: int = 0) -> Quotient:
    """Work an expression out, with a student's own algebra for any piece of it that they found in an earlier part."""

    def look_up(call: Call) -> Quotient | None:
        if AlgebraFor(call) in facts.known:
            return facts.known[AlgebraFor(call)]
        if not reads_chain(call):
            return None
        reading = resolved(call, facts)
        if reading.function in (*AT_A_TIME, "move") and not reading.given:
            reading = replace(reading, n=reading.n + extra_steps)
        return _read_in_letters(reading, facts)

    return as_algebra(expression, facts.letters, facts.numbers, look_up)


def slips_in_letters(expression: Expression, facts: Facts) -> Iterator[tuple[str, Quotient]]:
    """Yield what the usual mistakes in stepping make of an expression, where that is anything else."""
    turned = facts.believing(LetteredMatrix().being(transpose(facts.in_letters())))
    for name, own, extra in (
        ("mixed_conventions", turned, 0),
        ("one_step_short", facts, -1),
        ("one_step_long", facts, 1),
    ):
        with suppress(Unanswerable):
            if not (value := in_letters(expression, own, extra)).same_as(in_letters(expression, facts)):
                yield name, value
