"""A bounded parser for formulas in n, linear equations and polynomials.

Every expression is multiplied out as it is read, into a sum of terms `coefficient × letters × baseⁿ`. That form is
unique, so two expressions are equivalent exactly when their terms are equal.
"""

import re
from fractions import Fraction

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths.numbers import ONE, ZERO
from chainmark.grader.patterns import deferred
from chainmark.grader.reading.arrays import number
from chainmark.grader.reading.spelling import RECURS

Terms = dict[tuple[tuple[str, ...], Fraction], Fraction]
"""Maps (letters, base) to a non-zero coefficient."""

CONSTANT = ((), ONE)
_N = (("n",), ONE)
DECIMAL_COMMA = deferred(rf"(?<![\d.])(?<![^\W\d])(\d+),(?={RECURS}|\d+(?!\.?\d))")
TOKEN = deferred(rf"(?:\d+\.?\d*|\.\d+)(?:{RECURS}\d+)?%?|[^\W\d_]\d*|\*\*|\S")
_EXPONENT = deferred(r"(?<=\d)e(-\d+)(?![\d.])")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
MAX_DEPTH, _MAX_TERMS, _MAX_BITS, _MAX_POWER = 20, 24, 2000, 100


def _bounded(terms: Terms) -> Terms:
    if not all(terms.values()):
        terms = {key: coefficient for key, coefficient in terms.items() if coefficient}
    sizes = [abs(whole) for (_, base), c in terms.items() for x in (base, c) for whole in x.as_integer_ratio()]
    if len(terms) > _MAX_TERMS or max(sizes, default=0).bit_length() > _MAX_BITS:
        raise Unreadable("too_long")
    return terms


def degree(terms: Terms) -> int:
    return max((len(letters) for letters, _ in terms), default=0)


def add(left: Terms, right: Terms, sign: int = 1) -> Terms:
    terms = left.copy()
    for key, c in right.items():
        signed = c if sign > 0 else -c
        terms[key] = terms[key] + signed if key in terms else signed
    return _bounded(terms)


def _multiply(left: Terms, right: Terms) -> Terms:
    terms: Terms = {}
    for (letters, base), c in left.items():
        for (more, other), d in right.items():
            key = tuple(sorted(letters + more)), base * other
            terms[key] = terms.get(key, ZERO) + c * d
    return _bounded(terms)


def _power(base: Terms, exponent: Terms) -> Terms:
    """Raise a number or a geometric term to a power that is linear in n."""
    slope, shift = exponent.get(_N, ZERO), exponent.get(CONSTANT, ZERO)
    if not base and slope > 0:
        return {}
    if len(base) != 1 or exponent.keys() - {_N, CONSTANT} or slope.denominator * shift.denominator != 1:
        raise Unreadable("not_a_formula")
    [((letters, ratio), coefficient)] = base.items()
    if letters or (slope and ratio != 1):
        raise Unreadable("not_a_formula")
    if max(abs(slope), abs(shift)) > _MAX_POWER:
        raise Unreadable("too_long")
    return _bounded({((), ratio ** int(shift) * coefficient ** int(slope)): coefficient ** int(shift)})


class _Parser:
    max_degree = 3

    def __init__(self, text: str) -> None:
        self.tokens = ["", *reversed(TOKEN.findall(text))]
        self.depth = 0

    def whole(self) -> Terms:
        terms = self.sum()
        if self.tokens != [""]:
            raise Unreadable("not_a_formula")
        return terms

    def multiply(self, left: Terms, right: Terms) -> Terms:
        if degree(left) + degree(right) > self.max_degree:
            raise Unreadable("too_long")
        return _multiply(left, right)

    def power(self, base: Terms, exponent: Terms) -> Terms:
        return _power(base, exponent)

    def sum(self) -> Terms:
        terms = self.product()
        while self.tokens[-1] in ("+", "-"):
            sign = -1 if self.tokens.pop() == "-" else 1
            terms = add(terms, self.product(), sign)
        return terms

    def product(self) -> Terms:
        terms = self.factor()
        while (token := self.tokens[-1]) in ("*", "/") or token in CLOSERS or token[:1].isalpha():
            if token in ("*", "/"):
                self.tokens.pop()
            factor = self.factor()
            terms = self.multiply(terms, _power(factor, {CONSTANT: -ONE}) if token == "/" else factor)
        return terms

    def factor(self) -> Terms:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable("too_long")
        if self.tokens[-1] in ("+", "-"):
            sign = -1 if self.tokens.pop() == "-" else 1
            terms = add({}, self.factor(), sign)
        else:
            terms = self.atom()
            if self.tokens[-1] in ("^", "**"):
                self.tokens.pop()
                terms = self.power(terms, self.factor())
        self.depth -= 1
        return terms

    def atom(self) -> Terms:
        token = self.tokens.pop()
        if token in CLOSERS:
            terms = self.sum()
            if self.tokens.pop() == CLOSERS[token]:
                return terms
        elif token[:1].isalpha():
            return {((token,), ONE): ONE}
        elif re.match(r"\.?[0-9]", token):
            return _bounded({CONSTANT: number(token)})
        raise Unreadable("not_a_formula")


class _PolynomialParser(_Parser):
    max_degree = 12

    def power(self, base: Terms, exponent: Terms) -> Terms:
        if exponent.keys() - {CONSTANT}:
            raise Unreadable("not_a_formula")
        if not degree(base):
            return _power(base, exponent)
        times = exponent.get(CONSTANT, ZERO)
        if times < 0 or times.denominator != 1:
            raise Unreadable("not_a_formula")
        terms: Terms = {CONSTANT: ONE}
        for _ in range(int(times)):  # the limit on the degree soon ends this
            terms = self.multiply(terms, base)
        return terms


def with_exponents(text: str) -> str:
    """Spell out a number such as 1.2e-7, unless e is in use as a letter."""
    if "e" in _EXPONENT.sub("", text):
        return text
    return _EXPONENT.sub(r"*10^(\1)", text)


def expression(text: str) -> Terms:
    """Read plainly spelt text, such as 2/3 + (1/3)(-0.2)^n or 0.6x + 0.8y."""
    return _Parser(text.lower()).whole()


def polynomial(text: str) -> Terms:
    """Read plainly spelt text in which letters may be raised to whole powers, such as (x - 1)^2(x + 0.2)."""
    return _PolynomialParser(text.lower()).whole()
