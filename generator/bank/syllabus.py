"""Decides whether a question lies within IB Mathematics AI HL 4.19, with the 2×2 eigenvalue work of 1.15."""

from collections.abc import Sequence

from chainmark.generator.bank.model import PartPlan
from chainmark.grader.maths.expression import Call, walk

_NEVER = (
    "absorbing_states",
    "absorption_probability",
    "absorption_time",
    "arrivals",
    "first_passage",
    "fundamental_matrix",
    "periodic",
    "settles",
    "unique_steady_state",
)
_EIGENPROBLEMS = ("characteristic_polynomial", "diagonalise", "eigenvalues", "formula")


def _is_eigenproblem(part: PartPlan) -> bool:
    """An eigenvector for the eigenvalue 1 is only the steady state, so it does not count."""
    if part.kind.ask() == "eigenvector":
        return bool(part.options["which"] != range(1, 2))
    terms = (term for expression in part.expressions for term in walk(expression))
    return part.kind.ask() in _EIGENPROBLEMS or any(
        isinstance(term, Call) and term.function == "eigenvalue" for term in terms
    )


def _lies_beyond(part: PartPlan, size: int) -> bool:
    if part.kind.ask() in _NEVER or "arrivals" in part.options or "departures" in part.options:
        return True
    return size > 2 and _is_eigenproblem(part)


def within_syllabus(parts: Sequence[PartPlan], size: int) -> bool:
    return not any(_lies_beyond(part, size) for part in parts)
