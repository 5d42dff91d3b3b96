"""Changes who is in an assignment's class, and what they are called. All that is theirs stays theirs."""

from collections.abc import Sequence

from msgspec.structs import replace

from chainmark.api.seating import place_of, resit_label
from chainmark.generator.issue.assignment import Assignment, Student
from chainmark.grader.errors import ChainmarkError
from chainmark.intake import settling
from chainmark.intake.ledger import Ledger
from chainmark.roster.class_list import read_class
from chainmark.roster.names import fold, labelled
from chainmark.store.records import Assigned, Records


def _renamed(sitting: Student, first: Student, assignment: Assignment) -> Student:
    label = first.label if sitting.sitting == 1 else resit_label(first.label, sitting.sitting, assignment.language)
    former = tuple(each for each in dict.fromkeys((*sitting.former, sitting.label)) if each != label)
    first_label = first.label if sitting.first_label else ""
    return replace(sitting, name=first.name, label=label, first_label=first_label, former=former)


def _rename_listed(assignment: Assignment, old: str, name: str) -> None:
    students = assignment.students
    person = students[place_of(assignment, old)].person
    [first] = labelled([Student(name)], [each for each in students if each.person != person])
    assignment.students = [_renamed(each, first, assignment) if each.person == person else each for each in students]


def _rename_unlisted(assignment: Assignment, records: Records, old: str, name: str) -> None:
    """With no class list a student is only the name on their work, so that work is given to the new name."""
    ledger = Ledger(assignment, records)
    account = settling.one_student(ledger, old)
    if any(other is not account and fold(other.student.label) == fold(name) for other in ledger.accounts):
        raise ChainmarkError(f'"{name}" has handed in too; if they are one student, assign the work to that name')
    records.settlements += [Assigned(entry.number, name) for entry in account.entries if not entry.set_aside]
    own = [each for each in records.decisions if each.student == account.student.label and not each.script]
    records.decisions += [replace(decision, student=name) for decision in own]


def rename(assignment: Assignment, records: Records, old: str, new: str) -> None:
    [student] = read_class([new]).students
    if assignment.students:
        _rename_listed(assignment, old, student.name)
    else:
        _rename_unlisted(assignment, records, old, student.name)


def remove(assignment: Assignment, records: Records, name: str) -> None:
    """Remove a student with all their sittings, or one resit alone."""
    if assignment.students:
        _set_removed(assignment, name, removed=True)
        return
    ledger = Ledger(assignment, records)
    records.settlements += [settling.set_aside(ledger, entry) for entry in settling.one_student(ledger, name).counted]


def _set_removed(assignment: Assignment, name: str, *, removed: bool) -> None:
    named = assignment.students[place_of(assignment, name)]
    assignment.students = [
        replace(each, removed=removed) if named.label in (each.label, each.person) else each
        for each in assignment.students
    ]


def bring_back(assignment: Assignment, names: Sequence[str]) -> None:
    for name in names:
        _set_removed(assignment, name, removed=False)
