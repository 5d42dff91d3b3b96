"""Draws the random numbers of one variant, fair or not."""

from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

from chainmark.generator.bank.model import Counts, PartPlan, Question, Shares
from chainmark.generator.variants.randomness import Stream
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import Vector, transpose, unit_vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind

_fraction = lru_cache(maxsize=4096)(Fraction)
_DENSE = 4  # larger random chains are sparse, so that their diagrams can be read


def _draw_shares(shares: Shares, rng: Stream) -> Vector:
    """Draw each probability from what the later ones leave possible."""
    drawn = [option[0] for option in shares.options]
    spare = shares.denominator - sum(drawn)
    free = [state for state, option in enumerate(shares.options) if len(option) > 1]
    slack = sum(shares.options[state][-1] - drawn[state] for state in free)
    for state in rng.shuffled(free):
        option = shares.options[state]
        slack -= option[-1] - option[0]
        least = 0 if shares.rest is not None else max(0, spare - slack)
        most = spare if shares.rest is None else spare - 1  # "rest" is never left with nothing
        extra = rng.choice(range(least, max(least, min(most, option[-1] - option[0])) + 1, option.step))
        drawn[state] += extra
        spare -= extra
    if shares.rest is not None:
        drawn[shares.rest] = spare
    return tuple([_fraction(x, shares.denominator) for x in drawn])


def _split(units: int, targets: list[int], size: int, rng: Stream, favourite: int | None = None) -> Vector:
    """Share a probability of 1 among the targets, each getting at least one unit."""
    cuts: set[int] = set()
    while len(cuts) < len(targets) - 1:
        cuts.add(1 + rng.below(units - 1))
    pieces = [b - a for a, b in pairwise([0, *sorted(cuts), units])]
    drawn = dict(zip(targets, pieces, strict=True))
    if favourite in drawn and len(targets) > 2:  # chains that tend to stay put are fair more often
        largest = targets[pieces.index(max(pieces))]
        drawn[favourite], drawn[largest] = drawn[largest], drawn[favourite]
    return tuple([_fraction(drawn.get(state, 0), units) for state in range(size)])


def _periodic_arrows(size: int, rng: Stream) -> list[list[int]]:
    """Give each state a phase, and lead it to one or two states of the next."""
    period = 3 if size > 3 and rng.below(2) else 2
    phases = rng.shuffled([state % period for state in range(size)])
    arrows = []
    for state, phase in enumerate(phases):
        ahead = [to for to in range(size) if phases[to] == (phase + 1) % period]
        rank = phases[:state].count(phase)
        arrows.append([ahead[(rank + k) % len(ahead)] for k in range(min(2, len(ahead)))])
    return arrows


def _arrows(structure: str, size: int, rng: Stream) -> list[list[int]]:
    """Return, for each state, the states that it leads to."""
    if structure == "periodic":
        return _periodic_arrows(size, rng)
    states = range(size)
    arrows = [list(states) if size <= _DENSE else sorted({(s - 1) % size, s, (s + 1) % size}) for s in states]
    if structure == "sparse":  # the ring of arrows and one loop are kept, so the chain stays regular
        looped = rng.below(size)
        for state in states:
            if spare := [to for to in arrows[state] if to != (state + 1) % size and not to == state == looped]:
                arrows[state].remove(rng.choice(spare))
    if structure in ("absorbing", "reducible"):
        arrows[-1] = [size - 1]
    if structure == "reducible":
        arrows[0] = [0]
    return arrows


def draw_chain(question: Question, rng: Stream) -> Chain:
    if question.columns:
        return Chain(transpose([_draw_shares(column, rng) for column in question.columns]))
    size, units = question.size, question.grid.denominator
    arrows = _arrows(rng.choice(question.structures), size, rng)
    return Chain(transpose([_split(units, targets, size, rng, state) for state, targets in enumerate(arrows)]))


def _draw_counts(counts: Counts, rng: Stream) -> Vector:
    return tuple([_fraction(rng.choice(option)) for option in counts.options])


def draw_facts(question: Question, chain: Chain, rng: Stream) -> Facts:
    plan, size, story = question.start, chain.size, rng.choice(question.stories)
    if isinstance(plan, Counts):
        start = _draw_counts(plan, rng)
        return Facts(chain, start, story, int(sum(start)), counted=True)
    if isinstance(plan, Shares):
        start = _draw_shares(plan, rng)
    elif plan is None:
        start = _split(10 if size <= 5 else 20, list(range(size)), size, rng)
    else:
        movable = plan or [state for state in range(size) if chain.whole[state][state] != chain.denominator]
        start = unit_vector(size, rng.choice(movable or [0]))
    return Facts(chain, start, story, rng.choice(question.population) if question.population else 0)


def draw_part(part: PartPlan, before: Kind | None, facts: Facts, rng: Stream) -> Kind:
    chosen: dict[str, Any] = {
        name: _draw_counts(values, rng) if isinstance(values, Counts) else rng.choice(values)
        for name, values in part.options.items()
    }
    for name in part.shared:
        if (value := getattr(before, name, None)) is not None:
            chosen[name] = value
    return part.kind(**chosen).complete(facts, rng.below)
