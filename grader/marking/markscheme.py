"""Gives a part its marking points, and settles what each known mistake earns of them.

Both are saved with the assignment, so its marks do not change when a later release judges a mistake differently.
"""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from chainmark.grader.marking.marks import Policy
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.scheme import MarkingPoint, fitted_points, marks_up_to

CLOSE = "inaccurate"
INACCURACIES = ("too_few_figures", "truncated", "rounded_each_step", CLOSE)
ONLY_ZEROS_AND_ONES = "only_zeros_and_ones_right"
"""One entry is wrong, and the others could be written without reading the sheet. No scheme made here credits it."""


def _before_last_accuracy(points: Sequence[MarkingPoint]) -> int:
    places = [place for place, point in enumerate(points) if point.code == "A"]
    return sum(point.marks for point in points[: max(places, default=len(points) - 1)])


def _opening_methods(most: int, points: Sequence[MarkingPoint]) -> int:
    """Return the worth of the M points that open an author's scheme, as far as they fit within `most`."""
    worth = 0
    for point in takewhile(lambda point: point.code == "M", points[:-1]):
        if worth + point.marks > most:
            break
        worth += point.marks
    return worth


def with_markscheme(policy: Policy, kind: type[Kind], own: Sequence[MarkingPoint] = ()) -> Policy:
    """Add the kind's points, or the author's `own`.

    What an author's points ask for is unknown. So a slip earns only their opening Ms, unless it is a single error in
    work that is otherwise complete.
    """
    usual = fitted_points(kind.scheme, policy.marks)
    points = tuple(own) or usual
    credits = dict.fromkeys(INACCURACIES, _before_last_accuracy(points))
    for reason, last in kind.proves.items():
        proved = marks_up_to(last, kind.scheme, usual)
        credits[reason] = _opening_methods(proved, own) if own else proved
    credits |= dict.fromkeys(kind.single_errors, policy.marks - 1)
    return replace(policy, points=points, credits=tuple(credits.items()))
