"""What was issued. These records are the format of assignment.json, which later releases must keep reading."""

from fractions import Fraction
from functools import lru_cache, reduce
from operator import or_
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Raw, Struct, field

from chainmark.grader.kinds import KINDS
from chainmark.grader.marking.marks import Policy
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.expression import Expression
from chainmark.grader.maths.lettered import Lettering
from chainmark.grader.maths.numbers import Matrix, Vector
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.maths.walk import Walk
from chainmark.grader.parts.facts import Facts, second_chain
from chainmark.grader.parts.in_percent import InPercent
from chainmark.grader.parts.kind import as_stated
from chainmark.grader.parts.on_second import OnSecond
from chainmark.grader.shapes.teacher_marked import TeacherMarked
from chainmark.grader.text.document import Block, Paragraph
from chainmark.grader.text.language import Language
from chainmark.grader.text.story import Story

if TYPE_CHECKING:
    from chainmark.grader.parts.kind import Kind as AnyKind
else:
    _Bare = reduce(or_, KINDS.values())
    _OnEither = _Bare | OnSecond[_Bare]
    AnyKind = _OnEither | InPercent[_OnEither]

FORMAT = 2
MAX_STUDENTS = 100_000


class Wording(Struct, frozen=True, omit_defaults=True):
    introduction: tuple[Block, ...]
    prompts: tuple[tuple[Block, ...], ...]
    accuracy: tuple[str, ...]
    """For each part, a sentence about accuracy if it differs from the rest of the sheet."""
    change: tuple[Block, ...] = ()
    """Brings in the second matrix."""
    changed: tuple[int, ...] = ()
    """The places of the parts that need it. It is printed with the first of them."""


class Variant(Struct, frozen=True, gc=False, omit_defaults=True):
    story: int
    T: Matrix
    start: Vector
    population: int
    counted: bool
    parts: tuple[AnyKind, ...]
    keys: tuple[str, ...]
    """As printed in key.csv."""
    wording: Raw
    """A `Wording`, left as JSON until it is printed, because marking has no use for it."""
    numbers: dict[str, Fraction] = {}
    """What was drawn for each of the author's names."""
    shown: tuple[tuple[Expression, Fraction], ...] = ()
    """The results that the wording prints."""
    second: tuple[Matrix, int] | None = None
    """Another matrix, and the steps after which it takes over."""
    walk: Walk | None = None
    lettering: Lettering | None = None
    hints: tuple[Paragraph | None, ...] = ()
    """In a follow-up, a sentence or none for each part, from the mistake that this sheet's owner made in it."""


class SetQuestion(Struct, omit_defaults=True):
    position: int
    """Its place in the bank."""
    title: str
    skills: tuple[str, ...]
    difficulty: str
    stories: tuple[Story, ...]
    policies: tuple[Policy, ...] = field(name="rules")
    variants: list[Variant]
    dropped: bool = False
    """It keeps its number and its answers, but is on no sheet and in no total."""

    def facts(self, variant: Variant) -> Facts:
        chain = Chain(variant.T)
        drawn = Facts(
            chain,
            variant.start,
            self.stories[variant.story],
            variant.population,
            variant.counted,
            numbers=variant.numbers,
            shown=variant.shown,
            walk=variant.walk,
            lettering=variant.lettering,
            second=second_chain(chain, *variant.second) if variant.second else None,
        )
        return as_stated(drawn, variant.parts)

    @property
    def marks(self) -> int:
        return sum(policy.marks for policy in self.policies)


class Sheet(Struct, frozen=True, gc=False, omit_defaults=True):
    code: str
    variants: tuple[int, ...]
    """For each question, a place in its list of variants."""
    left_out: tuple[int, ...] = ()
    """The places of the questions that this sheet of a follow-up does without."""


class Student(Struct, frozen=True, gc=False, omit_defaults=True):
    name: str
    id: str = ""
    email: str = ""
    label: str = ""
    """The name as printed. It is unique: "Sam Lee (2)", "Ada Finch (resit)"."""
    sheet: int = 0
    sitting: int = 1
    first_label: str = ""
    """For a resit, the label of the first sitting."""
    former: tuple[str, ...] = ()
    """Earlier labels, which may still be on printed sheets, in answers and in decisions."""
    removed: bool = False
    """They keep their place, their sheet and their answers, but appear nowhere."""
    large_print: bool = False

    @property
    def person(self) -> str:
        """What all of one student's sittings have in common."""
        return self.first_label or self.label


class Assignment(Struct, kw_only=True):
    format: int = FORMAT
    id: str
    title: str
    instructions: str
    tolerance: Tolerance
    by_rows: bool
    seed: str
    versions: int | None
    """How many sheets the class shares, or None if each student has their own."""
    formats: tuple[str, ...] = ()
    paper: str = "a4"
    layout: str = "exam"
    group: str = ""
    """The name of the class."""
    made: str = ""
    """The date, as in 2026-09-30. The first release did not record it."""
    follows: str = ""
    """For a follow-up, the id of the assignment whose marks it was made from."""
    bank: str
    """The text of the bank that deals the numbers."""
    corrected: str = ""
    """The text of a later bank, from which only wording is taken."""
    students: list[Student]
    additions: tuple[int, ...] = ()
    """For each time that students were added, the place of the first of them."""
    sheets: list[Sheet]
    questions: list[SetQuestion]

    def __reduce__(self) -> tuple[Any, ...]:
        """Go to a second process as JSON, which is several times quicker to write than a pickle."""
        return decode, (encode(self), Assignment)

    def part_names(self) -> dict[str, tuple[int, int]]:
        """Return "1a", "1b" and so on, each with the places of its question and part."""
        return {
            part_name(q, p): (q, p) for q, question in enumerate(self.questions) for p in range(len(question.policies))
        }

    def teacher_marked(self) -> set[str]:
        """Return the names of the parts that the teacher marks by hand."""
        found = set()
        for name, (question, index) in self.part_names().items():
            record = self.questions[question]
            variant = record.variants[0]
            if isinstance(variant.parts[index].shape(record.facts(variant)), TeacherMarked):
                found.add(name)
        return found

    @property
    def language(self) -> Language:
        return self.questions[0].stories[0].language

    @property
    def marks(self) -> int:
        return sum(question.marks for question in self.questions if not question.dropped)

    @property
    def enrolled(self) -> list[Student]:
        return [student for student in self.students if not student.removed]

    def questions_on(self, sheet: Sheet) -> list[int]:
        """Return the places of the questions that a sheet sets."""
        return [q for q, question in enumerate(self.questions) if not question.dropped and q not in sheet.left_out]

    def sheets_in_use(self) -> list[int]:
        """Return the places of all sheets but those that were dealt to removed students alone."""
        unused = {each.sheet for each in self.students if each.removed and each.sheet >= (self.versions or 0)}
        return [place for place in range(len(self.sheets)) if place not in unused]


def part_name(question: int, part: int) -> str:
    return f"{question + 1}{ascii_lowercase[part]}"


_fraction = lru_cache(maxsize=8192)(Fraction)
encode = msgspec.json.Encoder(enc_hook=str).encode


def decode(data: bytes | Raw, into: Any) -> Any:
    return msgspec.json.decode(data, type=into, dec_hook=lambda _, text: _fraction(text))


def wording_of(variant: Variant) -> Wording:
    return msgspec.json.decode(variant.wording, type=Wording)
