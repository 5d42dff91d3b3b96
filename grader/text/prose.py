"""An author's own sentences, with the places in them where values go. They are saved in assignment.json."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from chainmark.grader.maths.expression import Expression

Style = Literal["plain", "percent", "fraction", "money", "sf", "dp"]


class Blank(Struct, frozen=True, array_like=True):
    """One pair of braces."""

    start: int
    end: int
    in_maths: bool
    content: Expression | str
    """What is printed there: a number, or the name of a drawn word."""
    style: Style = "plain"
    digits: int | None = None


class Prose(Struct, frozen=True, array_like=True):
    text: str = ""
    """As it was written."""
    blanks: tuple[Blank, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.text)

    @property
    def expressions(self) -> list[Expression]:
        return [blank.content for blank in self.blanks if not isinstance(blank.content, str)]

    def with_slots(self) -> tuple[str, Sequence[str]]:
        """Return the text as a sentence for `paragraph`, and the name of each blank's slot in it."""
        pieces, names, reached = [], [], 0
        for place, blank in enumerate(self.blanks):
            names.append(f"_{place}")
            pieces += [self.text[reached : blank.start], f"{{{names[-1]}}}"]
            reached = blank.end
        return "".join([*pieces, self.text[reached:]]), names
