"""Find the limit of one entry of the state vector as n grows."""

from fractions import Fraction
from typing import Any, ClassVar

from msgspec.structs import replace

from chainmark.grader.maths.numbers import scale
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import ONE_STATE, Kind, Option, Slips
from chainmark.grader.parts.known import EntryFormula, Fact, Known, Start, SteadyShare, SteadyVector, TransitionMatrix
from chainmark.grader.parts.power_working import entry_formulas
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.settling_working import settled_state
from chainmark.grader.parts.slips import as_counts, project, wrong_entries
from chainmark.grader.parts.steady_working import quoted_steady_state
from chainmark.grader.parts.stepping_working import count_working
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import (
    Block,
    Display,
)
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join, maths

LARGE_N = Criterion(
    "large_n", "M", message("Letting $n$ grow in a formula or a power of $T$, or finding the steady state")
)
THE_LIMIT = Criterion("the_limit", "A", message("The limit"))


class Limit(Kind, frozen=True, tag="limit"):
    skill = "eigenvalues"
    marks = 1
    scheme: ClassVar[Scheme] = {LARGE_N: 2, THE_LIMIT: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "wrong_entry": LARGE_N,
        "probability_for_count": LARGE_N,
        "count_for_probability": LARGE_N,
    }
    needs = (TransitionMatrix, Start, SteadyVector, SteadyShare)
    options: ClassVar[dict[str, Option]] = {"of": replace(ONE_STATE, follows=True)}

    of: int

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if isinstance(fact, Start):
            return facts.counted or len(facts.chain.steady_states) > 1
        return super().uses(fact, facts)

    def shape(self, facts: Facts) -> Shape:
        return Scalar(unit="count" if facts.counted else "probability", of=self.of)

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        if facts.counted:
            return [
                story.say(
                    r"Find the limit, as $n \to \infty$, of the expected number of {those} after $n$ {steps}.",
                    those=story.those(self.of),
                    steps=story.step_plural,
                )
            ]
        return [
            story.say(
                r"Find the limit, as $n \to \infty$, of the probability that {event} after $n$ {steps}.",
                event=facts.event(self.of),
                steps=story.step_plural,
            )
        ]

    def solve(self, facts: Facts) -> Fraction:
        return facts.limits()[self.of] * facts.total

    def working(self, facts: Facts) -> Working:
        story, state = facts.story, facts.story.states[self.of]
        method = Earns(LARGE_N, maths(r"n \to \infty"))
        if part := facts.found.get(EntryFormula(self.of)):
            formula = entry_formulas(facts)[self.of]
            return [
                story.say("From ({part}), the entry of $s_n$ for {state} is:", part=part, state=state),
                Display((formula,)),
                story.say("As $n$ grows, each $n$th power tends to 0, and only the constant term is left."),
                method,
            ]
        taking = story.say("Take the entry for {state}.", state=state)
        if len(facts.chain.steady_states) == 1 and (quotation := quoted_steady_state(facts)):
            settling: Working = [
                story.say("In the long run, the chain approaches its steady state."),
                *quotation,
                method,
            ]
            if facts.counted:
                return [*settling, taking, *count_working(facts, facts.steady(), self.of)]
            return [*settling, taking]
        reason = story.say(
            "For this chain, every eigenvalue other than 1 is less than 1 in size, so its $n$th power tends to 0."
            " Only the part of $s_n$ that belongs to the eigenvalue 1 is left."
        )
        reading = story.say("Read it from a formula for $s_n$, or from a high power of $T$:")
        return [join(reason, reading), settled_state(facts), method, taking]

    def slips(self, facts: Facts) -> Slips:
        yield from wrong_entries(scale(facts.limits(), facts.total), self.of)
        if facts.counted:
            yield "probability_for_count", facts.limits()[self.of]

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        if not facts.counted:
            yield from project(as_counts(facts, facts.limits()), self.of)

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        return SteadyShare(self.of).being(answer / facts.total)
