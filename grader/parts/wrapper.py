"""A part of any kind, asked in a changed way. Whatever a wrapper does not change, it leaves to the part inside."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Generic, Self, TypeVar

from msgspec.structs import replace

from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Pick, Slips
from chainmark.grader.parts.known import Fact, Known, Need
from chainmark.grader.parts.scheme import Criterion, Working
from chainmark.grader.parts.working import Masks
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Paragraph

Inner = TypeVar("Inner", bound=Kind)


class Wrapper(Kind, Generic[Inner], frozen=True):
    part: Inner

    def seen(self, facts: Facts) -> Facts:
        """Return the facts as the part inside is to see them."""
        return facts

    def outward(self, value: Any, facts: Facts) -> Any:
        """Turn an answer to the part inside into an answer to this one."""
        return value

    def inward(self, value: Any, facts: Facts) -> Any:
        """Undo `outward`."""
        return value

    def _each(self, values: Iterable[Any], facts: Facts) -> list[Any]:
        return [self.outward(value, facts) for value in values]

    def _named(self, slips: Slips, facts: Facts) -> Slips:
        return ((name, self.outward(value, facts)) for name, value in slips)

    @property
    def bare(self) -> Kind:
        return self.part.bare

    @property
    def reads(self) -> tuple[Need, ...]:
        return self.part.reads

    @property
    def last_step(self) -> int:
        return self.part.last_step

    def complete(self, facts: Facts, pick: Pick) -> Self:
        return replace(self, part=self.part.complete(self.seen(facts), pick))

    def with_options(self, options: Mapping[str, Any]) -> Self:
        return replace(self, part=self.part.with_options(options))

    def for_a_quiz(self) -> Self:
        return replace(self, part=self.part.for_a_quiz())

    def essence(self) -> Self:
        return replace(self, part=self.part.essence())

    def masks(self, facts: Facts) -> Masks:
        return self.part.masks(self.seen(facts))

    def shape(self, facts: Facts) -> Shape:
        return self.part.shape(self.seen(facts))

    def prompt(self, facts: Facts) -> list[Block]:
        return self.part.prompt(self.seen(facts))

    def in_its_letters(self, words: Paragraph) -> Paragraph:
        return self.part.in_its_letters(words)

    def form_of_answer(self, facts: Facts) -> str:
        return self.part.form_of_answer(self.seen(facts))

    def solve(self, facts: Facts) -> Any:
        return self.outward(self.part.solve(self.seen(facts)), facts)

    def working(self, facts: Facts) -> Working:
        return self.part.working(self.seen(facts))

    def slips(self, facts: Facts) -> Slips:
        return self._named(self.part.slips(self.seen(facts)), facts)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        return self._named(self.part.near_misses(self.seen(facts), tolerance), facts)

    def recognises(self, answer: Any, facts: Facts, tolerance: Tolerance) -> Iterable[str]:
        return self.part.recognises(self.inward(answer, facts), self.seen(facts), tolerance)

    def flaws(self, facts: Facts, key: Any) -> Iterable[str]:
        return self.part.flaws(self.seen(facts), self.inward(key, facts))

    def possible(self, answer: Any, facts: Facts) -> bool:
        return self.part.possible(self.inward(answer, facts), self.seen(facts))

    def most_counted(self, facts: Facts) -> Fraction | int:
        return self.part.most_counted(self.seen(facts))

    def line(self, criterion: Criterion) -> str:
        return self.part.line(criterion)

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        return self.part.uses(fact, self.seen(facts))

    def teaches(self, answer: Any, facts: Facts) -> Known:
        return self.part.teaches(self.inward(answer, facts), self.seen(facts))

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return self.part.finds(self.seen(facts))

    def may_teach(self, answer: Any, facts: Facts) -> list[Known]:
        return self.part.may_teach(self.inward(answer, facts), self.seen(facts))

    def teaches_turned(self, answer: Any, facts: Facts) -> Known:
        return self.part.teaches_turned(self.inward(answer, facts), self.seen(facts))

    def other_methods(self, facts: Facts) -> Iterable[Any]:
        return self._each(self.part.other_methods(self.seen(facts)), facts)

    def fair_roundings(self, facts: Facts) -> Iterable[Any]:
        return self._each(self.part.fair_roundings(self.seen(facts)), facts)

    def other_convention(self, facts: Facts) -> Iterable[Any]:
        return self._each(self.part.other_convention(self.seen(facts)), facts)
