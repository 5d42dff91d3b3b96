"""A part that is asked of the question's second matrix."""

from collections.abc import Iterable
from typing import Any

from chainmark.grader.maths.numbers import round_at
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import STEPPING, Fact, Known, Need, OfSecond, Start, TransitionMatrix, of_second
from chainmark.grader.parts.renaming import for_second
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.second_working import found_at_the_change, up_to_the_change
from chainmark.grader.parts.wrapper import Inner, Wrapper
from chainmark.grader.text.document import Block, Paragraph


class OnSecond(Wrapper[Inner], frozen=True, tag="on_second"):
    @property
    def _has_start(self) -> bool:
        return Start in self.part.reads

    @property
    def reads(self) -> tuple[Need, ...]:
        return (*self.part.reads, TransitionMatrix, OfSecond, *(STEPPING if self._has_start else ()))

    def seen(self, facts: Facts) -> Facts:
        return facts.on_second()

    def in_its_letters(self, words: Paragraph) -> Paragraph:
        return for_second(words)

    def prompt(self, facts: Facts) -> list[Block]:
        return list(map(for_second, super().prompt(facts)))

    def working(self, facts: Facts) -> Working:
        before = up_to_the_change(facts) if self._has_start else []
        return [*before, *map(for_second, super().working(facts))]

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if isinstance(fact, OfSecond):
            return super().uses(fact.fact, facts)
        return isinstance(fact, STEPPING if self._has_start else TransitionMatrix)

    def teaches(self, answer: Any, facts: Facts) -> Known:
        return of_second(super().teaches(answer, facts))

    def may_teach(self, answer: Any, facts: Facts) -> list[Known]:
        return list(map(of_second, super().may_teach(answer, facts)))

    def teaches_turned(self, answer: Any, facts: Facts) -> Known:
        return of_second(super().teaches_turned(answer, facts))

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        before = found_at_the_change(facts) if self._has_start else []
        return [*before, *map(OfSecond, super().finds(facts))]

    def fair_roundings(self, facts: Facts) -> Iterable[Any]:
        if not self._has_start or not facts.counted:
            return []
        seen = self.seen(facts)
        return [self.part.solve(seen.starting_at(tuple(round_at(x, 0) for x in seen.start)))]
