"""What was handed in and what the teacher decided. These records are the format of marking.json."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from chainmark.generator.issue.assignment import FORMAT, Student
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.store import folder as folders
from chainmark.store.migration import marking_from_format_1
from chainmark.store.paper import OnPaper, ScanFile, ScannedPage

FILE = "marking.json"

_DASHES = re.compile(r"[-–—−_'\s]*")
_ABSENT = re.compile(r"abs\.?|absente?|ausente|n/a", re.IGNORECASE)


class AsQuizzed(Struct, frozen=True, omit_defaults=True):
    """How an LMS set one part to one student."""

    variant: int
    tolerance: Tolerance
    entry: int | None = None
    cut_off: bool = False


class Submission(Struct, omit_defaults=True):
    """One row, code or attempt, as it came. Whose it is, and whether it counts, is worked out in `intake.ledger`."""

    source: str
    """The name of the file that it last came in."""
    line: int = 0
    student: Student = Student("")
    sheet: str = ""
    """The sheet code or version, as given."""
    answers: dict[str, str] = {}
    quizzed: dict[str, AsQuizzed] = field(default_factory=dict, name="drawn")
    lms_id: str = ""
    sender: str = ""
    """The name on a form that a code was pasted into."""
    assignment: str = ""
    by_student: bool = False
    """Whether a student made it, so that it cannot award marks or replace another."""
    problem: str = ""
    """Why it cannot be marked at all."""
    foreign: bool = False
    """Whether the problem is that it answers another assignment."""
    trial: bool = False
    """Whether it is a row of key.csv, which counts only until real answers arrive."""
    batch: int = 0
    class_size: int = 0
    """How many students the assignment had when it arrived, so that a later namesake cannot claim it."""
    token: str = ""
    """For a script on paper, that of the printed copy."""
    printed: tuple[tuple[str, ...], ...] = ()
    """The parts on each page of that copy."""
    on_paper: dict[str, OnPaper] = {}

    @property
    def where(self) -> str:
        return f"{self.source}:{self.line}" if self.line else self.source

    @property
    def who(self) -> str:
        return self.student.name or self.student.email or self.student.id

    @property
    def typed_by_teacher(self) -> bool:
        return not (self.by_student or self.problem)

    def filled(self) -> dict[str, str]:
        """Return the answers that are more than a dash or a note of absence."""
        filled = {part: text for part, text in self.answers.items() if not _DASHES.fullmatch(text)}
        if self.typed_by_teacher and all(map(_ABSENT.fullmatch, filled.values())):
            return {}
        return filled

    @property
    def empty(self) -> bool:
        """Whether this is only a name in the teacher's table."""
        return self.typed_by_teacher and not self.filled()


class TypedTable(Struct, frozen=True, omit_defaults=True):
    """What one of the teacher's files held when it was given. A row that it repeats keeps its number."""

    source: str
    batch: int
    rows: tuple[int, ...]
    unanswered: tuple[Student, ...] = ()
    """Those whose rows were empty."""
    saved: str = ""
    """When the file was last saved, if it says."""
    again: bool = False
    """Whether it is unchanged since a file of this name was last given, so that it corrects nothing."""


Query = Literal["repeated", "taken back", "namesakes", "blank", "wrong sheet", "name written", "missing page", "retake"]
"""A conflict in the evidence, which the teacher may answer by keeping things as they are."""


class Assigned(Struct, frozen=True, tag="assigned"):
    submission: int
    student: str


class Sat(Struct, frozen=True, tag="sat"):
    """A submission answers this sheet, whatever it says itself."""

    submission: int
    sheet: int


class SetAside(Struct, frozen=True, tag="set aside", omit_defaults=True):
    submission: int
    earlier: tuple[int, ...] = ()
    """The rows that it had replaced, which do not come back."""
    parts: tuple[str, ...] = ()
    """If any are named, only these are set aside."""


class Preferred(Struct, frozen=True, tag="preferred"):
    """In these parts one submission counts, blanks and all, and its rivals do not."""

    submission: int
    over: tuple[int, ...]
    parts: tuple[str, ...]


class Kept(Struct, frozen=True, tag="kept"):
    submission: int
    others: tuple[int, ...]
    """The rest of the submissions that were asked about."""
    query: Query
    batch: int
    """The last batch that the teacher had seen. Later evidence raises the query again."""


Settlement = Assigned | Sat | SetAside | Preferred | Kept


class Decision(Struct, frozen=True, omit_defaults=True):
    """A teacher's mark, or the voiding of a part. With neither, it undoes the decision before it."""

    student: str
    """A student's label, or nothing for the whole class."""
    part: str
    earned: float | None = None
    void: bool = False
    comment: str = ""
    typed: str = ""
    """The answer that the mark was given for. It does not carry over to a different one."""
    points: tuple[float, ...] = ()
    """What was given for each marking point, if the teacher said. Otherwise the mark fills them in order."""
    script: int = 0
    """The number of the script, for an answer on paper. The decision goes with it to whoever it is given to."""
    automatic: float = 0
    """What an answer on paper had earned by itself. If a corrected reading then earns it more, the decision lapses."""


class SlipCredit(Struct, frozen=True):
    """What a named mistake earns in one part, for the whole class. None restores what it usually earns."""

    part: str
    reason: str
    earned: float | None


class Records(Struct):
    format: int = FORMAT
    submissions: list[Submission] = []
    """Numbered from 1 in this order."""
    tables: list[TypedTable] = []
    settlements: list[Settlement] = []
    decisions: list[Decision] = []
    """Like the tables and the settlements, oldest first."""
    credits: list[SlipCredit] = []
    scans: list[ScanFile] = []
    pages: list[ScannedPage] = []
    """Numbered from 1 in this order."""
    has_working: bool = False
    """Whether the teacher has the students' working, and so will look at wrong answers that nothing explains."""

    @property
    def last_batch(self) -> int:
        return max([each.batch for each in self.submissions] + [each.batch for each in self.tables], default=0)

    def latest_decisions(self, students: Sequence[Student]) -> dict[tuple[int | str, str], Decision]:
        """Return the last decision on each answer, by its script or its student's present label, and its part."""
        now = {label: student.label for student in students for label in student.former}
        return {(each.script or now.get(each.student, each.student), each.part): each for each in self.decisions}


def load(folder: Path) -> Records:
    if not (folder / FILE).exists():
        return Records()
    records: Records = folders.read_json(folder / FILE, Records, marking_from_format_1)
    return records


def save(folder: Path, records: Records) -> None:
    folders.write_json(folder / FILE, records)
