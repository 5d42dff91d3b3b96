"""How the probabilities of a random walk come from its graph or floor plan."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from chainmark.grader.maths.numbers import Matrix
from chainmark.grader.parts.facts import Facts
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Bullets


def _target(name: str, ways: int) -> str:
    return name if ways == 1 else f"{name} (× {ways})"


def walk_working(facts: Facts) -> list[Block]:
    if not facts.walk:
        return []
    story, lines = facts.story, []
    for state, name in enumerate(story.states):
        ways = facts.walk.ways_out(state)
        if state in facts.walk.ends:
            lines.append(story.say("{state}: the walk ends, so it stays there with probability 1.", state=name))
            continue
        lines.append(
            story.language.say_for(
                ways.total(),
                "{state}: {n} way out, with probability ${p}$. It leads to {targets}.",
                "{state}: {n} ways out, each with probability ${p}$. They lead to {targets}.",
                state=name,
                n=ways.total(),
                p=notation.fraction(Fraction(1, ways.total())),
                targets=story.language.listed([_target(story.states[to], ways[to]) for to in sorted(ways)]),
            )
        )
    return [story.say("Count the ways out of each state."), Bullets(tuple(lines))]


def walk_slips(facts: Facts) -> Iterator[tuple[str, Matrix]]:
    if facts.walk and len(set(facts.walk.links)) < len(facts.walk.links):
        yield "neighbours_counted", replace(facts.walk, links=tuple(set(facts.walk.links))).matrix(facts.size)
