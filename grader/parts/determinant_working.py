"""The working that expands det(T − λI), and solves the characteristic equation."""

from collections.abc import Sequence
from fractions import Fraction

from chainmark.grader.maths.numbers import ONE, ZERO, Matrix, Vector, scale, transpose
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import AllEigenvalues, CharacteristicCoefficients
from chainmark.grader.shapes.polynomial import needs_fractions, printed_terms
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Display, Grid, Item, Maths, Paragraph
from chainmark.grader.text.markup import maths
from chainmark.grader.text.story import Story

_DETERMINANT = maths(r"\text{det}(T - \lambda I)")  # kept whole, or its brackets would grow as tall as the matrix
_TERMS_ON_A_LINE = 5

ON_THE_WAY_TO_EIGENVALUES = (CharacteristicCoefficients(), AllEigenvalues())
"""What any working that derives the eigenvalues writes down."""


def _bracketed(inside: Item) -> Maths:
    return maths("({inside})", inside=inside)


def _less_lambda(p: Fraction, story: Story) -> Maths:
    return notation.combination([(p, None), (-ONE, "λ")], story.fractions)


def _cells(matrix: Matrix, story: Story) -> list[tuple[Item, ...]]:
    return [
        tuple(_less_lambda(p, story) if i == j else story.number(p) for j, p in enumerate(row))
        for i, row in enumerate(matrix)
    ]


def _in_fractions(coefficients: Vector, story: Story) -> bool:
    return story.fractions or needs_fractions(coefficients)


def polynomial(coefficients: Vector, story: Story) -> Maths:
    """Print a polynomial in λ, from its coefficients with the highest power first."""
    return notation.combination(printed_terms(coefficients), _in_fractions(coefficients, story))


def leading_terms(coefficients: Vector, story: Story) -> Maths:
    """Print as much of a polynomial as a margin will hold."""
    if len(coefficients) <= 4:
        return polynomial(coefficients, story)
    return maths(r"{first} \ldots", first=notation.combination(printed_terms(coefficients)[:2], story.fractions))


def _polynomial_lines(coefficients: Vector, story: Story) -> list[Maths]:
    """Print "=" and then a polynomial, over as many lines as it needs."""
    terms = [term for term in printed_terms(coefficients) if term[0]]
    lines = []
    for first in range(0, len(terms), _TERMS_ON_A_LINE):
        some = notation.combination(terms[first : first + _TERMS_ON_A_LINE], _in_fractions(coefficients, story))
        if first == 0:
            lines.append(Maths(("=", some)))
        elif terms[first][0] > 0:
            lines.append(Maths(("+", some)))
        else:
            lines.append(some)
    return lines


def with_roots(roots: Sequence[Fraction]) -> Vector:
    """Return the coefficients of the monic polynomial that has these roots."""
    coefficients = [ONE]
    for root in roots:
        coefficients = [a - root * b for a, b in zip([*coefficients, ZERO], [ZERO, *coefficients], strict=True)]
    return tuple(coefficients)


def factorised(roots: Sequence[Fraction], story: Story) -> Maths:
    zeros: list[Item] = ["λ" for root in roots if not root]
    others = [notation.combination([(ONE, "λ"), (-root, None)], story.fractions) for root in roots if root]
    return Maths((*zeros, *map(_bracketed, others)))


def _with_numbers(facts: Facts) -> Maths:
    return maths(r"\text{det}{matrix}", matrix=facts.story.grid(_cells(facts.chain.T, facts.story)))


def written_out(facts: Facts) -> Maths:
    """Print det(T − λI) with its matrix."""
    return Maths((_DETERMINANT, "=", _with_numbers(facts)))


def determinant_briefly(facts: Facts) -> Maths:
    """Print the determinant for a margin, with its numbers if they fit."""
    return _with_numbers(facts) if facts.size <= 3 else _DETERMINANT


def _cross_multiplied(matrix: Matrix, story: Story) -> Maths:
    (a, b), (c, d) = matrix
    return maths(
        r"({first})({second}) - {b} \times {c}",
        first=_less_lambda(a, story),
        second=_less_lambda(d, story),
        b=story.number(b),
        c=story.number(c),
    )


def _by_first_row(matrix: Matrix, story: Story) -> list[Maths]:
    """Expand a 3 × 3 determinant into its minors, and then multiply each of them out."""
    (a, b, c), (d, e, f), (g, h, i) = matrix
    first = _bracketed(_less_lambda(a, story))
    lower = _cells(matrix, story)[1:]
    minors = [
        maths(r"\text{det}{minor}", minor=Grid(tuple(row[:gone] + row[gone + 1 :] for row in lower)))
        for gone in range(3)
    ]
    values = ((ONE, -e - i, e * i - f * h), (-d, d * i - f * g), (g, d * h - e * g))
    multiplied = [_bracketed(polynomial(value, story)) for value in values]
    return [
        notation.combination([(ONE, Maths((first, one))), (-b, two), (c, three)], story.fractions)
        for one, two, three in (minors, multiplied)
    ]


def _expansion(facts: Facts) -> list[Maths]:
    """Return the steps between the determinant and its polynomial. Past three states, a calculator takes them."""
    story = facts.story
    matrix = transpose(facts.chain.T) if story.by_rows else facts.chain.T
    if facts.size == 2:
        return [_cross_multiplied(matrix, story)]
    if facts.size == 3:
        return _by_first_row(matrix, story)
    return []


def expanded(facts: Facts, coefficients: Vector) -> Display:
    """Take the determinant, step by step, to the polynomial with these coefficients."""
    lines = [Maths(("=", step)) for step in _expansion(facts)]
    first, *rest = *lines, *_polynomial_lines(coefficients, facts.story)
    if facts.size == 3:  # the minors fill a line
        return Display((Maths(first.items[1:]), *rest))
    return Display((Maths((_DETERMINANT, *first.items)), *rest))


def expanding(facts: Facts) -> Paragraph:
    """Say how the determinant is expanded."""
    if facts.size == 2:
        return facts.story.say("Expand the determinant.")
    if facts.size == 3:
        return facts.story.say("Expand the determinant along its first row.")
    return facts.story.say("Expand the determinant with a calculator.")


def as_determinant(monic: Vector) -> Vector:
    """Turn the coefficients of det(λI − T) into those of det(T − λI)."""
    return scale(monic, (-1) ** (len(monic) - 1))


def listed(values: Sequence[Fraction], story: Story) -> Maths:
    return notation.joined([Maths((story.number(value),)) for value in values], ",")


def listed_roots(roots: Sequence[Fraction], story: Story) -> Maths:
    return maths(r"\lambda = {roots}", roots=listed(roots, story))


def quoted_polynomial(facts: Facts, coefficients: Vector) -> list[Block]:
    """Quote det(T − λI) from an earlier part that expanded it. Otherwise return nothing."""
    part = facts.found.get(CharacteristicCoefficients())
    if not part:
        return []
    first, *rest = _polynomial_lines(coefficients, facts.story)
    return [facts.story.say("From ({part}):", part=part), Display((Maths((_DETERMINANT, *first.items)), *rest))]


def eigenvalues_briefly(facts: Facts) -> list[Block]:
    """Derive or quote the eigenvalues, for a part that only uses them."""
    story, roots = facts.story, facts.eigenvalues()
    if part := facts.found.get(AllEigenvalues()):
        return [story.say("From ({part}), ${result}$.", part=part, result=listed_roots(roots, story))]
    coefficients = as_determinant(with_roots(roots))
    expansion = Display((written_out(facts), *_polynomial_lines(coefficients, story)))
    return [
        story.say("The eigenvalues are the roots of the characteristic equation."),
        *(quoted_polynomial(facts, coefficients) or [expansion]),
        story.say(
            "So ${factors} = 0$, and ${roots}$.", factors=factorised(roots, story), roots=listed_roots(roots, story)
        ),
    ]
