"""Find the first n at which a probability or a count passes a level."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import ZERO, Vector, magnitude, plain_text, round_at
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.flows import ARRIVALS, DEPARTURES, check_none_run_out, flow_setting, net_flow, with_flow
from chainmark.grader.parts.kind import ONE_STATE, Kind, Option, Pick, Slips, pick_from
from chainmark.grader.parts.known import STEPPING, Start, TransitionMatrix
from chainmark.grader.parts.precision import one_precision
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.stepping_working import given_working, shares_working
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Indexed, Maths, Paragraph, Table
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join

_USUAL_STEPS = range(3, 13)
_LONGEST = 1000
_LONGEST_FOLLOWED = 200
_LONGEST_WITH_FLOW = 100

SEVERAL_STEPS = Criterion(
    "several_steps", "M", message("Following the state over successive steps, or setting up an inequality")
)
CROSSING = Criterion("crossing", "A", message("Finding the two steps between which the level is passed"))
LEAST_NUMBER = Criterion("least_number", "A", message("The least number of steps"))


class Threshold(Kind, frozen=True, tag="threshold"):
    skill = "future states"
    marks = 3
    scheme: ClassVar[Scheme] = {SEVERAL_STEPS: 2, CROSSING: 3, LEAST_NUMBER: 1}
    proves: ClassVar[dict[str, Criterion]] = {"one_step_long": SEVERAL_STEPS, "last_before_the_level": CROSSING}
    needs = STEPPING
    options: ClassVar[dict[str, Option]] = {
        "of": ONE_STATE,
        "above": Option("number", "The level to rise above: a probability, or a count if it is over 1."),
        "below": Option("number", "The level to fall below. With neither, a round level is chosen."),
        "arrivals": ARRIVALS,
        "departures": DEPARTURES,
    }

    of: int
    above: Fraction | None = None
    below: Fraction | None = None
    arrivals: Vector = ()
    departures: Vector = ()

    @property
    def flow(self) -> Vector:
        return net_flow(self.arrivals, self.departures)

    @property
    def _level(self) -> Fraction:
        return self.above or self.below or ZERO

    @property
    def last_step(self) -> int:
        return _LONGEST

    def _whole(self, facts: Facts) -> int:
        """Return what the level is a part of: the population if it is a count, and otherwise 1."""
        return facts.population if self._level > 1 else 1

    def _value(self, facts: Facts, n: int) -> Fraction:
        if self.flow:
            return next(islice(with_flow(facts, self.flow), n, None))[self.of]
        return facts.shares(n)[self.of] * self._whole(facts)

    def complete(self, facts: Facts, pick: Pick) -> Self:
        if self.above and self.below:
            raise Unanswerable("it has both above and below")
        if self._level > 1 and not facts.population:
            raise Unanswerable("a level over 1 is a count, and the question has no population")
        if self.flow and (not facts.population or 0 < self._level <= 1):
            raise Unanswerable("arrivals and departures need a population, and a level that is a count")
        if self._level:
            return self
        if self.flow:
            values = [state[self.of] for state in islice(with_flow(facts, self.flow), _USUAL_STEPS.stop)]
        else:
            values = [facts.shares(n)[self.of] * (facts.population or 1) for n in range(_USUAL_STEPS.stop)]
        place = magnitude(Fraction(facts.population or 1)) - 2
        levels = []
        for n in _USUAL_STEPS:
            level = round_at((values[n - 1] + values[n]) / 2, place)
            if max(values[:n]) < level < values[n]:
                levels.append(replace(self, above=level))
            elif min(values[:n]) > level > values[n]:
                levels.append(replace(self, below=level))
        return pick_from(levels, pick, "no round level is passed after 3 to 12 steps")

    def shape(self, facts: Facts) -> Shape:
        return Scalar(unit="whole")

    def prompt(self, facts: Facts) -> list[Block]:
        setting = [flow_setting(facts.story, self.arrivals, self.departures)] if self.flow else []
        task = self._task(facts)
        if facts.story.since_change:
            task = join(task, facts.story.say("Count from the change."))
        return [join(*setting, task)]

    def _task(self, facts: Facts) -> Paragraph:
        story = facts.story
        slots = {"steps": story.step_plural, "level": story.language.decimal(plain_text(self._level))}
        if self._level > 1:
            slots["those"] = story.those(self.of)
            if self.above:
                return story.say(
                    "Find the least number of {steps} after which the expected number of {those} is"
                    " greater than {level}.",
                    **slots,
                )
            return story.say(
                "Find the least number of {steps} after which the expected number of {those} is less than {level}.",
                **slots,
            )
        slots["event"] = facts.event(self.of)
        if self.above:
            return story.say(
                "Find the least number of {steps} after which the probability that {event} is greater than {level}.",
                **slots,
            )
        return story.say(
            "Find the least number of {steps} after which the probability that {event} is less than {level}.",
            **slots,
        )

    def _candidates(self, facts: Facts, sign: int) -> Iterator[int]:
        """Search in floats, which is quick, for the steps at which the level may be passed."""
        level = float(self._level / self._whole(facts))
        T = [[float(p) for p in row] for row in facts.chain.T]
        state = [float(x) for x in facts.shares(0)]
        seen = set()
        for n in range(_LONGEST + 1):
            if sign * (state[self.of] - level) > -1e-9 * level:
                yield n
            if (mark := tuple(f"{x:.8e}" for x in state)) in seen or max(state) > 2:
                return
            seen.add(mark)
            state = [sum(p * x for p, x in zip(row, state, strict=True)) for row in T]

    def _with_flow(self, facts: Facts, sign: int) -> Iterator[int]:
        for n, state in enumerate(islice(with_flow(facts, self.flow), _LONGEST_WITH_FLOW + 1)):
            check_none_run_out([state])
            if sign * (state[self.of] - self._level) > 0:
                yield n
        raise Unanswerable(f"the level is not passed within {_LONGEST_WITH_FLOW} steps")

    def _steps_to_try(self, facts: Facts, sign: int) -> Iterable[int]:
        if self.flow:
            return self._with_flow(facts, sign)
        if not facts.known:
            return self._candidates(facts, sign)
        if all(isinstance(fact, TransitionMatrix | Start) for fact in facts.known):
            # A student's chain may creep up to the level without ever passing it.
            return islice(self._candidates(facts, sign), _LONGEST_FOLLOWED)
        return range(1, _LONGEST_FOLLOWED)

    def solve(self, facts: Facts) -> Fraction:
        sign = 1 if self.above else -1
        steps = self._steps_to_try(facts, sign)
        first = next((n for n in steps if sign * (self._value(facts, n) - self._level) > 0), None)
        if first is None:
            raise Unanswerable("the level is not passed within 1,000 steps")
        if first == 0:
            raise Unanswerable("the level is passed at the start")
        return Fraction(first)

    def flaws(self, facts: Facts, key: Fraction) -> Iterable[str]:
        values = [self._value(facts, n) for n in (int(key) - 1, int(key))]
        close = any(THREE_FIGURES.accepts(self._level, value, count=self._level > 1) for value in values)
        return ["a value rounds to the level itself"] if close else []

    def _method(self, facts: Facts) -> Paragraph:
        story = facts.story
        if self.flow:
            return story.say(
                "Go one {step} at a time with $b = {flow}$, and follow the number for {state}.",
                step=story.step,
                flow=story.vector(self.flow),
                state=story.states[self.of],
            )
        method = story.say(
            "Work out $s_n = {rule}$ for one value of $n$ after another, and follow the entry for {state}.",
            rule=story.times(Indexed("T", sup="n"), Indexed("s", "0")),
            state=story.states[self.of],
        )
        if self._level <= 1:
            return join(method, *shares_working(facts))
        if facts.counted:
            return method
        return join(method, story.say("Multiply by the number of {plural}.", plural=story.plural))

    def _table(self, facts: Facts, first: int) -> Table:
        story = facts.story
        if self._level > 1:
            heading = story.language.phrase("Number of {plural}", plural=story.plural)
        else:
            heading = story.language.phrase("Probability")
        steps = range(max(0, first - 3), first + 1)
        values = [self._value(facts, n) for n in steps]
        _, show = one_precision(values, story)
        return Table(tuple(f"n = {n}" for n in steps), ((heading, tuple(Maths((show(x),)) for x in values)),))

    def working(self, facts: Facts) -> Working:
        story, n = facts.story, int(self.solve(facts))
        level = story.language.decimal(plain_text(self._level))
        if self.above:
            conclusion = story.say("This is first above {level} when $n = {first}$.", level=level, first=n)
        else:
            conclusion = story.say("This is first below {level} when $n = {first}$.", level=level, first=n)
        table = self._table(facts, n)
        *_, before, after = table.rows[0][1]
        return [
            given_working(facts, facts.start),
            self._method(facts),
            Earns(SEVERAL_STEPS, None if self.flow else story.times(Indexed("T", sup="n"), Indexed("s", "0"))),
            table,
            Earns(CROSSING, Maths((before, "→", after))),
            conclusion,
        ]

    def slips(self, facts: Facts) -> Slips:
        first = self.solve(facts)
        if first > 1:  # 0 can be written without any working
            yield "last_before_the_level", first - 1
        yield "one_step_long", first + 1
