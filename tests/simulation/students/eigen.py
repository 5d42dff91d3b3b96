"""Students who work with eigenvalues."""

from fractions import Fraction

from simulation import arithmetic
from simulation.arithmetic import after, characteristic, diagonal, flipped, solved, times, unit
from simulation.forms import Unordered
from simulation.symbolic import Direction, Factors, Formula, Polynomial


def characteristic_polynomial(sheet, part):
    key = characteristic(sheet.T)
    yield Polynomial(), key
    yield "trace_for_determinant", (key[0], -key[-1], *key[2:-1], -key[1])
    only_diagonal = [times(p, unit(sheet.size, place)) for place, p in enumerate(diagonal(sheet.T))]
    yield "determinant_from_diagonal", characteristic(only_diagonal)
    if sheet.size == 2:
        top, (c, d) = sheet.T
        yield "determinant_products_added", characteristic((top, (-c, d)))


def eigenvalues(sheet, part):
    key = arithmetic.eigenvalues(sheet.T)
    yield Unordered(), key
    yield "every_eigenvalue_one", (Fraction(1),) * sheet.size
    yield "diagonal_for_eigenvalues", diagonal(sheet.T)
    yield "eigenvalue_sign", times(-1, key)
    yield "eigenvalue_sign", (key[0], *times(-1, key[1:]))


def eigenvector(sheet, part):
    values = arithmetic.eigenvalues(sheet.T)
    key = arithmetic.eigenvector(sheet.T, 1 if part.which == 1 else values[part.which - 1])
    yield Direction(), key
    yield "entries_reversed", key[::-1]
    yield "eigenvector_sign", (*key[:-1], -key[-1])
    if part.which > 1:
        yield "other_eigenvalue", arithmetic.eigenvector(sheet.T, 1)


def diagonalise(sheet, part):
    printed = flipped(sheet.T) if sheet.by_rows else sheet.T
    values = arithmetic.eigenvalues(sheet.T)
    vectors = tuple(Direction.in_whole_numbers(arithmetic.eigenvector(printed, value)) for value in values)
    yield Factors(), (values, vectors)
    yield "order_mismatch", (values[::-1], vectors)
    yield "eigenvectors_as_rows", (values, flipped(vectors))
    yield "eigenvectors_as_rows", (values, flipped((*vectors[:-1], times(-1, vectors[-1]))))


def formula(sheet, part):
    bases = tuple(value for value in arithmetic.eigenvalues(sheet.T) if value)

    def fitted(state, late=0, start=sheet.start):
        """Find the coefficients from the first few terms, where the grader uses eigenvectors."""
        steps = range(2, 2 + len(bases))
        terms = [after(sheet.T, start, n + late)[state] for n in steps]
        return tuple(zip(bases, solved([[base**n for base in bases] for n in steps], terms), strict=True))

    yield Formula(sum(sheet.start)), fitted(part.of)
    yield "one_step_short", fitted(part.of, -1)
    yield "one_step_long", fitted(part.of, 1)
    yield "eigenvalue_sign", tuple((base if base == 1 else -base, size) for base, size in fitted(part.of))
    for state in range(sheet.size):
        yield "wrong_entry", fitted(state)
        if sum(sheet.start) in sheet.start:
            yield "wrong_start", fitted(part.of, start=times(sum(sheet.start), unit(sheet.size, state)))
    yield "probability_for_count", fitted(part.of, start=sheet.shares(0))
    if sheet.population:
        yield "count_for_probability", fitted(part.of, start=times(sheet.population, sheet.shares(0)))
