"""Find the probability of one particular sequence of states."""

from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import (
    ONE,
    ZERO,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Pick, Slips
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.stepping_working import PROBABILITY
from chainmark.grader.parts.working import being, equation
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import (
    Block,
    Maths,
)
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join

_LONGEST = 20
_MOST_IN_A_MARGIN = 4

PRODUCT_OF_MOVES = Criterion("product_of_moves", "M", message("Multiplying the probabilities of successive moves"))
EVERY_MOVE = Criterion("every_move", "A", message("The right probability for every move"))


class Path(Kind, frozen=True, tag="path"):
    skill = "paths"
    scheme: ClassVar[Scheme] = {PRODUCT_OF_MOVES: 2, EVERY_MOVE: 3, PROBABILITY: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "mixed_conventions": PRODUCT_OF_MOVES,
        "first_move_left_out": PRODUCT_OF_MOVES,
    }
    options: ClassVar[dict[str, Option]] = {
        "path": Option("states", "The states in order, beginning with the present one. Left out, they are random."),
        "steps": Option("steps", f"The length of a random path, up to {_LONGEST}.", "3", least=2),
    }

    steps: int
    path: tuple[int, ...] = ()

    def complete(self, facts: Facts, pick: Pick) -> Self:
        if len(self.path) == 2:
            raise Unanswerable("a path needs two or more moves")
        if self.path:
            return replace(self, steps=len(self.path) - 1)
        path = [pick(facts.size)]
        for _ in range(min(self.steps, _LONGEST)):
            targets = [to for to, row in enumerate(facts.chain.whole) if row[path[-1]]]
            path.append(targets[pick(len(targets))])
        return replace(self, steps=len(path) - 1, path=tuple(path))

    def _factors(self, facts: Facts) -> list[Fraction]:
        return [facts.chain.T[to][source] for source, to in pairwise(self.path)]

    def shape(self, facts: Facts) -> Shape:
        return Scalar()

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        if events := story.events_in_turn(self.path):
            task = story.say(
                "Find the probability that, over the next {steps}, {events}.",
                steps=story.steps(self.steps),
                events=events,
            )
        else:
            task = story.say(
                "Find the probability that the next {count} states are {states}, in that order.",
                count=self.steps,
                states=", ".join(story.states[state] for state in self.path[1:]),
            )
        return [join(story.given(self.path[0]), task)]

    def solve(self, facts: Facts) -> Fraction:
        return prod(self._factors(facts), start=ONE)

    def working(self, facts: Facts) -> Working:
        story = facts.story
        route = " → ".join(story.states[state] for state in self.path)
        factors = [story.number(p) for p in self._factors(facts)]
        shown = factors if len(factors) <= _MOST_IN_A_MARGIN else [*factors[:2], "…", factors[-1]]
        rest = [Maths(("×", each)) for each in factors[1:]]
        return [
            story.say("Multiply the probabilities along the path {route}.", route=route),
            Earns(PRODUCT_OF_MOVES, notation.joined(factors[:2], "×")),
            equation(Maths((factors[0],)), *rest, being(self.solve(facts))),
            Earns(EVERY_MOVE, notation.joined(shown, "×")),
        ]

    def slips(self, facts: Facts) -> Slips:
        yield "mixed_conventions", self.solve(facts.mixed())
        yield "added_not_multiplied", sum(self._factors(facts), ZERO)
        yield "every_path_counted", facts.chain.power(self.steps)[self.path[-1]][self.path[0]]

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        later = self._factors(facts)[1:]
        if len(later) > 1:
            yield "first_move_left_out", prod(later, start=ONE)
