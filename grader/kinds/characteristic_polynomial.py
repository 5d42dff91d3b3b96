"""Find the characteristic polynomial of T."""

from fractions import Fraction

from chainmark.grader.maths import linear
from chainmark.grader.maths.numbers import ONE, ZERO, Matrix, Vector, scale
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.known import CharacteristicCoefficients, Known
from chainmark.grader.parts.scheme import Working
from chainmark.grader.shapes.polynomial import Polynomial
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Display, Item, Maths
from chainmark.grader.text.markup import maths
from chainmark.grader.text.story import Story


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


def _less_lambda(p: Fraction, story: Story) -> Maths:
    return notation.combination([(p, None), (-ONE, "λ")], story.fractions)


def _shifted(facts: Facts) -> Item:
    story = facts.story
    return story.grid(
        tuple(_less_lambda(p, story) if i == j else story.number(p) for j, p in enumerate(row))
        for i, row in enumerate(facts.chain.T)
    )


def _cross_multiplied(facts: Facts) -> Maths:
    story = facts.story
    (a, b), (c, d) = facts.chain.T
    return maths(
        r"({first})({second}) - {b} \times {c}",
        first=_less_lambda(a, story),
        second=_less_lambda(d, story),
        b=story.number(b),
        c=story.number(c),
    )


class CharacteristicPolynomial(Kind, frozen=True, tag="characteristic_polynomial"):
    skill = "eigenvalues"

    def shape(self, facts: Facts) -> Polynomial:
        return Polynomial(facts.size)

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say(r"Find the characteristic polynomial of $T$, in terms of $\lambda$.")]

    def solve(self, facts: Facts) -> Vector:
        return _coefficients(facts.chain.T)

    def working(self, facts: Facts) -> Working:
        shape, key, sign = self.shape(facts), self.solve(facts), (-1) ** facts.size
        expanded = shape.maths(scale(key, sign))
        left = maths(r"\text{det}(T - \lambda I)")  # apart, or its brackets would grow as tall as the matrix
        lines = [maths(r"{left} = \text{det}{shifted}", left=left, shifted=_shifted(facts))]
        if facts.size == 2:
            lines.append(maths("= {products}", products=_cross_multiplied(facts)))
        lines.append(maths("= {expanded}", expanded=expanded))
        if sign < 0:
            lines.append(maths(r"\text{det}(\lambda I - T) = {monic}", monic=shape.maths(key)))
        return [
            facts.story.say(r"Subtract $\lambda$ along the diagonal, and expand the determinant."),
            Display(tuple(lines)),
        ]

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
