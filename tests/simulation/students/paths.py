"""Students who follow paths through a chain."""

from itertools import pairwise
from math import prod

from simulation.arithmetic import after, changed, diagonal, flipped, null_space, power, shifted, solved, steady, unit
from simulation.forms import Number, Square


def path(sheet, part):
    moves = list(pairwise(part.path))
    yield Number(), prod(sheet.T[to][source] for source, to in moves)
    yield "mixed_conventions", prod(sheet.T[source][to] for source, to in moves)
    yield "first_move_left_out", prod(sheet.T[to][source] for source, to in moves[1:])
    yield "added_not_multiplied", sum(sheet.T[to][source] for source, to in moves)
    yield "every_path_counted", power(sheet.T, len(moves))[part.path[-1]][part.path[0]]


def same_state(sheet, part):
    def both(first, second):
        return sum(first[state] * second[state] for state in range(sheet.size) if part.of in (None, state))

    again = diagonal(power(sheet.T, part.gap))
    yield Number(), both(sheet.shares(part.steps), again)
    yield "assumed_independent", both(sheet.shares(part.steps), sheet.shares(part.steps + part.gap))
    yield "mixed_conventions", both(after(flipped(sheet.T), sheet.shares(0), part.steps), again)
    if part.of is not None:
        yield "first_time_left_out", again[part.of]
        yield "second_time_left_out", sheet.shares(part.steps)[part.of]


def previous_state(sheet, part):
    before, move = sheet.shares(part.steps - 1)[part.source], sheet.T[part.to][part.source]
    yield Number(), before * move / sheet.shares(part.steps)[part.to]
    yield "joint_for_conditional", before * move
    yield "condition_ignored", before
    yield "forward_for_backward", move
    yield "forward_for_backward", sheet.T[part.source][part.to]


def _until(T, ends, gains):
    """Return what is gained on average before one of the `ends` is reached, from each other state."""
    others = [state for state in range(len(T)) if state not in ends]
    moves = [tuple(T[to][source] for to in others) for source in others]
    return dict(zip(others, solved(shifted(moves, 1), [-gains[state] for state in others]), strict=True))


def _absorbing(T):
    return [state for state, p in enumerate(diagonal(T)) if p == 1]


def absorption_probability(sheet, part):
    each = _until(sheet.T, _absorbing(sheet.T), sheet.T[part.to])
    yield Number(), each[part.source]
    yield "first_step_only", sheet.T[part.to][part.source]
    yield "wrong_entry", 1 - each[part.source]
    for steps in (5, 10, 20):
        yield "not_converged", power(sheet.T, steps)[part.to][part.source]
    restless = [changed(row, state, 0 * row[state]) for state, row in enumerate(sheet.T)]
    yield "waiting_left_out", _until(restless, _absorbing(sheet.T), sheet.T[part.to])[part.source]
    for chance in each.values():
        yield "wrong_start", chance


def absorption_time(sheet, part):
    each = _until(sheet.T, _absorbing(sheet.T), [1] * sheet.size)
    yield Number(whole=None), each[part.source]
    yield "one_step_short", each[part.source] - 1
    yield "one_step_long", each[part.source] + 1
    yield "mixed_conventions", _until(flipped(sheet.T), _absorbing(sheet.T), [1] * sheet.size)[part.source]
    for time in each.values():
        yield "wrong_start", time


def first_passage(sheet, part):
    def mean(source, to):
        onward = _until(sheet.T, [to], [1] * sheet.size)
        first = after(sheet.T, unit(sheet.size, source), 1)
        return 1 + sum(first[state] * time for state, time in onward.items())

    yield Number(whole=None), mean(part.source, part.to)
    yield "one_step_short", mean(part.source, part.to) - 1
    yield "one_step_long", mean(part.source, part.to) + 1
    if part.source == part.to:
        yield "reciprocal_not_taken", steady(sheet.T)[part.to]
    else:
        yield "mixed_conventions", _until(flipped(sheet.T), [part.to], [1] * sheet.size)[part.source]
        for time in _until(sheet.T, [part.to], [1] * sheet.size).values():
            yield "wrong_start", time
    yield "direction_reversed", mean(part.to, part.source)
    yield "return_for_passage", mean(part.to, part.to)


def fundamental_matrix(sheet, part):
    moving = [state for state, stay in enumerate(diagonal(sheet.T)) if stay < 1]
    Q = tuple(tuple(sheet.T[to][source] for source in moving) for to in moving)
    difference = tuple(tuple(-x for x in row) for row in shifted(Q, 1))

    def inverse(matrix):
        return flipped(solved(matrix, unit(len(Q), column)) for column in range(len(Q)))

    yield Square(None), inverse(difference)
    yield "inverse_not_taken", difference
    if not null_space(Q):
        yield "identity_left_out", inverse(Q)
