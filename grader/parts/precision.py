"""Prints the entries of one matrix, vector or table in working, all to one precision."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from chainmark.grader.maths.numbers import decimal_text, magnitude, round_at
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.text import notation
from chainmark.grader.text.document import Item
from chainmark.grader.text.story import Story

_FINEST_PLACE = -8
_FEWEST_FIGURES = 4
_SMALL_DENOMINATOR = 10_000


def _makes_a_tie(x: Fraction, place: int) -> bool:
    """Whether x, rounded here, might seem to be rounded the wrong way in the answer."""
    shown = round_at(x, place)
    return shown != x and (THREE_FIGURES.on_tie(shown) or shown.denominator == 2)


def _common_place(values: Sequence[Fraction]) -> int | None:
    """Return the place that leaves every value figures to spare, unless some are too small for one."""
    sizes = [magnitude(x) for x in values if x]
    coarsest = min(max(sizes) - notation.WORKING_FIGURES + 1, min(sizes) - _FEWEST_FIGURES + 1, 0)
    for place in range(coarsest, _FINEST_PLACE - 1, -1):
        if not any(_makes_a_tie(x, place) for x in values):
            return place
    return None


def one_precision(values: Sequence[Fraction], story: Story) -> tuple[str, Callable[[Fraction], Item]]:
    """Return the sign to print before these values, and how to print each."""
    if story.fractions and all(x.denominator < _SMALL_DENOMINATOR for x in values):
        return "=", story.number
    if all(map(notation.is_short, values)):
        return "=", notation.exact
    place = _common_place(values)
    if place is None:
        return "≈", notation.near
    return "≈", lambda x: notation.decimal(decimal_text(x, place))
