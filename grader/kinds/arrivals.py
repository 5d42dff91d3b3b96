"""Step a population forward when new members arrive at every step."""

from fractions import Fraction
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import ZERO, Vector, from_units, magnitude, scale, unit_vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import ONE_OR_ALL, STEPS, Kind, Option, Pick, Slips, one_or_all
from chainmark.grader.parts.known import (
    NOTHING,
    CountsWithArrivals,
    Fact,
    Known,
    Population,
    ShareAt,
    Start,
    StateAt,
    TransitionMatrix,
)
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.slips import project
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Display, Indexed
from chainmark.grader.text.markup import join, maths
from chainmark.grader.text.notation import equals, near

_LONGEST = 100


class Arrivals(Kind, frozen=True, tag="arrivals"):
    skill = "populations with arrivals"
    marks = 3
    needs = (TransitionMatrix, Start, Population, CountsWithArrivals, StateAt, ShareAt)
    options: ClassVar[dict[str, Option]] = {
        "arrivals": Option("counts", "How many join each state at every step, such as {Town: 20..60}."),
        "steps": replace(STEPS, help=f"The number of steps, up to {_LONGEST}.", default="2..3"),
        "of": ONE_OR_ALL,
    }

    steps: int
    arrivals: Vector = ()
    of: int | None = None

    def complete(self, facts: Facts, pick: Pick) -> Self:
        if self.steps > _LONGEST:
            raise Unanswerable(f"arrivals are followed for at most {_LONGEST} steps")
        number = from_units(2 + pick(8), max(0, magnitude(Fraction(facts.population)) - 2))
        return self if self.arrivals else replace(self, arrivals=unit_vector(facts.chain.size, 0, number))

    def _states(self, facts: Facts, last: int) -> list[Vector]:
        states = [scale(facts.shares(0), facts.population)]
        for n in range(1, last + 1):
            if own := facts.known.get(CountsWithArrivals(n, self.arrivals)):
                states.append(own)
            elif facts.has_own_state(n):
                states.append(self._with_newcomers(facts, n))
            else:
                states.append(self._plus(facts.chain.after(states[-1], 1)))
        return states

    def _with_newcomers(self, facts: Facts, n: int) -> Vector:
        """Add all who have arrived in n steps to the student's own sₙ for the original population."""
        newcomers = self.arrivals
        for _ in range(n - 1):
            newcomers = self._plus(facts.chain.after(newcomers, 1))
        return tuple(x * facts.population + new for x, new in zip(facts.shares(n), newcomers, strict=True))

    def most_counted(self, facts: Facts) -> Fraction:
        return facts.population + self.steps * sum(self.arrivals, ZERO)

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if isinstance(fact, CountsWithArrivals) and fact.arrivals != self.arrivals:
            return False
        return super().uses(fact, facts)

    def _plus(self, state: Vector, times: int = 1) -> Vector:
        return tuple(x + times * b for x, b in zip(state, self.arrivals, strict=True))

    def shape(self, facts: Facts) -> Shape:
        return one_or_all(facts.story, self.of, "count")

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        groups = [
            story.say("{number} to the state {state}", number=int(b), state=state)
            for b, state in zip(self.arrivals, story.states, strict=True)
            if b
        ]
        setting = story.say(
            "Suppose that every {step}, after {the_plural} have moved, new ones are added: {groups}."
            " Then $s_{n+1} = {moved} + b$, where $b$ lists the numbers added.",
            step=story.step,
            the_plural=story.the_plural,
            groups=story.language.listed(groups),
            moved=story.times("T", Indexed("s", "n")),
        )
        task = story.say(
            "Find the expected number of {those} {when}.", those=story.those(self.of), when=story.at(self.steps)
        )
        return [join(setting, task)]

    def solve(self, facts: Facts) -> Vector | Fraction:
        state = self._states(facts, self.steps)[-1]
        return state if self.of is None else state[self.of]

    def working(self, facts: Facts) -> Working:
        story, states = facts.story, self._states(facts, self.steps)
        lines = [
            maths(
                "s_{k} = {moved} + b {sign} {state}",
                k=n,
                moved=story.times("T", Indexed("s", str(n - 1))),
                sign=equals(states[n]),
                state=story.vector(states[n], near),
            )
            for n in sorted({*range(1, min(self.steps, 3) + 1), self.steps})
        ]
        start, arrivals = (story.vector(vector, near) for vector in (states[0], self.arrivals))
        opening = story.say(
            "Go one {step} at a time from $s_0 = {start}$, with $b = {new}$.",
            step=story.step,
            start=start,
            new=arrivals,
        )
        return [opening, Display(tuple(lines))]

    def slips(self, facts: Facts) -> Slips:
        states = self._states(facts, self.steps + 1)
        closed = facts.chain.after(states[0], self.steps)
        early = states[0]
        for _ in range(self.steps):
            early = facts.chain.after(self._plus(early), 1)
        slips = [("one_step_short", states[-3]), ("one_step_long", states[-1]), ("arrivals_left_out", closed)]
        slips.append(("arrivals_before_the_step", early))
        if self.steps > 1:
            slips += [
                ("arrivals_added_once", self._plus(closed)),
                ("arrivals_never_move", self._plus(closed, self.steps)),
            ]
        return project(slips, self.of)

    def teaches(self, answer: Any, facts: Facts) -> Known:
        return CountsWithArrivals(self.steps, self.arrivals).being(answer) if self.of is None else NOTHING
