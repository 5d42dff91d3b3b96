"""An answer that is a matrix, in either convention."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from chainmark.grader.maths.numbers import (
    ZERO,
    Matrix,
    Vector,
    transpose,
)
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.reading.answers import Entries
from chainmark.grader.reading.arrays import GAP
from chainmark.grader.reading.layouts import find_matrix
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.shapes.numeric import Numbers, could_be_left_over, write_number
from chainmark.grader.shapes.shape import MAX_ANSWER_LENGTH, Boxes, Field, Fit, Grade, best
from chainmark.grader.text.document import Grid, Item
from chainmark.grader.text.language import Language
from chainmark.grader.text.story import Story


def _sums_to_one(matrix: Matrix | None) -> bool:
    return matrix is not None and all(sum(column) == 1 for column in transpose(matrix))


class Square(Numbers, frozen=True):
    """A matrix with a row and a column for each state. Values are always held in the column convention."""

    states: tuple[str, ...]
    by_rows: bool = False
    shows_both = False

    def fields(self, language: Language) -> tuple[Field, ...]:
        sources = tuple(language.phrase("from {state}", state=state) for state in self.states)
        targets = tuple(language.phrase("to {state}", state=state) for state in self.states)
        return (Boxes(sources, targets) if self.by_rows else Boxes(targets, sources),)

    def room(self) -> int:
        return len(self.states)

    def flat(self, value: Matrix) -> Vector:
        return tuple([x for row in (transpose(value) if self.by_rows else value) for x in row])

    def _rows(self, entries: Sequence[Any]) -> tuple[tuple[Any, ...], ...]:
        size = len(self.states)
        return tuple([tuple(entries[i : i + size]) for i in range(0, len(entries), size)])

    def build(self, entries: Sequence[Any]) -> Matrix:
        return transpose(self._rows(entries)) if self.by_rows else self._rows(entries)

    def lay_out(self, items: Sequence[Item]) -> Item:
        return Grid(self._rows(items))

    def orientations(self, key: Any) -> list[Any]:
        return [key, transpose(key)]

    def read(self, text: str, story: Story | None = None) -> list[tuple[Entries, ...]]:
        found = find_matrix(text, vocabulary(story, self.states))
        return [transpose(grid) for grid in found] if self.by_rows else found

    def by_subtraction(self, entries: Sequence[Any], keys: Sequence[Fraction], wrong: list[int]) -> bool:
        size = len(self.states)
        sources = [i // size if self.by_rows else i % size for i in wrong]
        columns: Matrix = transpose(self.build(entries))
        return (
            len(set(sources)) == len(sources)
            and all(sum(columns[source], ZERO) == 1 for source in sources)
            and all(could_be_left_over(entries, keys, i) for i in wrong)
        )

    def compare(self, value: Any, key: Any, tolerance: Tolerance) -> Fit:
        """Take the orientation that fits the key better; sums decide only if neither is nearly right."""
        direct = super().compare(value, key, tolerance)
        if direct.reason == "wrong_size":
            return direct
        if direct.grade is Grade.RIGHT:
            return Fit(Grade.RIGHT, value, transposed=None if value == transpose(value) else False)
        turned = super().compare(transpose(value), key, tolerance)

        chosen = best([direct, turned])
        if chosen.grade is Grade.WRONG or (direct.grade, direct.misses) == (turned.grade, turned.misses):
            chosen = max(direct, turned, key=lambda fit: (_sums_to_one(fit.value), -fit.misses))
        return Fit(chosen.grade, chosen.value, chosen.reason, chosen is turned, chosen.misses)

    def write(self, value: Sequence[Entries], tolerance: Tolerance) -> str:
        rows = transpose(value) if self.by_rows else value
        text = "; ".join(" ".join(write_number(x, tolerance) for x in row) for row in rows)
        if len(text) > MAX_ANSWER_LENGTH and tolerance.rule != "exact":  # a large matrix, at ten figures to an entry
            return "; ".join(" ".join(GAP if x is None else tolerance.text(x) for x in row) for row in rows)
        return text
