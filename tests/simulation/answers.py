"""Every answer that the simulated students give to one part, and every way in which an answer can be explained."""

from decimal import ROUND_DOWN
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, NamedTuple

from simulation.arithmetic import changed, figures, flipped, places
from simulation.forms import Number, Vector
from simulation.students import STUDENTS
from simulation.table import Earns, must_earn
from simulation.writing import accepted, as_near_as_two_figures, telling

RIGHT, FOLLOWED, INACCURATE, SLIP = "Right", "Rightly followed through", "Right but for accuracy", "A named slip"
ONE_ERROR, UNEXPLAINED = "One entry out", "Wrong and unexplained"
FIXED, COPIED = "Fixed before the sheet is seen", "Copied off the sheet"
SORTS = (RIGHT, FOLLOWED, INACCURATE, SLIP, ONE_ERROR, UNEXPLAINED, FIXED, COPIED)
three_figures = partial(figures, digits=3)


class Answer(NamedTuple):
    sort: str
    name: str
    value: Any


def misread(T, rng):
    """Return a matrix with one probability out by 0.03, and its column then made to sum to 1."""
    columns = flipped(T)
    source = rng.choice([source for source, column in enumerate(columns) if max(column) < 1])
    column, gap = columns[source], Fraction(3, 100)
    raised, lowered = rng.sample([to for to, p in enumerate(column) if p > gap], 2)
    column = changed(changed(column, raised, column[raised] + gap), lowered, column[lowered] - gap)
    return flipped(changed(columns, source, column))


class Task:
    """One part of one sheet, as the students work it."""

    def __init__(self, dealt, place=0):
        self.dealt, self.sheet, self.ask = dealt, dealt.sheet, dealt.parts[place].ask()
        self.points, self.exact = dealt.points(place), dealt.is_exact(place)
        (self.form, self.key), *slips = STUDENTS[self.ask](self.sheet, dealt.parts[place])
        self.slips = [(name, value) for name, value in slips if not self.form.same(value, self.key)]

    def write(self, value, rng):
        return self.form.write(value, self.sheet, rng)

    def is_right(self, value):
        return value == self.key if self.exact else self.form.same(value, self.key)

    def rounded(self, value, rng):
        """Give a value to one of the accuracies that the sheet allows."""
        if not self.form.rounds or self.exact:
            return value
        ways = [three_figures, three_figures, partial(figures, digits=6), Fraction]
        if self.form.counts and isinstance(self.form, Number | Vector) and min(self.form.numbers(value)) > 10:
            ways.append(partial(places, digits=0))
        return self.form.each(rng.choice(ways), value)

    @cached_property
    def roundings(self):
        """The careless roundings of the key that are not accepted."""
        if not self.form.rounds:
            return []
        ways = [("too_few_figures", partial(figures, digits=2))]
        if self.exact:
            ways.append(("not_exact", three_figures))
        else:
            ways.append(("truncated", partial(figures, digits=3, rounding=ROUND_DOWN)))
        if self.form.counts:
            ways.append(("truncated", partial(places, digits=0, rounding=ROUND_DOWN)))
        values = [(name, self.form.each(way, self.key)) for name, way in ways]
        return [(name, value) for name, value in values if not self.is_right(value)]

    def explanations(self, value):
        """Name each sort of work that leads to a wrong answer, since a marker cannot tell them apart."""
        form, own, true = self.form, self.form.numbers(value), self.form.numbers(self.key)
        names = {name for name, slip in self.slips if form.same(value, slip)}
        names |= {name for name, rounding in self.roundings if value == rounding}
        right = [x for x, y in zip(own, true, strict=False) if accepted(x, y, form.counts)]
        if len(right) == len(true) - 1 and telling(right):
            names.add("one_entry_wrong")
        if isinstance(form, Number | Vector) and telling(own) <= self.sheet.printed_numbers:
            names.add("copied")
        if self._could_be_a_guess(own):
            names.add("fixed")
        return names

    def _could_be_a_guess(self, numbers):
        if isinstance(self.form, Vector) and len(set(numbers)) == 1:
            return True
        if isinstance(self.form, Number | Vector) and self.form.rounds:
            return all(x == figures(x, 1) for x in numbers)
        return not telling(numbers)

    def holds_a_number_of_the_key(self, value):
        """Whether an answer has a number other than 0 and 1 that is as near to one of the key's as two figures are."""
        own, true = self.form.clues(value), self.form.clues(self.key)
        return any(as_near_as_two_figures(x, y) or accepted(x, y, self.form.counts) for x in own for y in true)

    def holds_a_number_of_the_sheet(self, value):
        """Whether it has a number of the key, or is what a slip that shows method gives on this sheet."""
        if self.holds_a_number_of_the_key(value):
            return True
        if not self.form.clues(value):
            return False
        earning = [slip for name, slip in self.slips if must_earn(self.ask, name) is not Earns.NOTHING]
        return any(self.form.same(value, slip) for slip in earning)

    def _right(self, rng):
        for _ in range(3):
            yield Answer(RIGHT, "right", self.rounded(self.form.equivalent(self.key, rng), rng))

    def _slipped(self, rng):
        for name, value in self.slips:
            sort = INACCURATE if name == "rounded_each_step" else SLIP
            yield Answer(sort, name, self.rounded(value, rng))

    def _one_out(self, rng):
        for name, value in self.form.one_out(self.key, rng):
            if self.form.clues(value) & self.form.clues(self.key):
                yield Answer(ONE_ERROR, name, self.rounded(value, rng))
        if self.ask == "matrix":
            yield Answer(ONE_ERROR, "misread_probability", misread(self.key, rng))

    def _unexplained(self, rng):
        for _ in range(3):
            value = self.rounded(self.form.invented(self.key, rng), rng)
            if not self.holds_a_number_of_the_sheet(value):
                yield Answer(UNEXPLAINED, "unexplained", value)

    def fixed(self):
        return self.form.fixed(self.key)

    def _gaming(self, rng):
        # In the first two kinds, copying is the task itself. In the third, a row or column is not there to be copied.
        copied = [] if self.ask in ("matrix", "start", "missing") else self.form.copied(self.sheet, self.key)
        for sort, name, values in ((FIXED, "fixed", self.fixed()), (COPIED, "copied", copied)):
            for value in rng.sample(values, min(len(values), 3)):
                yield Answer(sort, name, value)

    def answers(self, rng):
        yield from self._right(rng)
        yield from (Answer(INACCURATE, name, value) for name, value in self.roundings)
        yield from self._slipped(rng)
        yield from self._one_out(rng)
        yield from self._unexplained(rng)
        yield from self._gaming(rng)
