"""How a quiz asked for each part. It is stored with the assignment, because a download is read against it."""

from collections.abc import Sequence

from msgspec import Struct

from chainmark.grader.maths.tolerance import Tolerance


class Asked(Struct, frozen=True, omit_defaults=True, gc=False):
    index: int
    """The part's place in its question."""
    tolerance: Tolerance
    blanks: int = 1
    across: int = 1
    """How many of the blanks stand in each row."""
    entry: int | None = None
    """The one number of the whole answer that was asked for, if it was cut down."""
    menu: tuple[tuple[str, str], ...] = ()
    """Each option of a choice, with the answer that it stands for."""

    def answer(self, entered: Sequence[str]) -> str:
        """Turn what a student put in the blanks into text for the grader."""
        if self.menu:
            return dict(self.menu).get(entered[0], entered[0])
        if len(entered) == 1 or not any(entered):
            return entered[0]
        # A separator typed inside one box must not pass for two entries.
        cells = [f"'{text}'" if ";" in text else text or "_" for text in entered]
        return "\n".join("\t".join(cells[start : start + self.across]) for start in range(0, len(cells), self.across))


QuizLayout = dict[int, dict[int, list[Asked]]]
"""The parts that were asked, by the places of the question and of its variant."""
