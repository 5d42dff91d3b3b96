"""Names the careless rounding that turns a key into an answer, and says how far such rounding reaches."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from chainmark.grader.maths.numbers import from_units, in_units, magnitude, over_one_denominator, round_at
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance

WHOLE = Tolerance("dp", 0)
_TWO_FIGURES = Tolerance("sf", 2)
_Shorten = Callable[[Fraction, int], Fraction]
_Way = tuple[str, _Shorten, Tolerance]


def _cut(x: Fraction, place: int) -> Fraction:
    top, bottom = in_units(x, place)
    return from_units(top // bottom if top > 0 else -(-top // bottom), place)


@lru_cache(maxsize=32)
def _ways(tolerance: Tolerance, count: bool) -> list[_Way]:
    """Rounding can explain an answer in several ways at once, so the plainest come first."""
    if tolerance.rule == "sf":
        coarser = [Tolerance("sf", n) for n in range(1, tolerance.figures)] + [Tolerance("dp", n) for n in (2, 3)]
    else:
        coarser = [Tolerance("dp", n) for n in range(tolerance.figures)]
    ways: list[_Way] = [("too_few_figures", round_at, rule) for rule in coarser]
    ways.append(("truncated", _cut, tolerance))
    if count:
        ways.append(("truncated", _cut, WHOLE))
    return ways


def careless_rounding(
    entries: Sequence[Fraction], keys: Sequence[Fraction], tolerance: Tolerance, *, count: bool
) -> str | None:
    for name, shorten, rule in _ways(tolerance, count):
        if all(x == shorten(wanted, rule.place(wanted)) for x, wanted in zip(entries, keys, strict=True)):
            return name
    return None


def beyond_one_figure(entries: Sequence[Fraction | None]) -> bool:
    return any(x and x != round_at(x, magnitude(x)) for x in entries)


def _reach(key: Fraction, roundings: Sequence[Fraction]) -> Fraction:
    third_figure = from_units(1, THREE_FIGURES.place(key)) if key else key
    (exact, least, *rounded), denominator = over_one_denominator([key, third_figure, *roundings])
    return Fraction(max([least, *(abs(x - exact) for x in rounded)]), denominator)


def reach_of_rounding(keys: Sequence[Fraction], tolerance: Tolerance, *, count: bool) -> list[Fraction]:
    """Return how far from each key a careless rounding that keeps two figures lies, or else one in its third figure."""
    ways: list[tuple[_Shorten, Tolerance]] = [(round_at, _TWO_FIGURES)]
    if tolerance.rounds:
        ways += [(shorten, rule) for _, shorten, rule in _ways(tolerance, count)]
    shortened = [[shorten(key, rule.place(key)) for key in keys] for shorten, rule in dict.fromkeys(ways)]
    kept = list(filter(beyond_one_figure, shortened))
    return [_reach(key, [entries[place] for entries in kept]) for place, key in enumerate(keys)]
