"""Those who join or leave a population at every step, which adds a vector b to each state vector."""

from collections.abc import Iterator

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import ZERO, Vector, scale
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Option
from chainmark.grader.text.document import Indexed, Paragraph
from chainmark.grader.text.markup import join
from chainmark.grader.text.story import Story

ARRIVALS = Option("counts", "How many join each state at every step, such as {Town: 20..60}.")
DEPARTURES = Option("counts", "How many leave each state at every step.")


def net_flow(arrivals: Vector, departures: Vector) -> Vector:
    """Return b. Either vector may be empty, and so is b if both are."""
    size = len(arrivals or departures)
    return tuple(x - y for x, y in zip(arrivals or (ZERO,) * size, departures or (ZERO,) * size, strict=True))


def plus(state: Vector, flow: Vector, times: int = 1) -> Vector:
    return tuple(x + times * b for x, b in zip(state, flow, strict=True))


def one_step_on(state: Vector, flow: Vector, facts: Facts) -> Vector:
    return plus(facts.chain.after(state, 1), flow)


def with_flow(facts: Facts, flow: Vector) -> Iterator[Vector]:
    """Yield the numbers at the start, and after each step."""
    state = scale(facts.shares(0), facts.population)
    while True:
        yield state
        state = one_step_on(state, flow, facts)


def check_none_run_out(states: list[Vector]) -> None:
    if any(x < 0 for state in states for x in state):
        raise Unanswerable("more leave a state than are in it")


def flow_setting(story: Story, arrivals: Vector, departures: Vector) -> Paragraph:
    """Say who joins and who leaves, and give the rule for a step."""
    changes = [
        story.say("the number of {those} is reduced by {number}", those=story.those(state), number=int(leaving))
        for state, leaving in enumerate(departures)
        if leaving
    ]
    changes += [
        story.say("the number of {those} is increased by {number}", those=story.those(state), number=int(joining))
        for state, joining in enumerate(arrivals)
        if joining
    ]
    return join(
        story.say(
            "Suppose that, at the end of every {step}, {changes}.",
            step=story.step,
            changes=story.language.listed(changes),
        ),
        story.say(
            "Then $s_{n+1} = {moved} + b$, where $b$ lists the change in each number.",
            moved=story.times("T", Indexed("s", "n")),
        ),
    )
