"""Find the steady state as exact fractions."""

from collections.abc import Iterable
from typing import Any

from chainmark.grader.kinds.steady_state import SteadyState
from chainmark.grader.maths.tolerance import EXACT
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import untidy
from chainmark.grader.parts.scheme import Working


class ExactSteadyState(SteadyState, frozen=True, tag="exact_steady_state"):
    tolerance = EXACT

    def working(self, facts: Facts) -> Working:
        return self._by_equations(facts)

    def flaws(self, facts: Facts, key: Any) -> Iterable[str]:
        return untidy(facts.steady())
