"""What was found in scans. These records are part of marking.json, and each page's picture is in `scans/`."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from chainmark.generator.issue.printed import Rect

FOLDER = "scans"
UNREAD = "?"
PIXELS_TO_A_MM = 6
"""In the picture of a page that was placed, which is upright and is just the printed page."""

Doubt = Literal[
    "",
    "unclear_writing",
    "faint_writing",
    "crossed_out",
    "outside_the_box",
    "poor_scan",
    "digits_may_be_swapped",
    "page_not_placed",
    "rescan_differs",
    "not_read",
]
"""The reason code for not trusting a reading, if there is one."""
MAY_BE_WITHDRAWN = ("crossed_out", "outside_the_box")
"""What is in the box may not be the student's final answer, however right it is."""

Finding = Literal["placed", "retake", "codes disagree", "other assignment", "unknown printing", "blank", "no codes"]


class BoxReading(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str = ""
    """As a student would type it. It is "x" for a tick, and "?" for ink that could not be read or is not to be."""
    doubt: Doubt = ""


class PartReading(Struct, frozen=True, omit_defaults=True, gc=False):
    cells: tuple[BoxReading, ...]
    doubt: Doubt = ""
    """About the part or its page, whatever the boxes hold."""


class PageReading(Struct, frozen=True, omit_defaults=True):
    """What the computer made of one page."""

    id: str
    """A digest of its picture, which is saved under this name."""
    finding: Finding
    why: str = ""
    """For the teacher, if it was not placed."""
    sheet: str = ""
    token: str = ""
    number: int = 0
    """These three say which printed page it is, if that is known."""
    parts: dict[str, PartReading] = {}
    written_on: bool = True
    name_written: bool = False
    """Whether there is ink in its heading."""
    ink: bytes = b""
    """A coarse map of the writing, by which a rescan is told from another student's copy of the page."""


Role = Literal["page", "again", "extra", "unused", "aside", "unplaced"]


class ScannedPage(Struct, omit_defaults=True):
    reading: PageReading
    file: int
    """Its place among the files of scans."""
    position: int
    """From 1, within the file."""
    role: Role = "unplaced"
    """A page of a script, that page scanned again, more working, never written on, set aside, or for the teacher."""
    script: int = 0
    """The number of the submission that it belongs to or, while it is unplaced, that it came next to."""
    number: int = 0
    """Its page number in that script or, for more working, the page that it follows."""


class ScanFile(Struct, omit_defaults=True):
    name: str
    digest: str
    pages: int
    done: int = 0
    """How many have been read. A file that was cut short goes on from here when it is given again."""


class OnPaper(Struct, frozen=True, omit_defaults=True, gc=False):
    """Where one answer of a paper script was written, and how far its reading can be trusted."""

    page: str
    area: Rect | None
    """Its prompt, working and boxes. It is None if the page could not be straightened, as is `box`."""
    box: Rect | None
    read: str = ""
    """What the computer read."""
    doubt: Doubt = ""
    confirmed: bool = False
    """Whether the teacher has typed what it says."""

    @property
    def in_doubt(self) -> bool:
        return bool(self.doubt) and not self.confirmed


def picture_path(folder: Path, page: str) -> Path:
    return folder / FOLDER / f"{page}.jpg"
