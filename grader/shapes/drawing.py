"""Work that only the teacher can mark."""

from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.shapes.shape import Field, Shape, Sketch
from chainmark.grader.text.document import Paragraph
from chainmark.grader.text.language import Language


class Drawing(Shape, frozen=True):
    """The cell of an answers table holds the mark that the teacher gave."""

    lines: int

    def fields(self, language: Language) -> tuple[Field, ...]:
        return (Sketch(),)

    def room(self) -> int:
        return self.lines

    def show(self, value: None, tolerance: Tolerance, language: Language) -> Paragraph:
        return language.say("as in the diagram above, in any layout")
