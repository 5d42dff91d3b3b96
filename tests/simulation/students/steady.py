"""Students who look for what happens in the long run."""

from fractions import Fraction
from math import hypot

from simulation import arithmetic
from simulation.arithmetic import changed, flipped, power, shifted, steady, times
from simulation.forms import Number, one_or_all
from simulation.symbolic import Direction, System


def _slips(T):
    vector = steady(T)
    yield "mixed_conventions", (Fraction(1, len(T)),) * len(T)
    for steps in (5, 10, 20):
        for column in flipped(power(T, steps)):
            yield "not_converged", column
    for divisor in (vector[0], vector[-1]):
        if divisor:
            yield "unscaled_eigenvector", times(1 / divisor, vector)


def _in_whole_numbers(T):
    return "unscaled_eigenvector", Direction.in_whole_numbers(steady(T))


def _of_length_one(T):
    """Return the eigenvector as a calculator gives it."""
    return "unscaled_eigenvector", times(1 / Fraction(hypot(*steady(T))), steady(T))


def _shares(sheet, of, *others):
    slips = [*_slips(sheet.T), _in_whole_numbers(sheet.T), *others]
    if sheet.population:
        slips.append(("count_for_probability", times(sheet.population, steady(sheet.T))))
    return one_or_all(of, 1, steady(sheet.T), slips)


def steady_state(sheet, part):
    yield from _shares(sheet, part.of, _of_length_one(sheet.T))


def exact_steady_state(sheet, part):
    yield from _shares(sheet, part.of)


def long_run_count(sheet, part):
    slips = [(name, times(sheet.population, vector)) for name, vector in (*_slips(sheet.T), _of_length_one(sheet.T))]
    slips.append(("probability_for_count", steady(sheet.T)))
    if part.of is None:
        slips += [_in_whole_numbers(sheet.T), ("unscaled_eigenvector", times(1000, steady(sheet.T)))]
    yield from one_or_all(part.of, sheet.population, times(sheet.population, steady(sheet.T)), slips)


def limit(sheet, part):
    vector, whole = arithmetic.limit(sheet.T, sheet.start), sum(sheet.start)
    slips = [("probability_for_count", times(1 / whole, vector))]
    if sheet.population:
        slips.append(("count_for_probability", times(sheet.population / whole, vector)))
    yield from one_or_all(part.of, whole, vector, slips)


def equations(sheet, part):
    def balances(T):
        return tuple((*row, Fraction(0)) for row in shifted(T, 1))

    total = (Fraction(1),) * (sheet.size + 1)
    yield System(), (*balances(sheet.T), total)
    yield "mixed_conventions", (*balances(flipped(sheet.T)), total)
    yield "missing_total", balances(sheet.T)
    first, *others = balances(sheet.T)
    yield "coefficient_miscopied", (changed(first, 1, first[1] + Fraction(3, 100)), *others, total)


def parameter_from_steady_state(sheet, part):
    yield Number(), sheet.T[part.to][part.source]
    yield "stay_and_leave_swapped", sheet.T[part.source][part.source]
    shares = steady(sheet.T)
    yield "steady_for_transition", shares[part.to]
    # The balance of the state that p leads to, with every other entry printed.
    others = [state for state in range(sheet.size) if state != part.source]
    yield "did_not_divide", shares[part.to] - sum(sheet.T[part.to][state] * shares[state] for state in others)
    # The same for the state that p leaves, read down its column in place of along its row.
    rest = sum(sheet.T[state][part.source] * shares[state] for state in others if state != part.to)
    both = sheet.T[part.to][part.source] + sheet.T[part.source][part.source]
    if gap := shares[part.to] - shares[part.source]:
        yield "mixed_conventions", (shares[part.source] * (1 - both) - rest) / gap
