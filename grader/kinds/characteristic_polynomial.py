"""Find the characteristic polynomial of T."""

from fractions import Fraction
from typing import ClassVar

from chainmark.grader.maths import linear
from chainmark.grader.maths.numbers import ONE, ZERO, Matrix, Vector
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.determinant_working import (
    as_determinant,
    determinant_briefly,
    expanded,
    expanding,
    leading_terms,
    quoted_polynomial,
    written_out,
)
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import CharacteristicCoefficients, Known
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.polynomial import Polynomial
from chainmark.grader.text.document import Block, Display
from chainmark.grader.text.language import message

FORMING = Criterion("forming_determinant", "M", message(r"Using $\text{det}(T - \lambda I)$, or an equivalent method"))
EXPANDING = Criterion("expanding_determinant", "M", message("Expanding the determinant by a valid method"))
POLYNOMIAL = Criterion("characteristic_polynomial", "A", message("Every coefficient of the polynomial"))


def _coefficients(matrix: Matrix) -> Vector:
    """Return those of det(λI − T), highest power first, by Newton's identities on the traces of T, T², ..."""
    coefficients = [ONE]
    traces: list[Fraction] = []
    power = matrix
    for degree in range(1, len(matrix) + 1):
        traces.append(sum((row[i] for i, row in enumerate(power)), ZERO))
        coefficients.append(-linear.dot(coefficients, reversed(traces)) / degree)
        power = linear.product(power, matrix)
    return tuple(coefficients)


def _diagonal(matrix: Matrix) -> Matrix:
    return tuple(tuple(p if i == j else ZERO for j, p in enumerate(row)) for i, row in enumerate(matrix))


class CharacteristicPolynomial(Kind, frozen=True, tag="characteristic_polynomial"):
    skill = "eigenvalues"
    scheme: ClassVar[Scheme] = {FORMING: 2, EXPANDING: 3, POLYNOMIAL: 1}
    proves: ClassVar[dict[str, Criterion]] = {
        "trace_for_determinant": FORMING,
        "determinant_from_diagonal": FORMING,
        "determinant_products_added": FORMING,
    }

    def shape(self, facts: Facts) -> Polynomial:
        return Polynomial(facts.size)

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say(r"Find the characteristic polynomial of $T$, in terms of $\lambda$.")]

    def solve(self, facts: Facts) -> Vector:
        return _coefficients(facts.chain.T)

    def working(self, facts: Facts) -> Working:
        story, key = facts.story, self.solve(facts)
        coefficients = as_determinant(key)
        method = Earns(FORMING, determinant_briefly(facts))
        steps: list[Block | Earns]
        if quotation := quoted_polynomial(facts, coefficients):
            steps = [*quotation, method]
        else:
            subtracting = story.say(r"Subtract $\lambda$ along the diagonal.")
            steps = [
                subtracting,
                Display((written_out(facts),)),
                method,
                expanding(facts),
                expanded(facts, coefficients),
            ]
        steps.append(Earns(EXPANDING, leading_terms(coefficients, story)))
        if coefficients != key:
            steps.append(story.say(r"Changing every sign gives $\text{det}(\lambda I - T)$, which has the same roots."))
        return steps

    def slips(self, facts: Facts) -> Slips:
        leading, second, *middle, last = self.solve(facts)
        yield "trace_for_determinant", (leading, -last, *middle, -second)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        yield "determinant_from_diagonal", _coefficients(_diagonal(facts.chain.T))
        if facts.size == 2:
            (a, b), (c, d) = facts.chain.T
            yield "determinant_products_added", (ONE, -a - d, a * d + b * c)

    def teaches(self, answer: Vector, facts: Facts) -> Known:
        return CharacteristicCoefficients().being(answer)
