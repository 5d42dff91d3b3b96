"""The mistakes that an author foresees in a part of their own, each with their advice."""

from msgspec import Struct

from chainmark.grader.maths.expression import Expression
from chainmark.grader.text.prose import Prose

MAX_MISTAKES = 6


def own_reason(place: int) -> str:
    """Return the reason code of the mistake at this place in a part's list."""
    return f"own_slip_{place + 1}"


class OwnSlip(Struct, frozen=True):
    answer: Expression
    advice: Prose
    marks: int


class Offer(Struct, frozen=True):
    """One option of an author's multiple choice."""

    text: Prose
    right: Expression
    """Has the value 1 on the sheets where this option is the right one, and otherwise 0."""
    advice: Prose
