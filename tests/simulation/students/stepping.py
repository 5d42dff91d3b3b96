"""Students who step a chain forward."""

from fractions import Fraction
from functools import partial

from simulation import arithmetic
from simulation.arithmetic import after, entrywise, figures, flipped, places, plus, steady_states, times, unit
from simulation.forms import Square, Vector, Whole, one_or_all


def _slips(T, start, steps):
    yield "start_copied", start
    if steps > 1:
        yield "one_step_short", after(T, start, steps - 1)
    yield "one_step_long", after(T, start, steps + 1)
    yield "mixed_conventions", after(flipped(T), start, steps)
    yield "entrywise_power", after(entrywise(T, steps), start, 1)
    if sum(start) in start:
        for state in range(len(T)):
            yield "wrong_start", after(T, times(sum(start), unit(len(T), state)), steps)
    if len(steady_states(T)) == 1:
        yield "steady_for_state", times(sum(start), steady_states(T)[0])
    for habit in (partial(figures, digits=3), partial(places, digits=2 if sum(start) == 1 else 0)):
        yield "rounded_each_step", after(T, start, steps, habit)


def _stepping(sheet, steps, of, counted):
    shares, whole = sheet.shares(steps), sheet.population if counted else 1
    slips = [(name, times(whole / sum(sheet.start), vector)) for name, vector in _slips(sheet.T, sheet.start, steps)]
    if counted:
        slips.append(("probability_for_count", shares))
    elif sheet.population:
        slips.append(("count_for_probability", times(sheet.population, shares)))
    yield from one_or_all(of, whole, times(whole, shares), slips)


def state(sheet, part):
    yield from _stepping(sheet, part.steps, None, sheet.counted)


def probability(sheet, part):
    yield from _stepping(sheet, part.steps, part.of, counted=False)


def count(sheet, part):
    yield from _stepping(sheet, part.steps, part.of, counted=True)


def journey(sheet, part):
    start = unit(sheet.size, part.source)
    yield from one_or_all(part.to, 1, after(sheet.T, start, part.steps), _slips(sheet.T, start, part.steps))


def start(sheet, part):
    yield Vector(sum(sheet.start)), sheet.start
    yield "probability_for_count", sheet.shares(0)
    if sheet.population:
        yield "count_for_probability", times(sheet.population, sheet.shares(0))
    if 1 in sheet.start:
        for other in range(sheet.size):
            yield "wrong_start", unit(sheet.size, other)


def power(sheet, part):
    yield Square(), arithmetic.power(sheet.T, part.steps)
    yield "matrix_copied", sheet.T
    if part.steps > 2:
        yield "one_step_short", arithmetic.power(sheet.T, part.steps - 1)
    yield "one_step_long", arithmetic.power(sheet.T, part.steps + 1)
    yield "entrywise_power", entrywise(sheet.T, part.steps)


def threshold(sheet, part):
    level, sign = part.above or part.below, 1 if part.above else -1
    vector, steps = times(sheet.population if level > 1 else 1, sheet.shares(0)), Fraction(0)
    while sign * (vector[part.of] - level) <= 0:
        vector, steps = after(sheet.T, vector, 1), steps + 1
    yield Whole(), steps
    if steps > 1:
        yield "last_before_the_level", steps - 1
    yield "one_step_long", steps + 1


def arrivals(sheet, part):
    T, first, nobody = sheet.T, times(sheet.population, sheet.shares(0)), times(0, sheet.start)
    joining = plus(part.arrivals or nobody, times(-1, part.departures or nobody))

    def counts(steps, newcomers=joining, matrix=T, rounded=Fraction):
        vector = first
        for _ in range(steps):
            vector = tuple(map(rounded, plus(after(matrix, vector, 1), newcomers)))
        return vector

    closed = after(T, first, part.steps)
    slips = [
        ("start_copied", first),
        ("one_step_short", counts(part.steps - 1)),
        ("one_step_long", counts(part.steps + 1)),
        ("arrivals_left_out", closed),
        ("arrivals_added_once", plus(closed, joining)),
        ("arrivals_never_move", plus(closed, times(part.steps, joining))),
        ("arrivals_before_the_step", counts(part.steps, after(T, joining, 1))),
        ("mixed_conventions", counts(part.steps, matrix=flipped(T))),
        ("rounded_each_step", counts(part.steps, rounded=partial(places, digits=0))),
    ]
    if part.departures:
        slips = [("flow_misapplied" if name.startswith("arrivals") else name, vector) for name, vector in slips]
        slips.append(("departures_added", counts(part.steps, plus(part.arrivals or nobody, part.departures))))
    yield from one_or_all(part.of, sum(counts(part.steps)), counts(part.steps), slips)
