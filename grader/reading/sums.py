"""Tells from its sums which way round a typed matrix is, and tells rounding from a slip in it or in a start."""

from fractions import Fraction

from chainmark.grader.errors import ChainmarkError
from chainmark.grader.maths.numbers import (
    Matrix,
    Vector,
    decimal_places,
    magnitude,
    plain_text,
    scale,
    sum_of,
    transpose,
)

_NOISE = Fraction(5, 10**7)
"""How far a computer's arithmetic, even in single precision, may leave a sum from 1."""
_MOST_ROUNDING = Fraction(1, 100)
_SMALLEST_POPULATION = 10
_MOST_LISTED = 6
_OTHER = {"column": "row", "row": "column"}


def _half_units(line: Vector) -> list[tuple[Fraction, Fraction]]:
    """Pair each decimal with the most that rounding, to fixed places or to fixed figures, could have moved it."""
    printed = [(x, places) for x in line if x and (places := decimal_places(x))]
    places = max((places for _, places in printed), default=0)
    figures = max((magnitude(x) + places + 1 for x, places in printed), default=0)
    return [(x, Fraction(10) ** max(-places, magnitude(x) - figures + 1) / 2) for x, _ in printed]


def _rounding_explains(line: Vector) -> bool:
    """Whether the entries could be rounded from some that sum to 1."""
    excess = sum_of(line) - 1
    if abs(excess) <= _NOISE:
        return True
    if abs(excess) > _MOST_ROUNDING:
        return False
    halves = _half_units(line)
    slack = sum(half for _, half in halves)
    if excess == slack:
        # Every entry was a tie. That is likely of eighths or sixteenths, as in 0.13 and 0.88, but not of 0.85 and 0.16.
        return all((x - half).denominator.bit_count() == 1 for x, half in halves)
    return abs(excess) < slack


def _from_floats(line: Vector) -> Vector:
    """Return the simple fractions that a line of floating-point numbers stands for, if they mend its sum."""
    if not 0 < abs(sum_of(line) - 1) <= _NOISE:
        return line
    simple = tuple(x.limit_denominator(10**6) for x in line)
    same = all(abs(x - y) <= x / 10**13 for x, y in zip(line, simple, strict=True))
    return simple if same and sum_of(simple) == 1 else line


def _slips(lines: Matrix) -> list[int]:
    return [index for index, line in enumerate(lines) if not _rounding_explains(line)]


def _sum_text(line: Vector) -> str:
    total = plain_text(sum_of(line))
    return f"{total} ({' + '.join(map(plain_text, line))})" if len(line) <= _MOST_LISTED else total


def _refuse_large_entry(matrix: Matrix) -> None:
    for row, entries in enumerate(matrix, start=1):
        for column, x in enumerate(entries, start=1):
            if x > 1 + _NOISE:
                raise ChainmarkError(
                    f"the entry in row {row}, column {column} is {plain_text(x)}; a probability cannot be more than 1,"
                    " so look for a missing point or % sign"
                )


def _slip_one_way(lines: dict[str, Matrix], convention: str) -> ChainmarkError:
    index, other = _slips(lines[convention])[0], _OTHER[convention]
    fault = f"{convention} {index + 1} sums to {_sum_text(lines[convention][index])}; each {convention} must sum to 1"
    if not _slips(lines[other]):
        return ChainmarkError(f"{fault}. The {other}s do, so choose {other}s if they hold the moves from each state")
    return ChainmarkError(f"{fault}, so check its entries")


def _slip_either_way(lines: dict[str, Matrix]) -> ChainmarkError:
    (row, *more_rows), (column, *_) = _slips(lines["row"]), _slips(lines["column"])
    fault = (
        f"row {row + 1} sums to {_sum_text(lines['row'][row])} and column {column + 1} sums to"
        f" {_sum_text(lines['column'][column])}; either every row or every column must sum to 1"
    )
    if more_rows:
        return ChainmarkError(fault)
    return ChainmarkError(f"{fault}, so look first at the entry in row {row + 1}, column {column + 1}")


def _choose(lines: dict[str, Matrix]) -> tuple[str, list[str]]:
    """Return the convention that the sums fit better, with a note if they do not tell the two apart."""
    slips = {name: len(_slips(each)) for name, each in lines.items()}
    if slips["row"] != slips["column"]:
        return min(slips, key=slips.__getitem__), []
    if slips["row"]:
        raise _slip_either_way(lines)
    exact = [name for name, each in lines.items() if all(sum_of(line) == 1 for line in each)]
    if len(exact) == 1:
        return exact[0], []
    if exact:
        return "column", ["Both the rows and the columns sum to 1, so columns are taken as the states moved from."]
    return "column", ["The rows and the columns all sum to nearly 1, so columns are taken as the states moved from."]


def _rescaling_notes(lines: Matrix, convention: str) -> list[str]:
    totals = list(map(sum_of, lines))
    visible = [
        f"{convention} {number} sums to {plain_text(total)}"
        for number, total in enumerate(totals, start=1)
        if abs(total - 1) > _NOISE
    ]
    if visible:
        return [f"As typed, {', '.join(visible)}. This was taken for rounding, and rescaled to sum to exactly 1."]
    if any(total != 1 for total in totals):
        return [f"The matrix looks rounded, so each {convention} was rescaled to sum to exactly 1."]
    return []


def stochastic(matrix: Matrix, convention: str | None) -> tuple[str, Matrix, list[str]]:
    """Return the convention, the matrix with columns that sum to 1, and notes on how that was decided."""
    if convention not in (None, *_OTHER):
        raise ChainmarkError(f'"{convention}" is not a convention; use column or row')
    _refuse_large_entry(matrix)
    lines = {"column": tuple(map(_from_floats, transpose(matrix))), "row": tuple(map(_from_floats, matrix))}
    notes: list[str] = []
    if convention is None:
        convention, notes = _choose(lines)
    if _slips(lines[convention]):
        raise _slip_one_way(lines, convention)
    T = transpose(scale(line, 1 / sum_of(line)) for line in lines[convention])
    return convention, T, notes + _rescaling_notes(lines[convention], convention)


def start_notes(start: Vector) -> list[str]:
    """Refuse a start that is neither probabilities nor counts, and return notes on one that may be a surprise."""
    total = sum_of(start)
    if abs(total - 1) <= _NOISE:
        return []
    if _rounding_explains(start):
        return [f"The start sums to {plain_text(total)}, not 1, and is used as it stands."]
    if not any(0 < x < 1 for x in start):
        return []
    large = [index for index, x in enumerate(start) if x > 1]
    if not large:
        raise ChainmarkError(f"the start sums to {_sum_text(start)}; probabilities must sum to 1, so check its entries")
    # Expected numbers, such as an earlier state vector, may hold a fraction of an individual.
    whole_population = total >= _SMALLEST_POPULATION and abs(total - round(total)) <= _NOISE
    if len(large) > 1 or whole_population:
        return [f"The start is taken as counts, with a total of {plain_text(total)}."]
    raise ChainmarkError(
        f"entry {large[0] + 1} of the start is {plain_text(start[large[0]])}, but the others look like probabilities;"
        " give probabilities that sum to 1, or whole counts"
    )
