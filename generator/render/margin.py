"""What is printed beside the steps of a worked solution."""

from msgspec.structs import replace

from chainmark.generator.render.solution import PointView, SolutionStep, WorkedSolution
from chainmark.grader.text.document import Block, Display, Paragraph, plain
from chainmark.grader.text.language import Language


def points_key(language: Language) -> str:
    return language.phrase(
        "M marks are for method, A marks for accuracy and R marks for reasoning. An A mark needs the M mark before it."
    )


def _holds(block: Block, shown: Paragraph) -> bool:
    if isinstance(block, Display):
        return any(plain(shown) in plain(line) for line in block.lines)
    return isinstance(block, Paragraph) and plain(shown) in plain(block)


def parted(step: SolutionStep) -> tuple[tuple[Block, ...], tuple[Block, ...]]:
    """Split a step before what must share a page with its points: its last block, and any sentence that leads to it."""
    introduced = len(step.blocks) > 1 and isinstance(step.blocks[-2], Paragraph)
    kept = 2 if introduced else 1
    return step.blocks[:-kept], step.blocks[-kept:]


def beside_step(step: SolutionStep) -> tuple[PointView, ...]:
    """Return a step's points, without numbers that only repeat the line above. Several points need telling apart."""
    if len(step.points) != 1:
        return step.points
    point = step.points[0]
    if point.shown and _holds(step.blocks[-1], point.shown):
        return (replace(point, shown=None),)
    return step.points


def beside_answer(solution: WorkedSolution) -> tuple[PointView, ...]:
    return tuple(replace(point, shown=None) for point in solution.answer_points)


def note(point: PointView, language: Language) -> Paragraph:
    """Say what earns a point, with this sheet's numbers if it has any."""
    if point.shown is None:
        return point.line
    return language.say("{criterion}: {numbers}", criterion=point.line, numbers=point.shown)
