"""Where a stochastic chain ends up, and how long it takes to get somewhere."""

from fractions import Fraction

from chainmark.grader import linear
from chainmark.grader.chain import Chain
from chainmark.grader.numbers import ZERO, Matrix, Vector, transpose


def _visits(chain: Chain) -> Matrix:
    """Return the fundamental matrix: the expected visits from each transient state (row) to each (column)."""
    transient = chain.structure.transient
    return linear.inverse([[(i == j) - chain.T[j][i] for j in transient] for i in transient]) if transient else ()


def absorption_times(chain: Chain) -> Vector:
    """Return, for each transient state, the expected number of steps to enter a closed class."""
    return tuple(sum(row, ZERO) for row in _visits(chain))


def absorption_probabilities(chain: Chain) -> Matrix:
    """Return the probability of ending in each closed class (column) from each transient state (row)."""
    structure = chain.structure
    exits = tuple(
        tuple(sum((chain.T[to][source] for to in states), ZERO) for states in structure.closed_classes)
        for source in structure.transient
    )
    return linear.product(_visits(chain), exits)


def long_run(chain: Chain, start: Vector) -> Vector:
    """Return the steady state that a start leads to: the limit of sₙ, or its average if the chain is periodic."""
    structure, drift = chain.structure, absorption_probabilities(chain)
    weights = [
        sum((start[state] for state in states), ZERO)
        + linear.dot((start[state] for state in structure.transient), (row[index] for row in drift))
        for index, states in enumerate(structure.closed_classes)
    ]
    return tuple(linear.dot(weights, entries) for entries in transpose(chain.steady_states))


def first_passage_times(chain: Chain) -> list[list[Fraction | None]]:
    """Return the mean steps from state i (row) to its first later visit to j (column); None where that is infinite."""
    structure = chain.structure
    times: list[list[Fraction | None]] = [[None] * chain.size for _ in range(chain.size)]
    visits = _visits(chain)
    waits = [sum(row, ZERO) for row in visits]
    for states, steady in zip(structure.closed_classes, chain.steady_states, strict=True):
        # With G = (I − P + 1eᵀ)⁻¹ for a unit vector e, the time from i to j is (G[j][j] − G[i][j]) / steady[j].
        G = linear.inverse([[(i == j) - chain.T[j][i] + (j == states[0]) for j in states] for i in states])
        inside = tuple(tuple((G[b][b] - G[a][b]) / steady[j] for b, j in enumerate(states)) for a in range(len(states)))
        for a, i in enumerate(states):
            for b, j in enumerate(states):
                times[i][j] = inside[a][b] if i != j else 1 / steady[j]
        exits = tuple(tuple(chain.T[to][source] for to in states) for source in structure.transient)
        for i, wait, entry in zip(structure.transient, waits, linear.product(visits, exits), strict=True):
            if sum(entry) == 1:
                for j, onward in zip(states, linear.product((entry,), inside)[0], strict=True):
                    times[i][j] = wait + onward
    for a, i in enumerate(structure.transient):
        for b, j in enumerate(structure.transient):
            if i != j and visits[a][b] == visits[b][b]:  # every route from i passes through j
                times[i][j] = waits[a] - waits[b]
    return times
