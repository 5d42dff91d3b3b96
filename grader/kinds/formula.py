"""Find a formula in n for one entry of the state vector."""

from collections.abc import Iterable
from fractions import Fraction
from typing import ClassVar

from msgspec.structs import replace

from chainmark.grader.maths.numbers import (
    ONE,
    ZERO,
    Geometric,
)
from chainmark.grader.parts.eigen_working import eigenpairs
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import ONE_STATE, Kind, Option, Slips, untidy
from chainmark.grader.parts.known import (
    NOTHING,
    AllEigenvalues,
    Eigenbasis,
    EntryFormula,
    Known,
    RankedEigenvector,
    Start,
    SteadyShare,
    SteadyVector,
    TransitionMatrix,
)
from chainmark.grader.parts.scheme import Working
from chainmark.grader.shapes.algebraic import Formula, geometric
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import (
    Block,
    Indexed,
    Maths,
)
from chainmark.grader.text.markup import display


class ClosedForm(Kind, frozen=True, tag="formula"):
    skill = "eigenvalues"
    marks = 4
    needs = (
        TransitionMatrix,
        Start,
        AllEigenvalues,
        RankedEigenvector,
        Eigenbasis,
        SteadyVector,
        SteadyShare,
        EntryFormula,
    )
    options: ClassVar[dict[str, Option]] = {"of": ONE_STATE}

    of: int

    def shape(self, facts: Facts) -> Shape:
        return Formula(of=self.of)

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        if facts.counted:
            return [
                story.say(
                    r"Find a formula for the expected number of {those} after $n$ {steps}, where $n \ge 1$.",
                    those=story.those(self.of),
                    steps=story.step_plural,
                )
            ]
        return [
            story.say(
                r"Find a formula for the probability that {event} after $n$ {steps}, where $n \ge 1$.",
                event=facts.event(self.of),
                steps=story.step_plural,
            )
        ]

    def solve(self, facts: Facts) -> Geometric:
        modes = facts.weighted_modes()
        return geometric([(value, weight * vector[self.of]) for (value, vector), weight in modes])

    def other_methods(self, facts: Facts) -> Iterable[Geometric]:
        """The student's formulas for all the other states leave this one."""
        others = [facts.known.get(EntryFormula(state)) for state in range(facts.chain.size) if state != self.of]
        left = {ONE: Fraction(facts.total)}
        for terms in others:
            if terms is None:
                return []
            for base, c in terms:
                left[base] = left.get(base, ZERO) - c
        return [geometric(list(left.items()))]

    def possible(self, answer: Geometric, facts: Facts) -> bool:
        return all(abs(base) <= 1 for base, _ in answer)

    def flaws(self, facts: Facts, key: Geometric) -> Iterable[str]:
        return untidy([c for _, c in key], 200) if len(key) > 1 else ["the formula has only one term"]

    def working(self, facts: Facts) -> Working:
        story = facts.story
        modes = facts.weighted_modes()
        fractions = not all(notation.is_short(weight) for _, weight in modes)
        start, later = [], []
        for (value, vector), weight in modes:
            grid = story.vector(vector, notation.exact)
            start.append((weight, grid))
            power = Indexed(notation.bracketed(value, story.fractions), sup="n")
            later.append((weight, grid if value == 1 else Maths((power, grid))))
        return [
            story.say(
                "The eigenvectors are {pairs}. Write $s_0$ in terms of them.",
                pairs=eigenpairs(story, [mode for mode, _ in modes]),
            ),
            display("s_0 = {terms}", terms=notation.combination(start, fractions)),
            story.say("Each step multiplies an eigenvector by its eigenvalue."),
            display("s_n = {terms}", terms=notation.combination(later, fractions)),
            story.say("Take the entry for {state}.", state=story.states[self.of]),
        ]

    def slips(self, facts: Facts) -> Slips:
        key = self.solve(facts)
        yield "one_step_short", tuple((base, c / base) for base, c in key)
        yield "one_step_long", tuple((base, c * base) for base, c in key)
        yield "eigenvalue_sign", geometric([(base if base == 1 else -base, c) for base, c in key])
        for other in range(facts.chain.size):
            if other != self.of:
                yield "wrong_entry", replace(self, of=other).solve(facts)

    def teaches(self, answer: Geometric, facts: Facts) -> Known:
        if any(abs(base) >= 1 and base != 1 for base, _ in answer) or len(answer) < 2:
            return NOTHING
        limit = dict(answer).get(ONE, ZERO) / facts.total
        return EntryFormula(self.of).being(answer) | SteadyShare(self.of).being(limit)
