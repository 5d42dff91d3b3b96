"""The mistakes of parts that step a chain forward, each under its likeliest name, and what they prove."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Slips
from chainmark.grader.parts.scheme import Criterion
from chainmark.grader.parts.slips import project, state_slips
from chainmark.grader.parts.stepping_working import POWER_OF_T

STEPPING_PROOFS: dict[str, Criterion] = {
    "one_step_short": POWER_OF_T,
    "one_step_long": POWER_OF_T,
    "wrong_start": POWER_OF_T,
    "mixed_conventions": POWER_OF_T,
}


def first_of_each(slips: Iterable[tuple[str, Any]]) -> Slips:
    """Of slips that give the very same answer, keep the first. They must all earn alike."""
    seen = []
    for name, value in slips:
        if value not in seen:
            seen.append(value)
            yield name, value


def stepping_slips(facts: Facts, n: int, of: int | None = None, factor: Fraction | int = 1) -> Slips:
    """Yield what each known mistake makes of sₙ, or of one entry, times a factor.

    Where a move cannot be undone, the matrix the wrong way round gives 0. So do rarer mistakes, such as starting in an
    absorbing state, and they are left out so that the likely one is named. A 0 earns nothing on any explanation.
    """
    slips = list(project(state_slips(facts, n), of, factor))
    reversal_gives_zero = (
        of is not None and ("mixed_conventions", 0) in slips and facts.chain.after(facts.start, n)[of] > 0
    )
    for name, value in slips:
        if name == "one_step_short" and n == 1:
            yield "start_copied", value
        elif name == "mixed_conventions" or value != 0 or not reversal_gives_zero:
            yield name, value
