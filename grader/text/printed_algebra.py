"""Algebra in a question's letters, as it is printed and as it is typed."""

from collections.abc import Sequence

from chainmark.grader.maths.numbers import fraction_text, short_text
from chainmark.grader.maths.quotient import Monomials, Powers, Quotient
from chainmark.grader.text import notation
from chainmark.grader.text.document import Indexed, Item, Maths, Ratio


def _in_order(terms: Monomials) -> Monomials:
    """Write p + 0.6, but 1 − p."""
    falling = sorted(terms, key=lambda term: (-sum(term[0]), term[0][1]))
    return tuple(falling) if falling and falling[0][1] > 0 else terms


def _letters(powers: Powers, letters: Sequence[str]) -> Item | None:
    raised = [name if n == 1 else Indexed(name, sup=str(n)) for name, n in zip(letters, powers, strict=False) if n]
    return Maths(tuple(raised)) if raised else None


def _polynomial(terms: Monomials, letters: Sequence[str], fractions: bool) -> Maths:
    return notation.combination([(c, _letters(powers, letters)) for powers, c in _in_order(terms)], fractions)


def printed(quotient: Quotient, letters: Sequence[str], fractions: bool = False) -> Item:
    top = _polynomial(quotient.top, letters, fractions)
    return top if quotient.is_polynomial else Ratio(top, _polynomial(quotient.bottom, letters, fractions))


def as_a_factor(quotient: Quotient, letters: Sequence[str], fractions: bool = False) -> Item:
    item = printed(quotient, letters, fractions)
    is_a_sum = quotient.is_polynomial and (len(quotient.top) > 1 or any(c < 0 for _, c in quotient.top))
    return Maths(("(", item, ")")) if is_a_sum else item


def _typed_polynomial(terms: Monomials, letters: Sequence[str]) -> str:
    text = ""
    for powers, c in _in_order(terms):
        factors = [name if n == 1 else f"{name}^{n}" for name, n in zip(letters, powers, strict=False) if n]
        if abs(c) != 1 or not factors:
            factors.insert(0, short_text(abs(c)) or fraction_text(abs(c)))
        text += ("-" if c < 0 else "+") + "*".join(factors)
    return text.removeprefix("+") or "0"


def typed(quotient: Quotient, letters: Sequence[str]) -> str:
    top = _typed_polynomial(quotient.top, letters)
    return top if quotient.is_polynomial else f"({top})/({_typed_polynomial(quotient.bottom, letters)})"
