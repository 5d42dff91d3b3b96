"""Step a population forward when members arrive or leave at every step."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import ZERO, Vector, from_units, magnitude, round_at, scale, unit_vector
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.flows import (
    ARRIVALS,
    DEPARTURES,
    check_none_run_out,
    flow_setting,
    net_flow,
    one_step_on,
    plus,
)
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
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.slips import VectorSlips, project, wrong_entries
from chainmark.grader.parts.stepping_slips import first_of_each
from chainmark.grader.parts.stepping_working import EXPECTED_NUMBER, being_vector
from chainmark.grader.parts.working import equation, matrix_of, quoted
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Display, Indexed, Maths, Paragraph
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join, maths
from chainmark.grader.text.notation import near

_LONGEST = 100
_MOST_SHOWN = 3

MOVING = Criterion("moving", "M", message("Multiplying the numbers by the transition matrix"))
ADDING = Criterion("adding", "M", message("Adding the arrivals after every multiplication"))
RIGHT_STEPS = Criterion("right_steps", "A", message("The right matrix, start and number of steps"))


class Arrivals(Kind, frozen=True, tag="arrivals"):
    skill = "populations with arrivals"
    marks = 3
    scheme: ClassVar[Scheme] = {MOVING: 3, ADDING: 2, RIGHT_STEPS: 4, EXPECTED_NUMBER: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "arrivals_left_out": MOVING,
        "arrivals_added_once": MOVING,
        "arrivals_never_move": MOVING,
        "arrivals_before_the_step": MOVING,
        "flow_misapplied": MOVING,
        "departures_added": MOVING,
        "one_step_short": ADDING,
        "one_step_long": ADDING,
        "mixed_conventions": ADDING,
        "wrong_entry": RIGHT_STEPS,
    }
    needs = (TransitionMatrix, Start, Population, CountsWithArrivals, StateAt, ShareAt)
    options: ClassVar[dict[str, Option]] = {
        "arrivals": ARRIVALS,
        "departures": DEPARTURES,
        "steps": replace(STEPS, help=f"The number of steps, up to {_LONGEST}.", default="2..3"),
        "of": ONE_OR_ALL,
    }

    steps: int
    arrivals: Vector = ()
    of: int | None = None
    departures: Vector = ()

    @property
    def flow(self) -> Vector:
        return net_flow(self.arrivals, self.departures)

    def line(self, criterion: Criterion) -> str:
        if self.departures and criterion is ADDING:
            return message("Adding $b$ after every multiplication")
        return super().line(criterion)

    def complete(self, facts: Facts, pick: Pick) -> Self:
        if self.steps > _LONGEST:
            raise Unanswerable(f"arrivals are followed for at most {_LONGEST} steps")
        if self.departures:
            check_none_run_out(self._states(facts, self.steps))
            return self
        number = from_units(2 + pick(8), max(0, magnitude(Fraction(facts.population)) - 2))
        return self if self.arrivals else replace(self, arrivals=unit_vector(facts.chain.size, 0, number))

    def _states(self, facts: Facts, last: int) -> list[Vector]:
        states = [scale(facts.shares(0), facts.population)]
        for n in range(1, last + 1):
            if own := facts.known.get(CountsWithArrivals(n, self.flow)):
                states.append(own)
            elif facts.has_own_state(n):
                states.append(self._with_newcomers(facts, n))
            else:
                states.append(one_step_on(states[-1], self.flow, facts))
        return states

    def _with_newcomers(self, facts: Facts, n: int) -> Vector:
        """Add all who have arrived in n steps to the student's own sₙ for the original population."""
        newcomers = self.flow
        for _ in range(n - 1):
            newcomers = one_step_on(newcomers, self.flow, facts)
        return tuple(x * facts.population + new for x, new in zip(facts.shares(n), newcomers, strict=True))

    def most_counted(self, facts: Facts) -> Fraction:
        return facts.population + self.steps * sum(self.arrivals, ZERO)

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if isinstance(fact, CountsWithArrivals) and fact.flow != self.flow:
            return False
        return super().uses(fact, facts)

    def shape(self, facts: Facts) -> Shape:
        return one_or_all(facts.story, self.of, "count")

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        task = story.say(
            "Find the expected number of {those} {when}.", those=story.those(self.of), when=story.at(self.steps)
        )
        return [join(flow_setting(story, self.arrivals, self.departures), task)]

    def solve(self, facts: Facts) -> Vector | Fraction:
        state = self._states(facts, self.steps)[-1]
        return state if self.of is None else state[self.of]

    def _step_working(self, facts: Facts, n: int, state: Vector) -> Maths:
        moved = facts.story.times("T", Indexed("s", str(n - 1)))
        return maths("s_{k} = {moved} + b {value}", k=n, moved=moved, value=being_vector(facts, state))

    def _later_working(self, facts: Facts, states: list[Vector], shown: int) -> list[Block]:
        """Show the steps after the one that has been `shown`. Of many, show the last two."""
        story, blocks = facts.story, list[Block]()
        later = range(shown + 1, self.steps + 1)
        if len(later) > _MOST_SHOWN:
            blocks.append(story.say("Repeat this on a calculator, keeping every figure."))
            later = later[-2:]
        blocks += [Display((self._step_working(facts, n, states[n]),)) for n in later]
        if self.of is not None:
            blocks.append(story.say("Take the entry for {state}.", state=story.states[self.of]))
        return blocks

    def _setting_out(self, facts: Facts, n: int, state: Vector) -> Paragraph:
        story = facts.story
        if n:
            part = facts.found[CountsWithArrivals(n, self.flow)]
            reached = maths("s_{n} {value}", n=n, value=being_vector(facts, state))
            return story.say("From ({part}), ${result}$.", part=part, result=reached)
        return story.say(
            "Go one {step} at a time from $s_0 = {start}$, with $b = {new}$.",
            step=story.step,
            start=story.vector(state, near),
            new=story.vector(self.flow, near),
        )

    def working(self, facts: Facts) -> Working:
        story, states = facts.story, self._states(facts, self.steps)
        n = max((k for k in range(self.steps) if CountsWithArrivals(k, self.flow) in facts.found), default=0)
        moved, value = story.times("T", Indexed("s", str(n))), being_vector(facts, facts.chain.after(states[n], 1))
        if n == 0 and facts.counted and StateAt(1) in facts.found:
            moving = quoted(facts, facts.found[StateAt(1)], moved, value)
        else:
            numbers = story.times(matrix_of(facts), story.vector(states[n], near))
            moving = [equation(maths("{moved} = {numbers}", moved=moved, numbers=numbers), value)]
        return [
            self._setting_out(facts, n, states[n]),
            *moving,
            Earns(MOVING, moved),
            Display((self._step_working(facts, n + 1, states[n + 1]),)),
            Earns(ADDING, maths("{moved} + b", moved=moved)),
            *self._later_working(facts, states, n + 1),
            Earns(RIGHT_STEPS, Indexed("s", str(self.steps))),
        ]

    def _misplaced_arrivals(self, facts: Facts, start: Vector) -> VectorSlips:
        """Yield the plainest mistake first. In a state that nobody joins, several give the same number."""
        closed = facts.chain.after(start, self.steps)
        yield "arrivals_left_out", closed
        if self.steps > 1:
            yield "arrivals_added_once", plus(closed, self.flow)
            yield "arrivals_never_move", plus(closed, self.flow, self.steps)
        early = start
        for _ in range(self.steps):
            early = facts.chain.after(plus(early, self.flow), 1)
        yield "arrivals_before_the_step", early

    def slips(self, facts: Facts) -> Slips:
        states = self._states(facts, self.steps + 1)
        short = "one_step_short" if self.steps > 1 else "start_copied"
        yield from project([(short, states[-3]), ("one_step_long", states[-1])], self.of)
        for name, value in first_of_each(project(self._misplaced_arrivals(facts, states[0]), self.of)):
            yield "flow_misapplied" if self.departures else name, value
        if self.departures:
            added = replace(self, arrivals=net_flow(self.arrivals, scale(self.departures, -1)), departures=())
            yield "departures_added", added.solve(facts)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        states = self._states(facts, self.steps)
        turned = rounded = states[0]
        for _ in range(self.steps):
            turned = plus(facts.chain.transposed.after(turned, 1), self.flow)
            rounded = tuple(round_at(x, 0) for x in one_step_on(rounded, self.flow, facts))
        yield from project([("mixed_conventions", turned), ("rounded_each_step", rounded)], self.of)
        yield from wrong_entries(states[-1], self.of)

    def teaches(self, answer: Any, facts: Facts) -> Known:
        return CountsWithArrivals(self.steps, self.flow).being(answer) if self.of is None else NOTHING

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [CountsWithArrivals(self.steps, self.flow)]
