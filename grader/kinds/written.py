"""Explain, comment or show that, in the student's own words. The teacher marks it against the author's answer."""

from collections.abc import Iterable
from typing import Any, ClassVar

from chainmark.grader.parts.blanks import filled
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Option
from chainmark.grader.parts.known import Fact, ValueOf
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.shapes.teacher_marked import OwnWords
from chainmark.grader.text.document import Block, Paragraph
from chainmark.grader.text.language import message
from chainmark.grader.text.prose import Prose

VALID_APPROACH = Criterion("valid_approach", "M", message("A valid approach"))
COMPLETE_ANSWER = Criterion("complete_answer", "R", message("An answer that makes the same point as the model answer"))
_LETTERS_TO_A_LINE = 45  # of handwriting
_FEWEST_LINES, _MOST_LINES = 3, 12


class WrittenAnswer(Kind, frozen=True, tag="written"):
    skill = "explaining"
    marks = 1
    worded_by_author = True
    scheme: ClassVar[Scheme] = {VALID_APPROACH: 2, COMPLETE_ANSWER: 1}
    options: ClassVar[dict[str, Option]] = {
        "answer": Option("prose", "A model answer, which may hold values in braces."),
        "lines": Option("steps", f"The lines of room, up to {_MOST_LINES}. Left out, they suit the model answer."),
    }

    answer: Prose
    lines: int | None = None

    def shape(self, facts: Facts) -> Shape:
        sentence, _ = self.answer.with_slots()
        lines = self.lines or max(_FEWEST_LINES, 2 + len(sentence) // _LETTERS_TO_A_LINE)
        return OwnWords(min(lines, _MOST_LINES), filled(self.answer, facts))

    def prompt(self, facts: Facts) -> list[Block]:
        return [Paragraph(())]

    def solve(self, facts: Facts) -> None:
        return None

    def working(self, facts: Facts) -> Working:
        story = facts.story
        return [story.say("This is a model answer. Other words or methods may earn the marks."), Earns(VALID_APPROACH)]

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return map(ValueOf, self.answer.expressions)
