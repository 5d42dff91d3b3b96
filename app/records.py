"""What was handed in and what the teacher decided. These records are the format of marking.json."""

from pathlib import Path

from msgspec import Struct

from chainmark import folder as folders
from chainmark.generator.assignment import FORMAT, Student
from chainmark.grader.tolerance import Tolerance

FILE = "marking.json"


class Drawn(Struct, frozen=True, omit_defaults=True):
    """How an LMS set one part to one student."""

    variant: int
    tolerance: Tolerance
    entry: int | None = None
    cut_off: bool = False


class Submission(Struct, omit_defaults=True):
    source: str
    """The name of the file that it came in."""
    line: int = 0
    student: Student = Student("")
    sheet: str = ""
    """The sheet code or version, as given."""
    answers: dict[str, str] = {}
    drawn: dict[str, Drawn] = {}
    lms_id: str = ""
    sender: str = ""
    """The name on a form that a code was pasted into."""
    assignment: str = ""
    by_student: bool = False
    """Whether a student made it, so that it cannot award marks or replace another."""
    problem: str = ""
    """Why it cannot be marked at all."""
    trial: bool = False
    """Whether it is a row of key.csv, which counts only until real answers arrive."""
    batch: int = 0
    class_size: int = 0
    """How many students the assignment had when it arrived, so that a later namesake cannot claim it."""
    assigned_to: str = ""
    ignored: bool = False
    set_aside: tuple[str, ...] = ()
    """The parts for which the teacher preferred another submission."""
    corrected_by: int = 0
    """The number of the same row in a later copy of its table."""
    outdated: bool = False
    """Whether a later copy of its table lacks these answers, or has them under another name."""
    since: dict[str, int] = {}
    """For each answer that an earlier copy of the row had too, the batch in which it first came."""

    @property
    def where(self) -> str:
        return f"{self.source}:{self.line}" if self.line else self.source

    @property
    def empty(self) -> bool:
        """Whether this is only a name in the teacher's table."""
        return not (self.by_student or self.problem or any(self.answers.values()))

    @property
    def who(self) -> str:
        return self.student.name or self.student.email or self.student.id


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


class Records(Struct):
    format: int = FORMAT
    submissions: list[Submission] = []
    """Numbered from 1 in this order."""
    decisions: list[Decision] = []
    """Oldest first."""


def load(folder: Path) -> Records:
    records: Records = folders.read_json(folder / FILE, Records) if (folder / FILE).exists() else Records()
    return records


def save(folder: Path, records: Records) -> None:
    folders.write_json(folder / FILE, records)
