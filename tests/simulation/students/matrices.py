"""Students who write a transition matrix, or complete one."""

from simulation.arithmetic import changed, diagonal
from simulation.forms import Number, Square, Vector


def _with_diagonal(T, entries):
    return tuple(changed(row, place, entries[place]) for place, row in enumerate(T))


def matrix(sheet, part):
    T = sheet.T
    yield Square(), T
    if sum(map(bool, diagonal(T))) > 1:
        yield "staying_left_out", _with_diagonal(T, [0 * p for p in diagonal(T)])
    if diagonal(T).count(1) == 1:
        yield "absorbing_loop_left_out", _with_diagonal(T, [p % 1 for p in diagonal(T)])
    yield "states_out_of_order", tuple(row[::-1] for row in T[::-1])
    if sheet.size == 2:
        yield "stay_and_leave_swapped", tuple(tuple(1 - p for p in row) for row in T)


def _completing_its_row(T, to, source):
    return 1 - sum(p for place, p in enumerate(T[to]) if place != source)


def missing(sheet, part):
    yield Vector(summed=False), tuple(sheet.T[to][source] for to, source in part.cells)
    yield "summed_the_wrong_way", tuple(_completing_its_row(sheet.T, *cell) for cell in part.cells)


def parameter(sheet, part):
    printed = [row[part.source] for to, row in enumerate(sheet.T) if to not in (part.first, part.second)]
    left = 1 - sum(printed) - part.plus
    yield Number(), left / (1 + part.times)
    yield "did_not_divide", left
    yield "terms_miscollected", left / part.times
    yield "terms_miscollected", (left + part.plus) / (1 + part.times)
    yield "terms_miscollected", (left + 2 * part.plus) / (1 + part.times)
    yield "summed_the_wrong_way", _completing_its_row(sheet.T, part.first, part.source)
