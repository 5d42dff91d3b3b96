"""Slow and obvious ways to work things out."""

from itertools import pairwise, product

import sympy
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, rationalize, standard_transformations

TWO, THREE = "states: [Ash, Elm]", "states: [Ash, Elm, Oak]"
COUNTED = TWO + ", start: {Ash: 600..900, Elm: 100..300}"
STARTS = [TWO, THREE + ", start: mixed", COUNTED]
RATIONAL = [TWO, THREE + ", grid: 0.1"]
STRUCTURES = [f"{THREE}, structure: {each}" for each in ("regular", "sparse", "absorbing", "periodic", "reducible")]
TWO_ENDS = "states: [Ash, Elm, Oak, Yew], structure: reducible"


def shares(sheet, n):
    return sheet.T**n * sheet.start / sum(sheet.start)


def certainly(sheet, state):
    return sympy.eye(sheet.T.rows).col(state)


def one_or_all(vector, of):
    return tuple(vector) if of is None else vector[of]


def chance(T, start, steps, event):
    """Add up the probabilities of every sequence of states in which the event happens."""
    total = 0
    for states in filter(event, product(range(T.rows), repeat=steps + 1)):
        total += start[states[0]] * sympy.prod(T[to, source] for source, to in pairwise(states))
    return total / sum(start)


def fixed_vectors(T):
    return (T - sympy.eye(T.rows)).nullspace()


def steady(T):
    [vector] = fixed_vectors(T)
    return vector / sum(vector)


def eigenvalues(T):
    return sorted(T.eigenvals(multiple=True), key=sympy.re, reverse=True)


def absorbing(T):
    return tuple(state for state in range(T.rows) if T[state, state] == 1)


def hitting(T, ends, per_step):
    """Solve the first-step equations, given what each end is worth. Return the worth of stepping from each state."""
    x = sympy.Matrix(sympy.symbols(f"x:{T.rows}"))
    stepping = T.T * x + per_step * sympy.ones(T.rows, 1)
    solution = sympy.solve([x[i] - ends.get(i, stepping[i]) for i in range(T.rows)], list(x))
    return stepping.subs(solution)


def unknowns(T, hidden, equations):
    """Put expressions in place of entries of T, by (to, source), and return the one solution of its `equations`."""
    printed = T.as_mutable()
    for cell, expression in hidden.items():
        printed[cell] = expression
    [solution] = sympy.solve(list(equations(printed)), dict=True)
    return solution


def sums_less_one(T):
    return [sum(T.col(source)) - 1 for source in range(T.cols)]


def yes_if(truth):
    return (0,) if truth else (1,)


LETTERED = [
    TWO + ", given: matrix, letters: p, transitions: {Ash: {Ash: 0.2..0.45, Elm: rest}, Elm: {Ash: p, Elm: rest}}",
    THREE + ", given: matrix, letters: [p, q], transitions: {Ash: {Ash: rest, Elm: 2p}, Elm: {Elm: rest, Oak: q},"
    " Oak: {Ash: 0.1..0.4, Elm: 0.2, Oak: rest}}",
]


def algebra_of(printed):
    transformations = (*standard_transformations, implicit_multiplication, rationalize)
    return parse_expr(printed.replace("−", "-"), transformations=transformations)


def in_sympy(entries):
    """Rebuild a key in letters from the powers and coefficients of its terms."""
    p, q = sympy.symbols("p q")
    sides = [[sum(c * p**i * q**j for (i, j), c in side) for side in (entry.top, entry.bottom)] for entry in entries]
    return sympy.Matrix([sympy.sympify(top) / bottom for top, bottom in sides])


def is_zero(matrix):
    return not any(sympy.cancel(entry) for entry in matrix)
