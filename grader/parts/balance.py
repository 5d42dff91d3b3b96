"""Compares a student's steady-state equations with the true ones. A row holds the coefficients, then the constant."""

from chainmark.grader.maths import linear
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import ONE, ZERO, Matrix, Vector, scale
from chainmark.grader.parts.facts import Facts


def balances(chain: Chain) -> Matrix:
    """Return the equation for each state."""
    return tuple((*row, ZERO) for row in chain.shifted(ONE))


def false_equations(system: Matrix, facts: Facts) -> list[Vector]:
    return [row for row in system if linear.dot(row[:-1], facts.steady()) != row[-1]]


def _mending_places(row: Vector, chain: Chain) -> set[int]:
    """Return where one change would make a row into a state's equation, if the rest shows that the sheet was read."""
    places = set()
    for balance in balances(chain):
        for signed in (balance, scale(balance, -1)):
            wrong = [place for place, x in enumerate(row) if x != signed[place]]
            rest = [x for place, x in enumerate(row) if place not in wrong]
            if len(wrong) == 1 and any(abs(x) not in (0, 1) for x in rest):
                places.add(wrong[0])
    return places


def miscopied_places(system: Matrix, facts: Facts) -> set[int]:
    """Return each place at which one miscopied number would explain all the false equations of a system.

    It spoils two of them if the probabilities that leave a state were then made to sum to 1.
    """
    false = false_equations(system, facts)
    if not 1 <= len(false) <= 2:
        return set()
    return set.intersection(*(_mending_places(row, facts.chain) for row in false))
