"""The kinds of part that are answered by choosing."""

from itertools import permutations
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Pick, Slips
from chainmark.grader.parts.known import (
    Fact,
)
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Options, Paragraph


class MultipleChoice(Kind, frozen=True):
    """Four lettered options, of which three are slips."""

    marks = 1
    mistakes: ClassVar[tuple[str, str, str]]

    offered: tuple[str, ...] = ()
    """The options as printed: "right", and the names of the mistakes."""

    @property
    def _names(self) -> tuple[str, ...]:
        return ("right", *self.mistakes)

    def question(self, facts: Facts) -> Paragraph:
        raise NotImplementedError

    def choices(self, facts: Facts) -> list[Paragraph]:
        """Return the right option, and then one for each of `mistakes`."""
        raise NotImplementedError

    def complete(self, facts: Facts, pick: Pick) -> Self:
        orders = list(permutations(self._names))
        return replace(self, offered=orders[pick(len(orders))])

    def essence(self) -> Self:
        return replace(self, offered=())

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        return False

    def chosen(self, answer: tuple[int, ...]) -> int:
        """Return the place in `choices` of the option that a student chose."""
        return self._names.index(self.offered[answer[0]])

    def shape(self, facts: Facts) -> Shape:
        return Choice(tuple("ABCD"))

    def prompt(self, facts: Facts) -> list[Block]:
        choices = self.choices(facts)
        shuffled = [choices[self._names.index(name)] for name in self.offered]
        return [self.question(facts), Options(tuple(zip("ABCD", shuffled, strict=True)))]

    def solve(self, facts: Facts) -> tuple[int, ...]:
        return (self.offered.index("right"),)

    def slips(self, facts: Facts) -> Slips:
        for mistake in self.mistakes:
            yield mistake, (self.offered.index(mistake),)


YES, NO = (0,), (1,)


class YesOrNo(Kind, frozen=True):
    skill = "classifying chains"
    marks = 1

    def holds(self, facts: Facts) -> bool:
        raise NotImplementedError

    def shape(self, facts: Facts) -> Shape:
        return Choice((facts.story.language.phrase("Yes"), facts.story.language.phrase("No")))

    def solve(self, facts: Facts) -> tuple[int, ...]:
        facts.stochastic_chain()
        return YES if self.holds(facts) else NO
