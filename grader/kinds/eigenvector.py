"""Find an eigenvector of T."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import linear, spectrum
from chainmark.grader.maths.numbers import (
    ONE,
    Vector,
    scale,
)
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance
from chainmark.grader.parts.determinant_working import ON_THE_WAY_TO_EIGENVALUES, eigenvalues_briefly
from chainmark.grader.parts.eigen_working import (
    EIGENVECTOR,
    SETTING_UP,
    equation,
    independent_rows,
    quoted_eigenvector,
    solving,
)
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Slips, steady_from, untidy
from chainmark.grader.parts.known import (
    NOTHING,
    AllEigenvalues,
    Fact,
    Known,
    RankedEigenvector,
    SteadyShare,
    SteadyVector,
    TransitionMatrix,
    TurnedEigenvector,
)
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.working import matrix_of
from chainmark.grader.shapes.eigen import Direction, has_unequal_entries, parallel, parallel_but_for_one
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text import notation
from chainmark.grader.text.document import (
    Block,
    Display,
)
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, maths

LINKING = Criterion("linking_entries", "A", message("A right equation in the entries of the eigenvector"))


class Eigenvector(Kind, frozen=True, tag="eigenvector"):
    skill = "eigenvalues"
    scheme: ClassVar[Scheme] = {SETTING_UP: 2, LINKING: 3, EIGENVECTOR: 1}
    proves: ClassVar[dict[str, Criterion]] = {"entries_reversed": LINKING}
    single_errors = ("eigenvector_sign", "one_entry_wrong")
    needs = (TransitionMatrix, AllEigenvalues, SteadyVector, SteadyShare)
    options: ClassVar[dict[str, Option]] = {
        "which": Option("steps", "Which eigenvalue, counting down from the largest: 1 is the eigenvalue 1.", "1"),
        "whole": Option("switch", "Set to true to ask for entries that are whole numbers."),
    }

    which: int
    whole: bool = False

    def for_a_quiz(self) -> Self:
        return replace(self, whole=False)

    def _value(self, facts: Facts) -> Fraction:
        if self.which > facts.chain.size:
            raise Unanswerable(f"there are only {facts.chain.size} eigenvalues")
        return ONE if self.which == 1 else facts.eigenvalues()[self.which - 1]

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        if self.which == 1:
            return isinstance(fact, TransitionMatrix | SteadyVector | SteadyShare)
        return isinstance(fact, TransitionMatrix | AllEigenvalues)

    def shape(self, facts: Facts) -> Shape:
        return Direction(facts.story.states, facts.story.by_rows, whole=self.whole)

    def prompt(self, facts: Facts) -> list[Block]:
        story, size = facts.story, facts.chain.size
        if self.which == 1:
            eigenvalue = story.say("the eigenvalue 1")
        elif size == 2:
            eigenvalue = story.say("the eigenvalue that is not 1")
        elif self.which == 2:
            eigenvalue = story.say("the second greatest eigenvalue")
        elif self.which == size:
            eigenvalue = story.say("the least eigenvalue")
        else:
            eigenvalue = story.say("the eigenvalue that is number {place} in decreasing order", place=self.which)
        if story.by_rows:
            return [
                story.say(
                    r"Find a non-zero row vector $v$ with $vT = \lambda v$, where $\lambda$ is {eigenvalue}.",
                    eigenvalue=eigenvalue,
                )
            ]
        return [story.say("Find an eigenvector of $T$ for {eigenvalue}.", eigenvalue=eigenvalue)]

    def solve(self, facts: Facts) -> Vector:
        return spectrum.eigenvector(facts.chain, self._value(facts))

    def other_methods(self, facts: Facts) -> list[Vector]:
        if facts.has_own_steady_state:
            return [linear.whole_multiple(facts.steady())]
        return facts.rough_eigenvectors(self._value(facts))

    def flaws(self, facts: Facts, key: Vector) -> Iterable[str]:
        return untidy(scale(key, 1 / max(map(abs, key))))

    def working(self, facts: Facts) -> Working:
        story, value = facts.story, self._value(facts)
        unknowns = story.column(notation.unknowns(facts.size))
        rows = independent_rows(facts.chain, value)
        multiple = notation.combination([(value, "v")], story.fractions)
        rule = maths("{product} = {multiple}", product=story.times("T", "v"), multiple=multiple)
        method, linking = Earns(SETTING_UP, rule), Earns(LINKING, equation(rows[0], story))
        if quotation := quoted_eigenvector(facts, self.which - 1, value):
            return [quotation, method, linking]
        steps: list[Block | Earns] = []
        if self.which > 1:
            steps += eigenvalues_briefly(facts)
        return [
            *steps,
            story.say(r"With $\lambda = {value}$, solve ${rule}$.", value=story.number(value), rule=rule),
            display(
                "{product} = {multiple}",
                product=story.times(matrix_of(facts), unknowns),
                multiple=notation.combination([(value, unknowns)], story.fractions),
            ),
            method,
            story.say("Collect the terms. One equation adds nothing to the rest, and is left out."),
            Display(tuple(equation(row, story) for row in rows)),
            linking,
            *solving(rows, self.solve(facts), story),
        ]

    def slips(self, facts: Facts) -> Slips:
        key = self.solve(facts)
        if not parallel(key[::-1], key, THREE_FIGURES):
            yield "entries_reversed", key[::-1]
        if self.which > 1:
            yield "other_eigenvalue", spectrum.eigenvector(facts.chain, ONE)

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        key = self.solve(facts)
        if not has_unequal_entries(key):  # (1, 1) for (1, −1) could be anyone's guess
            return
        for place, x in enumerate(key):
            if x:
                yield "eigenvector_sign", (*key[:place], -x, *key[place + 1 :])

    def recognises(self, answer: Vector, facts: Facts, tolerance: Tolerance) -> Iterable[str]:
        if self.whole and parallel(answer, self.solve(facts), tolerance):
            return []
        return ["one_entry_wrong"] if parallel_but_for_one(answer, self.solve(facts)) else []

    def other_convention(self, facts: Facts) -> Iterable[Vector]:
        mixed = facts.mixed()
        return self.other_methods(mixed) or [self.solve(mixed)]

    def teaches(self, answer: Vector, facts: Facts) -> Known:
        steady = steady_from(answer) if self.which == 1 else NOTHING
        return RankedEigenvector(self.which - 1).being(answer) | steady

    def teaches_turned(self, answer: Vector, facts: Facts) -> Known:
        return TurnedEigenvector(self.which - 1).being(answer)

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        vector = RankedEigenvector(self.which - 1)
        return [vector] if self.which == 1 else [*ON_THE_WAY_TO_EIGENVALUES, vector]
