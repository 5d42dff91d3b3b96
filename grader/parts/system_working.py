"""What the working of parts that solve linear equations has in common."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from chainmark.grader.maths.numbers import Vector
from chainmark.grader.parts.scheme import Criterion
from chainmark.grader.text import notation
from chainmark.grader.text.document import Item, Maths, Paragraph
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import maths
from chainmark.grader.text.story import Story

RIGHT_EQUATIONS = Criterion("right_equations", "A", message("The right equations, or the right matrix calculation"))
SOLVING = Criterion("solving", "M", message("Solving the equations, or carrying out the calculation"))

_MOST_BY_HAND = 3
_MOST_IN_A_MARGIN = 3
_UNTIDY = 10**6

Summands = Iterable[tuple[Fraction, Item | None]]


def tidy(solution: Iterable[Fraction]) -> bool:
    return all(x.denominator < _UNTIDY for x in solution)


def by_hand(solution: Vector) -> bool:
    """Whether the equations that have this solution are few and simple enough to solve without a calculator."""
    return len(solution) <= _MOST_BY_HAND and tidy(solution)


def in_brief(terms: Summands, fractions: bool) -> Maths:
    """Print a sum, or only its opening if it is too long for a margin."""
    kept = [(coefficient, symbol) for coefficient, symbol in terms if coefficient]
    if len(kept) <= _MOST_IN_A_MARGIN:
        return notation.combination(kept, fractions)
    return maths(r"{opening} + \ldots", opening=notation.combination(kept[: _MOST_IN_A_MARGIN - 1], fractions))


def rounded_value(letter: Item, x: Fraction) -> Maths:
    return Maths((letter, notation.equals((x,)), notation.near(x)))


def value_of(letter: Item, x: Fraction) -> Maths:
    """Give an unknown its value, as a fraction if that is tidy."""
    if tidy((x,)):
        return Maths((letter, "=", notation.fraction(x)))
    return rounded_value(letter, x)


def listed(story: Story, formulas: Sequence[Maths]) -> Paragraph:
    return story.language.listed([Paragraph((formula,)) for formula in formulas])
