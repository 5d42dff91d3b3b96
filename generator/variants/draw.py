"""Draws the random numbers of one variant, fair or not."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.bank.model import (
    Computed,
    Counts,
    NamedNumbers,
    PartPlan,
    Question,
    SecondPlan,
    Shares,
    Spaced,
    Tied,
)
from chainmark.generator.variants.random_walks import draw_walk
from chainmark.generator.variants.randomness import Stream
from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.expression import with_numbers
from chainmark.grader.maths.lettered import Lettering, total
from chainmark.grader.maths.numbers import Vector, sum_of, transpose, unit_vector
from chainmark.grader.maths.quotient import constant
from chainmark.grader.maths.walk import Walk
from chainmark.grader.parts.facts import Facts, Second, second_chain
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.letter_algebra import as_algebra

_fraction = lru_cache(maxsize=4096)(Fraction)
_DENSE = 4  # larger random chains are sparse, so that their diagrams can be read


class Basis(Struct, frozen=True):
    """What is drawn first: the author's named values, and then the chain."""

    numbers: NamedNumbers
    words: tuple[tuple[str, str], ...]
    chain: Chain
    walk: Walk | None = None
    lettering: Lettering | None = None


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


def _draw_tied(tied: Tied, numbers: NamedNumbers, rng: Stream) -> Vector:
    drawn = [
        entry.row(rng.below(len(entry)))[0] if isinstance(entry, Spaced) else with_numbers(entry, numbers)
        for entry in tied.entries
    ]
    if tied.rest is not None:
        drawn[tied.rest] = 1 - sum_of(drawn)
        if not drawn[tied.rest]:
            raise Unanswerable(f'{tied.what} leave nothing for "rest"')
    if min(drawn) < 0 or sum_of(drawn) != 1:
        raise Unanswerable(f"{tied.what} fall outside 0 to 1, or do not sum to 1")
    return tuple(drawn)


def _draw_probabilities(plan: Shares | Tied, numbers: NamedNumbers, rng: Stream) -> Vector:
    return _draw_shares(plan, rng) if isinstance(plan, Shares) else _draw_tied(plan, numbers, rng)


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


def _draw_chain(question: Question, numbers: NamedNumbers, rng: Stream) -> Chain:
    if question.columns:
        return Chain(transpose([_draw_probabilities(column, numbers, rng) for column in question.columns]))
    size, units = question.size, question.grid.denominator
    arrows = _arrows(rng.choice(question.structures), size, rng)
    return Chain(transpose([_split(units, targets, size, rng, state) for state, targets in enumerate(arrows)]))


def draw_basis(question: Question, rng: Stream) -> Basis:
    numbers, words = {}, []
    for drawn in question.drawn:
        for name, value in zip(drawn.names, drawn.row(rng.below(len(drawn))), strict=True):
            if isinstance(value, str):
                words.append((name, value))
            else:
                numbers[name] = value
    if question.walk:
        walk = draw_walk(question.walk, question.size, rng)
        return Basis(numbers, tuple(words), Chain(walk.matrix(question.size)), walk)
    basis = Basis(numbers, tuple(words), _draw_chain(question, numbers, rng))
    return replace(basis, lettering=_lettering(question, basis)) if question.letters else basis


def _computed(plan: Computed, numbers: Mapping[str, Fraction]) -> Fraction | int:
    value = with_numbers(plan.expression, numbers)
    if not plan.allows(value):
        raise Unanswerable(f"{plan.what} is not {plan.wanted}")
    return value if plan.allowed is None else int(value)


def _draw_value(plan: Sequence[Any] | Computed | Counts, numbers: Mapping[str, Fraction], rng: Stream) -> Any:
    if isinstance(plan, Counts):
        return tuple([_fraction(_draw_value(option, numbers, rng)) for option in plan.options])
    return _computed(plan, numbers) if isinstance(plan, Computed) else rng.choice(plan)


def _draw_start(question: Question, basis: Basis, rng: Stream) -> Facts:
    plan, chain, numbers, size = question.start, basis.chain, basis.numbers, basis.chain.size
    story = rng.choice([story for story in question.stories if story.words == basis.words])
    if isinstance(plan, Counts):
        start = _draw_value(plan, numbers, rng)
        if not any(start):
            raise Unanswerable("every count is 0")
        return Facts(chain, start, story, int(sum(start)), True, numbers)
    if isinstance(plan, Shares | Tied):
        start = _draw_probabilities(plan, numbers, rng)
    elif plan is None:
        start = _split(10 if size <= 5 else 20, list(range(size)), size, rng)
    else:
        movable = plan or [state for state in range(size) if chain.whole[state][state] != chain.denominator]
        start = unit_vector(size, rng.choice(movable or [0]))
    population = _draw_value(question.population, numbers, rng) if question.population else 0
    return Facts(chain, start, story, population, False, numbers)


def _draw_second(plan: SecondPlan, basis: Basis, rng: Stream) -> Second:
    columns = list(transpose(basis.chain.T))
    for source, column in plan.columns.items():
        columns[source] = _draw_probabilities(column, basis.numbers, rng)
    second = second_chain(basis.chain, transpose(columns), _draw_value(plan.after, basis.numbers, rng))
    if second.chain.T == basis.chain.T:
        raise Unanswerable("the second matrix is the same as the first")
    return second


def _lettering(question: Question, basis: Basis) -> Lettering:
    columns = []
    for plan, drawn in zip(question.columns, transpose(basis.chain.T), strict=True):
        column = list(map(constant, drawn))
        if isinstance(plan, Tied):
            for to, entry in enumerate(plan.entries):
                if not isinstance(entry, Spaced):
                    column[to] = as_algebra(entry, question.letters, basis.numbers)
            if plan.rest is not None:
                column[plan.rest] = constant(1) - total(column)
        if not all(entry.is_polynomial for entry in column):
            raise Unanswerable("a probability has a letter in its denominator")
        columns.append(column)
    return Lettering(question.letters, transpose(columns))


def draw_facts(question: Question, basis: Basis, rng: Stream) -> Facts:
    facts = _draw_start(question, basis, rng)
    if basis.walk or basis.lettering:
        facts = replace(facts, walk=basis.walk, lettering=basis.lettering)
    if question.second:
        facts = replace(facts, second=_draw_second(question.second, basis, rng))
    return facts


def draw_part(part: PartPlan, before: Kind | None, facts: Facts, rng: Stream) -> Kind:
    chosen = {name: _draw_value(values, facts.numbers, rng) for name, values in part.options.items()}
    for name in part.shared:
        if (value := getattr(before and before.bare, name, None)) is not None:
            chosen[name] = value
    kind = part.kind(**chosen)
    for wrapper in part.wrappers:
        kind = wrapper(kind)
    return kind.complete(facts, rng.below)
