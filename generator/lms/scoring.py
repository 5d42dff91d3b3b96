"""The tests by which a QTI 2.1 item scores a part. Each looks at the whole answer, and the first to pass counts."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import reduce
from math import isqrt
from typing import NamedTuple

from chainmark.generator.lms import regions
from chainmark.generator.lms.cases import wrong_cases
from chainmark.generator.lms.expressions import (
    all_equal,
    any_way,
    chosen,
    inside,
    joined,
    variable,
    within,
    within_or_empty,
)
from chainmark.generator.lms.judging import NO_CREDIT, Judgement, Marker, option_verdicts
from chainmark.generator.lms.quiz import QuizPart
from chainmark.generator.lms.regions import Filled, Region, Span, Spans, arranged
from chainmark.grader.maths.numbers import sum_of
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.shapes.eigen import Direction
from chainmark.grader.shapes.numeric import Column
from chainmark.grader.shapes.square import Square

_FLOAT_ERROR = Decimal("1e-12")
"""The share of a total by which a player's sum of floats may miss it."""
_ROUNDED_TOTAL = Decimal("0.005")
_ROUNDED_RATIO = Decimal("0.001")
"""Two numbers whose ratio is out by this share can always be explained by rounding to three figures."""
_ANYTHING = (Decimal(-(10**15)), Decimal(10**15))
_ODD_SHARES = (Decimal("0.4373"), Decimal("0.7919"), Decimal("0.1597"))
"""For making up wrong numbers that no known mistake gives."""


class Rule(NamedTuple):
    test: str
    verdict: Judgement


class Scoring(NamedTuple):
    rules: list[Rule]
    tallies: dict[tuple[str, ...], str]
    """Tests, with the variable that counts how many of them pass. Not every player has a working `anyN`."""


def _around(x: Decimal, share: Decimal) -> Spans:
    return ((x - abs(x) * share, x + abs(x) * share),)


class _Scorer:
    """Proposes families of answers that are too large to list. The grader's mark for one member stands for them all."""

    def __init__(self, marker: Marker, boxes: Sequence[str]) -> None:
        self.marker, self.boxes, self.shape, self.right = marker, boxes, marker.shape, marker.right
        self.key = marker.typed_key
        self.tallies: dict[tuple[str, ...], str] = {}
        self.cases = wrong_cases(marker, [*self._unearned_multiples(), *self._copied_but_one_out()])

    def _unearned_multiples(self) -> Iterator[Region]:
        """Yield the multiples of the key that are its percentages, or could be copied from the sheet."""
        if not self.marker.has_total:
            return
        if self.shape.unit == "probability":
            yield self.marker.entered([100 * x for x in self.marker.keys])[1]
        keys = self.marker.exact_key
        ranks = [sorted(range(len(keys)), key=keys.__getitem__).index(place) for place in range(len(keys))]
        for vector in self.marker.part.facts.printed_vectors():
            if len(vector) == len(keys):
                copied = arranged(sorted(map(regions.as_decimal, vector)), ranks)
                multiple = [_around(x * max(copied) / max(keys), _ROUNDED_TOTAL) for x in keys]
                if regions.holds(tuple(multiple), copied):
                    yield regions.only(copied)

    def _copied_but_one_out(self) -> Iterator[Region]:
        """Yield each vector on the sheet, in any order that leaves all its entries right but one."""
        if not isinstance(self.shape, Column):
            return
        for vector in self.marker.part.facts.printed_vectors():
            spare, wrong, copied = list(map(regions.as_decimal, vector)), [], {}
            for place, spans in enumerate(self.right):
                if fitting := [x for x in spare if regions.within(x, spans)]:
                    copied[place] = fitting[0]
                    spare.remove(fitting[0])
                else:
                    wrong.append(place)
            if len(wrong) == len(spare) == 1:
                yield regions.only(self._changed(copied | {wrong[0]: spare[0]}))

    def _verdict(self, family: Hashable, members: Iterable[Filled]) -> Judgement:
        taken = [*(arranged(self.right, order) for order in self.marker.orders), *(case.region for case in self.cases)]
        fresh = (filled for filled in members if not any(regions.holds(region, filled) for region in taken))
        return next((self.marker.verdict(filled, family) for filled in fresh), NO_CREDIT)

    def _exactly(self, count: int, tests: Iterable[str]) -> str:
        name = f"RIGHT_{self.marker.part.letter.upper()}{len(self.tallies) + 1}"
        return within(variable(self.tallies.setdefault(tuple(tests), name)), ((Decimal(count), Decimal(count)),))

    def _changed(self, changes: dict[int, Decimal]) -> Filled:
        return tuple([changes.get(place, x) for place, x in enumerate(self.key)])

    def _ways(self) -> list[tuple[str, ...]]:
        """Return, for each order that is accepted, the box that holds each entry."""
        orders = self.marker.orders
        return [tuple([self.boxes[order.index(place)] for place in range(len(order))]) for order in orders]

    def _totals(self) -> list[list[int]]:
        """Return the places of each group of entries that has a known total."""
        places = range(len(self.key))
        if isinstance(self.shape, Square):
            columns = zip(*self.shape.build(places), strict=True)
            return [list(map(int, column)) for column in columns]
        if self.marker.has_total:
            return [list(places)]
        return []

    def _by_subtraction(self, boxes: Sequence[str], group: list[int]) -> str:
        """Test that a group is right but for one entry at most, which is then what the others leave."""
        own, right = arranged(boxes, group), arranged(self.right, group)
        total = regions.as_decimal(sum_of(arranged(self.marker.keys, group)))
        allowed = [((Decimal(), total),) if self.marker.keys[place] > 0 else self.right[place] for place in group]
        subtracted = [
            within(joined("sum", own), _around(total, _FLOAT_ERROR)),
            inside(own, tuple(allowed)),
            self._exactly(len(group) - 1, map(within_or_empty, own, right)),
        ]
        return joined("or", [inside(own, right), joined("and", subtracted)])

    def right_answer(self) -> Rule:
        totals = self._totals() if self.marker.tolerance.rounds else []
        if totals:
            ways = [[self._by_subtraction(boxes, group) for group in totals] for boxes in self._ways()]
        else:
            ways = [[inside(boxes, self.right)] for boxes in self._ways()]
        return Rule(any_way(ways), Judgement(self.marker.part.marks))

    def listed(self) -> Iterator[Rule]:
        for region, verdict in self.cases:
            test, shared = inside(self.boxes, region), reduce(regions.common, region)
            if verdict.earned and shared and len(region) > 1:
                # An answer with the same number in every box may show no work, though all around it do.
                [number] = next(regions.corners((shared,)))
                yield Rule(joined("and", [test, all_equal(self.boxes)]), self.marker.verdict((number,) * len(region)))
            yield Rule(test, verdict)

    def multiples(self) -> Iterator[Rule]:
        """Any multiple of a vector, such as an eigenvector, or a steady state that was not scaled."""
        keys, tolerance = self.marker.keys, self.marker.tolerance
        if not isinstance(self.shape, Column) or not self.shape.ordered or not any(keys):
            return
        largest = max(range(len(keys)), key=lambda place: abs(keys[place]))
        slack = _ROUNDED_RATIO
        if isinstance(self.shape, Direction) and tolerance != THREE_FIGURES:
            slack = _FLOAT_ERROR
        ratios = [_around(regions.as_decimal(x / keys[largest]), slack) for x in keys]
        quotients = [f"<divide>{box}{self.boxes[largest]}</divide>" for box in self.boxes]
        tests = [inside(quotients, tuple(ratios))]
        if not isinstance(self.shape, Direction):
            scaled = _around(regions.as_decimal(sum_of(keys)), _ROUNDED_TOTAL)
            tests.append(f"<not>{within(joined('sum', self.boxes), scaled)}</not>")
        entries = self.marker.exact_key
        for end in _ANYTHING:
            factors = [(3 + share).copy_sign(end * entries[largest]) for share in _ODD_SHARES]
            verdict = self._verdict("multiple", (tuple([x * factor for x in entries]) for factor in factors))
            side = within(self.boxes[largest], ((min(end, Decimal()), max(end, Decimal())),))
            if verdict.earned:
                yield Rule(joined("and", [side, *tests]), verdict)

    def _limits(self) -> list[Span]:
        """Return ranges, from the narrowest, within which a wrong entry is as possible as any other."""
        if self.shape.unit in ("probability", "count"):
            return [(Decimal(), Decimal(self.marker.most))]
        if self.shape.unit == "percent":
            return [(Decimal(), Decimal(100))]
        return [(Decimal(-1), Decimal(1)), _ANYTHING]

    def _all_but(self, boxes: Sequence[str], wrong: int, limit: Span) -> list[str]:
        right = self._exactly(len(boxes) - wrong, map(within_or_empty, boxes, self.right))
        return [right, *(within_or_empty(box, (limit,)) for box in boxes)]

    def _alike_when_wrong(self) -> list[list[int]]:
        """Group the boxes in which an error is marked alike. In a matrix, only a 0 or a 1 differs from the rest."""
        places = range(len(self.key))
        if not isinstance(self.shape, Square):
            return [[place] for place in places]
        groups = [[place for place in places if (self.key[place] in (0, 1)) == plain] for plain in (False, True)]
        return list(filter(None, groups))

    def one_entry_out(self) -> Iterator[Rule]:
        if len(self.key) == 1:
            return
        for limit in self._limits():
            sure: dict[Judgement, set[int]] = {}
            for group in self._alike_when_wrong():
                spoilt = (self._changed({group[0]: limit[1] * share}) for share in _ODD_SHARES)
                verdict = self._verdict(("one out", self.key[group[0]] in (0, 1)), spoilt)
                sure.setdefault(verdict, set(range(len(self.key)))).difference_update(group)
            for verdict, places in sure.items():
                if verdict.earned or verdict.reason == "one_entry_wrong":
                    ways = [
                        [
                            *self._all_but(boxes, 1, limit),
                            *(within_or_empty(boxes[i], self.right[i]) for i in sorted(places)),
                        ]
                        for boxes in self._ways()
                    ]
                    yield Rule(any_way(ways), verdict)

    def one_misread(self) -> Iterator[Rule]:
        """Two entries of a matrix are wrong, both from one state, and the moves from it still sum to 1."""
        if not isinstance(self.shape, Square):
            return
        groups: dict[Judgement, list[list[int]]] = {}
        for group in self._totals():
            first, second = sorted(group, key=self.key.__getitem__)[-2:]
            both = self.key[first] + self.key[second]
            misread = (self._changed({first: both * share, second: both * (1 - share)}) for share in _ODD_SHARES)
            groups.setdefault(self._verdict(("misread", self.key[first] in (0, 1)), misread), []).append(group)
        for verdict, columns in groups.items():
            if verdict.earned:
                ways = [
                    [
                        *self._all_but(boxes, 2, *self._limits()),
                        joined("or", (self._two_out(boxes, column) for column in columns)),
                    ]
                    for boxes in self._ways()
                ]
                yield Rule(any_way(ways), verdict)

    def _two_out(self, boxes: Sequence[str], group: list[int]) -> str:
        own = arranged(boxes, group)
        right = self._exactly(isqrt(len(boxes)) - 2, map(within_or_empty, own, arranged(self.right, group)))
        return joined("and", [right, within(joined("sum", own), _around(Decimal(1), _ROUNDED_TOTAL + _FLOAT_ERROR))])


def number_scoring(part: QuizPart, names: Sequence[str]) -> Scoring:
    scorer = _Scorer(Marker(part), list(map(variable, names)))
    multiples = list(scorer.multiples())
    # A multiple that is simply right must not be taken for a mistake that happens to be near it.
    right = [rule for rule in multiples if rule.verdict.earned == part.marks]
    unscaled = [rule for rule in multiples if rule not in right]
    rules = [scorer.right_answer(), *right, *scorer.listed(), *unscaled, *scorer.one_entry_out(), *scorer.one_misread()]
    return Scoring(rules, scorer.tallies)


def choice_scoring(part: QuizPart, name: str) -> Scoring:
    verdicts = enumerate(option_verdicts(part))
    return Scoring([Rule(chosen(name, f"{name}_{place}"), each) for place, each in verdicts if each != NO_CREDIT], {})
