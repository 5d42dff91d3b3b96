"""Draw the transition diagram, or complete one. The teacher enters the mark."""

from typing import ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option, Pick
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.walk_working import walk_working
from chainmark.grader.parts.working import Masks, arrow, diagram_of, moves_between, staying_working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.shapes.teacher_marked import Drawing
from chainmark.grader.text.document import Block, Words
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join

LABELLED_ARROWS = Criterion(
    "labelled_arrows", "M", message("Labelling arrows with the probabilities of moves, in the direction of each move")
)
BETWEEN_STATES = Criterion(
    "between_states", "A", message("Every arrow between two different states right, with none extra")
)
WHOLE_DIAGRAM = Criterion(
    "whole_diagram", "A", message("The whole diagram right, with a labelled loop wherever staying is possible")
)


class DrawDiagram(Kind, frozen=True, tag="diagram"):
    skill = "transition diagrams"
    marks = 3
    scheme: ClassVar[Scheme] = {LABELLED_ARROWS: 2, BETWEEN_STATES: 3, WHOLE_DIAGRAM: 1}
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
        return self.prompt_hiding(facts, {})

    def prompt_hiding(self, facts: Facts, masks: Masks) -> list[Block]:
        if not self.cells:
            return [facts.story.say("Draw a transition diagram, and label each arrow with its probability.")]
        return [
            facts.story.say("Complete the transition diagram."),
            diagram_of(facts, {**masks, **dict.fromkeys(self.cells, Words(""))}),
        ]

    def solve(self, facts: Facts) -> None:
        return None

    def working(self, facts: Facts) -> Working:
        story, moves = facts.story, moves_between(facts)
        sums = story.say("The labels on the arrows that leave each state, with its loop, sum to 1.")
        return [
            story.say("Each arrow points from the present state to the next, and shows the probability of that move."),
            *walk_working(facts),
            Earns(LABELLED_ARROWS, arrow(facts, *moves[0])),
            diagram_of(facts, {}),
            Earns(BETWEEN_STATES, arrow(facts, *moves[-1])),
            join(sums, *staying_working(facts)),
        ]
