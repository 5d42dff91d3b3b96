"""An answer that is a polynomial, of which any non-zero multiple will do."""

from fractions import Fraction

from chainmark.grader.maths.numbers import Vector, fraction_text, scale
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance
from chainmark.grader.reading.polynomials import find_polynomial, monic
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.shapes.algebraic import ROUNDING, Algebra, spell_sum
from chainmark.grader.shapes.rounded import Pairs, is_close, rounding_in
from chainmark.grader.shapes.shape import Field, Fit, Grade, Lines
from chainmark.grader.text import notation
from chainmark.grader.text.document import Indexed, Item, Paragraph
from chainmark.grader.text.language import Language
from chainmark.grader.text.story import Story


def _with_powers(value: Vector) -> list[tuple[Fraction, int]]:
    return list(zip(value, reversed(range(len(value))), strict=True))


def _printed_power(power: int) -> Item | None:
    if power == 0:
        return None
    return "λ" if power == 1 else Indexed("λ", sup=str(power))


def printed_terms(value: Vector) -> list[tuple[Fraction, Item | None]]:
    return [(c, _printed_power(power)) for c, power in _with_powers(value)]


def needs_fractions(value: Vector) -> bool:
    """Whether some coefficient is too long to print as a decimal."""
    return any(10**10 % c.denominator for c in value)


def _typed_power(power: int) -> str:
    if power == 0:
        return ""
    return "x" if power == 1 else f"x^{power}"


def _misses(value: Vector, key: Vector, tolerance: Tolerance) -> int:
    """Count the wrong coefficients, at whichever scale the student seems to have worked."""
    leading = value[0]
    # The leading coefficient may itself be the wrong one.
    comparisons = [(monic(value), key), (value, key), (value, scale(key, Fraction(-1)))]
    if abs(leading) > 1:  # at a tiny scale, anything would pass under "2 dp"
        comparisons.append((value, scale(key, leading)))
    return min(
        sum(not tolerance.accepts(x, wanted) for x, wanted in zip(own, true, strict=True)) for own, true in comparisons
    )


def _paired(value: Vector, key: Vector) -> Pairs:
    return list(zip(monic(value), key, strict=True)) if len(value) == len(key) else []


class Polynomial(Algebra, frozen=True):
    """A value is the coefficients, highest power first. A key is monic, and so is the value of a `Fit`."""

    degree: int

    def fields(self, language: Language) -> tuple[Field, ...]:
        return (Lines(1, language.phrase("You may type x for λ, and ^ for a power, as in x^2 + 5x - 3")),)

    def read(self, text: str, story: Story | None = None) -> list[Vector]:
        return find_polynomial(text, vocabulary(story, ()))

    def compare(self, value: Vector, key: Vector, tolerance: Tolerance) -> Fit:
        if len(value) != self.degree + 1:
            return Fit(Grade.WRONG, misses=len(key))
        own, misses = monic(value), _misses(value, key, tolerance)
        if not misses:
            return Fit(Grade.RIGHT, own)
        if tolerance.rule == "exact" and not _misses(value, key, THREE_FIGURES):
            return Fit(Grade.NEARLY, own, "not_exact")
        if all(abs(x - wanted) <= ROUNDING * abs(wanted) for x, wanted in zip(own, key, strict=True)):
            return Fit(Grade.UNSURE, own, "rounded_algebra")
        if misses == 1:
            return Fit(Grade.NEARLY, own, "one_coefficient_wrong", misses=1)
        return Fit(Grade.WRONG, own, misses=misses)

    def inaccuracy(self, value: Vector, key: Vector, tolerance: Tolerance) -> str | None:
        return rounding_in(_paired(value, key), tolerance)

    def is_close(self, value: Vector, key: Vector, tolerance: Tolerance) -> bool:
        return is_close(_paired(value, key), tolerance)

    def write(self, value: Vector, tolerance: Tolerance) -> str:
        if len(value) == 1:
            return fraction_text(value[0])
        return spell_sum([(c, _typed_power(power)) for c, power in _with_powers(monic(value))]).removeprefix("1")

    def show(self, value: Vector, tolerance: Tolerance, language: Language) -> Paragraph:
        formula = notation.combination(printed_terms(value), needs_fractions(value))
        return language.say("${formula}$, or any equivalent form", formula=formula)
