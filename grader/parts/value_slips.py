"""The chain's usual mistakes, carried through an author's expression."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.expression import Call, Expression, walk
from chainmark.grader.maths.numbers import round_at, unit_vector
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Slips
from chainmark.grader.parts.readings import AT_A_TIME, Reading, is_count, read, readings_in, takes_work, value_of
from chainmark.grader.parts.slips import rounded_each_step
from chainmark.grader.parts.stepping_slips import stepping_slips

Misread = Mapping[Reading, Fraction]
_MOST_TRIED = 12


def with_misread(expression: Expression, facts: Facts, misread: Misread) -> Iterator[Fraction]:
    """Yield the value that comes of some wrong readings, if they differ from the true ones and it has one."""
    if all(value == read(reading, facts) for reading, value in misread.items()):
        return

    def reader(reading: Reading, facts: Facts) -> Fraction:
        return misread[reading] if reading in misread else read(reading, facts)

    with suppress(Unanswerable):
        yield value_of(expression, facts, reader)


def _scale_of(reading: Reading, facts: Facts) -> Fraction:
    """Return what turns an entry of a state vector into this reading."""
    if reading.function == "state":
        return Fraction(1)
    return Fraction(facts.population if reading.function == "count" else 1, facts.total)


def _slips_of(reading: Reading, facts: Facts) -> Slips:
    if reading.function in AT_A_TIME and reading.n:
        yield from stepping_slips(facts, reading.n, reading.states[0], _scale_of(reading, facts))
    elif reading.function == "move" and reading.n == 1:
        yield "mixed_conventions", facts.chain.transposed.T[reading.states[1]][reading.states[0]]
    elif reading.function == "move" and reading.n:
        setting_out = replace(facts.starting_at(unit_vector(facts.size, reading.states[0])), counted=False)
        slips = stepping_slips(setting_out, reading.n, reading.states[1])
        yield from ((name, value) for name, value in slips if name not in ("wrong_start", "steady_for_state"))


def chain_slips(expression: Expression, facts: Facts) -> Slips:
    """Make each mistake in every reading to which it applies."""
    by_name: dict[str, dict[Reading, Fraction]] = {}
    for reading in readings_in(expression, facts):
        for name, value in _slips_of(reading, reading.home(facts)):
            by_name.setdefault("one_step_short" if name == "start_copied" else name, {}).setdefault(reading, value)
    for name, misread in by_name.items():
        if name == "one_step_short" and all(reading.n == 1 for reading in misread):
            name = "start_copied"
        yield from ((name, value) for value in with_misread(expression, facts, misread))


def _unfinished(expression: Expression, facts: Facts) -> Slips:
    """Yield the values on the way to the answer, among those that take work."""
    pieces = [term for term in list(walk(expression))[1:] if any(map(takes_work, walk(term)))]
    for piece in list(dict.fromkeys(pieces))[:_MOST_TRIED]:
        yield "unfinished", value_of(piece, facts)


def _wrong_base(expression: Expression) -> Expression | None:
    """Turn a change over its old value, (a − b) / b, into the same over the new one."""
    match expression:
        case Call("/", (Call("-", (first, second)) as change, base)) if base in (first, second):
            return Call("/", (change, first if base == second else second))
        case Call("*", (left, right)) if own := _wrong_base(left):
            return Call("*", (own, right))
        case Call("*", (left, right)) if own := _wrong_base(right):
            return Call("*", (left, own))
    return None


def _other_states(worked: list[Reading], facts: Facts) -> Iterator[Misread]:
    """Read every value for another state, if they are all for one."""
    asked = {reading.states for reading in worked}
    if len(asked) != 1 or len(worked[0].states) != 1:
        return
    for state in range(facts.size):
        yield {reading: read(replace(reading, states=(state,)), facts) for reading in worked}


def _rounded_on_the_way(worked: list[Reading], facts: Facts, tolerance: Tolerance) -> Iterator[Misread]:
    values = {reading: read(reading, facts) for reading in worked}
    yield {reading: round_at(x, THREE_FIGURES.place(x)) for reading, x in values.items()}
    stepped = [reading for reading in worked if reading.function in AT_A_TIME]
    habits: dict[int, dict[Reading, Fraction]] = {}
    for reading in stepped:
        for habit, (_, state) in enumerate(rounded_each_step(reading.home(facts), reading.n, tolerance)):
            habits.setdefault(habit, {})[reading] = state[reading.states[0]] * _scale_of(reading, facts)
    yield from habits.values()


def worked_readings(expression: Expression, facts: Facts) -> list[Reading]:
    return [reading for reading in readings_in(expression, facts) if not reading.given]


def near_misses(expression: Expression, facts: Facts, tolerance: Tolerance) -> Slips:
    worked = worked_readings(expression, facts)
    counts = {reading: read(reading, facts) / facts.population for reading in worked if is_count(reading, facts)}
    misreadings = [
        *(("wrong_entry", misread) for misread in _other_states(worked, facts)),
        *(("rounded_each_step", misread) for misread in _rounded_on_the_way(worked, facts, tolerance)),
        ("probability_for_count", counts),
    ]
    for name, misread in misreadings:
        yield from ((name, value) for value in with_misread(expression, facts, misread))
    with suppress(Unanswerable):
        yield from _unfinished(expression, facts)
    if other := _wrong_base(expression):
        with suppress(Unanswerable):
            yield "wrong_base", value_of(other, facts)
