"""Find the probability of ending in a given absorbing state."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import field

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import passage
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import ONE, ZERO, unit_vector
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Slips
from chainmark.grader.parts.known import AbsorptionChance, Fact, Known, TransitionMatrix
from chainmark.grader.parts.passage_working import FIRST_STEP, first_step_working, first_steps
from chainmark.grader.parts.scheme import Criterion, Scheme, Working
from chainmark.grader.parts.slips import POWERS_TRIED
from chainmark.grader.parts.system_working import RIGHT_EQUATIONS, SOLVING
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import (
    Block,
)
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join

CHANCE_OF_ENDING = Criterion("chance_of_ending", "A", message("The probability of ending in that state"))


def _ends(facts: Facts) -> set[int]:
    return {state for states in facts.chain.structure.closed_classes for state in states}


class AbsorptionProbability(Kind, frozen=True, tag="absorption_probability"):
    skill = "absorbing chains"
    marks = 3
    scheme: ClassVar[Scheme] = {FIRST_STEP: 2, RIGHT_EQUATIONS: 3, SOLVING: 4, CHANCE_OF_ENDING: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "wrong_entry": FIRST_STEP,
        "wrong_start": FIRST_STEP,
        "not_converged": FIRST_STEP,
    }
    needs = (TransitionMatrix, AbsorptionChance)
    options: ClassVar[dict[str, Option]] = {
        "from": Option("state", "The present state, which is not absorbing.", "random"),
        "to": Option("state", "The absorbing state reached.", "random"),
    }

    source: int = field(name="from")
    to: int

    def _from_each(self, facts: Facts) -> dict[int, Fraction]:
        structure = facts.stochastic_chain().structure
        if self.to not in structure.absorbing or self.source not in structure.transient:
            raise Unanswerable("the chain must start in a state that is left for good, and end in an absorbing one")
        index = structure.closed_classes.index((self.to,))
        rows = zip(structure.transient, passage.absorption_probabilities(facts.chain), strict=True)
        return {state: row[index] for state, row in rows}

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if isinstance(fact, AbsorptionChance):
            return fact.source == self.source or fact.to == self.to
        return super().uses(fact, facts)

    def shape(self, facts: Facts) -> Shape:
        return Scalar()

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        task = story.say("Find the probability that, in the end, {event}.", event=story.event(story.pronoun, self.to))
        return [join(story.given(self.source), task)]

    def solve(self, facts: Facts) -> Fraction:
        return self._from_each(facts)[self.source]

    def other_methods(self, facts: Facts) -> Iterable[Fraction]:
        if not facts.chain.stochastic:
            ends = passage.miscopied_ends(facts.chain) | {self.to}
            yield from passage.by_first_steps(facts.chain, self.source, ends, self.to)
            return
        onward = {
            state: facts.known.get_or(AbsorptionChance(state, self.to), x)
            for state, x in self._from_each(facts).items()
        }
        yield from facts.first_step(self.source, 0, {**onward, self.to: ONE})
        own = facts.known.each(AbsorptionChance)
        endings = [facts.known[fact] for fact in own if fact.source == self.source and fact.to != self.to]
        if len(endings) == len(facts.chain.structure.closed_classes) - 1:
            yield 1 - sum(endings, ZERO)

    def working(self, facts: Facts) -> Working:
        story = facts.story
        steps = first_steps(facts, self.source, _ends(facts), lambda state: AbsorptionChance(state, self.to), self.to)
        opening = story.say(
            "Let the probability of ending in {state} be {unknowns}.",
            state=story.states[self.to],
            unknowns=steps.unknowns,
        )
        rule = story.say("From any state, the chain goes there at the first step, or later from where that leads:")
        return first_step_working(steps, join(opening, rule))

    def slips(self, facts: Facts) -> Slips:
        each = self._from_each(facts)
        yield "first_step_only", facts.chain.T[self.to][self.source]
        yield "wrong_entry", 1 - each[self.source]
        yield from (("wrong_start", x) for state, x in each.items() if state != self.source)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        chain = facts.chain
        for n in POWERS_TRIED:
            yield "not_converged", chain.after(unit_vector(chain.size, self.source), n)[self.to]
        without_loops = Chain(chain.replacing({(state, state): ZERO for state in chain.structure.transient}))
        for x in passage.by_first_steps(without_loops, self.source, _ends(facts), self.to):
            yield "waiting_left_out", x

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        return AbsorptionChance(self.source, self.to).being(answer)
