"""Where things are on the printed sheets, and what their corner codes say. These records are saved with the PDFs."""

import re

from msgspec import Struct

_CODE = re.compile(r"([A-Z\d]{8})([A-Z\d]{4})([A-Z\d]{5})([A-Z\d]{2})([0-3])")
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Rect(Struct, frozen=True, array_like=True, gc=False):
    """In mm, from the top left of the page."""

    x: float
    y: float
    width: float
    height: float


class PrintedPart(Struct, frozen=True, gc=False):
    name: str
    area: Rect
    """Holds the prompt, the room for working and the boxes."""
    cells: tuple[Rect, ...]
    """A box for each entry, row by row and grid after grid, or for each tick. Any other answer has one."""


class PrintedPage(Struct, frozen=True, gc=False):
    corners: tuple[Rect, Rect, Rect, Rect]
    """The codes, without their margins: top left, top right, bottom right, bottom left."""
    heading: Rect
    """Where the name is printed or is to be written."""
    parts: tuple[PrintedPart, ...]


class Copy(Struct, frozen=True, gc=False):
    """The pages printed for one student, or for everyone who has one version."""

    token: str
    """Five characters, which change with anything that could move a box."""
    sheet: str
    """The sheet's code."""
    student: str
    """The label that is printed on it, or nothing if it has a space for the name."""
    size: tuple[float, float]
    first: int
    """The place of its first page in its PDF, from 0."""
    pages: tuple[PrintedPage, ...]


class CornerCode(Struct, frozen=True):
    """Its text has 20 characters, which is all that the smallest QR code holds with medium error correction."""

    assignment: str
    sheet: str
    token: str
    page: int
    """From 1, within the copy."""
    corner: int

    @property
    def text(self) -> str:
        page = _DIGITS[self.page // len(_DIGITS)] + _DIGITS[self.page % len(_DIGITS)]
        return f"{self.assignment}{self.sheet.removeprefix('MK-')}{self.token}{page}{self.corner}"


def corner_code(text: str) -> CornerCode | None:
    """Read the text of a QR code, if it is one of Chainmark's."""
    match = _CODE.fullmatch(text)
    if not match:
        return None
    return CornerCode(match[1], f"MK-{match[2]}", match[3], int(match[4], len(_DIGITS)), int(match[5]))
