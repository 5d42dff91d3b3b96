"""A part's worked solution, with each marking point beside the step that earns it."""

from collections.abc import Container, Sequence

from msgspec import Struct

from chainmark.grader.marking.marks import Policy
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.blanks import filled
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, after_parts
from chainmark.grader.parts.scheme import Earns, MarkingPoint
from chainmark.grader.shapes.teacher_marked import OwnWords
from chainmark.grader.text.decimals import localised, localised_paragraph
from chainmark.grader.text.document import Block, Maths, Paragraph
from chainmark.grader.text.language import Language


class PointView(Struct, frozen=True):
    label: str
    """Such as M1."""
    marks: int
    line: Paragraph
    """What earns it on any sheet."""
    shown: Paragraph | None
    """What earns it on this sheet. An author's point has none, unless it is the last."""


class SolutionStep(Struct, frozen=True):
    blocks: tuple[Block, ...]
    points: tuple[PointView, ...]


class WorkedSolution(Struct, frozen=True):
    steps: tuple[SolutionStep, ...]
    answer: Paragraph
    answer_points: tuple[PointView, ...]
    """The points that stand beside the answer."""

    @property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(block for step in self.steps for block in step.blocks)

    @property
    def points(self) -> tuple[PointView, ...]:
        """All the part's points, in the order of its policy."""
        return (*(point for step in self.steps for point in step.points), *self.answer_points)


def _shown_key(kind: Kind, facts: Facts, tolerance: Tolerance) -> Paragraph:
    language = facts.story.language
    return localised_paragraph(kind.shape(facts).show(kind.solve(facts), tolerance, language), language)


def line_of(point: MarkingPoint, kind: Kind, facts: Facts) -> Paragraph:
    """Say what earns a point. It is true of any sheet, unless the author put values in it."""
    language = facts.story.language
    if not point.criterion:
        return localised_paragraph(filled(point.prose, facts), language)
    criterion = next(each for each in kind.bare.scheme if each.name == point.criterion)
    english = kind.line(criterion)
    return kind.in_its_letters(language.say(english))


def _shown(earns: Earns, language: Language) -> Paragraph | None:
    if earns.shown is None:
        return None
    if isinstance(earns.shown, Paragraph):
        return localised_paragraph(earns.shown, language)
    return localised_paragraph(Paragraph((Maths((earns.shown,)),)), language)


def worked_solution(kind: Kind, facts: Facts, policy: Policy, earlier: Sequence[Kind] = ()) -> WorkedSolution:
    """Solve a part, quoting what the `earlier` parts of its question have found. With none, it stands alone."""
    language = facts.story.language

    def view(point: MarkingPoint, shown: Paragraph | None) -> PointView:
        return PointView(point.label, point.marks, line_of(point, kind, facts), shown)

    *unplaced, last = policy.points
    steps: list[SolutionStep] = []
    blocks: list[Block] = []
    for each in kind.working(after_parts(facts, earlier)):
        if not isinstance(each, Earns):
            blocks.append(each)
        elif unplaced and unplaced[0].criterion == each.criterion.name:
            points = (view(unplaced.pop(0), _shown(each, language)),)
            if blocks:
                steps.append(SolutionStep(localised(blocks, language), points))
            else:
                steps[-1] = SolutionStep(steps[-1].blocks, steps[-1].points + points)
            blocks = []
    if blocks:
        steps.append(SolutionStep(localised(blocks, language), ()))
    answer = _shown_key(kind, facts, policy.tolerance)
    beside_last = None if isinstance(kind.shape(facts), OwnWords) else answer
    return WorkedSolution(tuple(steps), answer, (*(view(point, None) for point in unplaced), view(last, beside_last)))


def method_hint(kind: Kind, facts: Facts, reached: Container[str] = ()) -> Paragraph | None:
    """Name a kind's first method that was not `reached`. An author's points are not used: they may hold the answer."""
    methods = [criterion.name for criterion in kind.bare.scheme if criterion.code == "M"]
    if not methods:
        return None
    name = next((each for each in methods if each not in reached), methods[0])
    first, *rest = line_of(MarkingPoint("M", 1, name), kind, facts).inlines
    if isinstance(first, str):
        first = first[0].lower() + first[1:]
    return facts.story.say("Hint. The step to take: {method}.", method=Paragraph((first, *rest)))
