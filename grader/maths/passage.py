"""Where a chain ends up, and how long it takes to get somewhere."""

from collections.abc import Container, Sequence
from fractions import Fraction

from chainmark.grader.maths import linear
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import ONE, ZERO, Matrix, Vector, transpose


def _identity_less_moves(chain: Chain, states: Sequence[int]) -> list[list[Fraction]]:
    """Return I − P, where P holds the moves among these states, with a row for the moves from each."""
    rows = [[-chain.T[to][source] for to in states] for source in states]
    for place, row in enumerate(rows):
        row[place] += 1
    return rows


def expected_visits(chain: Chain) -> Matrix:
    """Return the fundamental matrix: the expected visits from each transient state (row) to each (column)."""
    transient = chain.structure.transient
    if not transient:
        return ()
    return linear.inverse(_identity_less_moves(chain, transient))


def absorption_times(chain: Chain) -> Vector:
    """Return, for each transient state, the expected number of steps to enter a closed class."""
    return tuple(sum(row, ZERO) for row in expected_visits(chain))


def absorption_probabilities(chain: Chain) -> Matrix:
    """Return the probability of ending in each closed class (column) from each transient state (row)."""
    structure = chain.structure
    exits = tuple(
        tuple(sum((chain.T[to][source] for to in states), ZERO) for states in structure.closed_classes)
        for source in structure.transient
    )
    return linear.product(expected_visits(chain), exits)


def miscopied_ends(chain: Chain) -> set[int]:
    """Return the states that a student would take to be never left, in a matrix whose sums are wrong."""
    closed = {state for states in chain.structure.closed_classes for state in states}
    certain = {state for state, row in enumerate(chain.T) if row[state] == 1}
    if len(closed) == chain.size:  # a stray entry leads out of an absorbing state
        return certain
    return closed | certain


def by_first_steps(chain: Chain, source: int, ends: Container[int], goal: int | None = None) -> list[Fraction]:
    """Solve the first-step equations of any matrix, for the time to reach an end or the probability of the `goal`.

    The list is empty if they have no single positive solution.
    """
    states = [source]
    for state in states:
        states += [to for to, row in enumerate(chain.T) if row[state] and to not in ends and to not in states]
    equations = []
    for state, left in zip(states, _identity_less_moves(chain, states), strict=True):
        if source in ends:  # coming back to it ends the journey, so adds nothing
            left[0] += chain.T[source][state]
        equations.append([*left, ONE if goal is None else chain.T[goal][state]])
    solution = linear.solve(equations)
    return [solution[0]] if solution and solution[0] > 0 else []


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
    visits = expected_visits(chain)
    waits = [sum(row, ZERO) for row in visits]
    for states, steady in zip(structure.closed_classes, chain.steady_states, strict=True):
        # With G = (I − P + 1eᵀ)⁻¹ for a unit vector e, the time from i to j is (G[j][j] − G[i][j]) / steady[j].
        G = linear.inverse([[first + 1, *rest] for first, *rest in _identity_less_moves(chain, states)])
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
