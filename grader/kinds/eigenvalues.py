"""Find the eigenvalues of T."""

from collections.abc import Iterable
from fractions import Fraction

from chainmark.grader.maths import spectrum
from chainmark.grader.maths.numbers import (
    ONE,
    ZERO,
    Vector,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import AllEigenvalues, CharacteristicCoefficients, Known, TransitionMatrix
from chainmark.grader.parts.scheme import Working
from chainmark.grader.shapes.eigen import Unordered
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import (
    Block,
    Display,
    Indexed,
    Item,
    Maths,
)
from chainmark.grader.text.markup import maths


class Eigenvalues(Kind, frozen=True, tag="eigenvalues"):
    skill = "eigenvalues"
    marks = 3
    needs = (TransitionMatrix, CharacteristicCoefficients)

    def shape(self, facts: Facts) -> Shape:
        return Unordered(("",) * facts.chain.size)

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Find the eigenvalues of $T$.")]

    def solve(self, facts: Facts) -> Vector:
        return spectrum.eigenvalues(facts.chain)

    def other_methods(self, facts: Facts) -> Iterable[Vector]:
        """A student's own polynomial or matrix may give irrational eigenvalues, which they find with a calculator."""
        if own := facts.known.get(CharacteristicCoefficients()):
            return [spectrum.real_roots(own)]
        others = spectrum.other_eigenvalues(facts.chain)
        if not others or any(value.imag for value in others):
            return []
        values = [*spectrum.rational_eigenvalues(facts.chain), *(Fraction(value.real) for value in others)]
        return [tuple(sorted(values, reverse=True))]

    def possible(self, answer: Vector, facts: Facts) -> bool:
        return all(value is None or abs(value) <= 1 for value in answer)

    def flaws(self, facts: Facts, key: Vector) -> Iterable[str]:
        return ["an eigenvalue is 0 or is repeated"] if len({*key, ZERO}) <= len(key) else []

    def working(self, facts: Facts) -> Working:
        values, fractions = self.solve(facts), facts.story.fractions
        coefficients = [ONE]
        for value in values:
            coefficients = [a - value * b for a, b in zip([*coefficients, ZERO], [ZERO, *coefficients], strict=True)]
        powers: list[Item | None] = [*(Indexed("λ", sup=str(n)) for n in range(len(values), 1, -1)), "λ", None]
        factors = [
            maths("({factor})", factor=notation.combination([(ONE, "λ"), (-value, None)], fractions))
            for value in values
        ]
        lines = (notation.combination(zip(coefficients, powers, strict=True), fractions), Maths(tuple(factors)))
        return [
            facts.story.say(
                r"Solve $\text{det}(T - \lambda I) = 0$. One root is 1, as it is for every transition matrix."
            ),
            Display(tuple(maths("{left} = 0", left=line) for line in lines)),
        ]

    def slips(self, facts: Facts) -> Slips:
        key = self.solve(facts)
        diagonal = tuple(sorted((row[i] for i, row in enumerate(facts.chain.T)), reverse=True))
        yield "every_eigenvalue_one", (ONE,) * len(key)
        if 1 not in diagonal:
            yield "diagonal_for_eigenvalues", diagonal
        if -1 not in key:
            yield "eigenvalue_sign", tuple(-value for value in reversed(key))

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        key = self.solve(facts)
        yield "eigenvalue_sign", (key[0], *(-value for value in reversed(key[1:])))

    def teaches(self, answer: Vector, facts: Facts) -> Known:
        return AllEigenvalues().being(answer)
