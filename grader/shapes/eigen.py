"""Answers with a freedom in them: eigenvalues in any order, and eigenvectors at any scale."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from chainmark.grader.maths import linear
from chainmark.grader.maths.numbers import ZERO, Matrix, Vector, scale, transpose
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance
from chainmark.grader.patterns import deferred
from chainmark.grader.reading.algebra import DECIMAL_COMMA
from chainmark.grader.reading.answers import Entries, find_numbers, flat
from chainmark.grader.reading.asides import OR_A_MULTIPLE
from chainmark.grader.reading.clauses import has_run_of_commas, with_polynomial_as_premise
from chainmark.grader.reading.factors import find_factors
from chainmark.grader.reading.labels import LETTER
from chainmark.grader.reading.words import Unit, Vocabulary, vocabulary
from chainmark.grader.shapes.numeric import Column, zero_filled
from chainmark.grader.shapes.rounded import Pairs, is_close, rounding_in, usual_scalings
from chainmark.grader.shapes.shape import Boxes, Field, Fit, Grade, Shape
from chainmark.grader.shapes.square import Square
from chainmark.grader.text import notation
from chainmark.grader.text.document import Grid, Item, Maths, Paragraph
from chainmark.grader.text.language import Language, message
from chainmark.grader.text.story import Story

Modes = tuple[tuple[Fraction, Vector], ...]
"""Eigenvalues, each with its eigenvector."""

_NAME_OF_VALUE = rf"(^|[,;:\n(∴]|\d |<so> ) ?(?:lambda_?\d?|{LETTER}) ?="
_JOINER = r"\b(?:<or>|<and>)"
_EIGENVALUE = r"(?:(?:λ|lambda)_?\d? ?= ?|<eigenvalue> )-?(?:0,(?=\d))?[\d./]*\d"
_ITS_EIGENVALUE = (
    rf" ?[,;]? \(?(?:<for>|<when>|<where>) {_EIGENVALUE}\)?"
    rf"|^(?:(?:<for>|<when>) )?{_EIGENVALUE} ?[,;:] ?"
    rf"|(?<=[)\]]) ?[,;] {_EIGENVALUE}$"
)
_ANY_MULTIPLE = deferred(r"(?:^|(?<==)) ?[a-z] ?\*? ?(?=[(\[][-\d./ ]+[,; ][-\d.,;/ ]+[)\]])")  # "t(1, -1)"


def _slack(x: Fraction, largest: Fraction, tolerance: Tolerance) -> Fraction:
    """Return how far rounding can have moved an entry. It is capped, or any tiny vector would pass under "2 dp"."""
    if tolerance.rule == "exact":
        return ZERO
    low, high = tolerance.intervals(x)[0]
    return min(max(x - low, high - x), largest / 50)


def parallel(typed: Entries, key: Vector, tolerance: Tolerance) -> bool:
    """Whether some non-zero multiple of the key gives the typed vector, exactly or once rounded."""
    entries = [x for x in typed if x is not None]
    if [bool(x) for x in entries] != [bool(x) for x in key]:
        return False
    largest = max(map(abs, entries))
    factors = []
    for x, wanted in zip(entries, key, strict=True):
        if x:
            slack = _slack(x, largest, tolerance)
            factors.append(sorted([(x - slack) / wanted, (x + slack) / wanted]))
    return max(low for low, _ in factors) <= min(high for _, high in factors)


def has_unequal_entries(vector: Vector) -> bool:
    """Whether a vector holds a ratio that has to be worked out, as (1, −1) and (0, 1, 1) do not."""
    return len({abs(x) for x in vector if x}) > 1


def parallel_but_for_one(own: Vector, true: Vector) -> bool:
    """Whether all the entries but one are unequal and in the right ratio."""
    for place in range(len(true)):
        own_rest, true_rest = own[:place] + own[place + 1 :], true[:place] + true[place + 1 :]
        if has_unequal_entries(true_rest) and parallel(own_rest, true_rest, THREE_FIGURES):
            return True
    return False


def _beyond_one(values: Entries) -> bool:
    return any(abs(x) > 1 for x in values if x)


class Unordered(Column, frozen=True, kw_only=True):
    """Numbers that may be given in any order. Values are held largest first."""

    unit: Unit = "number"
    has_total: bool = False
    pinning = message("Put them in order, with the greatest first.")

    def room(self) -> int:
        return 1

    def lay_out(self, items: Sequence[Item]) -> Item:
        return notation.joined([Maths((item,)) for item in items], ",")  # so that 1, 0 is not taken for a decimal

    def read(self, text: str, story: Story | None = None) -> list[Entries]:
        words = vocabulary(story, ())
        text = words.pattern(_JOINER).sub(";", with_polynomial_as_premise(text, words.lexicon))
        text = words.pattern(_NAME_OF_VALUE).sub(r"\1 ", text)
        if words.lexicon.decimal_comma and re.search(";|, ", text) and not has_run_of_commas(text):
            text = DECIMAL_COMMA.sub(r"\1.", text)  # "1; 0,5" is two values, even where three are asked for
        readings = self._lists(text, words)
        if all(map(_beyond_one, readings)) and DECIMAL_COMMA.search(text):  # "0,5" is a half, not 0 and 5
            return self._lists(DECIMAL_COMMA.sub(r"\1.", text), words) + readings
        return readings

    def _lists(self, text: str, words: Vocabulary) -> list[Entries]:
        found = map(flat, find_numbers(text, len(self.labels), thousands=False, words=words, unit="number"))
        return [tuple(sorted(entries, key=lambda x: -(x or 0))) for entries in found]

    def compare(self, value: Entries, key: Vector, tolerance: Tolerance) -> Fit:
        fit = super().compare(value, key, tolerance)
        if len(value) < len(key):  # a repeated value need be listed only once
            distinct = tuple(dict.fromkeys(key))
            if super().compare(value, distinct, tolerance).grade is Grade.RIGHT:
                return Fit(Grade.RIGHT, key)
        if value == key[1:]:  # only the eigenvalue 1 is left out
            return Fit(Grade.NEARLY, None, "one_entry_wrong", misses=1)
        if fit.grade is not Grade.WRONG or len(value) != len(key):
            return fit
        left = list(key)
        for x in value:
            if hit := [wanted for wanted in left if x is not None and tolerance.accepts(x, wanted)]:
                left.remove(hit[0])
        return Fit(Grade.NEARLY, fit.value, "one_entry_wrong", misses=1) if len(left) == 1 else fit

    def apart_from(self, key: Vector, tolerance: Tolerance) -> Callable[[Vector], bool]:
        return lambda slip: self.compare(slip, key, tolerance).grade <= Grade.NEARLY


class Direction(Column, frozen=True, kw_only=True):
    """A vector of which any non-zero multiple will do."""

    unit: Unit = "number"
    whole: bool = False
    """Whether the entries must be whole numbers."""
    pinning = message("Scale it so that its first non-zero entry is 1.")

    def pinned(self, value: Vector) -> Vector:
        return scale(value, 1 / next(x for x in value if x))

    def read(self, text: str, story: Story | None = None) -> list[Entries]:
        words = vocabulary(story)
        text = words.pattern(OR_A_MULTIPLE).sub("", text)
        text = words.pattern(_ITS_EIGENVALUE).sub("", text, count=1)
        return super().read(_ANY_MULTIPLE.sub("", text), story)

    def compare(self, value: Entries, key: Vector, tolerance: Tolerance) -> Fit:
        if len(value) != len(key):
            return Fit(Grade.WRONG, reason="wrong_size", misses=1)
        filled = zero_filled(value)
        if not parallel(filled, key, tolerance):
            return Fit(Grade.WRONG, filled if any(filled) else None)
        if any(x is None for x in value):
            return Fit(Grade.UNSURE, key, "empty_entry")
        if self.whole and any(x.denominator > 1 for x in filled):
            return Fit(Grade.NEARLY, key, "not_whole")
        return Fit(Grade.RIGHT, key)

    def inaccuracy(self, value: Entries, key: Vector, tolerance: Tolerance) -> str | None:
        if self.compare(value, key, tolerance).reason == "not_whole":
            return None
        names = (rounding_in(pairs, tolerance) for pairs in usual_scalings(zero_filled(value), key))
        return next(filter(None, names), None)

    def is_close(self, value: Entries, key: Vector, tolerance: Tolerance) -> bool:
        return any(is_close(pairs, tolerance) for pairs in usual_scalings(zero_filled(value), key))

    def screen(self, value: Entries, tolerance: Tolerance) -> Callable[[Vector], bool]:
        return Shape.screen(self, value, tolerance)

    def apart_from(self, key: Vector, tolerance: Tolerance) -> Callable[[Vector], bool]:
        return lambda slip: not parallel(slip, key, Tolerance("sf", 2))

    def show(self, value: Vector, tolerance: Tolerance, language: Language) -> Paragraph:
        vector = self.lay_out([notation.exact(x) for x in value])
        if self.whole:
            return language.say("${v}$, or any non-zero whole-number multiple of it", v=vector)
        return language.say("${v}$, or any non-zero multiple of it", v=vector)


class Factors(Shape, frozen=True):
    """The matrices P and D of a diagonalisation, in any consistent order and at any scale."""

    size: int

    def _square(self) -> Square:
        return Square(("",) * self.size, unit="number")

    def _matrices(self, modes: Modes) -> tuple[Matrix, Matrix]:
        values = [value for value, _ in modes]
        diagonal = tuple(tuple(x if i == j else ZERO for j in range(self.size)) for i, x in enumerate(values))
        return transpose(vector for _, vector in modes), diagonal

    def fields(self, language: Language) -> tuple[Field, ...]:
        return tuple(Boxes(("",) * self.size, ("",) * self.size, name) for name in "PD")

    def room(self) -> int:
        return self.size

    def read(self, text: str, story: Story | None = None) -> list[Modes]:
        words = vocabulary(story) if story else vocabulary(None, ("",) * self.size)
        return find_factors(text, words) or [()]

    def compare(self, value: Modes, key: Modes, tolerance: Tolerance) -> Fit:
        if not value:
            return Fit(Grade.WRONG)
        ordered = tuple(sorted(value, reverse=True))
        pairs = list(zip(ordered, sorted(key, reverse=True), strict=True))
        wrong = sum(not tolerance.accepts(own[0], true[0]) for own, true in pairs)
        askew = sum(not parallel(own[1], true[1], tolerance) for own, true in pairs)
        if wrong + askew == 1:
            return Fit(Grade.NEARLY, ordered, "one_entry_wrong" if wrong else "one_eigenvector_wrong")
        return Fit(Grade.WRONG if wrong + askew else Grade.RIGHT, ordered)

    def _pairings(self, value: Modes, key: Modes, tolerance: Tolerance) -> Pairs:
        """Pair each number with the true one, at the scale of each column that makes it closest."""
        if len(value) != len(key):
            return []
        pairs: Pairs = []
        for (own, column), (true, vector) in zip(sorted(value, reverse=True), sorted(key, reverse=True), strict=True):
            pairs.append((own, true))
            if parallel(column, vector, tolerance):
                continue
            scalings = usual_scalings(column, vector)
            if not scalings:
                return []
            pairs += min(scalings, key=lambda scaling: max(abs(x - wanted) for x, wanted in scaling))
        return pairs

    def inaccuracy(self, value: Modes, key: Modes, tolerance: Tolerance) -> str | None:
        return rounding_in(self._pairings(value, key, tolerance), tolerance)

    def is_close(self, value: Modes, key: Modes, tolerance: Tolerance) -> bool:
        return is_close(self._pairings(value, key, tolerance), tolerance)

    def worth_following(self, value: Modes, key: Modes) -> bool:
        return len(linear.reduced(vector for _, vector in value)) == len(value)

    def write(self, value: Modes, tolerance: Tolerance) -> str:
        P, D = (self._square().write(matrix, tolerance) for matrix in self._matrices(value))
        return f"P = [{P}], D = [{D}]"

    def show(self, value: Modes, tolerance: Tolerance, language: Language) -> Paragraph:
        P, D = (Grid(tuple(tuple(map(notation.exact, row)) for row in matrix)) for matrix in self._matrices(value))
        return language.say("$P = {first}$ and $D = {second}$, for example", first=P, second=D)
