"""Answers that are compared number by number: one number, a vector, and what matrices share with them."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import sub
from typing import Any, ClassVar

from msgspec.structs import replace

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths.numbers import (
    ZERO,
    Vector,
    fraction_text,
    plain_text,
    round_at,
    short_text,
)
from chainmark.grader.maths.tolerance import EXACT, THREE_FIGURES, Tolerance, negligible
from chainmark.grader.reading import clauses
from chainmark.grader.reading.answers import Entries, find_numbers
from chainmark.grader.reading.arrays import GAP
from chainmark.grader.reading.asides import check_state, check_steps
from chainmark.grader.reading.layouts import Lettered, find_vector
from chainmark.grader.reading.words import Unit as Unit
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.shapes.final_answer import final_answer
from chainmark.grader.shapes.inaccuracy import careless_rounding, reach_of_rounding
from chainmark.grader.shapes.shape import Boxes, Field, Fit, Grade, Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import Grid, Item, Maths, Paragraph
from chainmark.grader.text.language import Language
from chainmark.grader.text.story import Story

_FROM_STEP = re.compile(r"\bn ?>= ?(?=\d+$)", re.IGNORECASE)  # "n >= 5" says that 5 is the first
_AT_A_TIME = ("count", "probability")
_HUGE = 1e298  # stands for any number that is too large for a float
_SPREADSHEET_DATES = range(36_526, 73_051)  # the day numbers of the years 2000 to 2099


def write_number(x: Fraction | None, tolerance: Tolerance) -> str:
    if x is None:
        return GAP
    if short := short_text(x):
        return short
    if tolerance.rule == "exact":
        return fraction_text(x)
    return "0" if negligible(x) else plain_text(x)


def zero_filled(entries: Sequence[Fraction | None]) -> Vector:
    """Take each box that was left empty as a zero."""
    return tuple([ZERO if x is None else x for x in entries])


def scaled(value: Any, factor: Fraction | int) -> Any:
    """Scale a number, a vector or a matrix, which may have gaps or be of the wrong size."""
    if isinstance(value, tuple):
        return tuple([scaled(each, factor) for each in value])
    return None if value is None else value * factor


def _floats(entries: Sequence[Fraction]) -> list[float]:
    ratios = map(Fraction.as_integer_ratio, entries)
    return [n / d if n.bit_length() < d.bit_length() + 990 else _HUGE for n, d in ratios]


def _far_beyond_rounding(entries: Sequence[Fraction], keys: Sequence[Fraction], *, count: bool) -> bool:
    """A quick screen. No rounding that keeps two figures, two places or the whole part moves a number so far."""
    for x, key in zip(_floats(entries), _floats(keys), strict=True):
        allowed = 1 if count else 0.011
        if abs(x - key) > max(abs(key) / 9, allowed):
            return True
    return False


class Numbers(Shape, frozen=True, kw_only=True):
    unit: Unit = "probability"
    after: int | None = None
    """The number of steps after which the numbers are asked for, if the part names one."""
    shows_both: ClassVar[bool] = True
    """Whether a solution prints decimals beside exact fractions."""
    pinning: ClassVar[str] = ""
    """Tells a student how to write the answer so that it is `pinned`."""

    def flat(self, value: Any) -> Sequence[Any]:
        """Return a value's entries, in the order of its boxes."""
        raise NotImplementedError

    def build(self, entries: Sequence[Any]) -> Any:
        """Undo `flat`."""
        raise NotImplementedError

    def lay_out(self, items: Sequence[Item]) -> Item:
        raise NotImplementedError

    def pinned(self, value: Any) -> Sequence[Fraction]:
        """Return the one way of filling the boxes that a marker of single numbers is to expect."""
        return self.flat(value)

    def each(self, change: Callable[[Fraction], Fraction], value: Any) -> Any:
        return self.build([change(x) for x in self.flat(value)])

    def readings(self, text: str, story: Story | None) -> list[Any]:
        """Where percentages are asked for, their signs may be left off some entries or all."""
        if self.unit != "percent" or "%" not in text:
            return self.read(text, story)
        try:
            return self.read(text.replace("%", ""), story)
        except Unreadable:  # as "0.28 = 28%" is, without its sign
            return [scaled(value, 100) for value in self.read(text, story)]

    def rule(self, tolerance: Tolerance) -> Tolerance:
        """Return the tolerance that applies to one entry."""
        return EXACT if self.unit == "whole" else tolerance

    def misses(self, entries: Sequence[Any], keys: Sequence[Fraction], tolerance: Tolerance) -> list[int]:
        accepts, count = self.rule(tolerance).accepts, self.unit == "count"
        pairs = enumerate(zip(entries, keys, strict=True))
        return [i for i, (x, key) in pairs if x is not key and (x is None or not accepts(x, key, count=count))]

    def by_subtraction(self, entries: Sequence[Any], keys: Sequence[Fraction], wrong: list[int]) -> bool:
        """Whether each wrong entry is the total less the other entries, which were rightly rounded."""
        return False

    def compare(self, value: Any, key: Any, tolerance: Tolerance) -> Fit:
        entries, keys = self.flat(value), self.flat(key)
        if len(entries) != len(keys):
            return Fit(Grade.WRONG, reason="wrong_size", misses=len(keys) + 1)
        wrong = self.misses(entries, keys, tolerance)
        if not wrong:
            return Fit(Grade.RIGHT, value)
        if all(entries[i] is None and not keys[i] for i in wrong):
            return Fit(Grade.UNSURE, key, "empty_entry")
        if any(entries[i] is None for i in wrong):
            return self.compare_with_gaps(value, key, tolerance)
        if tolerance.rounds and self.by_subtraction(entries, keys, wrong):
            return Fit(Grade.CARRIED, value, "last_entry_by_subtraction")
        if tolerance.rule == "exact" and not self.misses(entries, keys, THREE_FIGURES):
            return Fit(Grade.NEARLY, value, "not_exact")
        if len(wrong) == 1 < len(keys):
            return Fit(Grade.NEARLY, value, "one_entry_wrong", misses=1)
        return Fit(Grade.WRONG, value, misses=len(wrong))

    def compare_with_gaps(self, value: Any, key: Any, tolerance: Tolerance) -> Fit:
        """Judge an answer that has empty boxes as if they held zeros, so that it can be followed through."""
        return Numbers.compare(self, self.build(zero_filled(self.flat(value))), key, tolerance)

    def _key_set_aside(self, text: str, value: Any, key: Any, tolerance: Tolerance) -> bool:
        """Whether the reading left out some of the text's numbers, and the text holds all those of the key."""
        typed = clauses.numbers_in(text)
        read = {abs(x) for x in self.flat(value) if x is not None}
        if all(sizes & read for sizes in typed):
            return False
        every = {x for sizes in typed for x in sizes}
        return all(any(not self.misses([x], [abs(wanted)], tolerance) for x in every) for wanted in self.flat(key))

    def doubt(self, text: str, value: Any, key: Any, tolerance: Tolerance, story: Story | None) -> str | None:
        if not clauses.is_plain(text):
            if len(self.flat(value)) != len(self.flat(key)):
                return "ambiguous_commas"
            if self._key_set_aside(text, value, key, tolerance):
                return "two_answers"
        if self.unit == "percent":
            proportions = "%" not in text and self.compare(scaled(value, 100), key, tolerance).grade >= Grade.CARRIED
            return "not_a_percentage" if proportions else None
        return self._misspelt_probability(text, value, key, tolerance)

    def _misspelt_probability(self, text: str, value: Any, key: Any, tolerance: Tolerance) -> str | None:
        entries = self.flat(value)
        if self.unit != "probability" or any(x is None for x in entries) or not entries or max(entries) <= 0:
            return None
        if len(entries) == 1 and entries[0].denominator == 1 and entries[0].numerator in _SPREADSHEET_DATES:
            return "looks_like_date"
        if max(entries) <= 1 or len(entries) != len(self.flat(key)) or re.search(r"%|\d[eE]", text):
            return None
        hundredth = self.compare(self.each(lambda x: x / 100, value), key, tolerance)
        return "percent_without_sign" if hundredth.grade >= Grade.CARRIED else None

    def inaccuracy(self, value: Any, key: Any, tolerance: Tolerance) -> str | None:
        entries = zero_filled(self.flat(value))
        if self.unit == "whole" or not tolerance.rounds or len(entries) != len(self.flat(key)):
            return None
        for keys in map(self.flat, self.orientations(key)):
            if name := careless_rounding(entries, keys, tolerance, count=self.unit == "count"):
                return name
        return None

    def is_close(self, value: Any, key: Any, tolerance: Tolerance) -> bool:
        entries = zero_filled(self.flat(value))
        if self.unit == "whole" or len(entries) != len(self.flat(key)):
            return False
        screened = tolerance.rule == "sf" and tolerance.figures > 1
        for keys in map(self.flat, self.orientations(key)):
            if screened and _far_beyond_rounding(entries, keys, count=self.unit == "count"):
                continue
            wrong = self.misses(entries, keys, tolerance)
            if any(abs(entries[i] - keys[i]) > abs(keys[i]) for i in wrong):
                continue
            reach = reach_of_rounding(keys, tolerance, count=self.unit == "count")
            if wrong and all(abs(entries[i] - keys[i]) <= reach[i] for i in wrong):
                return True
        return False

    def orientations(self, key: Any) -> list[Any]:
        """Return the ways round in which the key is accepted."""
        return [key]

    def screen(self, value: Any, tolerance: Tolerance) -> Callable[[Any], bool]:
        entries = self.flat(value)
        if any(x is None for x in entries):
            return lambda _: True
        targets = [_floats(self.flat(each)) for each in self.orientations(value)]
        largest = entries[targets[0].index(max(targets[0], key=abs))]
        # Beyond this, not even the rounding errors of all the other entries together could explain a difference.
        safe = len(entries) * tolerance.clearance(largest, count=self.unit == "count")

        def far(other: Any) -> bool:
            floats = _floats(self.flat(other))
            gaps: list[float] = [max(map(abs, map(sub, floats, target))) for target in targets]
            return min(gaps) >= safe

        return far

    def apart_from(self, key: Any, tolerance: Tolerance) -> Callable[[Any], bool]:
        """Screen in floats. Only a slip that comes close is marked exactly."""
        if self.unit == "whole":
            return lambda slip: bool(slip != key)
        far, count = self.screen(key, tolerance), self.unit == "count"

        def apart(slip: Any) -> bool:
            if far(slip):
                return True
            pairs = zip(self.flat(slip), self.flat(key), strict=True)
            clear = any(abs(float(x) - float(y)) >= tolerance.clearance(y, count=count) for x, y in pairs)
            given = self.each(lambda x: round_at(x, tolerance.place(x)), slip)
            return clear and self.compare(given, key, tolerance).grade <= Grade.NEARLY

        return apart

    def on_tie(self, key: Any, tolerance: Tolerance) -> bool:
        count = self.unit == "count"
        return any(tolerance.on_tie(x) or (count and x.denominator == 2) for x in self.flat(key))

    def worth_following(self, value: Any, key: Any) -> bool:
        entries = self.flat(value)
        if self.unit == "number":
            return True
        if self.unit == "percent":
            entries, key = [x / 100 for x in entries], scaled(key, Fraction(1, 100))
        possible = min(entries) >= 0 and (self.unit != "probability" or max(entries) <= 1)
        return possible and (self.unit == "whole" or not set(entries) <= {0, 1} or set(self.flat(key)) <= {0, 1})

    def show(self, value: Any, tolerance: Tolerance, language: Language) -> Paragraph:
        entries, tolerance = self.flat(value), self.rule(tolerance)
        lay_out = self._with_percent_signs if self.unit == "percent" else self.lay_out
        return final_answer(
            entries,
            lay_out,
            self.unit,
            tolerance,
            language,
            both=self.shows_both,
            as_fractions=self.suits_fractions(value),
        )

    def suits_fractions(self, value: Any) -> bool:
        return self.unit != "percent"

    def _with_percent_signs(self, items: Sequence[Item]) -> Item:
        return self.lay_out([Maths((item, "%")) for item in items])


class Scalar(Numbers, frozen=True):
    of: int | None = None
    """The state that the number is for, if it is for one."""

    def fields(self, language: Language) -> tuple[Field, ...]:
        return (Boxes(),)

    def flat(self, value: Fraction) -> Sequence[Fraction]:
        return (value,)

    def build(self, entries: Sequence[Fraction]) -> Fraction:
        return entries[0]

    def lay_out(self, items: Sequence[Item]) -> Item:
        return items[0]

    def read(self, text: str, story: Story | None = None) -> list[Fraction | None]:
        words = vocabulary(story)
        if self.unit == "whole":
            text = words.pattern("<at_the_earliest>").sub("", _FROM_STEP.sub("", text)).strip()
        elif self.unit == "count":
            text = words.without_units(text)
        found = find_numbers(text, 1, thousands=self.unit != "probability", words=words, unit=self.unit)
        check_state(text, words, self.of)
        values = [rows[0][0] for rows in found]
        if self.unit in _AT_A_TIME:
            check_steps(text, words, self.after, values)
        return values

    def write(self, value: Fraction, tolerance: Tolerance) -> str:
        return write_number(value, tolerance)


class Column(Numbers, frozen=True):
    """A vector. A student may write it as a row or as a column."""

    labels: tuple[str, ...]
    by_rows: bool = False
    has_total: bool = True
    """Whether the entries have a known sum, so that the last can be found by subtraction."""
    lettered: bool = False
    """Whether the labels are letters that stand for the entries."""

    def fields(self, language: Language) -> tuple[Field, ...]:
        return (Boxes(rows=self.labels),)

    def room(self) -> int:
        return len(self.labels)

    @property
    def ordered(self) -> bool:
        return not self.lettered and all(self.labels)

    def flat(self, value: Entries) -> Entries:
        return value

    def build(self, entries: Sequence[Any]) -> Entries:
        return tuple(entries)

    def lay_out(self, items: Sequence[Item]) -> Item:
        if self.lettered:
            pairs = zip(self.labels, items, strict=True)
            return notation.joined([Maths((letter, "=", item)) for letter, item in pairs], ",")
        return Grid((tuple(items),) if self.by_rows else tuple((item,) for item in items))

    def read(self, text: str, story: Story | None = None) -> list[Entries]:
        words = vocabulary(story, self.labels)
        found = find_vector(text, words, self.unit)
        if self.unit in _AT_A_TIME:
            check_steps(text, words, self.after, found[0])
        return found

    def compare_with_gaps(self, value: Entries, key: Vector, tolerance: Tolerance) -> Fit:
        fit = super().compare_with_gaps(value, key, tolerance)
        if self.ordered:
            return fit
        return replace(fit, value=None)  # an empty box for a letter or an eigenvalue is a value not found

    def doubt(self, text: str, value: Entries, key: Any, tolerance: Tolerance, story: Story | None) -> str | None:
        if isinstance(value, Lettered) and not self.lettered:
            for descending in (False, True):  # an eigenvector may be a negative multiple
                entries = tuple(sorted(zero_filled(value), reverse=descending))
                if self.compare(entries, tuple(sorted(key)), tolerance).grade >= Grade.CARRIED:
                    return "letters_in_other_order"
        return super().doubt(text, value, key, tolerance, story)

    def by_subtraction(self, entries: Sequence[Any], keys: Sequence[Fraction], wrong: list[int]) -> bool:
        return (
            self.has_total
            and len(wrong) == 1
            and sum(entries) == sum(keys)
            and could_be_left_over(entries, keys, wrong[0])
        )

    def write(self, value: Entries, tolerance: Tolerance) -> str:
        return "; ".join(write_number(x, tolerance) for x in value)


def could_be_left_over(entries: Sequence[Fraction], keys: Sequence[Fraction], index: int) -> bool:
    """Subtraction may leave an entry a little out, but never negative, and never makes something of a true zero."""
    return entries[index] >= 0 and keys[index] > 0
