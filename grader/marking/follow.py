"""Follow-through: which of a student's earlier answers to honour, and the keys to which they lead."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from fractions import Fraction
from itertools import combinations, product
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.marking.marks import Answer
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import ONE, Matrix, Vector, over_one_denominator, sum_of
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import (
    NOTHING,
    AllEigenvalues,
    CharacteristicCoefficients,
    Eigenbasis,
    EntryFormula,
    Fact,
    Known,
    MatrixPower,
    OfSecond,
    PassageTime,
    Start,
    StateAt,
    SteadyShare,
    SteadyVector,
    TimeToAbsorption,
    TransitionMatrix,
    ValueOf,
)

_MOST_CARRIED = 5
_RAISED_TO_POWERS = (TransitionMatrix, MatrixPower, EntryFormula, Eigenbasis, AllEigenvalues, OfSecond)

# Following is bounded by the size of its numbers, not by a clock, so that every computer gives the same marks.
_MOST_BITS_JUDGED = 2000  # about 600 digits
_MOST_BITS_FOLLOWED = 400  # room for a calculator's smallest number, 1e-99, to ten figures
_MOST_WORK = 300_000**2  # for one part: three states and three decimal places, for 10,000 steps
_LEAST_WORK = _MOST_WORK // 1000
_LEAST_STEPS = 100  # a steady state is compared with powers up to this


class Trust(IntEnum):
    ROUNDED = 0
    """The answer was accepted; it differs from the key by rounding at most."""
    SLIPPED = 1
    """The answer was wrong, and a named slip or a single error explains it."""
    DOUBTFUL = 2
    """The answer may be an invention, so the teacher decides about work that follows from it."""


class Belief(Struct, frozen=True):
    """What one answer commits a student to."""

    taught: Known
    answer: Any
    trust: Trust
    errors: frozenset[int]
    """The places of the parts in which the errors behind it were made."""
    exact: bool
    """Whether it is just the truth, which matters only beside an error elsewhere."""


class Route(Struct, frozen=True):
    """A part solved again from some of the student's own answers."""

    facts: Facts
    key: Any
    trust: Trust
    errors: frozenset[int] = frozenset()
    turned: bool = False
    """Whether the key is for the transposed matrix."""


class Routes(Struct, frozen=True):
    found: list[Route]
    """The most trusted first."""
    complete: bool
    """False if some were too much work to try."""


def _trivial_matrix(own: Matrix) -> bool:
    return {p for row in own for p in row} <= {0, 1} or Chain(own).rank_one


def _trivial_vector(own: Vector, total: Fraction) -> bool:
    return len(set(own)) == 1 or set(own) <= {0, 1, total}


def _worth_believing(fact: Fact[Any], own: Any, true: Any, facts: Facts) -> bool:
    """Whether a wrong value is possible, and leaves the later parts some work to do."""
    if isinstance(fact, OfSecond):
        return _worth_believing(fact.fact, own, true, facts.on_second())
    if isinstance(fact, TransitionMatrix | MatrixPower):
        return all(0 <= p <= 1 for row in own for p in row) and not _trivial_matrix(own)
    if isinstance(fact, Start | StateAt | SteadyVector):
        total = sum_of(true)
        if min(own) < 0 or max(own) > total or not any(own) or (isinstance(fact, StateAt) and own == facts.start):
            return False
        return _trivial_vector(true, total) or not _trivial_vector(own, total)
    if isinstance(fact, TimeToAbsorption | PassageTime):
        return bool(own > 0)
    if isinstance(fact, ValueOf):
        return own not in (0, 1)
    return not isinstance(own, Fraction) or 0 < own < 1


def _equal_shares(taught: Known, facts: Facts) -> bool:
    """Whether an answer shares the long run equally among the states, which can be done without seeing a sheet."""
    shares = tuple(taught[share] for share in taught.each(SteadyShare)) or taught.get_or(SteadyVector(), ())
    return bool(shares) and all(THREE_FIGURES.accepts(x, ONE / facts.chain.size) for x in shares)


def believe(
    taught: Known,
    truth: Known,
    answer: Any,
    trust: Trust,
    errors: frozenset[int],
    facts: Facts,
) -> Belief:
    """Keep what may be followed of the facts that an answer teaches."""
    if not errors:
        return Belief(taught, answer, trust, errors, exact=taught == truth)
    if _equal_shares(taught, facts) and not _equal_shares(truth, facts):
        trust = Trust.DOUBTFUL
    if sum(taught.get_or(CharacteristicCoefficients(), ())):  # 1 is not a root, so its roots fit no chain
        trust = Trust.DOUBTFUL
    kept = taught.only(lambda fact: fact in truth and _worth_believing(fact, taught[fact], truth[fact], facts))
    return Belief(kept, answer, trust, errors, exact=False)


def _numbers(value: Any) -> Iterator[Fraction]:
    if isinstance(value, Fraction):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _numbers(each)


def _bits(value: Any) -> int:
    """Return the length of the longest whole number in a value, once it is over one denominator."""
    numerators, denominator = over_one_denominator(_numbers(value))
    return max(x.bit_length() for x in (denominator, *numerators))


def too_long_to_judge(value: Any) -> bool:
    return any(whole.bit_length() > _MOST_BITS_JUDGED for x in _numbers(value) for whole in x.as_integer_ratio())


def _work(kind: Kind, own: Known, facts: Facts) -> int:
    """Estimate the cost of solving a part. Numbers grow with every step, and reducing a fraction is quadratic."""
    bits = {fact: _bits(value) for fact, value in own.items()}
    if max(bits.values()) > _MOST_BITS_FOLLOWED:
        return _MOST_WORK + 1
    raised = [bits[fact] for fact in own if isinstance(fact, _RAISED_TO_POWERS)]
    growth = max([facts.chain.denominator.bit_length(), *raised])
    return max(_LEAST_WORK, (facts.chain.size * growth * max(kind.last_step, _LEAST_STEPS)) ** 2)


def _useful(kind: Kind, facts: Facts, earlier: Iterable[Sequence[Belief]]) -> list[list[Belief]]:
    """Return the beliefs that a part could use, by answer. Of too many, keep the wrong ones, and then the latest."""
    useful = []
    for alternatives in earlier:
        kept = []
        for belief in alternatives:
            taught = belief.taught.only(lambda fact: kind.uses(fact, facts))
            if taught:
                kept.append(replace(belief, taught=taught))
        if kept:
            useful.append(kept)

    def priority(place: int) -> tuple[bool, bool, bool, int]:
        belief = useful[place][0]
        basic = TransitionMatrix() in belief.taught or Start() in belief.taught
        return not belief.exact, basic and not belief.exact, bool(belief.errors), place

    return [useful[place] for place in sorted(sorted(range(len(useful)), key=priority)[-_MOST_CARRIED:])]


def _choices(useful: list[list[Belief]]) -> Iterator[tuple[Belief, ...]]:
    """Yield each set of earlier answers that the student may have worked from, the smallest first."""
    for size in range(1, len(useful) + 1):
        for answers in combinations(useful, size):
            for chosen in product(*answers):
                if any(belief.errors for belief in chosen) or not any(belief.exact for belief in chosen):
                    yield chosen


def _repeats(earlier: Any, own: Any, exact: bool) -> bool:
    """Whether following an earlier answer would only mean writing it out again.

    Reading one entry off an earlier vector is honest work, unless the point of the part is to find it exactly.
    """
    if exact and isinstance(earlier, tuple) and own in earlier:
        return True
    vectors = all(isinstance(value, tuple) and value and isinstance(value[0], Fraction) for value in (earlier, own))
    if vectors and len(earlier) == len(own):
        return all(map(THREE_FIGURES.accepts, earlier, own))
    return bool(own == earlier) and (exact or isinstance(own, tuple))


def _keys(kind: Kind, facts: Facts) -> Iterator[tuple[Any, bool]]:
    """Yield every answer that right work from these facts can give, and whether it is turned."""
    with suppress(Unanswerable):
        yield kind.solve(facts), False
    with suppress(Unanswerable):
        yield from ((key, False) for key in kind.other_methods(facts))
    with suppress(Unanswerable):
        yield from ((key, True) for key in kind.other_convention(facts))


def _routes_from(chosen: Sequence[Belief], kind: Kind, answer: Answer, key: Any, facts: Facts) -> Iterator[Route]:
    errors = frozenset(place for belief in chosen for place in belief.errors)
    trust = Trust.DOUBTFUL if len(errors) > 1 else max(belief.trust for belief in chosen)
    exact = answer.policy.tolerance.rule == "exact"
    if exact and trust is Trust.ROUNDED:
        return
    for own, turned in _keys(kind, facts):
        copied = any(_repeats(belief.answer, own, exact) for belief in chosen)
        if own != key and not copied and kind.possible(own, facts) and answer.shape.worth_following(own, key):
            yield Route(facts, own, trust, errors, turned)


def find_routes(kind: Kind, answer: Answer, key: Any, facts: Facts, earlier: Iterable[Sequence[Belief]]) -> Routes:
    """Solve a part again from each set of the student's earlier answers, in each way of using them."""
    routes: list[Route] = []
    spare, complete = _MOST_WORK, True
    for chosen in _choices(_useful(kind, facts, earlier)):
        own = NOTHING
        for belief in chosen:
            own |= belief.taught
        work = _work(kind, own, facts)
        for way in facts.believing(own).ways():
            if work > spare:
                complete = False
                break
            spare -= work
            routes += _routes_from(chosen, kind, answer, key, way)
    distinct: list[Route] = []
    for route in sorted(routes, key=lambda route: (route.trust, route.turned)):
        if not any(route.key == other.key for other in distinct):
            distinct.append(route)
    return Routes(distinct, complete)
