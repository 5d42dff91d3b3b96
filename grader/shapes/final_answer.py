"""Prints numbers as the final answer of a solution: exactly, rounded, or both."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from chainmark.grader.maths.numbers import in_units
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance, negligible
from chainmark.grader.reading.words import Unit
from chainmark.grader.shapes.inaccuracy import WHOLE
from chainmark.grader.text import notation
from chainmark.grader.text.accuracy import rounding_note
from chainmark.grader.text.document import Item, Maths, Paragraph
from chainmark.grader.text.language import Language
from chainmark.grader.text.markup import paragraph


@lru_cache(maxsize=1024)
def _rounded(n: int, d: int, tolerance: Tolerance) -> tuple[Item, bool]:
    """Print n/d as a student should give it, and say whether that loses nothing."""
    x = Fraction(n, d)
    top, bottom = in_units(x, tolerance.place(x))
    return notation.decimal(tolerance.text(x)), top % bottom == 0


def final_answer(
    entries: Sequence[Fraction],
    lay_out: Callable[[Sequence[Item]], Item],
    unit: Unit,
    tolerance: Tolerance,
    language: Language,
    *,
    both: bool,
    as_fractions: bool,
) -> Paragraph:
    """`both` says whether to print decimals beside exact fractions. Some numbers are never given `as_fractions`."""
    if tolerance.rule == "exact":
        return paragraph("${exact}$", exact=lay_out([notation.exact(x, unit != "number") for x in entries]))
    if unit == "count" and tolerance == THREE_FIGURES and max(entries) >= 100:
        tolerance = WHOLE
    items, lossless = zip(*[_rounded(*x.as_integer_ratio(), tolerance) for x in entries], strict=True)
    rounded = lay_out(items)
    if any(x and negligible(x) for x in entries):
        return language.say("${rounded}$, since a number below $10^{-99}$ is taken as 0", rounded=rounded)
    if all(lossless):
        return Paragraph((Maths((rounded,)),))
    note = rounding_note(tolerance, language)
    if unit == "count" or not as_fractions or any(x.denominator >= 1000 for x in entries):
        return paragraph("${rounded}$ ({note})", rounded=rounded, note=note)
    fractions = not all(map(notation.is_short, entries))
    exact = lay_out([notation.exact(x, fractions) for x in entries])
    if fractions and not both:
        return paragraph("${exact}$", exact=exact)
    return paragraph(r"${exact} \approx {rounded}$ ({note})", exact=exact, rounded=rounded, note=note)
