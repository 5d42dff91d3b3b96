"""Gives each student a sheet, and says what the teacher should know about it."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.bank.advice import wording_notes
from chainmark.generator.bank.model import Bank
from chainmark.generator.issue import issuing
from chainmark.generator.issue.assignment import MAX_STUDENTS, Assignment, Student
from chainmark.generator.progress import Track
from chainmark.generator.render.printing import latex_notes
from chainmark.grader.errors import ChainmarkError, nearest
from chainmark.grader.text.language import Language
from chainmark.intake.matching import Register
from chainmark.roster.class_list import ClassList, Students, read_class
from chainmark.roster.names import fold, labelled, name_counts
from chainmark.store import folder as folders


class Issued(Struct, frozen=True):
    folder: Path
    assignment: Assignment
    notes: list[str]
    """What the teacher should know, such as a pool of variants that ran out."""


def listed_class(students: Students) -> ClassList:
    """Read a class list. An assignment's folder stands for the class that was set it."""
    if not isinstance(students, str | Path) or not Path(students).is_dir():
        return read_class(students)
    enrolled = folders.load(Path(students)).enrolled
    if not enrolled:
        raise ChainmarkError(f"{students}: this assignment has no class list; give a file of names")
    first_sittings = (each for each in enrolled if each.sitting == 1)
    return ClassList(
        [Student(each.name, each.id, each.email, each.label, large_print=each.large_print) for each in first_sittings]
    )


def resit_label(first_label: str, sitting: int, language: Language) -> str:
    if sitting == 2:
        return language.phrase("{name} (resit)", name=first_label)
    return language.phrase("{name} (resit {number})", name=first_label, number=sitting - 1)


def owner(student: Student) -> str:
    """Return what a student's numbers are drawn from, besides the seed."""
    return f"{fold(student.name)}\0{fold(student.id or student.email or student.label)}\0{student.sitting}"


def seat(assignment: Assignment, bank: Bank, joining: list[Student], track: Track) -> None:
    """Give each joining student a sheet: a new one of their own, or the least used version."""
    if len(assignment.students) + len(joining) > MAX_STUDENTS:
        raise ChainmarkError(f"the class would be over the limit of {MAX_STUDENTS:,} students")
    joining = labelled(joining, assignment.students)
    own = [student for student in joining if assignment.versions is None or student.sitting > 1]
    places = {student.label: len(assignment.sheets) + index for index, student in enumerate(own)}
    if own:
        issuing.deal_sheets(assignment, bank, [owner(student) for student in own], track)
    turn = sum(student.sitting == 1 for student in assignment.students)
    for index, student in enumerate(student for student in joining if student.label not in places):
        places[student.label] = (turn + index) % (assignment.versions or 1)
    assignment.students += [replace(student, sheet=places[student.label]) for student in joining]


def place_of(assignment: Assignment, text: str) -> int:
    """Return the place of the one student whom a printed name, a name, an id or an email fits."""
    students = assignment.students
    if not students:
        raise ChainmarkError(
            f'this assignment has no class list, so it has no student "{text}"; set it with a list of names'
        )
    exact = [place for place, student in enumerate(students) if fold(student.label) == fold(text)]
    places = exact or [place for place in Register(assignment, ()).find(text) if students[place].sitting == 1]
    if not places:
        raise ChainmarkError(f'"{text}" is not in this class; {nearest(text, [each.label for each in students[:60]])}')
    if len(places) > 1:
        labels = " or ".join(f'"{students[place].label}"' for place in places)
        raise ChainmarkError(f'"{text}" fits several students; write {labels}')
    return places[0]


def set_large_print(assignment: Assignment, names: Sequence[str], *, wanted: bool) -> None:
    """Give large print to these students, or take it away, in all their sittings."""
    people = {assignment.students[place_of(assignment, name)].person for name in names}
    assignment.students = [
        replace(student, large_print=wanted) if student.person in people else student for student in assignment.students
    ]


def known_as(student: Student) -> str:
    known_by = student.id or student.email
    return f"{student.label} ({known_by})" if known_by else student.label


def _told_apart(student: Student) -> str:
    known_by = student.id or student.email
    return f"{student.label} is {known_by}" if known_by else student.label


def namesake_notes(assignment: Assignment) -> list[str]:
    names = name_counts(assignment.enrolled)
    namesakes = [each for each in assignment.enrolled if each.sitting == 1 and names[fold(each.name)] > 1]
    if not namesakes:
        return []
    listed = "; ".join(map(_told_apart, namesakes[:20]))
    return [f"Some students share a name, and are numbered in class-list order: {listed}."]


def class_notes(assignment: Assignment) -> list[str]:
    notes = issuing.reuse_notes(assignment) + latex_notes(assignment)
    notes += wording_notes([question.stories for question in assignment.questions])
    if len(assignment.sheets) == 1 and not assignment.students:
        notes.append("There is one version, so everyone has the same numbers. For more, give a class or --versions.")
    return notes + namesake_notes(assignment)
