"""Students who choose among options."""

from math import gcd

from simulation.arithmetic import diagonal, flipped, power, steady_states
from simulation.forms import Choice

YES_OR_NO = Choice(options=("Yes", "No"))
LETTERS = Choice(options=tuple("ABCD"))


def _lettered(part, right):
    return LETTERS, "ABCD"[part.offered.index(right)]


def meaning(sheet, part):
    yield _lettered(part, "right")
    yield from zip(part.offered, "ABCD", strict=True)


which_matrix = meaning


def valid_matrix(sheet, part):
    verdict = "valid"
    if any(sum(column) != 1 for column in flipped(part.matrix)):
        verdict = "bad_sum"
    if min(map(min, part.matrix)) < 0:
        verdict = "negative"
    yield _lettered(part, verdict)
    yield "summed_the_wrong_way", _lettered(part, "other_sums")[1]
    yield "missed_a_condition", _lettered(part, "valid")[1]


def absorbing_states(sheet, part):
    def those(tests):
        return ", ".join(state for state, test in zip(sheet.states, tests, strict=True) if test) or "None"

    yield Choice(options=(*sheet.states, "None")), those(p == 1 for p in diagonal(sheet.T))
    yield "loop_for_absorbing", those(diagonal(sheet.T))
    yield "certain_move_for_absorbing", those(1 in column for column in flipped(sheet.T))


def _is_regular(T):
    return all(map(all, power(T, len(T) ** 2)))


def _periods(T, states):
    returns = [diagonal(power(T, steps)) for steps in range(1, 3 * len(T))]
    return [gcd(*(steps for steps, stays in enumerate(returns, 1) if stays[state])) for state in states]


def _verdict(truth):
    return YES_OR_NO, "Yes" if truth else "No"


def regular(sheet, part):
    yield _verdict(_is_regular(sheet.T))
    if not all(map(all, sheet.T)):
        yield "zero_entry_for_irregular", "No"
    if len(steady_states(sheet.T)) == 1:
        yield "unique_for_regular", "Yes"


def periodic(sheet, part):
    yield _verdict(max(_periods(sheet.T, range(sheet.size))) > 1)
    yield "cycle_missed", "No"
    yield "return_for_periodic", "Yes"


def unique_steady_state(sheet, part):
    yield _verdict(len(steady_states(sheet.T)) == 1)
    yield "assumed_unique", "Yes"
    if not _is_regular(sheet.T):
        yield "irregular_for_not_unique", "No"


def settles(sheet, part):
    recurrent = [state for state, shares in enumerate(flipped(steady_states(sheet.T))) if any(shares)]
    yield _verdict(max(_periods(sheet.T, recurrent)) == 1)
    yield "steady_for_limit", "Yes"
    if not _is_regular(sheet.T):
        yield "irregular_for_no_limit", "No"
