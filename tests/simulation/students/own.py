"""Students who work the author's own questions that are listed in the oracles."""

from simulation.arithmetic import after, places, steady_states, times
from simulation.forms import Choice, Number
from simulation.students.stepping import _slips


def value(sheet, part):
    is_income, start = part.answer.function == "*", sheet.start
    true = after(sheet.T, start, 3)

    def worked(counts):
        return 7 * counts[1] if is_income else (start[0] - counts[0]) / start[0]

    yield Number(None), worked(true)
    for name, counts in _slips(sheet.T, start, 3):
        if name != "start_copied":
            yield name, worked(counts)
    yield "whole_individuals", worked([places(x, 0) for x in true])
    yield "wrong_entry", worked(true[::-1])
    yield "probability_for_count", worked(times(1 / sum(start), true))
    yield "unfinished", true[1] if is_income else start[0] - true[0]
    if not is_income:
        yield "wrong_base", (start[0] - true[0]) / true[0]


def choice(sheet, part):
    [steady] = steady_states(sheet.T)
    larger = steady.index(max(steady))
    yield Choice(options=("A", "B")), "AB"[part.order.index(larger)]
    yield f"own_slip_{2 - larger}", "AB"[part.order.index(1 - larger)]
