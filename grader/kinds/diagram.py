"""Draw the transition diagram, or complete one. The teacher enters the mark."""

from typing import ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Pick
from chainmark.grader.parts.scheme import Working
from chainmark.grader.parts.working import diagram_of
from chainmark.grader.shapes.drawing import Drawing
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Words


class DrawDiagram(Kind, frozen=True, tag="diagram"):
    skill = "transition diagrams"
    marks = 3
    given_away_by = ("diagram",)
    options: ClassVar[dict[str, Option]] = {
        "blanks": Option("steps", "Print the diagram with this many labels to fill in, instead of an empty space.")
    }

    blanks: int | None = None
    cells: tuple[tuple[int, int], ...] = ()

    def complete(self, facts: Facts, pick: Pick) -> Self:
        cells = [(to, source) for source, to in diagram_of(facts, {}).arrows]
        while len(cells) > (self.blanks or 0):
            del cells[pick(len(cells))]
        return replace(self, cells=tuple(cells))

    def essence(self) -> Self:
        return replace(self, cells=())

    def shape(self, facts: Facts) -> Shape:
        return Drawing(0 if self.cells else 2 + min(2 * facts.chain.size, 8))

    def prompt(self, facts: Facts) -> list[Block]:
        if not self.cells:
            return [facts.story.say("Draw a transition diagram, and label each arrow with its probability.")]
        return [
            facts.story.say("Complete the transition diagram."),
            diagram_of(facts, dict.fromkeys(self.cells, Words(""))),
        ]

    def solve(self, facts: Facts) -> None:
        return None

    def working(self, facts: Facts) -> Working:
        return [
            facts.story.say("The labels on the arrows that leave each state, with its loop, sum to 1."),
            diagram_of(facts, {}),
        ]
