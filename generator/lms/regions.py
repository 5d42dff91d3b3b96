"""Sets of ways to fill a part's boxes, as ranges of decimals. These are exact, and far quicker than fractions."""

from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from chainmark.generator.lms import bounds
from chainmark.grader.maths.numbers import from_units
from chainmark.grader.maths.tolerance import Tolerance

Span = tuple[Decimal, Decimal]
"""It holds both its ends."""
Spans = tuple[Span, ...]
Region = tuple[Spans, ...]
"""What each box may hold."""
Filled = tuple[Decimal, ...]
"""A number in each box."""

_Each = TypeVar("_Each")
_FULL = Context(prec=20, rounding=ROUND_DOWN)
_SLIVER = 1000
"""An end that is not accepted is moved in by one part in this many of its range."""
_INSIDE = Decimal("0.013")


def as_decimal(x: Fraction) -> Decimal:
    return _FULL.divide(x.numerator, x.denominator)


def _accepted(x: Fraction, tolerance: Tolerance) -> Spans:
    (low, high), *others = tolerance.intervals(x)
    if tolerance.on_tie(x):  # it may be rounded either way, but what lies short of it may not
        neighbour = low if x > 0 else high
        others.append((neighbour, neighbour))
        low, high = (x, high) if x > 0 else (low, x)
    sliver = (high - low) / _SLIVER
    if not tolerance.accepts(low, x):
        low += sliver
    if not tolerance.accepts(high, x):
        high -= sliver
    return tuple((Decimal(a), Decimal(b)) for a, b in map(bounds.ends, [(low, high), *others]))


@lru_cache(maxsize=8)
def speller(tolerance: Tolerance, *, count: bool) -> Callable[[int, int], tuple[Decimal, Spans]]:
    """Return a function that gives a ratio as a student types it, and the decimals that the grader takes for it."""

    def spelt(x: Fraction) -> tuple[Decimal, Spans]:
        typed = as_decimal(x) if tolerance.rule == "exact" else Decimal(tolerance.text(x))
        return typed, _accepted(x, tolerance)

    @lru_cache(maxsize=8192)
    def standing_for(hundredths: int, place: int) -> tuple[Decimal, Spans]:
        return spelt(from_units(hundredths, place - 2))

    @lru_cache(maxsize=4096)
    def number(n: int, d: int) -> tuple[Decimal, Spans]:
        """Numbers that round alike are accepted alike, and share one result, unless one more figure shows a tie."""
        if not n or not tolerance.rounds:
            return spelt(Fraction(n, d))
        x = _FULL.divide(n, d)
        place = x.adjusted() + 1 - tolerance.figures if tolerance.rule == "sf" else -tolerance.figures
        units, rest = divmod(abs(x).scaleb(2 - place), 100)
        if rest < 45 or rest >= 55:
            rest = Decimal(0 if rest < 45 else 100)
        elif rest != 50:
            rest = Decimal(47 if rest < 50 else 53)
        return standing_for(int((100 * units + rest).copy_sign(x)), place)

    def counted(n: int, d: int) -> tuple[Decimal, Spans]:
        typed, spans = number(n, d)
        nearest = map(Decimal, sorted({(2 * n + d) // (2 * d), -((d - 2 * n) // (2 * d))}))
        return typed, (*spans, *((whole, whole) for whole in nearest if not within(whole, spans)))

    return counted if count else number


def arranged(boxes: Sequence[_Each], order: Sequence[int]) -> tuple[_Each, ...]:
    return tuple([boxes[place] for place in order])


def only(filled: Sequence[Decimal]) -> Region:
    return tuple([((x, x),) for x in filled])


def within(x: Decimal, spans: Spans) -> bool:
    for low, high in spans:  # noqa: SIM110 (this is the innermost loop of an export, and `any` is slower)
        if low <= x <= high:
            return True
    return False


def holds(region: Region, filled: Filled) -> bool:
    return all(map(within, filled, region))


def hits(region: Region, filled: Filled) -> int:
    return sum(map(within, filled, region))


def meet(first: Spans, second: Spans) -> bool:
    for a, b in first:
        for c, d in second:
            if a <= d and c <= b:
                return True
    return False


def common(first: Spans, second: Spans) -> Spans:
    return tuple([(max(a, c), min(b, d)) for a, b in first for c, d in second if a <= d and c <= b])


def overlap(first: Region, second: Region) -> Region | None:
    if not all(map(meet, first, second)):
        return None
    return tuple(map(common, first, second))


def size(region: Region) -> tuple[Decimal, int]:
    """Return a measure by which a region comes before any that holds it."""
    spans = [span for box in region for span in box]
    return sum([high - low for low, high in spans], Decimal()), len(spans)


def _near_the_ends(span: Span) -> Span:
    low, high = span
    if low < 0 < high:
        return Decimal(), Decimal()
    step = (high - low) * _INSIDE
    return low + step, high - step


def corners(region: Region) -> Iterator[Filled]:
    """Yield points that are just inside a region, and far from each other."""
    for which in (0, -1):
        ends = [_near_the_ends(spans[which]) for spans in region]
        for first in (0, 1):
            yield tuple([pair[(place + first) % 2] for place, pair in enumerate(ends)])
        yield from zip(*ends, strict=True)
