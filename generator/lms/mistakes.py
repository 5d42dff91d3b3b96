"""The wrong answers to a quiz part that the grader has a name for, as a student would type them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import permutations
from math import isqrt
from typing import Any, NamedTuple

from chainmark.generator.lms import bounds, regions
from chainmark.generator.lms.quiz import QuizPart
from chainmark.generator.lms.regions import Filled, Region
from chainmark.grader.errors import Unanswerable
from chainmark.grader.marking.attempt import Responses
from chainmark.grader.maths.numbers import sum_of
from chainmark.grader.shapes.eigen import Direction, Unordered
from chainmark.grader.shapes.inaccuracy import reach_of_rounding
from chainmark.grader.shapes.numeric import Column

_MOST_REORDERED = 4
_HUNDREDTH = Decimal("0.01")


class KnownMistake(NamedTuple):
    name: str
    value: Any
    is_slip: bool
    """Otherwise it is a near miss."""
    typed: Filled
    """What a student who makes it puts in the boxes."""
    region: Region
    """All that the grader takes for it."""


def _shortened(x: Decimal, place: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    return x.scaleb(-place).to_integral_value(rounding).scaleb(place)


def to_figures(x: Decimal, figures: int) -> Decimal:
    return _shortened(x, x.adjusted() + 1 - figures)


@lru_cache(maxsize=4096)
def _is_one_figure(x: Decimal) -> bool:
    return x == to_figures(x, 1)


def has_one_figure(filled: Filled) -> bool:
    return all(map(_is_one_figure, filled))


class TriedAnswers:
    """The right answer to a part that asks for numbers, and the wrong ones that are known."""

    def __init__(self, part: QuizPart) -> None:
        assert part.shape
        self.part, self.shape, self.tolerance = part, part.shape, part.tolerance
        self.key = part.kind.solve(part.facts)
        self.keys = [box.key for box in part.boxes]
        self._spell = regions.speller(self.tolerance, count=self.shape.unit == "count")
        self.typed_key, self.right = self.entered(self.keys)

    def entered(self, entries: Sequence[Fraction]) -> tuple[Filled, Region]:
        """Return these numbers to the accuracy that is asked for, and all that the grader takes for them."""
        typed, region = zip(*[self._spell(*x.as_integer_ratio()) for x in entries], strict=True)
        return typed, region

    @cached_property
    def exact_key(self) -> Filled:
        return tuple(map(regions.as_decimal, self.keys))

    @cached_property
    def orders(self) -> list[tuple[int, ...]]:
        """Each order in which the grader accepts the entries: for each box, the place of the entry that it holds."""
        places = range(len(self.keys))
        if self.part.transposable:
            size = isqrt(len(places))
            return [tuple(places), tuple([place % size * size + place // size for place in places])]
        if isinstance(self.shape, Unordered) and len(places) <= _MOST_REORDERED:
            return list(permutations(places))
        return [tuple(places)]

    @cached_property
    def has_total(self) -> bool:
        return isinstance(self.shape, Column) and self.shape.has_total and not self.shape.pinning

    @cached_property
    def printed(self) -> set[Decimal]:
        copied = [regions.as_decimal(x) for vector in self.part.facts.printed_vectors() for x in vector]
        return {Decimal(0), Decimal(1), *copied}

    @cached_property
    def mistakes(self) -> list[KnownMistake]:
        """The slips and near misses that can be entered, and that do not give the right answer."""
        kind, facts = self.part.kind, self.part.facts
        found: dict[tuple[str, Region], KnownMistake] = {}
        for is_slip, listed in ((True, kind.slips(facts)), (False, kind.near_misses(facts, self.tolerance))):
            for name, value in listed:
                if isinstance(self.shape, Direction) and not any(value):
                    continue
                typed, region = self.entered(self.shape.pinned(value))
                if len(region) == len(self.right) and region != self.right:
                    found.setdefault((name, region), KnownMistake(name, value, is_slip, typed, region))
        return list(found.values())

    @cached_property
    def other_ways(self) -> list[tuple[Filled, Region]]:
        """What fair rounding on the way gives, or going on from a printed result, where that is not the key."""
        kind, facts = self.part.kind, self.part.facts
        values = list(kind.fair_roundings(facts))
        for [belief] in Responses(facts, {}).shown:
            with suppress(Unanswerable):
                values.append(kind.solve(facts.believing(belief.taught)))
        entered = dict.fromkeys(self.entered(self.shape.pinned(value)) for value in values)
        return [(typed, region) for typed, region in entered if region != self.right]

    def other_spellings(self, mistake: KnownMistake) -> Iterator[Filled]:
        """Yield a mistake with each entry in turn found by subtraction, and unrounded if that may matter."""
        if not self.has_total:
            return
        others = (each for each in self.mistakes if each.name != mistake.name)
        like_another = any(regions.hits(each.region, mistake.typed) == len(self.keys) - 1 for each in others)
        if like_another or any(map(self.tolerance.on_tie, mistake.value)):
            yield tuple(map(regions.as_decimal, mistake.value))
        total = sum_of(mistake.value)
        if total.denominator == 1 and (short := total.numerator - sum(mistake.typed)):
            for place, x in enumerate(mistake.typed):
                yield (*mistake.typed[:place], x + short, *mistake.typed[place + 1 :])

    @cached_property
    def roundings(self) -> dict[Filled, str]:
        """The key with too few figures, and cut short, each with the way in which it was rounded."""
        if not self.tolerance.rounds:
            return {}
        keys, figures = self.exact_key, self.tolerance.figures
        if self.tolerance.rule == "sf":
            rounded = [tuple([to_figures(x, n) for x in keys]) for n in range(1, figures)]
            places: Sequence[int] = (2, 3)
        else:
            rounded, places = [], range(figures)
        rounded += [tuple([_shortened(x, -n) for x in keys]) for n in places]
        last = map(self.tolerance.place, self.keys)
        cut = [tuple([_shortened(x, place, ROUND_DOWN) for x, place in zip(keys, last, strict=True)])]
        if self.shape.unit == "count":
            cut.append(tuple([_shortened(x, 0, ROUND_DOWN) for x in keys]))
        found = dict.fromkeys(cut, ROUND_DOWN) | dict.fromkeys(rounded, ROUND_HALF_UP)
        return {filled: way for filled, way in found.items() if not regions.holds(self.right, filled)}

    @cached_property
    def close(self) -> Region:
        """What is as near the key as careless rounding would leave it."""
        reach = reach_of_rounding(self.keys, self.tolerance, count=self.shape.unit == "count")
        boxes = []
        for key, far, right in zip(self.keys, reach, self.right, strict=True):
            far = min(far, abs(key))
            low, high = map(Decimal, bounds.ends((key - far, key + far)))
            span = (min(low, right[0][0]), max(high, right[0][1]))
            boxes.append((span, *(other for other in right[1:] if not regions.within(other[0], (span,)))))
        if isinstance(self.shape, Direction):  # the entry that sets the scale is not a rounded one
            first = self.keys.index(Fraction(1))
            boxes[first] = ((Decimal(1), Decimal(1)),)
        return tuple(boxes)

    def is_close(self, filled: Filled) -> bool:
        # `close` is slow to find. Rounding to two figures, or two places, moves no number by more than this.
        gaps = (abs(x - key) - abs(key) / 10 for x, key in zip(filled, self.exact_key, strict=True))
        if self.tolerance.rule == "sf" and self.shape.unit != "count" and max(gaps) > _HUNDREDTH:
            return False
        return regions.holds(self.close, filled)
