"""Work that only the teacher can mark."""

from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.shapes.shape import Field, Sentences, Shape, Sketch
from chainmark.grader.text.document import Paragraph
from chainmark.grader.text.language import Language


class TeacherMarked(Shape, frozen=True):
    """The cell of a teacher's table holds the mark that they gave."""

    lines: int

    def room(self) -> int:
        return self.lines


class Drawing(TeacherMarked, frozen=True):
    def fields(self, language: Language) -> tuple[Field, ...]:
        return (Sketch(),)

    def show(self, value: None, tolerance: Tolerance, language: Language) -> Paragraph:
        return language.say("as in the diagram above, in any layout")


class OwnWords(TeacherMarked, frozen=True):
    model: Paragraph

    def fields(self, language: Language) -> tuple[Field, ...]:
        return (Sentences(self.lines),)

    def show(self, value: None, tolerance: Tolerance, language: Language) -> Paragraph:
        return self.model
