"""Solves any chain, and marks one answer alone. Both take text, lists, NumPy arrays or SymPy matrices."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import msgspec

from chainmark.grader.errors import ChainmarkError, Unreadable
from chainmark.grader.marking.marks import Mark, Policy, mark_alone
from chainmark.grader.maths import passage, spectrum
from chainmark.grader.maths.chain import MAX_STEPS, Chain
from chainmark.grader.maths.numbers import Matrix, Vector, fraction_text, transpose
from chainmark.grader.maths.tolerance import parse_tolerance
from chainmark.grader.reading import arrays, sums
from chainmark.grader.reading.matrices import read_matrix, read_vector
from chainmark.grader.reading.spelling import respell
from chainmark.grader.shapes.numeric import Column, Numbers, Scalar
from chainmark.grader.shapes.square import Square

_MOST_DIGITS = 3_000_000
"""The exact state vector or power may run to this many digits in all."""


class Solution(msgspec.Struct, frozen=True, kw_only=True):
    """All that is known of a chain. States count from 0, and matrices are in the `convention` that was given."""

    convention: str
    matrix: Matrix
    steps: int | None
    state: Vector | None
    power: Matrix | None
    steady_states: tuple[Vector, ...]
    """One for each closed class."""
    closed_classes: tuple[tuple[int, ...], ...]
    transient: tuple[int, ...]
    absorbing: tuple[int, ...]
    regular: bool
    period: int
    unique_steady_state: bool
    settles: bool
    eigenvalues: Vector
    """The rational ones, largest first."""
    approximate_eigenvalues: list[complex]
    """The rest."""
    absorption_probability: Matrix
    """From each transient state (row) to each closed class (column)."""
    absorption_time: Vector
    first_passage: list[list[Fraction | None]]
    """From each state (row) to each state (column), with return times on the diagonal and None for infinity."""
    notes: list[str]

    def to_json(self) -> str:
        return msgspec.json.encode(
            self, enc_hook=lambda x: fraction_text(x) if isinstance(x, Fraction) else complex_text(x)
        ).decode()


def complex_text(z: complex) -> str:
    if abs(z.imag) > 1e-9:
        return f"{z.real:.6g}{z.imag:+.6g}i"
    return f"{z.real:.6g}"


def _number_text(value: object) -> str:
    """Write a number exactly. A float stands for the simple fraction that it approximates, if there is one."""
    text = str(value)
    if len(text) > 15 and text.replace(".", "", 1).lstrip("-").isdigit() and not isinstance(value, int):
        simple = Fraction(text).limit_denominator(10**6)
        return str(simple) if abs(simple - Fraction(text)) < 1e-15 else text
    return fraction_text(value) if isinstance(value, Fraction) else text


def _as_text(value: Any, separators: str = "\n\t") -> str:
    """Write any array of numbers as rows of text."""
    if hasattr(value, "tolist"):  # NumPy's own text for a float32 is the short one that was meant
        value = (value.astype(str) if hasattr(value, "astype") else value).tolist()
    if isinstance(value, str) and len(separators) == 2:
        return value
    if isinstance(value, list | tuple):
        return (separators or "\t")[0].join(_as_text(item, separators[1:]) for item in value)
    return _number_text(value)


def read_chain(given: Any, convention: str | None = None) -> tuple[str, Matrix, list[str]]:
    """Return the convention, the matrix with columns that sum to 1, and notes on how that was decided."""
    return sums.stochastic(read_matrix(_as_text(given)), convention)


def _other_eigenvalues(chain: Chain) -> list[complex]:
    """Return approximations to the irrational and complex eigenvalues."""
    import numpy

    found = [complex(value) for value in numpy.linalg.eigvals(numpy.array(chain.T, dtype=float))]
    for exact in spectrum.rational_eigenvalues(chain):
        distances = [abs(value - float(exact)) for value in found]
        del found[distances.index(min(distances))]
    return sorted(found, key=lambda value: (-value.real, -value.imag))


def solve(matrix: Any, start: Any = None, steps: int | None = None, convention: str | None = None) -> Solution:
    """Solve a chain exactly. Unless a `convention` of "column" or "row" is given, the sums decide."""
    convention, T, notes = read_chain(matrix, convention)
    chain = Chain(T)
    vector = None if start is None else read_vector(_as_text(start), chain.size)
    if vector:
        notes += sums.start_notes(vector)
    steps = 1 if steps is None and vector else steps
    if steps is not None and not 0 <= steps <= MAX_STEPS:
        raise ChainmarkError(f"the number of steps must be from 0 up to the limit of {MAX_STEPS:,}")
    digits = chain.denominator.bit_length() * 0.302 * (steps or 0) * chain.size
    if digits > _MOST_DIGITS or chain.denominator.bit_length() * chain.size > 100_000:
        raise ChainmarkError(
            "the exact answer would be over the limit of 3 million digits; use fewer steps or decimals"
        )
    power = chain.power(steps) if steps is not None and digits * chain.size <= _MOST_DIGITS else None
    if steps is not None and power is None:
        notes.append("The power of the matrix is left out, because it would run to millions of digits.")
    as_given = transpose if convention == "row" else tuple
    structure = chain.structure
    return Solution(
        convention=convention,
        matrix=as_given(T),
        steps=steps,
        state=vector and chain.after(vector, steps or 0),
        power=power and as_given(power),
        steady_states=chain.steady_states,
        closed_classes=structure.closed_classes,
        transient=structure.transient,
        absorbing=structure.absorbing,
        regular=structure.regular,
        period=structure.period,
        unique_steady_state=len(structure.closed_classes) == 1,
        settles=structure.settles,
        eigenvalues=spectrum.rational_eigenvalues(chain),
        approximate_eigenvalues=_other_eigenvalues(chain),
        absorption_probability=passage.absorption_probabilities(chain),
        absorption_time=passage.absorption_times(chain),
        first_passage=passage.first_passage_times(chain),
        notes=notes,
    )


def _key_entries(key: Any) -> Vector:
    try:
        found = arrays.readings(respell(_as_text(key)), thousands=False)
    except Unreadable:
        found = []
    if not found:
        raise ChainmarkError('the key cannot be read; give numbers, such as "2/3" or [0.8, 0.2]')
    return tuple(x for row in found[0] for x in row if x is not None)


def check_answer(
    typed: str, key: Any, *, shape: str, states: Sequence[str] | None = None, tolerance: str = "3 sf"
) -> Mark:
    """Mark one typed answer, out of 2. `shape` is "probability", "count", "vector" or "matrix"."""
    entries = _key_entries(key)
    size = round(len(entries) ** 0.5) if shape == "matrix" else len(entries)
    names = tuple(map(str, states or ())) or tuple(f"s{index + 1}" for index in range(size))
    shapes: dict[str, tuple[Numbers, int]] = {
        "probability": (Scalar(), 1),
        "count": (Scalar(unit="count"), 1),
        "vector": (Column(names, unit="count" if max(entries) > 1 else "probability"), len(names)),
        "matrix": (Square(names), len(names) ** 2),
    }
    if shape not in shapes:
        raise ChainmarkError(f'"{shape}" is not a shape; use {", ".join(shapes)}')
    chosen, expected = shapes[shape]
    if len(entries) != expected:
        raise ChainmarkError(f"the key has {len(entries)} entries, which does not fit the shape {shape} and its states")
    return mark_alone(str(typed), chosen.build(entries), chosen, Policy(2, parse_tolerance(tolerance)))
