"""Answers that are marked by equivalence: a formula in n, and a system of linear equations."""

from fractions import Fraction

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths import linear
from chainmark.grader.maths.numbers import ONE, Geometric, Matrix, Vector, fraction_text, round_at, short_text
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance
from chainmark.grader.reading.asides import check_state
from chainmark.grader.reading.conjunctions import spelt_out
from chainmark.grader.reading.formulas import find_formula
from chainmark.grader.reading.spelling import algebra_spellings, respell
from chainmark.grader.reading.systems import FreeRows, find_equations, may_run_together
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.shapes.rounded import Pairs, is_close, rounding_in
from chainmark.grader.shapes.shape import Field, Fit, Grade, Lines, Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import Indexed, Maths, Paragraph
from chainmark.grader.text.language import Language
from chainmark.grader.text.markup import maths
from chainmark.grader.text.story import Story

ROUNDING = Fraction(6, 1000)  # the most that rounding to three figures can change a number, as a share of it


def geometric(terms: list[tuple[Fraction, Fraction]]) -> Geometric:
    return tuple(sorted(((base, c) for base, c in terms if base and c), reverse=True))


def spell_sum(terms: list[tuple[Fraction, str]]) -> str:
    spelt = " ".join(f"{'-' if c < 0 else '+'} {short_text(abs(c)) or fraction_text(abs(c))}{s}" for c, s in terms if c)
    return spelt.removeprefix("+ ") or "0"


def _with_total(rows: Matrix) -> Matrix:
    return (*rows, (ONE,) * len(rows[0]))


def _rematched(rows: Matrix, key: Matrix) -> Matrix:
    """Give each unknown to the state whose true value has the same rank as its own.

    If any matching makes the equations right, this one does.
    """
    own, true = linear.solve(rows) or linear.solve(_with_total(rows)), linear.solve(key)
    if not own or not true:
        return tuple(rows)
    states = range(len(true))
    unknown_of = dict(zip(sorted(states, key=true.__getitem__), sorted(states, key=own.__getitem__), strict=True))
    return tuple((*(row[unknown_of[state]] for state in states), row[-1]) for row in rows)


def _unmet(rows: Matrix, solution: Vector) -> int:
    return sum(linear.dot(row[:-1], solution) != row[-1] for row in rows)


def _contradictory(rows: Matrix) -> bool:
    return any(not any(row[:-1]) for row in linear.reduced(rows))


def _may_be_rounded(x: Fraction) -> bool:
    """Whether a number has three decimal places, or more than two figures."""
    return x.denominator % 125 == 0 or x != round_at(x, Tolerance("sf", 2).place(x))


def _paired(value: Geometric, key: Geometric) -> Pairs:
    """Pair each base and coefficient with the true one, if the formulas have the same form."""
    if [base == 1 for base, _ in value] != [base == 1 for base, _ in key]:
        return []
    return [pair for own, true in zip(value, key, strict=True) for pair in zip(own, true, strict=True)]


class Algebra(Shape, frozen=True):
    """An answer in which every letter and bracket is algebra."""

    def spellings(self, typed: str, story: Story | None) -> list[str]:
        words = vocabulary(story)
        return algebra_spellings(words.tidy(typed), words.lexicon)


class Formula(Algebra, frozen=True):
    of: int | None = None
    """The state that the formula is for."""

    def fields(self, language: Language) -> tuple[Field, ...]:
        return (Lines(1, language.phrase("Use ^ for a power, as in 5 + 2*(-3)^n")),)

    def read(self, text: str, story: Story | None = None) -> list[Geometric]:
        words = vocabulary(story)
        found = find_formula(spelt_out(text, words), words)
        check_state(text, words, self.of)
        return found

    def doubt(
        self, text: str, value: Geometric, key: Geometric, tolerance: Tolerance, story: Story | None
    ) -> str | None:
        """In algebra 0.1(6) is a product, but a student may have meant the 6 to recur."""
        try:
            recurring = find_formula(respell(text).rpartition("=")[2], vocabulary(story))[0]
        except Unreadable:
            return None
        if recurring != value and self.compare(recurring, key, tolerance).grade is Grade.RIGHT:
            return "recurring_or_product"
        return None

    def compare(self, value: Geometric, key: Geometric, tolerance: Tolerance) -> Fit:
        pairs = _paired(value, key)
        if not pairs and value != key:
            return Fit(Grade.WRONG, value)
        if all(tolerance.accepts(x, wanted) for x, wanted in pairs):
            return Fit(Grade.RIGHT, value)
        if tolerance.rule == "exact" and all(THREE_FIGURES.accepts(x, wanted) for x, wanted in pairs):
            return Fit(Grade.NEARLY, value, "not_exact")
        if all(abs(x - wanted) <= ROUNDING * abs(wanted) for x, wanted in pairs):
            return Fit(Grade.UNSURE, value, "rounded_algebra")
        return Fit(Grade.WRONG, value)

    def inaccuracy(self, value: Geometric, key: Geometric, tolerance: Tolerance) -> str | None:
        return rounding_in(_paired(value, key), tolerance)

    def is_close(self, value: Geometric, key: Geometric, tolerance: Tolerance) -> bool:
        return is_close(_paired(value, key), tolerance)

    def write(self, value: Geometric, tolerance: Tolerance) -> str:
        return spell_sum(
            [(c, "" if base == 1 else f"*({spell_sum([(base, '')]).replace(' ', '')})^n") for base, c in value]
        )

    def maths(self, value: Geometric) -> Maths:
        terms = [(c, None if base == 1 else Indexed(notation.bracketed(base), sup="n")) for base, c in value]
        return notation.combination(terms, not all(notation.is_short(c) for _, c in value))

    def show(self, value: Geometric, tolerance: Tolerance, language: Language) -> Paragraph:
        return language.say("${formula}$, or any equivalent form", formula=self.maths(value))

    def worth_following(self, value: Geometric, key: Geometric) -> bool:
        return len(value) >= len(key) and all(abs(base) <= 1 for base, _ in value)


def _only_solves(rows: Matrix) -> bool:
    """Whether the equations, apart from the total, only give the unknowns' values, as x = 2/3 does."""
    others = [row for row in rows if len(set(row)) > 1]
    bare = all([abs(c) for c in row[:-1] if c] == [1] for row in others)
    return bare and any(0 < abs(row[-1]) < 1 for row in others)


class System(Algebra, frozen=True):
    """Linear equations in one unknown for each state. A value has a row for each: coefficients, then the right side."""

    states: tuple[str, ...]

    def fields(self, language: Language) -> tuple[Field, ...]:
        return (Lines(len(self.states) + 1, language.phrase("One equation on each line")),)

    def room(self) -> int:
        return len(self.states) + 1

    def read(self, text: str, story: Story | None = None) -> list[Matrix]:
        return find_equations(text, vocabulary(story, self.states))

    def doubt(self, text: str, value: Matrix, key: Matrix, tolerance: Tolerance, story: Story | None) -> str | None:
        if may_run_together(text, vocabulary(story)):
            return "not_equations"
        rematched = self._compare_as_matched(_rematched(value, key), key)
        return "letters_in_other_order" if rematched.grade >= Grade.UNSURE else None

    def compare(self, value: Matrix, key: Matrix, tolerance: Tolerance) -> Fit:
        if not isinstance(value, FreeRows):
            return self._compare_as_matched(value, key)
        solution = linear.solve(key)
        fits = [self._compare_as_matched(rows, key) for rows in (tuple(value), _rematched(value, key))]
        return max(fits, key=lambda fit: (fit.grade, -_unmet(fit.value, solution) if solution else 0))

    def _compare_as_matched(self, value: Matrix, key: Matrix) -> Fit:
        if _contradictory(key):  # all such systems are equivalent, so the equations themselves must match
            same = {linear.reduced([row]) for row in value} == {linear.reduced([row]) for row in key}
            return Fit(Grade.RIGHT, key) if same else Fit(Grade.WRONG, value)
        own = linear.reduced(value)
        if own == linear.reduced(key):
            return Fit(Grade.UNSURE, key, "solution_for_equations") if _only_solves(value) else Fit(Grade.RIGHT, key)
        if own == linear.reduced(row for row in key if not row[-1]):
            return Fit(Grade.NEARLY, key, "missing_total")
        solution = linear.solve(key)
        errors = [(linear.dot(row[:-1], solution) - row[-1], row) for row in value] if solution else []
        rounded = any(_may_be_rounded(x) for row in value for x in row)
        if rounded and errors and all(abs(error) <= ROUNDING * max(map(abs, row)) for error, row in errors):
            return Fit(Grade.UNSURE, value, "rounded_algebra")
        return Fit(Grade.WRONG, value)

    def write(self, value: Matrix, tolerance: Tolerance) -> str:
        letters = notation.unknowns(len(self.states))
        return "; ".join(
            f"{spell_sum(list(zip(row, letters, strict=False)))} = {spell_sum([(row[-1], '')])}" for row in value
        )

    def show(self, value: Matrix, tolerance: Tolerance, language: Language) -> Paragraph:
        letters = notation.unknowns(len(self.states))
        sides = [(notation.combination(zip(row, letters, strict=False)), notation.exact(row[-1])) for row in value]
        equations = [Paragraph((maths("{left} = {right}", left=left, right=right),)) for left, right in sides]
        return language.say("{equations}, or any equivalent system", equations=language.listed(equations))
