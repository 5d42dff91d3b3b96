"""Write down a system of equations for the steady state."""

from collections.abc import Iterable

from chainmark.grader.maths import linear
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import ONE, ZERO, Matrix
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import NOTHING, Known, SteadyVector
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.steady_working import letters_for_states, steady_equations
from chainmark.grader.shapes.algebraic import System
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block


def _every_equation(chain: Chain) -> Matrix:
    balance = [(*row, ZERO) for row in chain.shifted(ONE)]
    return (*balance, (ONE,) * (chain.size + 1))


def _system(chain: Chain) -> Matrix:
    *balance, _, total = _every_equation(chain)
    return (*balance, total)


class Equations(Kind, frozen=True, tag="equations"):
    skill = "steady states"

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
            *steady_equations(facts),
            facts.story.say("The total is needed, but any one of the other equations may be left out."),
        ]

    def slips(self, facts: Facts) -> Slips:
        yield "mixed_conventions", _system(facts.chain.transposed)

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
