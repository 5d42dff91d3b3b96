"""Reads a polynomial in any one letter, or an equation that makes it zero."""

import re

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths.numbers import ONE, ZERO, Vector, scale
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.patterns import deferred
from chainmark.grader.reading import asides
from chainmark.grader.reading.algebra import DECIMAL_COMMA, Terms, add, degree, polynomial, with_exponents
from chainmark.grader.reading.words import Vocabulary

_LAMBDA = deferred(r"lamb?da|[𝜆𝛌𝝀]")
_LETTER = deferred(r"[^\W\d_]\d*")
_TIMES = deferred(r"(?<=[\w.)\]}]) ?x ?(?=[\w.(\[{])")
_STATEMENTS = deferred(r"\n(?! ?=)|→|[-=]>|<=>|[⇔⟺⟹]")
_DETERMINANT = deferred(r"det ?[(\[|].*[)\]|]|\|.*\|", re.DOTALL)
_FUNCTION = deferred(r"(?:chi|[^\W\d_])(?:_?\{?\w\}?)? ?\([^\W\d_]\)")  # "p(λ)", "χ_T(x)"
_OPENING_WORDS = deferred(r" ?(?:[^\W\d_]{2,}[ ,]+)+")


def monic(coefficients: Vector) -> Vector:
    return scale(coefficients, 1 / coefficients[0]) if coefficients else ()


def _coefficients(terms: Terms) -> Vector:
    if not terms:
        return ()
    return tuple(terms.get((("x",) * power, ONE), ZERO) for power in range(degree(terms), -1, -1))


def _is_name(side: str, rest: list[str], words: Vocabulary) -> bool:
    side = words.trim(side, names=False)
    if _LETTER.fullmatch(side):  # the y of "y = x^2 - 1", but not the x of "x = x^2"
        others = set(_LETTER.findall(" ".join(rest)))
        return bool(others) and side not in others
    return not side or bool(_DETERMINANT.fullmatch(side) or _FUNCTION.fullmatch(side))


def _in_one_letter(sides: list[str]) -> list[Terms]:
    text = with_exponents(DECIMAL_COMMA.sub(r"\1.", "=".join(sides)))
    if set(_LETTER.findall(text.replace("x", " "))):  # beside another letter, x can only multiply
        text = _TIMES.sub("*", text)
    letters = set(_LETTER.findall(text))
    if len(letters) > 1 or any(len(letter) > 1 for letter in letters):  # "x2" may be a square that lost its ^
        raise Unreadable("not_a_formula")
    return [polynomial(side) for side in _LETTER.sub(" x ", text).split("=")]


def _without_opening(statement: str, words: Vocabulary) -> str:
    """Remove words such as "the polynomial is". A lone letter stays, since "a" may be the variable."""
    opening = _OPENING_WORDS.match(statement)
    if opening and not words.trim(opening[0], names=False).strip(" ,"):
        return statement[opening.end() :]
    return statement


def _stated(statement: str, words: Vocabulary) -> list[Vector]:
    """Return each polynomial that one chain of equals signs offers."""
    sides = [side.strip(" \n,;") for side in re.split("[=:]", _without_opening(statement, words))]
    kept = [side for i, side in enumerate(sides[:-1]) if not _is_name(side, sides[i + 1 :], words)]
    is_named = len(kept) < len(sides) - 1
    found = _in_one_letter([*kept, sides[-1]])
    if len(found) == 2 and not is_named:
        difference = add(found[0], found[1], -1)
        if degree(difference) == max(map(degree, found)):  # otherwise one side is the other multiplied out
            return [_coefficients(difference)]
    return [_coefficients(terms) for terms in found if terms]


def _agree(first: Vector, second: Vector) -> bool:
    if len(first) != len(second):
        return False
    pairs = zip(monic(first), monic(second), strict=True)
    return all(THREE_FIGURES.agree(a, b) for a, b in pairs)


def find_polynomial(text: str, words: Vocabulary) -> list[Vector]:
    """Return the coefficients, highest power first, of each form in which an answer gives its polynomial."""
    text = asides.one_expression(text, words)
    text = _LAMBDA.sub("λ", asides.without_notes(text, words).lower())
    parts = words.pattern(asides.CONCLUSION).split(text)
    statements = [each for part in parts for each in _STATEMENTS.split(part) if each.strip()]
    try:
        found = [each for statement in statements for each in _stated(statement, words)]
    except Unreadable:
        if asides.has_strange_words(text, words):
            raise Unreadable("extra_words") from None
        raise
    if not found:
        raise Unreadable("not_a_formula")
    if not all(_agree(each, found[-1]) for each in found):
        raise Unreadable("two_answers")
    return found[::-1]
