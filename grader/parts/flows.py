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


def _joining(story: Story, arrivals: Vector) -> Paragraph:
    groups = [
        story.say("{number} to the state {state}", number=int(b), state=state)
        for b, state in zip(arrivals, story.states, strict=True)
        if b
    ]
    return story.language.listed(groups)


def _leaving(story: Story, departures: Vector) -> Paragraph:
    groups = [
        story.say("{number} from the state {state}", number=int(b), state=state)
        for b, state in zip(departures, story.states, strict=True)
        if b
    ]
    return story.language.listed(groups)


def flow_setting(story: Story, arrivals: Vector, departures: Vector) -> Paragraph:
    """Say who joins and who leaves, and give the rule for a step."""
    when = {"step": story.step, "the_plural": story.the_plural}
    moved = story.times("T", Indexed("s", "n"))
    if not departures:
        return story.say(
            "Suppose that every {step}, after {the_plural} have moved, new ones are added: {groups}."
            " Then $s_{n+1} = {moved} + b$, where $b$ lists the numbers added.",
            groups=_joining(story, arrivals),
            moved=moved,
            **when,
        )
    sentences = [
        story.say(
            "Suppose that every {step}, after {the_plural} have moved, some leave: {groups}.",
            groups=_leaving(story, departures),
            **when,
        )
    ]
    if arrivals:
        sentences.append(story.say("At the same time, others are added: {groups}.", groups=_joining(story, arrivals)))
    rule = story.say("Then $s_{n+1} = {moved} + b$, where $b$ lists the change in each number.", moved=moved)
    return join(*sentences, rule)
