"""Adds newcomers and resits to an assignment."""

from pathlib import Path

from msgspec import Struct

from chainmark.api.handouts import (
    ANSWERS,
    added_name,
    holds_answers,
    print_all,
    withdraw_unprinted,
    write_answers_table,
)
from chainmark.api.joining import newcomers, resitting
from chainmark.api.reprinting import quiz_contents, withdraw_quizzes
from chainmark.api.seating import Issued, class_notes, listed_class, seat
from chainmark.generator.issue.assignment import FORMAT, Assignment
from chainmark.generator.issue.drift import check_keys
from chainmark.generator.issue.rewording import current_bank
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.results.publishing import updating_with_results
from chainmark.roster.class_list import Students
from chainmark.store import folder as folders
from chainmark.store import written_files

_ADDING = ".adding.json"


class _Adding(Struct):
    """Left behind by an `add` that was cut short, so that the next one finishes its job."""

    format: int
    first: int
    """The place of the first student whose separate sheet is still to be written."""


def _add_answer_rows(update: written_files.Update, assignment: Assignment, first: int) -> list[str]:
    with folders.naming_if_open(update.folder / ANSWERS):
        in_use = not update.is_as_written(ANSWERS.as_posix()) and holds_answers(update.folder / ANSWERS)
    if not in_use:
        write_answers_table(update.draft / ANSWERS, assignment, assignment.students)
        return []
    extra = ANSWERS.with_stem(f"answers-from-{first + 1}")
    write_answers_table(update.draft / extra, assignment, assignment.students[first:])
    return [f"{ANSWERS.as_posix()} has answers in it, so the new rows are in {extra.as_posix()}."]


def _print_added(update: written_files.Update, assignment: Assignment, first: int, track: Track) -> list[str]:
    """Print the class again, and the students from the place `first` on by themselves."""
    notes = print_all(update.draft, update.folder, assignment, track, first)
    withdraw_unprinted(update)
    name = added_name(assignment, first, len(assignment.students))
    if not name:
        return notes
    labels = ", ".join(student.label for student in assignment.students[first:])
    notes.append(f"Added {labels}. Their sheets alone are in handout/added, and solutions in teacher/added, as {name}.")
    return notes + _add_answer_rows(update, assignment, first)


def add(
    folder: str | Path, students: Students, *, resit: bool = False, new: bool = False, track: Track = untracked
) -> Issued:
    """Add the newcomers in a class list or, with `resit`, give those in it a fresh sheet. No other sheet changes.

    If a listed name is the same as or like that of a student who has a sheet, `new` says that they are another person.
    """
    folder = Path(folder)
    with folders.locked(folder) as assignment:
        if not assignment.students:
            raise ChainmarkError(f"{folder}: this assignment has no class list, so give a newcomer any of its versions")
        check_keys(assignment)
        listed, quiz, first = listed_class(students), quiz_contents(assignment), len(assignment.students)
        if (folder / _ADDING).exists():
            first = folders.read_json(folder / _ADDING, _Adding).first
        if resit:
            joining = resitting(assignment, listed.students, first)
        else:
            joining = newcomers(assignment, listed.students, first, new=new)
        seat(assignment, current_bank(assignment), joining, track)
        with updating_with_results(folder, assignment, track) as update:
            notes = _print_added(update, assignment, first, track)
            if quiz_contents(assignment) != quiz:
                withdraw_quizzes(update)
            folders.write_json(folder / _ADDING, _Adding(FORMAT, first))
        (folder / _ADDING).unlink()
    skipped = len(listed.students) - len(assignment.students[first:])
    if skipped > 0:
        notes.append(f"{skipped} of those listed already had a sheet, or had been removed.")
    return Issued(folder, assignment, listed.notes + notes + update.notes + class_notes(assignment))
