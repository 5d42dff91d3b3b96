"""What is written beside each answer on a returned script."""

from typing import Literal

from msgspec import Struct

from chainmark.generator.render.engine import advice
from chainmark.generator.render.views import Views
from chainmark.grader.marking.marks import Outcome
from chainmark.grader.shapes.shape import Sketch
from chainmark.grader.text.document import Block, Maths, Paragraph
from chainmark.results.rulings import mistake_in
from chainmark.results.scripts import MarkedPart

_NOTHING_TO_ADD = ("correct", "teacher", "wrong", "blank")
"""Their advice only repeats the mark, or points to a worked solution that is not on the page."""


class Note(Struct, frozen=True):
    part: str
    level: float | None
    """The mm from the top of the picture to the answer's boxes, if that is known."""
    sign: Literal["right", "partly", "wrong", "none"] = "none"
    score: str = ""
    points: str = ""
    advice: str = ""
    comment: str = ""
    key: Paragraph | None = None
    drawing: tuple[Block, ...] = ()
    """The right answer, if it is drawn."""

    @property
    def formulas(self) -> list[Maths]:
        """The pieces of the key that may be too wide for a margin."""
        return [inline for inline in self.key.inlines if isinstance(inline, Maths)] if self.key else []


def _points(part: MarkedPart, views: Views) -> str:
    if not part.mark.itemised:
        return ""
    policy = views.assignment.questions[part.question].policies[part.index]
    shown = views.assignment.language.decimal
    points = zip(policy.points, part.mark.points, strict=False)
    return " ".join(f"{point.code}{shown(f'{earned:g}')}" for point, earned in points)


def _right_answer(part: MarkedPart, views: Views) -> tuple[Paragraph | None, tuple[Block, ...]]:
    view = views.question(part.question, part.variant, True).parts[part.index]
    if isinstance(view.form.fields[0], Sketch):  # its answer only refers to the solution's drawing
        return None, tuple(block for block in view.working if not isinstance(block, Paragraph))[-1:]
    return view.answer, ()


def note_on(part: MarkedPart, level: float | None, views: Views) -> Note:
    mark, language = part.mark, views.assignment.language
    if mark.outcome is Outcome.REVIEW or mark.reason == "not_received":
        return Note(part.name, level, score=language.phrase("Not marked yet."))
    reason = mistake_in(part)
    policy = views.assignment.questions[part.question].policies[part.index]
    told = "" if reason in _NOTHING_TO_ADD else advice(reason, language, policy)
    if not mark.available:
        return Note(part.name, level, advice=told, comment=part.comment)
    score, points = f"{language.decimal(f'{mark.earned:g}')} / {mark.available}", _points(part, views)
    if mark.earned == mark.available:
        return Note(part.name, level, "right", score, points, told, part.comment)
    key, drawing = _right_answer(part, views)
    return Note(part.name, level, "partly" if mark.earned else "wrong", score, points, told, part.comment, key, drawing)
