"""Asks the grader what an answer to a quiz part earns.

No exporter knows a marking rule. Each proposes answers, and writes down the marks that the grader gives them.
"""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from chainmark.generator.lms import regions
from chainmark.generator.lms.mistakes import TriedAnswers, has_one_figure
from chainmark.generator.lms.quiz import QuizPart
from chainmark.generator.lms.regions import Filled
from chainmark.grader.marking.marks import Mark, Outcome
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.shapes.square import Square

_MOST_MISSES = 3
"""The grader treats no answer differently for having more wrong entries than this."""


class Judgement(NamedTuple):
    earned: float
    reason: str = ""
    """The mistake on which a student is advised, if there is one."""


NO_CREDIT = Judgement(0)


def _verdict(mark: Mark) -> Judgement:
    """An LMS has no teacher to ask, so an answer for review earns nothing there, and is not told to wait for one."""
    if mark.outcome is not Outcome.INCORRECT or mark.reason == "wrong":
        return Judgement(mark.earned)
    return Judgement(mark.earned, mark.reason)


def option_verdicts(part: QuizPart) -> list[Judgement]:
    assert part.pick
    keys = {part.kind: part.kind.solve(part.facts)}
    marks = [mark_question(part.facts, [(part.kind, part.policy, text)], keys)[0] for text in part.pick.answers]
    return list(map(_verdict, marks))


@lru_cache(maxsize=256)
def _precedents(setting: Hashable) -> dict[Hashable, Judgement]:
    """Return the verdicts given so far on parts that are set alike, by the circumstances of each answer."""
    return {}


class Marker(TriedAnswers):
    """Marks one part alone, as in a download.

    An export needs over a hundred verdicts for each sheet, and the variants of a part raise the same few cases. So the
    grader is asked once for each set of circumstances: all that it can notice about an answer.
    """

    def __init__(self, part: QuizPart) -> None:
        super().__init__(part)
        self.policy = replace(part.policy, tolerance=part.tolerance)
        self.credits = dict(self.policy.credits)

    @cached_property
    def _precedents(self) -> dict[Hashable, Judgement]:
        telling = sum(x not in (0, 1) for x in self.exact_key)
        layout = (type(self.shape), self.shape.unit, len(self.keys), self.has_total, min(telling, _MOST_MISSES))
        return _precedents((type(self.part.kind.bare), self.policy, layout))

    @cached_property
    def most(self) -> int:
        """The greatest entry that a chain could give, if they are probabilities or counts."""
        return int(self.part.kind.most_counted(self.part.facts)) if self.shape.unit == "count" else 1

    def _likeness(self, filled: Filled) -> Hashable:
        """Say by how many entries an answer misses the key, and which mistakes it misses by one at most."""
        size = len(filled)
        misses = min(size - regions.hits(self.right, filled), _MOST_MISSES)
        alike = set()
        for each in self.mistakes:
            near = regions.within(filled[0], each.region[0]) or regions.within(filled[-1], each.region[-1])
            if near and (missed := size - regions.hits(each.region, filled)) <= 1:
                alike.add((each.name, each.is_slip, missed))
        return misses, frozenset(alike)

    def _circumstances(self, filled: Filled) -> Hashable:
        numbers, rounding = set(filled), self.roundings.get(filled)
        least, greatest = min(numbers), max(numbers)
        return (
            *(self._likeness(regions.arranged(filled, order)) for order in self.orders),
            rounding or self.is_close(filled),
            (least < 0, greatest > self.most, greatest > 100 * self.most, len(numbers) == 1),
            has_one_figure(filled),
            greatest > 1 and regions.hits(self.right, tuple([x / 100 for x in filled])),
            self.has_total and sum(filled) == round(sum(self.exact_key)),
        )

    def _has_no_precedent(self, filled: Filled, family: Hashable) -> bool:
        """Whether the grader may see more in an answer than its circumstances tell."""
        if self.shape.pinning:  # it has other forms than the one in the boxes
            return True
        if self.shape.unit == "percent" or self.part.kind.bare.worded_by_author:  # no two of these are set alike
            return True
        if isinstance(self.shape, Square):
            # It may be in a convention that the bank refuses, or have each column found by subtraction.
            if not self.part.transposable or self.is_close(filled):
                return True
        elif self.printed.issuperset(filled):  # it may have been copied
            return True
        if family or len(filled) == 1 or filled in self.roundings:
            return False
        return not any(regions.holds(each.region, filled) for each in self.mistakes)  # its kind may recognise it

    def _ask(self, filled: Filled) -> Judgement:
        part = self.part
        text = part.asked.answer([f"{x:f}" for x in filled])
        return _verdict(mark_question(part.facts, [(part.kind, self.policy, text)], {part.kind: self.key})[0])

    def verdict(self, filled: Filled, family: Hashable = None) -> Judgement:
        """Mark an answer. `family` names the way in which it was made up, if it is no listed mistake."""
        if self._has_no_precedent(filled, family):
            return self._ask(filled)
        circumstances = (family, self._circumstances(filled))
        if circumstances not in self._precedents:
            self._precedents[circumstances] = self._ask(filled)
        return self._precedents[circumstances]
