"""Changes who is in an assignment's class, and what they are called. All that is theirs stays theirs."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from chainmark.api.seating import known_as, place_of, resit_label
from chainmark.generator.issue.assignment import Assignment, Student
from chainmark.grader.errors import ChainmarkError
from chainmark.intake import settling
from chainmark.intake.ledger import Ledger
from chainmark.roster.class_list import MAX_NAME
from chainmark.roster.names import clean, fold, labelled
from chainmark.store.records import Assigned, Records


def _renamed(sitting: Student, first: Student, assignment: Assignment) -> Student:
    label = first.label if sitting.sitting == 1 else resit_label(first.label, sitting.sitting, assignment.language)
    former = tuple(each for each in dict.fromkeys((*sitting.former, sitting.label)) if each != label)
    first_label = first.label if sitting.first_label else ""
    return replace(sitting, name=first.name, label=label, first_label=first_label, former=former)


def _rename_listed(assignment: Assignment, old: str, name: str) -> str:
    students = assignment.students
    person = students[place_of(assignment, old)].person
    [first] = labelled([Student(name)], [each for each in students if each.person != person])
    assignment.students = [_renamed(each, first, assignment) if each.person == person else each for each in students]
    clash = ", as that name has been used for a classmate" if first.label != name else ""
    return f"{person} is now {first.label}{clash}."


def _rename_unlisted(assignment: Assignment, records: Records, old: str, name: str) -> str:
    """With no class list a student is only the name on their work, so that work is given to the new name."""
    ledger = Ledger(assignment, records)
    account = settling.one_student(ledger, old)
    if any(other is not account and fold(other.student.label) == fold(name) for other in ledger.accounts):
        raise ChainmarkError(f'"{name}" has handed in too; if they are one student, assign the work to that name')
    records.settlements += [Assigned(entry.number, name) for entry in account.entries if not entry.set_aside]
    own = [each for each in records.decisions if each.student == account.student.label and not each.script]
    records.decisions += [replace(decision, student=name) for decision in own]
    return f"{account.student.label} is now {name}."


def rename(assignment: Assignment, records: Records, old: str, new: str) -> str:
    """Like the other changes here, it returns a sentence that says what was done."""
    name = clean(new)
    if not 0 < len(name) <= MAX_NAME:
        raise ChainmarkError(f'the new name for "{old}" must have from 1 to {MAX_NAME} characters')
    if assignment.students:
        return _rename_listed(assignment, old, name)
    return _rename_unlisted(assignment, records, old, name)


def identify(assignment: Assignment, ids: Mapping[str, str], emails: Mapping[str, str]) -> None:
    for what, given in (("id", ids), ("email", emails)):
        wanted = {assignment.students[place_of(assignment, name)].person: clean(text) for name, text in given.items()}
        assignment.students = [
            replace(each, **{what: wanted[each.person]}) if each.person in wanted else each
            for each in assignment.students
        ]
        uses = Counter(fold(getattr(each, what)) for each in assignment.students if each.sitting == 1)
        if shared := next((text for text in wanted.values() if text and uses[fold(text)] > 1), None):
            raise ChainmarkError(f'two students would have the {what} "{shared}"; each needs their own')


def _set_removed(assignment: Assignment, named: Student, *, removed: bool) -> None:
    assignment.students = [
        replace(each, removed=removed) if named.label in (each.label, each.person) else each
        for each in assignment.students
    ]


def remove(assignment: Assignment, records: Records, name: str) -> str:
    """Remove a student with all their sittings, or one resit alone."""
    if assignment.students:
        student = assignment.students[place_of(assignment, name)]
        _set_removed(assignment, student, removed=True)
        return f"{known_as(student)} is removed."
    ledger = Ledger(assignment, records)
    account = settling.one_student(ledger, name)
    records.settlements += [settling.set_aside(ledger, entry) for entry in account.counted]
    return f"The work of {account.student.label} is set aside."


def bring_back(assignment: Assignment, name: str) -> str:
    student = assignment.students[place_of(assignment, name)]
    _set_removed(assignment, student, removed=False)
    return f"{student.label} is back." if student.removed else f"{student.label} had not been removed."
