"""Answers that are compared number by number: one number, a vector or a matrix."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Literal

from chainmark.grader import notation
from chainmark.grader.document import Grid, Item, Maths, Paragraph
from chainmark.grader.errors import Unreadable
from chainmark.grader.markup import say
from chainmark.grader.numbers import (
    ZERO,
    fraction_text,
    from_units,
    in_units,
    plain_text,
    round_at,
    short_text,
    transpose,
)
from chainmark.grader.reading.answers import Entries, find_numbers, find_vector
from chainmark.grader.reading.arrays import GAP
from chainmark.grader.shapes.base import Boxes, Field, Fit, Grade, Shape
from chainmark.grader.tolerance import EXACT, THREE_FIGURES, Tolerance, negligible

Unit = Literal["probability", "count", "number", "whole"]
_SPREADSHEET_DATES = range(36_526, 73_051)  # the day numbers of the years 2000 to 2099


def write_number(x: Fraction | None, tolerance: Tolerance) -> str:
    if x is None:
        return GAP
    if tolerance.rule == "exact":
        return short_text(x) or fraction_text(x)
    return "0" if negligible(x) else plain_text(x)


class Numbers(Shape, frozen=True, kw_only=True):
    unit: Unit = "probability"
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
            value = None
        elif tolerance.rounds and self.by_subtraction(entries, keys, wrong):
            return Fit(Grade.CARRIED, value, "last_entry_by_subtraction")
        elif tolerance.rule == "exact" and not self.misses(entries, keys, THREE_FIGURES):
            return Fit(Grade.NEARLY, value, "not_exact")
        if len(wrong) == 1 < len(keys):
            return Fit(Grade.NEARLY, value, "one_entry_wrong", misses=1)
        return Fit(Grade.WRONG, value, misses=len(wrong))

    def doubt(self, text: str, value: Any, key: Any, tolerance: Tolerance) -> str | None:
        entries = self.flat(value)
        if self.unit != "probability" or any(x is None for x in entries) or not entries or max(entries) <= 0:
            return None
        if len(entries) == 1 and entries[0].denominator == 1 and entries[0].numerator in _SPREADSHEET_DATES:
            return "looks_like_date"
        if max(entries) <= 1 or len(entries) != len(self.flat(key)) or re.search(r"%|\d[eE]", text):
            return None
        hundredth = self.compare(self.each(lambda x: x / 100, value), key, tolerance)
        return "percent_without_sign" if hundredth.grade >= Grade.CARRIED else None

    def inaccuracies(self, key: Any, tolerance: Tolerance) -> Iterator[tuple[str, Any]]:
        if self.unit == "whole" or not tolerance.rounds:
            return
        for fewer in range(1, tolerance.figures + (tolerance.rule == "dp")):
            coarser = Tolerance(tolerance.rule, tolerance.figures - fewer)
            yield "too_few_figures", self.build([round_at(x, coarser.place(x)) for x in self.flat(key)])
        for places in (3, 2) if tolerance.rule == "sf" else ():
            yield "too_few_figures", self.build([round_at(x, -places) for x in self.flat(key)])

        def cut(x: Fraction) -> Fraction:
            place = tolerance.place(x)
            return from_units(int(Fraction(*in_units(x, place))), place)

        yield "truncated", self.each(cut, key)
        if self.unit == "count":
            yield "truncated", self.each(lambda x: Fraction(int(x)), key)

    def apart(self, slip: Any, key: Any, tolerance: Tolerance) -> bool:
        if self.unit == "whole":
            return bool(slip != key)
        count, far = self.unit == "count", 0
        keys = self.flat(key)
        for x, wanted in zip(self.flat(slip), keys, strict=True):
            (a, b), (c, d) = x.as_integer_ratio(), wanted.as_integer_ratio()
            far += abs(a / b - c / d) >= tolerance.clearance(wanted, count=count)
            if far == min(2, len(keys)) and not isinstance(self, Square):
                return True
        given = self.each(lambda x: round_at(x, tolerance.place(x)), slip)
        return far > 0 and self.compare(given, key, tolerance).grade <= Grade.NEARLY

    def on_tie(self, key: Any, tolerance: Tolerance) -> bool:
        count = self.unit == "count"
        return any(tolerance.on_tie(x) or (count and x.denominator == 2) for x in self.flat(key))

    def worth_following(self, value: Any, key: Any) -> bool:
        entries = self.flat(value)
        if self.unit == "number":
            return True
        possible = min(entries) >= 0 and (self.unit != "probability" or max(entries) <= 1)
        return possible and (self.unit == "whole" or not set(entries) <= {0, 1} or set(self.flat(key)) <= {0, 1})

    def show(self, value: Any, tolerance: Tolerance) -> Paragraph:
        entries, tolerance = self.flat(value), self.rule(tolerance)
        if tolerance.rule == "exact":
            return Paragraph((Maths((self.lay_out([notation.exact(x, self.unit != "number") for x in entries]),)),))
        if self.unit == "count" and tolerance == THREE_FIGURES:
            tolerance = Tolerance("dp", 0)
        texts = [tolerance.text(x) for x in entries]
        rounded = self.lay_out([notation.decimal(text) for text in texts])
        if not any(n % d for n, d in (in_units(x, tolerance.place(x)) for x in entries)):
            return Paragraph((Maths((rounded,)),))
        note = "nearest whole number" if str(tolerance) == "0 dp" else str(tolerance) if tolerance.rounds else "rounded"
        note = note.replace("sf", "s.f.").replace("dp", "d.p.")
        if self.unit == "count" or not all(x.denominator < 1000 for x in entries):
            return say("${rounded}$ ({note})", rounded=rounded, note=note)
        fractions = self.lay_out([notation.exact(x, not all(map(notation.is_short, entries))) for x in entries])
        return say(r"${fractions} \approx {rounded}$ ({note})", fractions=fractions, rounded=rounded, note=note)


class Scalar(Numbers, frozen=True):
    def fields(self) -> tuple[Field, ...]:
        return (Boxes(),)

    def flat(self, value: Fraction) -> Sequence[Fraction]:
        return (value,)

    def build(self, entries: Sequence[Fraction]) -> Fraction:
        return entries[0]

    def lay_out(self, items: Sequence[Item]) -> Item:
        return items[0]

    def read(self, text: str) -> list[Fraction | None]:
        if self.unit == "whole":
            text = re.sub(r"^(?:(?:on|in|at) )?(?!not|over|under)[^\W\d_]{3,} (?=\d+$)", "", text)  # "week 5"
        return [rows[0][0] for rows in find_numbers(text, 1, thousands=self.unit != "probability")]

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

    def fields(self) -> tuple[Field, ...]:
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

    def read(self, text: str) -> list[Entries]:
        return find_vector(text, self.labels, thousands=self.unit == "count")

    def by_subtraction(self, entries: Sequence[Any], keys: Sequence[Fraction], wrong: list[int]) -> bool:
        return self.has_total and len(wrong) == 1 and sum(entries) == sum(keys) and _close(entries, keys, wrong[0])

    def write(self, value: Entries, tolerance: Tolerance) -> str:
        return "; ".join(write_number(x, tolerance) for x in value)


def _close(entries: Sequence[Fraction], keys: Sequence[Fraction], index: int) -> bool:
    """Subtraction may leave an entry a little out, but never negative, and never makes something of a true zero."""
    return entries[index] >= 0 and keys[index] > 0


class Square(Numbers, frozen=True):
    """A matrix with a row and a column for each state. Values are always held in the column convention."""

    states: tuple[str, ...]
    by_rows: bool = False

    def fields(self) -> tuple[Field, ...]:
        sources, targets = (tuple(f"{word} {state}" for state in self.states) for word in ("from", "to"))
        return (Boxes(sources, targets) if self.by_rows else Boxes(targets, sources),)

    def room(self) -> int:
        return len(self.states)

    def flat(self, value: Sequence[Entries]) -> Entries:
        return tuple([x for row in (transpose(value) if self.by_rows else value) for x in row])

    def _rows(self, entries: Sequence[Any]) -> tuple[tuple[Any, ...], ...]:
        size = len(self.states)
        return tuple([tuple(entries[i : i + size]) for i in range(0, len(entries), size)])

    def build(self, entries: Sequence[Any]) -> tuple[Entries, ...]:
        return transpose(self._rows(entries)) if self.by_rows else self._rows(entries)

    def lay_out(self, items: Sequence[Item]) -> Item:
        return Grid(self._rows(items))

    def read(self, text: str) -> list[tuple[Entries, ...]]:
        size = len(self.states)
        found = []
        for rows in find_numbers(text, size * size, thousands=False):
            entries = [x for row in rows for x in row]
            widths = {len(row) for row in rows}
            if len(entries) == size * size and widths in ({1}, {size}):
                found.append(self.build(entries))
            elif len(widths) == 1 and len(entries) != size * size:
                found.append(tuple(map(tuple, rows)))
        if not found:
            raise Unreadable("ragged_matrix")
        return found

    def by_subtraction(self, entries: Sequence[Any], keys: Sequence[Fraction], wrong: list[int]) -> bool:
        size = len(self.states)
        sources = [i // size if self.by_rows else i % size for i in wrong]
        columns = transpose(self.build(entries))
        return (
            len(set(sources)) == len(sources)
            and all(sum(columns[source], ZERO) == 1 for source in sources)  # type: ignore[arg-type]
            and all(_close(entries, keys, i) for i in wrong)
        )

    def compare(self, value: Any, key: Any, tolerance: Tolerance) -> Fit:
        """Take the orientation that fits the key better; sums only break a tie."""
        direct = super().compare(value, key, tolerance)
        if direct.reason == "wrong_size":
            return direct
        if direct.grade is Grade.RIGHT:
            return Fit(Grade.RIGHT, value, transposed=None if value == transpose(value) else False)
        turned = super().compare(transpose(value), key, tolerance)

        def merit(fit: Fit) -> tuple[int, int, int]:
            return fit.grade, -fit.misses, sum(sum(column) == 1 for column in transpose(fit.value or ()))

        chosen = turned if merit(turned) > merit(direct) else direct
        return Fit(chosen.grade, chosen.value, chosen.reason, chosen is turned, chosen.misses)

    def write(self, value: Sequence[Entries], tolerance: Tolerance) -> str:
        rows = transpose(value) if self.by_rows else value
        return "; ".join(" ".join(write_number(x, tolerance) for x in row) for row in rows)
