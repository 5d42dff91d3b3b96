"""Find an unknown in T from the sum of the probabilities that leave a state."""

from fractions import Fraction
from typing import ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.maths.numbers import (
    ZERO,
    transpose,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Pick, Slips, pick_from
from chainmark.grader.parts.known import Known, TransitionMatrix
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.working import Masks
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import (
    Block,
    Display,
)
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, maths

SUM_TO_ONE = Criterion("sum_to_one", "M", message("Making the probabilities of the moves from one state sum to 1"))
TERMS_COLLECTED = Criterion("terms_collected", "A", message("The right equation, with its terms collected"))
VALUE_OF_P = Criterion("value_of_p", "A", message("The value of $p$"))


class Parameter(Kind, frozen=True, tag="parameter"):
    """Two moves from `source` are printed as p and as `times` × p + `plus`."""

    skill = "unknown probabilities"
    scheme: ClassVar[Scheme] = {SUM_TO_ONE: 2, TERMS_COLLECTED: 3, VALUE_OF_P: 1}
    proves: ClassVar[dict[str, Criterion]] = {"terms_miscollected": SUM_TO_ONE, "did_not_divide": TERMS_COLLECTED}

    source: int = 0
    first: int = 0
    second: int = 0
    times: int = 1
    plus: Fraction = ZERO

    def complete(self, facts: Facts, pick: Pick) -> Self:
        pairs = [
            (source, first, second)
            for source, column in enumerate(transpose(facts.chain.whole))
            for first, small in enumerate(column)
            for second, large in enumerate(column)
            if 0 < small < large
        ]
        source, first, second = pick_from(pairs, pick, "no state has two moves with different probabilities")
        small, large = facts.chain.T[first][source], facts.chain.T[second][source]
        times = large // small
        if large % small:
            times = min(times, 1 + pick(3))
        return replace(self, source=source, first=first, second=second, times=times, plus=large - times * small)

    def masks(self, facts: Facts) -> Masks:
        larger = notation.combination([(Fraction(self.times), "p"), (self.plus, None)], facts.story.fractions)
        return {(self.first, self.source): "p", (self.second, self.source): larger}

    def shape(self, facts: Facts) -> Shape:
        return Scalar()

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Find the value of $p$.")]

    def solve(self, facts: Facts) -> Fraction:
        return facts.chain.T[self.first][self.source]

    def working(self, facts: Facts) -> Working:
        story, masks, p, times = facts.story, self.masks(facts), self.solve(facts), self.times + 1
        terms = [masks.get((to, self.source), story.number(row[self.source])) for to, row in enumerate(facts.chain.T)]
        rest = story.number(p * times)
        collected = maths("{times} p = {rest}", times=times, rest=rest)
        return [
            story.say("The probabilities of the moves from {state} sum to 1.", state=story.states[self.source]),
            display("{terms} = 1", terms=notation.joined([term for term in terms if term != "0"], "+")),
            Earns(SUM_TO_ONE, maths(r"p + \ldots = 1")),
            Display((collected, maths(r"p = {rest} \div {times}", rest=rest, times=times))),
            Earns(TERMS_COLLECTED, collected),
        ]

    def slips(self, facts: Facts) -> Slips:
        p = self.solve(facts)
        yield "did_not_divide", p * (self.times + 1)
        yield "summed_the_wrong_way", 1 - sum(facts.chain.T[self.first]) + p

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        rest = self.solve(facts) * (self.times + 1)
        if self.times > 1:
            yield "terms_miscollected", rest / self.times  # the lone p left out
        if self.plus:
            yield "terms_miscollected", (rest + self.plus) / (self.times + 1)  # the constant left out
            yield "terms_miscollected", (rest + 2 * self.plus) / (self.times + 1)  # or added, not subtracted

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        own = {(self.first, self.source): answer, (self.second, self.source): self.times * answer + self.plus}
        return TransitionMatrix().being(facts.chain.replacing(own))
