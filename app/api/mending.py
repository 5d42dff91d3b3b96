"""Mends an assignment that has been set. No number, answer or mark is lost, and every change can be reversed."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from chainmark.api import enrolling
from chainmark.api.reprinting import print_again, withdraw_quizzes
from chainmark.api.seating import Issued
from chainmark.generator.issue.assignment import Assignment, encode
from chainmark.generator.issue.drift import check_keys
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.markup import paragraph
from chainmark.results.publishing import updating_with_results
from chainmark.roster.names import clean
from chainmark.store import folder as folders
from chainmark.store import records as store

_LONGEST_HEADING, _LONGEST_INSTRUCTIONS = 200, 2000


def _one_line(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        raise ChainmarkError(f"the {what} may have up to {longest:,} characters; shorten it")
    return clean(text)


def _mend_headings(assignment: Assignment, title: str | None, instructions: str | None, class_name: str | None) -> None:
    if title is not None:
        assignment.title = _one_line(title, "title", _LONGEST_HEADING)
        if not assignment.title:
            raise ChainmarkError("the title cannot be empty; type one")
    if instructions is not None:
        assignment.instructions = _one_line(instructions, "instructions", _LONGEST_INSTRUCTIONS)
        paragraph(assignment.instructions)  # it refuses maths that cannot be printed
    if class_name is not None:
        assignment.group = _one_line(class_name, "name of the class", _LONGEST_HEADING)


def _set_dropped(assignment: Assignment, numbers: Sequence[int], *, dropped: bool) -> None:
    for number in numbers:
        if not 1 <= number <= len(assignment.questions):
            raise ChainmarkError(f"there is no question {number}; give a number from 1 to {len(assignment.questions)}")
        assignment.questions[number - 1].dropped = dropped


def _check_something_is_left(assignment: Assignment) -> None:
    if assignment.students and not assignment.enrolled:
        raise ChainmarkError("that would leave no student; delete the assignment instead")
    if not assignment.marks:
        raise ChainmarkError("that would leave no question; delete the assignment instead")
    for student in assignment.enrolled:
        if not assignment.questions_on(assignment.sheets[student.sheet]):
            raise ChainmarkError(f"that would leave {student.label} with no question; remove them too")


def _dropped(assignment: Assignment) -> list[bool]:
    return [question.dropped for question in assignment.questions]


def mend(
    folder: str | Path,
    *,
    title: str | None = None,
    instructions: str | None = None,
    class_name: str | None = None,
    rename: Mapping[str, str] | None = None,
    remove: Sequence[str] = (),
    restore_students: Sequence[str] = (),
    drop: Sequence[int] = (),
    restore_questions: Sequence[int] = (),
    track: Track = untracked,
) -> Issued:
    """Change an assignment's headings, its students or its questions, and write again the files that this changes.

    `rename` gives each new name by the old one. Questions go by their numbers, which never change.
    """
    folder = Path(folder)
    with folders.locked(folder) as assignment:
        check_keys(assignment)
        records, dropped = store.load(folder), _dropped(assignment)
        as_it_was = encode(records)
        _mend_headings(assignment, title, instructions, class_name)
        enrolling.bring_back(assignment, restore_students)
        for name in remove:
            enrolling.remove(assignment, records, name)
        for old, new in (rename or {}).items():
            enrolling.rename(assignment, records, old, new)
        _set_dropped(assignment, restore_questions, dropped=False)
        _set_dropped(assignment, drop, dropped=True)
        _check_something_is_left(assignment)
        if encode(records) != as_it_was:
            store.save(folder, records)
        with updating_with_results(folder, assignment, track) as update:
            notes = print_again(update, assignment, track)
            if _dropped(assignment) != dropped:
                withdraw_quizzes(update)
    return Issued(folder, assignment, notes + update.notes)
