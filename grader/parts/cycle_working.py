"""The working of parts that classify a chain, most of which turn on whether it goes round a fixed cycle."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import gcd

from chainmark.grader.maths.chain import Chain
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import Period
from chainmark.grader.parts.scheme import Criterion
from chainmark.grader.text.document import Block, Bullets, Paragraph
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join

CONCLUSION = Criterion("conclusion", "A", message("The right conclusion"))


def _reached(chain: Chain, origin: int) -> Iterator[set[int]]:
    """Yield the states in which the chain can be after 0, 1, 2, ... steps."""
    states = {origin}
    while True:
        yield states
        states = {to for to, row in enumerate(chain.whole) if any(row[state] for state in states)}


def _groups(chain: Chain, closed: Sequence[int]) -> list[list[int]]:
    """Split a closed class into the groups that are visited in turn. There are as many as its period."""
    reached = list(islice(_reached(chain, closed[0]), 3 * len(closed)))  # long enough to take in any of its cycles
    period = gcd(*(n for n, states in enumerate(reached) if closed[0] in states))
    return [sorted(set().union(*reached[place::period])) for place in range(period)]


def cycle_working(facts: Facts) -> tuple[list[Block], int]:
    """Show a cycle that a periodic chain is held in. Return the working, and the cycle's length."""
    story, chain = facts.story, facts.chain
    splits = (_groups(chain, closed) for closed in chain.structure.closed_classes)
    groups = next(groups for groups in splits if len(groups) > 1)
    if part := facts.found.get(Period()):
        return [story.say("From ({part}), the chain can be held in a fixed cycle.", part=part)], len(groups)
    opening = story.say("Every step from one line of this list leads to the next line, and from the last to the first:")
    return [opening, Bullets(tuple(story.names(group) for group in groups))], len(groups)


def _successive_returns(facts: Facts, state: int) -> Paragraph:
    story = facts.story
    pairs = enumerate(pairwise(islice(_reached(facts.chain, state), 1, None)), start=1)
    n = next(n for n, (now, then) in pairs if state in now and state in then)
    return story.say(
        "The chain can be back in {state} after {first} and also after {second}.",
        state=story.states[state],
        first=story.steps(n),
        second=story.steps(n + 1),
    )


def no_cycle_working(facts: Facts) -> Paragraph:
    """Show, for each group of states that is never left, that returns do not keep to a fixed cycle."""
    story, chain = facts.story, facts.chain
    if part := facts.found.get(Period()):
        return story.say("From ({part}), the chain is not held in a fixed cycle.", part=part)
    loops, sentences = [], []
    for closed in chain.structure.closed_classes:
        if staying := [state for state in closed if chain.whole[state][state]]:
            loops.append(story.states[staying[0]])
        else:
            sentences.append(_successive_returns(facts, closed[0]))
    if loops:
        states = story.language.either(loops)
        sentences.append(story.say("The chain can stay in {states} for any number of steps.", states=states))
    if len(chain.structure.closed_classes) > 1 or chain.structure.transient:
        ends = story.names(sorted(state for closed in chain.structure.closed_classes for state in closed))
        sentences.insert(0, story.say("In the long run, the chain is found only in {states}.", states=ends))
    return join(*sentences, story.say("So it is not held in a fixed cycle."))
