"""Write down a system of equations for the steady state."""

from collections.abc import Iterable
from typing import Any, ClassVar

from chainmark.grader.maths import linear
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import ONE, Matrix
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.balance import balances, miscopied_places
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import NOTHING, Fact, Known, SteadyEquations, SteadyVector
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.steady_working import (
    balance_equation,
    first_equation,
    letters_for_states,
    matrix_equation,
    steady_equations,
)
from chainmark.grader.shapes.algebraic import System
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message

NO_CHANGE = Criterion("no_change", "M", message("Equating the state vectors before and after one step"))
BALANCE = Criterion("balance", "A", message("Enough right equations for the states"))
FULL_SYSTEM = Criterion("full_system", "A", message("A full set of equations, including the total of 1"))


def _every_equation(chain: Chain) -> Matrix:
    return (*balances(chain), (ONE,) * (chain.size + 1))


def _system(chain: Chain) -> Matrix:
    *balance, _, total = _every_equation(chain)
    return (*balance, total)


def _one_coefficient_miscopied(answer: Matrix, facts: Facts) -> bool:
    """Whether a full set of equations is wrong only in the coefficient of one unknown."""
    *_, total = _every_equation(facts.chain)
    in_an_unknown = any(place < facts.size for place in miscopied_places(answer, facts))
    return in_an_unknown and total in answer and len(set(answer)) >= facts.size


class Equations(Kind, frozen=True, tag="equations"):
    skill = "steady states"
    scheme: ClassVar[Scheme] = {NO_CHANGE: 2, BALANCE: 3, FULL_SYSTEM: 1}
    proves: ClassVar[dict[str, Criterion]] = {"coefficient_miscopied": NO_CHANGE}

    def shape(self, facts: Facts) -> Shape:
        return System(facts.story.states)

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        letters, states = letters_for_states(story)
        return [
            story.say(
                "The steady state has entries {letters} for {states}. Write down equations that determine them.",
                letters=letters,
                states=states,
            )
        ]

    def solve(self, facts: Facts) -> Matrix:
        facts.only_steady_state()
        return _system(facts.chain)

    def other_methods(self, facts: Facts) -> Iterable[Matrix]:
        """The equations of a miscopied matrix disagree, so it matters which is left out, if any is."""
        if facts.chain.stochastic:
            return []
        rows = _every_equation(facts.chain)
        return [rows, *(rows[:place] + rows[place + 1 :] for place in range(facts.chain.size))]

    def working(self, facts: Facts) -> Working:
        return [
            *matrix_equation(facts),
            Earns(NO_CHANGE, balance_equation(facts.story)),
            steady_equations(facts),
            Earns(BALANCE, first_equation(facts)),
            facts.story.say("The total is needed, but any one of the other equations may be left out."),
        ]

    def slips(self, facts: Facts) -> Slips:
        yield "mixed_conventions", _system(facts.chain.transposed)

    def recognises(self, answer: Matrix, facts: Facts, tolerance: Tolerance) -> Iterable[str]:
        if _one_coefficient_miscopied(answer, facts):
            yield "coefficient_miscopied"

    def teaches(self, answer: Matrix, facts: Facts) -> Known:
        solution = linear.solve(answer)
        if not solution:
            return NOTHING
        states_the_answer = any(sum(map(bool, row[:-1])) == 1 for row in answer)
        if states_the_answer and answer != _system(facts.chain):
            return NOTHING
        return SteadyVector().being(solution)

    def may_teach(self, answer: Matrix, facts: Facts) -> list[Known]:
        """One equation is spare. If a slip has made them disagree, the solution depends on which is left out."""
        if linear.solve(answer) or len(answer) != facts.chain.size + 1:
            return [self.teaches(answer, facts)]
        return [self.teaches(answer[:place] + answer[place + 1 :], facts) for place in range(len(answer))]

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [SteadyEquations()]
