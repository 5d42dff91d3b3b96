"""Marking points: M for method, A for accuracy and R for reasoning.

Points stand in the order of the working, and an answer earns them from the first on. An A depends on the M before it.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from chainmark.grader.text.document import Block, Item, Paragraph
from chainmark.grader.text.prose import Blank, Prose

Code = Literal["M", "A", "R"]


class Criterion(Struct, frozen=True):
    """One thing that an examiner looks for in a kind of part."""

    name: str
    """Saved in assignment.json, so it is never renamed."""
    code: Code
    line: str
    """A message that is true of every sheet, with no slots and no full stop."""
    line_for_one: str = ""
    """Takes its place in a part that asks about just one state."""


Scheme = Mapping[Criterion, int]
"""A kind's criteria in the order of its working, each with the fewest marks at which a part has a point for it.

These run from 1, for the final answer, which comes last, up to the number of criteria.
"""


class Earns(Struct, frozen=True):
    """Stands in a kind's working, after the blocks that meet a criterion."""

    criterion: Criterion
    shown: Item | Paragraph | None = None
    """What meets it on this sheet, in a few symbols, if a few can say."""


Working = Sequence[Block | Earns]


class MarkingPoint(Struct, frozen=True, omit_defaults=True):
    """One marking point of a part that has been set."""

    code: Code
    marks: int
    criterion: str = ""
    """The name of one of the kind's criteria, unless the point is the author's own."""
    text: str = ""
    """The author's words."""
    blanks: tuple[Blank, ...] = ()

    @property
    def prose(self) -> Prose:
        return Prose(self.text, self.blanks)

    @property
    def label(self) -> str:
        return f"{self.code}{self.marks}"


def fitted_points(scheme: Scheme, marks: int) -> tuple[MarkingPoint, ...]:
    """Share marks among a kind's criteria. The final answer has just one if there is any other to take the rest."""
    chosen = [criterion for criterion, fewest in scheme.items() if fewest <= marks]
    worth = [1] * len(chosen)
    sharing = max(len(chosen) - 1, 1)
    for spare in range(marks - len(chosen)):
        worth[spare % sharing] += 1
    return tuple(MarkingPoint(each.code, share, each.name) for each, share in zip(chosen, worth, strict=True))


def marks_up_to(last: Criterion, scheme: Scheme, points: Sequence[MarkingPoint]) -> int:
    """Return what a part's points are worth, as far as this criterion of its kind."""
    names = [criterion.name for criterion in scheme]
    reached = names[: names.index(last.name) + 1]
    return sum(point.marks for point in points if point.criterion in reached)


def spread(earned: float, points: Sequence[MarkingPoint]) -> tuple[float, ...]:
    """Return what a mark comes to on each point, filling them in order."""
    shares = []
    for point in points:
        shares.append(min(earned, point.marks))
        earned -= shares[-1]
    return tuple(shares)


def method_behind(place: int, points: Sequence[MarkingPoint]) -> int | None:
    """Return the place of the M on which a point depends, if it is an A that has one."""
    if points[place].code != "A":
        return None
    return next((earlier for earlier in reversed(range(place)) if points[earlier].code == "M"), None)
