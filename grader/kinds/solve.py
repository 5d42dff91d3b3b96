"""Find the value of a letter that meets a condition, or the least or greatest one that does."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor
from typing import Any, ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import lettered
from chainmark.grader.maths.expression import RELATIONS, Call, Expression
from chainmark.grader.maths.numbers import ZERO, from_units
from chainmark.grader.maths.quotient import Quotient, constant
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Pick, Slips
from chainmark.grader.parts.known import NOTHING, AlgebraFor, Known, LetteredMatrix, Need, TransitionMatrix, ValueOf
from chainmark.grader.parts.letter_algebra import in_letters
from chainmark.grader.parts.letter_working import gathering_in_letters, written
from chainmark.grader.parts.readings import needs_of, value_of
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.working import being
from chainmark.grader.shapes.amount import Bound
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Display, Maths, Paragraph
from chainmark.grader.text.language import message

IN_TERMS = Criterion("in_terms", "M", message("Writing the quantity in terms of the unknown, or trying values of it"))
CONDITION = Criterion("condition", "M", message("A right equation or inequality"))
THE_UNKNOWN = Criterion("the_unknown", "A", message("The value of the unknown"))


def _inwards(root: Fraction, side: int, unit: Fraction) -> Fraction:
    """Round a bound towards the values that meet the condition."""
    return unit * (ceil if side > 0 else floor)(root / unit)


class Solve(Kind, frozen=True, tag="solve"):
    skill = "unknown probabilities"
    marks = 3
    worded_by_author = True
    scheme: ClassVar[Scheme] = {IN_TERMS: 2, CONDITION: 3, THE_UNKNOWN: 1}
    proves: ClassVar[dict[str, Criterion]] = {"condition_not_met": CONDITION, "unfinished": CONDITION}
    needs = (TransitionMatrix, LetteredMatrix, AlgebraFor, ValueOf)
    options: ClassVar[dict[str, Option]] = {
        "condition": Option("condition", "A comparison, or an expression whose value the prompt states."),
        "for": Option("letter", "The letter to find. Left out, it is the first."),
        "multiple_of": Option("number", "For an inequality, the answer is a multiple of this, such as 1%."),
    }

    condition: Expression
    letter: int = field(default=0, name="for")
    multiple_of: Fraction | None = None
    stated: Fraction = ZERO
    """The value of a condition that is an expression alone."""

    def complete(self, facts: Facts, pick: Pick) -> Self:
        return self if self._comparison else replace(self, stated=value_of(self.condition, facts))

    @property
    def reads(self) -> tuple[Need, ...]:
        return (*self.needs, *needs_of([self.condition]))

    @property
    def _comparison(self) -> Call | None:
        if isinstance(self.condition, Call) and self.condition.function in RELATIONS:
            return self.condition
        return None

    @property
    def _relation(self) -> str:
        return self._comparison.function if self._comparison else "="

    def _others(self, facts: Facts) -> dict[int, Fraction]:
        return {place: facts.numbers[name] for place, name in enumerate(facts.letters) if place != self.letter}

    def _sides(self, facts: Facts) -> tuple[Quotient, Quotient]:
        """An expression alone is set equal to its value on this sheet, as the prompt prints it if it was rounded."""
        if self._comparison:
            left, right = (in_letters(side, facts) for side in self._comparison.arguments)
        else:
            left, right = (
                in_letters(self.condition, facts),
                constant(facts.known.get_or(ValueOf(self.condition), self.stated)),
            )
        return left.given(self._others(facts)), right.given(self._others(facts))

    def _boundary(self, facts: Facts) -> tuple[Fraction, int]:
        """Return where the two sides are equal, with 1 if the condition holds above it, −1 if below, or else 0."""
        left, right = self._sides(facts)
        T = tuple(tuple(entry.given(self._others(facts)) for entry in row) for row in facts.in_letters())
        low, high = lettered.allowed_range(T, self.letter)
        roots = lettered.crossings(left - right, low, high)
        if len(roots) != 1:
            raise Unanswerable(
                f"its two sides are equal for {len(roots)} possible values of the letter, and not for one"
            )
        if self._relation == "=":
            return roots[0], 0
        return roots[0], 1 if self._holds((roots[0] + high) / 2, facts) else -1

    def _holds(self, x: Fraction, facts: Facts) -> bool:
        left, right = self._sides(facts)
        return RELATIONS[self._relation](left.at((x, x)), right.at((x, x)))

    def shape(self, facts: Facts) -> Shape:
        return Bound(unit="number", side=self._boundary(facts)[1] if self._relation != "=" else 0)

    def prompt(self, facts: Facts) -> list[Block]:
        return [Paragraph(())]

    def solve(self, facts: Facts) -> Fraction:
        root, side = self._boundary(facts)
        if not self.multiple_of or not side:
            return root
        nearest = _inwards(root, side, self.multiple_of)
        return nearest if self._holds(nearest, facts) else nearest + side * self.multiple_of

    def fair_roundings(self, facts: Facts) -> Iterable[Fraction]:
        """A least value may be rounded up, so that it still meets the condition."""
        root, side = self._boundary(facts)
        if self.multiple_of or not side:
            return []
        return [_inwards(root, side, from_units(1, THREE_FIGURES.place(root)))]

    def possible(self, answer: Any, facts: Facts) -> bool:
        return True

    def working(self, facts: Facts) -> Working:
        story, name = facts.story, facts.letters[self.letter]
        left, right = self._sides(facts)
        root, side = self._boundary(facts)
        statement = Maths((written(left, facts), self._relation, written(right, facts)))
        steps: list[Block | Earns] = [
            *gathering_in_letters(self.condition, facts),
            Earns(IN_TERMS),
            story.say("The condition is:"),
            Display((statement,)),
            Earns(CONDITION, statement),
            story.say("The two sides are equal when ${letter} {value}$.", letter=name, value=being(root)),
        ]
        if side > 0:
            steps.append(story.say("The condition holds for greater values of ${letter}$.", letter=name))
        elif side < 0:
            steps.append(story.say("The condition holds for smaller values of ${letter}$.", letter=name))
        return steps

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        root, side = self._boundary(facts)
        if self.multiple_of and side:
            yield "condition_not_met", self.solve(facts) - side * self.multiple_of
            yield "unfinished", root
        elif side:
            yield "too_few_figures", _inwards(root, side, from_units(10, tolerance.place(root)))

    def teaches(self, answer: Fraction, facts: Facts) -> Known:
        if self._comparison:
            return NOTHING
        values = [answer if place == self.letter else facts.numbers[name] for place, name in enumerate(facts.letters)]
        return TransitionMatrix().being(tuple(tuple(entry.at(values) for entry in row) for row in facts.in_letters()))
