"""Says in words how accurate an answer must be."""

from chainmark.grader.maths.numbers import plain_text
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.text.language import Language


def percentage(number: str, language: Language) -> str:
    return language.phrase("{number}%", number=language.decimal(number))


def accuracy_of(tolerance: Tolerance, language: Language) -> str:
    """Return the words that complete "Give your answer ..."."""
    n = tolerance.figures
    match tolerance.rule:
        case "exact":
            return language.phrase("exactly")
        case "dp" if n == 0:
            return language.phrase("to the nearest whole number")
        case "dp":
            return language.phrase_for(n, "correct to {n} decimal place", "correct to {n} decimal places", n=n)
        case "sf":
            return language.phrase_for(
                n, "correct to {n} significant figure", "correct to {n} significant figures", n=n
            )
        case "rel":
            margin = percentage(plain_text(100 * tolerance.distance), language)
        case "abs":
            margin = language.decimal(plain_text(tolerance.distance))
    return language.phrase("to within {margin}", margin=margin)


def rounding_note(tolerance: Tolerance, language: Language) -> str:
    """Return the words that follow a rounded answer, in brackets."""
    if tolerance.rule == "sf":
        return language.phrase("{n} s.f.", n=tolerance.figures)
    if tolerance.rule != "dp":
        return language.phrase("rounded")
    if tolerance.figures == 0:
        return language.phrase("nearest whole number")
    return language.phrase("{n} d.p.", n=tolerance.figures)
