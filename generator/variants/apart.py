"""Finds variants that no assignment can have, by drawing probabilities between those of a question's own grid."""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from msgspec.structs import replace

from chainmark.generator.bank.model import Drawn, Question, Shares, Spaced, Tied
from chainmark.grader.maths.expression import Name, walk
from chainmark.grader.maths.numbers import transpose
from chainmark.grader.parts.facts import Facts

_ROUND_STEPS = (Fraction(1, 20), Fraction(1, 100), Fraction(1, 200))


def _finer_step(step: Fraction) -> Fraction:
    """Return the next step that still gives tidy numbers, or the same one if there is none."""
    for finer in _ROUND_STEPS:
        if finer < step and not step % finer:
            return finer
    return step / 2 if step > _ROUND_STEPS[0] else step


def _in_steps(numerators: range, denominator: int, step: Fraction, over: int) -> range:
    factor = over // denominator
    return range(numerators[0] * factor, numerators[-1] * factor + 1, int(step * over))


def _finer_spaced(spaced: Spaced) -> Spaced:
    step = _finer_step(Fraction(spaced.numerators.step, spaced.denominator))
    over = lcm(spaced.denominator, step.denominator)
    return Spaced(spaced.names, _in_steps(spaced.numerators, spaced.denominator, step, over), over)


def _finer_column(column: Shares | Tied) -> Shares | Tied:
    if isinstance(column, Tied):
        entries = tuple(_finer_spaced(each) if isinstance(each, Spaced) else each for each in column.entries)
        return replace(column, entries=entries)
    step = _finer_step(Fraction(min(option.step for option in column.options), column.denominator))
    over = lcm(column.denominator, step.denominator)
    return Shares(over, tuple(_in_steps(each, column.denominator, step, over) for each in column.options), column.rest)


def _is_a_probability(drawn: Drawn, question: Question) -> bool:
    """Whether a named number stands in the matrix. A letter's value is not printed, so it tells no sheets apart."""
    if not isinstance(drawn, Spaced) or drawn.names[0] in question.letters or drawn.row(len(drawn) - 1)[0] > 1:
        return False
    entries = (entry for column in question.columns if isinstance(column, Tied) for entry in column.entries)
    return any(Name(drawn.names[0]) in walk(entry) for entry in entries if not isinstance(entry, Spaced))


def _finer(question: Question) -> Question:
    if not question.columns:
        return question if question.walk else replace(question, grid=_finer_step(question.grid))
    drawn = [
        _finer_spaced(each) if isinstance(each, Spaced) and _is_a_probability(each, question) else each
        for each in question.drawn
    ]
    return replace(question, columns=tuple(map(_finer_column, question.columns)), drawn=tuple(drawn))


def on_finer_grids(question: Question) -> Iterator[Question]:
    """Yield the question with the same ranges, in steps that are smaller each time."""
    while (finer := _finer(question)) != question:
        yield (question := finer)


def _among(x: Fraction, numerators: range, denominator: int) -> bool:
    return (x * denominator).denominator == 1 and int(x * denominator) in numerators


def _can_be_drawn(column: Shares | Tied, drawn: tuple[Fraction, ...]) -> bool:
    if isinstance(column, Tied):
        spaced = [(x, each) for x, each in zip(drawn, column.entries, strict=True) if isinstance(each, Spaced)]
        return all(_among(x, each.numerators, each.denominator) for x, each in spaced)
    options = enumerate(zip(drawn, column.options, strict=True))
    return all(state == column.rest or _among(x, option, column.denominator) for state, (x, option) in options)


def is_off_the_grid(question: Question, facts: Facts) -> bool:
    """Whether the question, as its author wrote it, can never draw this chain."""
    if not question.columns:
        return any((x * question.grid.denominator).denominator > 1 for row in facts.chain.T for x in row)
    for each in question.drawn:
        if isinstance(each, Spaced) and not _among(facts.numbers[each.names[0]], each.numerators, each.denominator):
            return True
    return not all(map(_can_be_drawn, question.columns, transpose(facts.chain.T)))
