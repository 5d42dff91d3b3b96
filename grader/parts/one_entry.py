"""A part cut down to one of its numbers, for a quiz that has only one box."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import Fact, Need
from chainmark.grader.shapes.numeric import Numbers, Scalar
from chainmark.grader.shapes.shape import Shape


class OneEntry(Kind, frozen=True):
    """The part keeps its policy, so each of the whole kind's listed mistakes earns what it does on paper.

    What the whole kind `recognises` is left out. Those families are told by how the entries relate to each other, and
    any one number belongs to them: it is some multiple of the key's entry, and it is one misreading of it.
    """

    whole: Kind
    entry: int

    @property
    def reads(self) -> tuple[Need, ...]:
        return self.whole.reads

    @property
    def last_step(self) -> int:
        return self.whole.last_step

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        return self.whole.uses(fact, facts)

    def most_counted(self, facts: Facts) -> Fraction | int:
        return self.whole.most_counted(facts)

    def _numbers(self, facts: Facts) -> Numbers:
        shape = self.whole.shape(facts)
        assert isinstance(shape, Numbers)
        return shape

    def _each(self, slips: Iterable[tuple[str, Any]], facts: Facts) -> Slips:
        shape = self._numbers(facts)
        size = len(shape.flat(self.whole.solve(facts)))
        for name, value in slips:
            entries = shape.flat(value)
            # A near miss may leave an entry out, or be a vector of zeros that has no scale to pin.
            if len(entries) == size and (any(entries) or not shape.pinning):
                yield name, shape.pinned(value)[self.entry]

    def shape(self, facts: Facts) -> Shape:
        return Scalar(unit=self._numbers(facts).unit)

    def solve(self, facts: Facts) -> Fraction:
        return self._numbers(facts).pinned(self.whole.solve(facts))[self.entry]

    def other_methods(self, facts: Facts) -> Iterable[Fraction]:
        return [self._numbers(facts).pinned(value)[self.entry] for value in self.whole.other_methods(facts)]

    def slips(self, facts: Facts) -> Slips:
        return self._each(self.whole.slips(facts), facts)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        return self._each(self.whole.near_misses(facts, tolerance), facts)
