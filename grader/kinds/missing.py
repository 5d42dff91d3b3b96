"""Find the probabilities that have been replaced by letters."""

from typing import ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import Vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Pick, Slips
from chainmark.grader.parts.known import Known, TransitionMatrix
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.working import Masks, left_over
from chainmark.grader.shapes.numeric import Column
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Display, Maths
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import maths, paragraph

_LETTERS = "abcdfghjkmqr"

SUM_OF_ONE = Criterion("sum_of_one", "M", message("Using the fact that the moves from a state sum to 1"))
ONE_SUBTRACTION = Criterion("one_subtraction", "A", message("A right subtraction for at least one letter"))
EVERY_LETTER = Criterion("every_letter", "A", message("The value of every letter"))


class Missing(Kind, frozen=True, tag="missing"):
    skill = "transition matrices"
    scheme: ClassVar[Scheme] = {SUM_OF_ONE: 2, ONE_SUBTRACTION: 3, EVERY_LETTER: 1}
    options: ClassVar[dict[str, Option]] = {
        "blanks": Option("steps", "How many entries are hidden. Left out, it is one for each state.")
    }

    blanks: int | None = None
    cells: tuple[tuple[int, int], ...] = ()

    def complete(self, facts: Facts, pick: Pick) -> Self:
        T, size = facts.chain.T, facts.chain.size
        sources = [source for source in range(size) if sum(bool(row[source]) for row in T) > 1]
        if len(sources) < (self.blanks or 1):
            raise Unanswerable("each blank needs a state of its own with two or more arrows out of it")
        while len(sources) > (self.blanks or size):
            del sources[pick(len(sources))]
        cells: list[tuple[int, int]] = []
        for source in sources:
            targets = [to for to in range(size) if T[to][source]]
            unused = [to for to in targets if all(to != taken for taken, _ in cells)] or targets
            cells.append((unused[pick(len(unused))], source))
        return replace(self, cells=tuple(cells))

    def masks(self, facts: Facts) -> Masks:
        return dict(zip(self.cells, _LETTERS, strict=False))

    def shape(self, facts: Facts) -> Shape:
        return Column(tuple(_LETTERS[: len(self.cells)]), has_total=False, lettered=True)

    def prompt(self, facts: Facts) -> list[Block]:
        language, count = facts.story.language, len(self.cells)
        letters = language.listed([paragraph("${letter}$", letter=letter) for letter in _LETTERS[:count]])
        return [
            language.say_for(count, "Find the value of {letters}.", "Find the values of {letters}.", letters=letters)
        ]

    def solve(self, facts: Facts) -> Vector:
        return tuple(facts.chain.T[to][source] for to, source in self.cells)

    def working(self, facts: Facts) -> Working:
        story, T = facts.story, facts.chain.T
        sums = [Maths((letter, "=", left_over(facts, *cell))) for cell, letter in self.masks(facts).items()]
        lines = [Maths((sum_, "=", story.number(value))) for sum_, value in zip(sums, self.solve(facts), strict=True)]
        to, source = self.cells[0]
        others = story.number(1 - T[to][source])
        total = maths("{letter} + {others} = 1", letter=_LETTERS[0], others=others)
        return [
            story.say("The probabilities of all the moves from one state sum to 1."),
            Earns(SUM_OF_ONE, total),
            Display(tuple(lines)),
            Earns(ONE_SUBTRACTION, maths("1 - {others}", others=others)),
        ]

    def slips(self, facts: Facts) -> Slips:
        T = facts.chain.T
        yield "summed_the_wrong_way", tuple(1 - sum(T[to]) + T[to][source] for to, source in self.cells)

    def teaches(self, answer: Vector, facts: Facts) -> Known:
        return TransitionMatrix().being(facts.chain.replacing(dict(zip(self.cells, answer, strict=True))))
