"""Answers that are marked by equivalence: a formula in n, and a system of linear equations."""

import re
from fractions import Fraction
from itertools import pairwise

from chainmark.grader import linear, notation
from chainmark.grader.document import Maths, Paragraph, Script
from chainmark.grader.errors import Unreadable
from chainmark.grader.markup import listed, maths, say
from chainmark.grader.numbers import ONE, ZERO, Matrix, fraction_text, short_text
from chainmark.grader.reading.algebra import CONSTANT, Terms, add, expression
from chainmark.grader.reading.answers import undecorated
from chainmark.grader.reading.labels import order_of
from chainmark.grader.shapes.base import Field, Fit, Grade, Lines, Shape
from chainmark.grader.tolerance import THREE_FIGURES, Tolerance

Geometric = tuple[tuple[Fraction, Fraction], ...]
"""A sum of terms c × bⁿ, as (b, c) with the largest b first."""

_DECIMAL_COMMA = re.compile(r"(?<![\d.])(\d+),(?=\d+(?![\d.]))")
_ROUNDING = Fraction(6, 1000)  # the most that rounding to three figures can change a number, as a share of it


def geometric(terms: list[tuple[Fraction, Fraction]]) -> Geometric:
    return tuple(sorted(((base, c) for base, c in terms if base and c), reverse=True))


def _spell(terms: list[tuple[Fraction, str]]) -> str:
    spelt = " ".join(f"{'-' if c < 0 else '+'} {short_text(abs(c)) or fraction_text(abs(c))}{s}" for c, s in terms if c)
    return spelt.removeprefix("+ ") or "0"


class Formula(Shape, frozen=True):
    def fields(self) -> tuple[Field, ...]:
        return (Lines(1, "Use ^ for a power, as in 5 + 2*(-3)^n"),)

    def read(self, text: str) -> list[Geometric]:
        text = undecorated(re.sub(r"[,;]? ?\(?(?:for |where )?(?:all )?(?<![\w^])n ?>=? ?[01]\)?\.?$", "", text))
        right = _DECIMAL_COMMA.sub(r"\1.", text).rpartition("=")[2]
        if re.search(r"\bor\b", text):
            raise Unreadable("two_answers")
        terms = expression(re.sub("[xX]", "*", right))
        if any(letter != "n" for letters, _ in terms for letter in letters):
            raise Unreadable("not_a_formula")
        # No key has a term such as n × 0.5ⁿ. It is kept under the base 0, so that it matches nothing.
        return [tuple(sorted(((ZERO if letters else base, c) for (letters, base), c in terms.items()), reverse=True))]

    def compare(self, value: Geometric, key: Geometric, tolerance: Tolerance) -> Fit:
        if [base == 1 for base, _ in value] != [base == 1 for base, _ in key]:
            return Fit(Grade.WRONG, value)
        pairs = [pair for own, true in zip(value, key, strict=True) for pair in zip(own, true, strict=True)]
        if all(tolerance.accepts(x, wanted) for x, wanted in pairs):
            return Fit(Grade.RIGHT, value)
        if tolerance.rule == "exact" and all(THREE_FIGURES.accepts(x, wanted) for x, wanted in pairs):
            return Fit(Grade.NEARLY, value, "not_exact")
        if all(abs(x - wanted) <= _ROUNDING * abs(wanted) for x, wanted in pairs):
            return Fit(Grade.UNSURE, value, "rounded_algebra")
        return Fit(Grade.WRONG, value)

    def write(self, value: Geometric, tolerance: Tolerance) -> str:
        return _spell([(c, "" if base == 1 else f"*({_spell([(base, '')]).replace(' ', '')})^n") for base, c in value])

    def maths(self, value: Geometric) -> Maths:
        terms = [(c, None if base == 1 else Script(notation.bracketed(base), sup="n")) for base, c in value]
        return notation.combination(terms, not all(notation.is_short(c) for _, c in value))

    def show(self, value: Geometric, tolerance: Tolerance) -> Paragraph:
        return say("${formula}$, or any equivalent form", formula=self.maths(value))

    def worth_following(self, value: Geometric, key: Geometric) -> bool:
        return len(value) == len(key) and all(abs(base) <= 1 for base, _ in value)


class System(Shape, frozen=True):
    """Linear equations in one unknown for each state. A value has a row for each: coefficients, then the right side."""

    states: tuple[str, ...]

    def fields(self) -> tuple[Field, ...]:
        return (Lines(len(self.states) + 1, "One equation on each line"),)

    def room(self) -> int:
        return len(self.states) + 1

    def _rows(self, text: str) -> Matrix:
        equations: list[Terms] = []
        for line in filter(str.strip, re.split(r"[,;\n]|\b(?:and|where|with)\b|&(?! ?=)", text)):
            line = re.sub(r"^ ?(?:[(\[]\d[)\]]|\d[.):]) |[ .]+[(\[]\d[)\]] ?$|&", "", line)  # an equation's number
            sides = [expression(side) for side in line.split("=")]
            if len(sides) < 2:
                raise Unreadable("not_equations")
            equations += [add(left, right, -1) for left, right in pairwise(sides)]
        terms = {term for equation in equations for term in equation} - {CONSTANT}
        if not terms or any(len(letters) != 1 or base != 1 for letters, base in terms):
            raise Unreadable("not_equations")
        used = sorted(letters[0] for letters, _ in terms)
        letters = list(notation.unknowns(len(self.states)))
        if not set(used) <= set(letters):
            order = order_of(used, self.states)
            if order is None:
                raise Unreadable("unknown_labels")
            letters = [used[order.index(state)] for state in range(len(self.states))]
        return tuple((*(e.get(((x,), ONE), ZERO) for x in letters), -e.get(CONSTANT, ZERO)) for e in equations)

    def read(self, text: str) -> list[Matrix]:
        text = text.removeprefix("{").removesuffix("}") if text[0] == "{" else text
        found, problem = [], Unreadable("not_equations")
        # A leading dash may be a bullet or a minus sign, and a comma between digits a decimal or a separator.
        texts = (text, re.sub(r"(?m)^ ?[-*•] ", "", text))
        for spelling in dict.fromkeys(each for text in texts for each in (_DECIMAL_COMMA.sub(r"\1.", text), text)):
            try:
                found.append(self._rows(spelling))
            except Unreadable as error:
                problem = error
        if not found:
            raise problem
        return found

    def compare(self, value: Matrix, key: Matrix, tolerance: Tolerance) -> Fit:
        own = linear.reduced(value)
        if own == linear.reduced(key):
            return Fit(Grade.RIGHT, key)
        if own == linear.reduced(row for row in key if not row[-1]):
            return Fit(Grade.NEARLY, key, "missing_total")
        solution = linear.solve(key)
        errors = [(linear.dot(row[:-1], solution) - row[-1], row) for row in value] if solution else []
        rounded = any(x.denominator % 125 == 0 for row in value for x in row)
        if rounded and errors and all(abs(error) <= _ROUNDING * max(map(abs, row)) for error, row in errors):
            return Fit(Grade.UNSURE, value, "rounded_algebra")
        return Fit(Grade.WRONG, value)

    def write(self, value: Matrix, tolerance: Tolerance) -> str:
        letters = notation.unknowns(len(self.states))
        return "; ".join(
            f"{_spell(list(zip(row, letters, strict=False)))} = {_spell([(row[-1], '')])}" for row in value
        )

    def show(self, value: Matrix, tolerance: Tolerance) -> Paragraph:
        letters = notation.unknowns(len(self.states))
        sides = [(notation.combination(zip(row, letters, strict=False)), notation.exact(row[-1])) for row in value]
        equations = [Paragraph((maths("{left} = {right}", left=left, right=right),)) for left, right in sides]
        return say("{equations}, or any equivalent system", equations=listed(equations))
