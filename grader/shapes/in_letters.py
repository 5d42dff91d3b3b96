"""Answers in terms of a question's letters, which are marked by equivalence. A value is its entries, row by row."""

from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable, Unreadable
from chainmark.grader.maths.lettered import LetteredEntries
from chainmark.grader.maths.quotient import Quotient
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.reading.quotients import find_quotients, with_brackets
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.shapes.algebraic import ROUNDING, Algebra
from chainmark.grader.shapes.shape import Field, Fit, Grade, Lines, best
from chainmark.grader.shapes.square import Square
from chainmark.grader.text import printed_algebra
from chainmark.grader.text.document import Grid, Item, Paragraph
from chainmark.grader.text.language import Language
from chainmark.grader.text.story import Story

_TRIED = [(Fraction(p, 97), Fraction(q, 89)) for p, q in ((11, 53), (37, 17), (71, 29))]


def _nearly(own: Quotient, true: Quotient) -> bool:
    """Whether two expressions differ by no more than the rounding of their numbers might explain."""
    try:
        return all(abs(own.at(point) - true.at(point)) <= ROUNDING * abs(true.at(point)) for point in _TRIED)
    except Unanswerable:
        return False


def _scaled_to(value: LetteredEntries, key: LetteredEntries) -> LetteredEntries:
    """Scale a vector to agree with the key in the first entry where neither is 0."""
    for own, true in zip(value, key, strict=True):
        if own.top and true.top:
            return tuple(entry / own * true for entry in value)
    return value


class InLetters(Algebra, frozen=True):
    letters: tuple[str, ...]
    form: Literal["one", "vector", "direction", "matrix"] = "one"
    states: tuple[str, ...] = ("",)
    by_rows: bool = False

    @property
    def ordered(self) -> bool:
        return self.form != "one"

    def fields(self, language: Language) -> tuple[Field, ...]:
        if self.form == "matrix":
            [grid] = Square(self.states, self.by_rows).fields(language)
            return (replace(grid, algebra=True),)
        if self.form == "one":
            return (Lines(1, language.phrase("Use brackets in a fraction, as in (1 - x)/(x + 2)")),)
        return (Lines(len(self.states), language.phrase("One entry on each line, with brackets in any fraction")),)

    def room(self) -> int:
        return len(self.states)

    def turned(self, value: LetteredEntries) -> LetteredEntries:
        size = len(self.states)
        return tuple(entry for column in range(size) for entry in value[column::size])

    def _as_printed(self, value: LetteredEntries) -> list[LetteredEntries]:
        size = len(self.states)
        if self.form != "matrix":
            return [value] if self.by_rows else [(entry,) for entry in value]
        entries = self.turned(value) if self.by_rows else value
        return [entries[start : start + size] for start in range(0, len(entries), size)]

    def read(self, text: str, story: Story | None = None) -> list[LetteredEntries]:
        size = len(self.states) ** (2 if self.form == "matrix" else 1)
        found = find_quotients(text, size, self.letters, vocabulary(story))
        return list(map(self.turned, found)) if self.form == "matrix" and self.by_rows else found

    def _compare_entries(self, value: LetteredEntries, key: LetteredEntries) -> Fit:
        wrong = [(own, true) for own, true in zip(value, key, strict=True) if not own.same_as(true)]
        if not wrong:
            return Fit(Grade.RIGHT, key)
        if all(_nearly(*pair) for pair in wrong):
            return Fit(Grade.UNSURE, value, "rounded_algebra")
        if len(wrong) == 1 < len(key) and self.form != "direction":
            return Fit(Grade.NEARLY, value, "one_entry_wrong", misses=1)
        return Fit(Grade.WRONG, value, misses=len(wrong))

    def compare(self, value: LetteredEntries, key: LetteredEntries, tolerance: Tolerance) -> Fit:
        if self.form == "direction":
            try:
                return self._compare_entries(_scaled_to(value, key), key)
            except Unanswerable:
                return Fit(Grade.UNSURE, value, "too_long")
        direct = self._compare_entries(value, key)
        if self.form != "matrix":
            return direct
        chosen = best([direct, self._compare_entries(self.turned(value), key)])
        return Fit(chosen.grade, chosen.value, chosen.reason, chosen is not direct, chosen.misses)

    def doubt(
        self, text: str, value: LetteredEntries, key: LetteredEntries, tolerance: Tolerance, story: Story | None
    ) -> str | None:
        """A fraction that is typed without its brackets, as p/p+0.6, means something else."""
        bracketed = [with_brackets(entry) for entry in text.replace(";", "\n").splitlines()]
        try:
            meant = self.read("\n".join(bracketed), story)[0]
        except Unreadable:
            return None
        right = self.compare(meant, key, tolerance).grade is Grade.RIGHT
        return "brackets_left_out" if right else None

    def write(self, value: LetteredEntries, tolerance: Tolerance) -> str:
        rows = self._as_printed(value) if self.form == "matrix" else [(entry,) for entry in value]
        return "; ".join(" ".join(printed_algebra.typed(entry, self.letters) for entry in row) for row in rows)

    def laid_out(self, value: LetteredEntries) -> Item:
        if self.form == "one":
            return printed_algebra.printed(value[0], self.letters)
        return Grid(
            tuple(tuple(printed_algebra.printed(x, self.letters) for x in row) for row in self._as_printed(value))
        )

    def show(self, value: LetteredEntries, tolerance: Tolerance, language: Language) -> Paragraph:
        if self.form == "direction":
            return language.say("${v}$, or any non-zero multiple of it", v=self.laid_out(value))
        return language.say("${formula}$, or any equivalent form", formula=self.laid_out(value))

    def worth_following(self, value: LetteredEntries, key: LetteredEntries) -> bool:
        return any(entry.number is None for entry in value)

    def has_one_column_wrong(self, value: LetteredEntries, key: LetteredEntries) -> bool:
        size = len(self.states)
        wrong = {
            place % size for place, (own, true) in enumerate(zip(value, key, strict=True)) if not own.same_as(true)
        }
        return self.form == "matrix" and len(wrong) == 1
