"""A student's mathematics, in plain fractions and SymPy. A matrix is a tuple of rows, and its columns sum to 1."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

import sympy


def figures(x, digits, rounding=ROUND_HALF_UP):
    return Fraction(Context(prec=digits, rounding=rounding).divide(x.numerator, x.denominator))


def places(x, digits, rounding=ROUND_HALF_UP):
    decimal = Context(prec=60).divide(x.numerator, x.denominator)
    return Fraction(decimal.quantize(Decimal(10) ** -digits, rounding))


def unit(size, state):
    return tuple(Fraction(place == state) for place in range(size))


def times(factor, vector):
    return tuple(factor * x for x in vector)


def plus(first, second):
    return tuple(x + y for x, y in zip(first, second, strict=True))


def dot(first, second):
    return sum(x * y for x, y in zip(first, second, strict=True))


def changed(vector, place, entry):
    return (*vector[:place], entry, *vector[place + 1 :])


def flipped(T):
    return tuple(zip(*T, strict=True))


def diagonal(T):
    return tuple(row[place] for place, row in enumerate(T))


def after(T, state, steps, rounded=Fraction):
    for _ in range(steps):
        state = tuple(rounded(dot(row, state)) for row in T)
    return state


@lru_cache(maxsize=64)
def power(T, steps):
    return flipped(after(T, unit(len(T), state), steps) for state in range(len(T)))


def entrywise(T, steps):
    return tuple(tuple(p**steps for p in row) for row in T)


def shifted(T, value):
    return tuple(changed(row, place, row[place] - value) for place, row in enumerate(T))


def exact(numbers):
    return tuple(Fraction(x.p, x.q) for x in numbers)


@lru_cache(maxsize=64)
def null_space(rows):
    return [exact(vector) for vector in sympy.Matrix(rows).nullspace()]


def solved(rows, right):
    [solution] = null_space(tuple((*row, -x) for row, x in zip(rows, right, strict=True)))
    return times(1 / solution[-1], solution[:-1])


def steady_states(T):
    return [times(1 / sum(vector), vector) for vector in null_space(shifted(T, 1))]


def steady(T):
    [only] = steady_states(T)
    return only


def limit(T, start):
    """Return the one mixture of steady states that keeps every quantity which a step conserves."""
    states, conserved = steady_states(T), null_space(shifted(flipped(T), 1))
    weights = solved([[dot(each, state) for state in states] for each in conserved], after(conserved, start, 1))
    return after(flipped(states), weights, 1)


def characteristic(T):
    return exact(sympy.Matrix(T).charpoly().all_coeffs())


@lru_cache(maxsize=64)
def eigenvalues(T):
    roots = sympy.Matrix(T).charpoly().ground_roots()
    return exact(sorted((root for root, count in roots.items() for _ in range(count)), reverse=True))


def eigenvector(T, value):
    [vector] = null_space(shifted(T, value))
    return vector
