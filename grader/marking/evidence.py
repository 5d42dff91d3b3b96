"""Tells a slip from an invention.

Any number is one error from any other, and so is any pair that sums to 1. So an error explains an answer only when
the rest of it shows that the sheet was read: it must hold one of the key's own numbers, other than 0 and 1.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import permutations
from typing import Any

from chainmark.grader.marking.marks import Answer
from chainmark.grader.marking.markscheme import ONLY_ZEROS_AND_ONES
from chainmark.grader.maths.numbers import ZERO, Geometric, Matrix, Vector, transpose
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.parts.balance import balances, false_equations, miscopied_places
from chainmark.grader.parts.facts import Facts
from chainmark.grader.shapes.algebraic import Formula, System
from chainmark.grader.shapes.eigen import (
    Direction,
    Factors,
    Modes,
    Unordered,
    has_unequal_entries,
    parallel,
    parallel_but_for_one,
)
from chainmark.grader.shapes.in_letters import InLetters
from chainmark.grader.shapes.inaccuracy import beyond_one_figure
from chainmark.grader.shapes.numeric import Column, Numbers, Scalar, zero_filled
from chainmark.grader.shapes.polynomial import Polynomial
from chainmark.grader.shapes.shape import Grade, Shape
from chainmark.grader.shapes.square import Square

Same = Callable[[Fraction, Fraction], bool]
_MOST_REORDERED = 4


def _sameness(answer: Answer) -> Same:
    count = isinstance(answer.shape, Numbers) and answer.shape.unit == "count"
    tolerance = answer.policy.tolerance

    def same(own: Fraction, true: Fraction) -> bool:
        if tolerance.accepts(own, true, count=count):
            return True
        return tolerance != THREE_FIGURES and THREE_FIGURES.accepts(own, true, count=count)

    return same


def _telling(x: Fraction) -> bool:
    return x.as_integer_ratio() not in ((0, 1), (1, 1))


def _numbers_in(shape: Shape, value: Any) -> Sequence[Fraction | None]:
    match shape:
        case Numbers():
            return shape.flat(value)
        case Factors():
            return [x for eigenvalue, vector in value for x in (eigenvalue, *vector)]
        case Formula() | System():
            return [x for row in value for x in row]
        case Polynomial():
            return list(value)
    return ()


def _shares_a_mode(own: Modes, true: Modes, same: Same) -> bool:
    """Whether P and D hold one of the sheet's own eigenvalues, or the ratio in one of its eigenvectors."""
    for value, vector in true:
        if _telling(value) and any(same(x, value) for x, _ in own):
            return True
        if has_unequal_entries(vector) and any(parallel(column, vector, THREE_FIGURES) for _, column in own):
            return True
    return False


def _shares_a_coefficient(answer: Answer, value: Vector, key: Vector, same: Same) -> bool:
    """The value is monic. If its leading coefficient is the wrong one, the others are right only as they were typed."""
    sizes = {abs(x) for x in (*value, *answer.values[0])}
    return any(same(x, abs(true)) for true in key if _telling(abs(true)) for x in sizes)


def shares_a_number(answer: Answer, value: Any, key: Any) -> bool:
    """Whether an answer that is nearly right holds anything that could only have come from the sheet."""
    shape, same = answer.shape, _sameness(answer)
    if isinstance(shape, Numbers):
        entries = [x for x in shape.flat(value) if x is not None]
        return any(same(x, true) for true in shape.flat(key) if _telling(true) for x in entries)
    if ONLY_ZEROS_AND_ONES in dict(answer.policy.credits):  # format 1 asked this of nothing but plain numbers
        return True
    if isinstance(shape, InLetters):
        return any(own.same_as(true) and true.number not in (0, 1) for own, true in zip(value, key, strict=True))
    if isinstance(shape, Factors):
        return _shares_a_mode(value, key, same)
    if isinstance(shape, Polynomial):
        return _shares_a_coefficient(answer, value, key, same)
    return True


def has_two_figures(answer: Answer, value: Any) -> bool:
    """Whether a rounded answer says more than a guess would. One figure is right for one sheet in ten."""
    return beyond_one_figure(_numbers_in(answer.shape, value))


def _in_any_order(vector: Vector) -> list[tuple[int, int]]:
    return sorted([x.as_integer_ratio() for x in vector])  # many times quicker than sorting the fractions


def is_copied(answer: Answer, value: Any, facts: Facts) -> bool:
    """Whether a vector holds just the numbers of one on the sheet."""
    shape = answer.shape
    if not isinstance(shape, Column) or shape.lettered or isinstance(shape, Direction):
        return False
    own = _in_any_order(zero_filled(value))
    return any(_in_any_order(vector) == own for vector in facts.printed_vectors())


def took_work(answer: Answer, value: Any, facts: Facts, *, possible: bool) -> bool:
    """Whether an answer that a slip explains is more than could be copied from the sheet, or guessed."""
    shape = answer.shape
    entries = zero_filled(_numbers_in(shape, value))
    if isinstance(shape, Direction):
        return has_unequal_entries(entries)
    if isinstance(shape, Factors | Formula | Polynomial | System):
        return any(_telling(abs(x)) for x in entries)
    if not isinstance(shape, Scalar | Column) or shape.unit == "whole":
        return True
    if len(entries) == 1 and not possible and not beyond_one_figure(entries):
        return False
    if len(entries) > 1 and len(set(entries)) == 1:
        return False
    if len(entries) == 1 and any(entries[0] in vector for vector in facts.printed_vectors()):
        return False
    return any(map(_telling, entries)) and not is_copied(answer, value, facts)


def _wrong_places(own: Sequence[Fraction], true: Sequence[Fraction], same: Same) -> list[int]:
    return [place for place, pair in enumerate(zip(own, true, strict=True)) if not same(*pair)]


def _one_change(own: Vector, true: Vector, same: Same) -> bool:
    """Whether one entry is wrong, perhaps with a second that was then found by subtraction."""
    wrong = _wrong_places(own, true, same)
    if len(wrong) != 2:
        return len(wrong) < 2
    return abs(sum(own, ZERO) - sum(true, ZERO)) <= sum(map(abs, true), ZERO) / 200


def _rearranged(own: Vector, true: Vector, same: Same) -> bool:
    return any(map(_telling, true)) and not _wrong_places(sorted(own), sorted(true), same)


def _rest_tells(own: Vector, true: Vector, same: Same) -> bool:
    return any(same(x, wanted) and _telling(wanted) for x, wanted in zip(own, true, strict=True))


def _in_vector(own: Vector, true: Vector, same: Same, shape: Column, facts: Facts) -> bool:
    if _rearranged(own, true, same):
        return True
    if not _one_change(own, true, same) or (not shape.has_total and len(_wrong_places(own, true, same)) > 1):
        return False
    if _rest_tells(own, true, same):
        return True
    # Counts that are close, and that add up to the sheet's own, show that it was read even if none is right.
    close = all(abs(x - wanted) <= sum(true, ZERO) / 20 for x, wanted in zip(own, true, strict=True))
    return facts.counted and shape.unit == "count" and close


def _states_reordered(own: Matrix, true: Matrix, same: Same) -> bool:
    """Whether the states were taken in another order, down the side, along the top, or both."""
    if len(true) > _MOST_REORDERED:
        return False
    usual = tuple(range(len(true)))
    entries = [p for row in own for p in row]
    for order in permutations(usual):
        for rows, columns in ((order, usual), (usual, order), (order, order)):
            if all(map(same, entries, (true[i][j] for i in rows for j in columns))):
                return True
    return False


def _in_matrix(own: Matrix, true: Matrix, same: Same) -> bool:
    columns = list(zip(transpose(own), transpose(true), strict=True))
    changed = [pair for pair in columns if _wrong_places(*pair, same)]
    if len(changed) != 1:
        return _states_reordered(own, true, same)
    if _rearranged(*changed[0], same):
        return True
    return _one_change(*changed[0], same) and any(_rest_tells(*pair, same) for pair in columns)


def _in_formula(own: Geometric, true: Geometric, same: Same) -> bool:
    if len(own) != len(true) or len(true) < 2:
        return False
    (own_bases, own_sizes), (bases, sizes) = transpose(own), transpose(true)
    wrong_bases = _wrong_places(own_bases, bases, same)
    if wrong_bases:
        return len(wrong_bases) == 1 and not _wrong_places(own_sizes, sizes, same)
    return _one_change(own_sizes, sizes, same)


def _in_system(own: Matrix, facts: Facts) -> bool:
    false = false_equations(own, facts)
    if len(false) == 1 and any(sorted(map(abs, false[0])) == sorted(map(abs, row)) for row in balances(facts.chain)):
        return True  # a sign, or two coefficients exchanged
    return bool(miscopied_places(own, facts))


def one_error(answer: Answer, own: Any, key: Any, facts: Facts) -> bool:
    """Whether a single error explains a wrong answer."""
    shape, same = answer.shape, _sameness(answer)
    match shape:
        case Square():
            return _in_matrix(own, key, same)
        case Direction():
            return parallel_but_for_one(own, key)
        case Unordered() | Factors():
            nearly = shape.compare(own, key, answer.policy.tolerance).grade is Grade.NEARLY
            return nearly and shares_a_number(answer, own, key)
        case Column():
            return _in_vector(own, key, same, shape, facts)
        case Formula():
            return _in_formula(own, key, same)
        case System():
            return _in_system(own, facts)
        case InLetters():
            return shape.has_one_column_wrong(own, key)
    return False
