"""Find the eigenvalues of T."""

from collections.abc import Iterable
from typing import Any, ClassVar

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import spectrum
from chainmark.grader.maths.numbers import (
    ONE,
    ZERO,
    Vector,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.determinant_working import (
    ON_THE_WAY_TO_EIGENVALUES,
    as_determinant,
    determinant_briefly,
    expanded,
    expanding,
    factorised,
    leading_terms,
    polynomial,
    quoted_polynomial,
    with_roots,
    written_out,
)
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import AllEigenvalues, CharacteristicCoefficients, Fact, Known, TransitionMatrix
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.eigen import Unordered
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Display
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import maths

DETERMINANT_ZERO = Criterion(
    "determinant_zero", "M", message(r"Using $\text{det}(T - \lambda I) = 0$, or an equivalent method")
)
EQUATION = Criterion("characteristic_equation", "A", message("The characteristic equation"))
SOLVING = Criterion("solving_for_lambda", "M", message("Factorising or solving the equation"))
EIGENVALUES = Criterion("eigenvalues", "A", message("Every eigenvalue"))


class Eigenvalues(Kind, frozen=True, tag="eigenvalues"):
    skill = "eigenvalues"
    marks = 3
    scheme: ClassVar[Scheme] = {DETERMINANT_ZERO: 2, EQUATION: 3, SOLVING: 4, EIGENVALUES: 1}
    proves: ClassVar[dict[str, Criterion]] = {"eigenvalue_sign": SOLVING}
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
        try:
            others = spectrum.irrational_eigenvalues(facts.chain)
        except Unanswerable:
            return []
        return [tuple(sorted([*spectrum.rational_eigenvalues(facts.chain), *others], reverse=True))] if others else []

    def possible(self, answer: Vector, facts: Facts) -> bool:
        return all(value is None or abs(value) <= 1 for value in answer)

    def flaws(self, facts: Facts, key: Vector) -> Iterable[str]:
        return ["an eigenvalue is 0 or is repeated"] if len({*key, ZERO}) <= len(key) else []

    def working(self, facts: Facts) -> Working:
        story, roots = facts.story, self.solve(facts)
        coefficients = as_determinant(with_roots(roots))
        factors = factorised(roots, story)
        lines = [maths("{factors} = 0", factors=factors)]
        if facts.size == 3:
            quadratic = polynomial(with_roots(roots[1:]), story)
            lines.insert(0, maths(r"(\lambda - 1)({quadratic}) = 0", quadratic=quadratic))
        method = Earns(DETERMINANT_ZERO, maths("{determinant} = 0", determinant=determinant_briefly(facts)))
        finding: Working
        if quotation := quoted_polynomial(facts, coefficients):
            finding = [*quotation, method]
        else:
            determinant = Display((maths("{determinant} = 0", determinant=written_out(facts)),))
            finding = [determinant, method, expanding(facts), expanded(facts, coefficients)]
        return [
            story.say("The eigenvalues are the roots of the characteristic equation."),
            *finding,
            Earns(EQUATION, maths("{polynomial} = 0", polynomial=leading_terms(coefficients, story))),
            story.say("Set this to 0, and factorise. One root is 1, as it is for every transition matrix."),
            Display(tuple(lines)),
            Earns(
                SOLVING, factors if facts.size <= 3 else maths(r"{first} \ldots", first=factorised(roots[:2], story))
            ),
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

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return ON_THE_WAY_TO_EIGENVALUES
