"""Adds newcomers and resits to an assignment."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark.api.handouts import (
    ANSWERS,
    holds_answers,
    print_all,
    write_answers_table,
)
from chainmark.api.reprinting import quiz_contents, withdraw_quizzes
from chainmark.api.seating import Issued, class_notes, seat
from chainmark.generator.issue.assignment import FORMAT, Assignment, Student
from chainmark.generator.issue.drift import check_keys
from chainmark.generator.issue.rewording import current_bank
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.results.publishing import updating_with_results
from chainmark.roster.class_list import Students, read_class
from chainmark.roster.names import fold, loose
from chainmark.store import folder as folders
from chainmark.store import written_files

_ADDING = ".adding.json"


class _Adding(Struct):
    """Left behind by an `add` that was cut short, so that the next one finishes its job."""

    format: int
    first: int
    """The place of the first student whose separate sheet is still to be written."""


def _already_there(assignment: Assignment, listed: list[Student]) -> Iterator[tuple[Student, Student | None]]:
    """Pair each listed student with their first sitting, if they have one."""
    by_key: dict[str, list[Student]] = {}
    for each in (student for student in assignment.students if student.sitting == 1):
        for key in {
            fold(each.label),
            fold(each.name),
            "~" + loose(each.name),
            "#" + fold(each.id).lstrip("0"),
            "@" + fold(each.email),
        } - {"#", "@"}:
            by_key.setdefault(key, []).append(each)
    claimed: set[str] = set()
    for student in listed:
        sure = by_key.get("#" + fold(student.id).lstrip("0"), []) + by_key.get("@" + fold(student.email), [])
        named = by_key.get(fold(student.name), [])
        if not named and "," in student.name:  # only a comma shows that a name is turned round, unlike Li Wang
            named = by_key.get("~" + loose(student.name), [])
        unrefuted = [each for each in named if not (student.id and each.id) and not (student.email and each.email)]
        match = next((each for each in sure or unrefuted if each.label not in claimed), None)
        claimed.add(match.label if match else "")
        yield student, match


def _resitting(assignment: Assignment, pairs: list[tuple[Student, Student | None]]) -> list[Student]:
    again = []
    for student, first in pairs:
        if first is None:
            alike = [each.name for each in assignment.students if loose(each.name) == loose(student.name)]
            advice = f'did you mean "{alike[0]}"?' if alike else "check the spelling"
            raise ChainmarkError(f'"{student.name}" is not in this assignment, so cannot resit it; {advice}')
        if first.label != first.name == student.name and not (student.id or student.email):
            raise ChainmarkError(
                f'several students are called "{student.name}"; give an id, or write, say, "{first.label}"'
            )
        sitting = 2 + sum(each.person == first.label and each.sitting > 1 for each in assignment.students)
        if sitting == 2:
            label = assignment.language.phrase("{name} (resit)", name=first.label)
        else:
            label = assignment.language.phrase("{name} (resit {number})", name=first.label, number=sitting - 1)
        again.append(replace(first, label=label, sitting=sitting, first_label=first.label))
    return again


def _add_answer_rows(update: written_files.Update, assignment: Assignment, first: int) -> list[str]:
    with folders.naming_if_open(update.folder / ANSWERS):
        in_use = holds_answers(update.folder / ANSWERS)
    if not in_use:
        write_answers_table(update.draft / ANSWERS, assignment, assignment.students)
        return []
    extra = ANSWERS.with_stem(f"answers-from-{first + 1}")
    write_answers_table(update.draft / extra, assignment, assignment.students[first:])
    return [f"{ANSWERS.as_posix()} has answers in it, so the new rows are in {extra.as_posix()}."]


def _print_added(update: written_files.Update, assignment: Assignment, first: int, track: Track) -> list[str]:
    """Print the class again, and the students from the place `first` on by themselves."""
    notes = print_all(update.draft, update.folder, assignment, track, first)
    if first == len(assignment.students):
        return notes
    update.retire("handout/added")
    labels = ", ".join(student.label for student in assignment.students[first:])
    notes.append(f"Added {labels}. Their sheets alone are in handout/added.")
    return notes + _add_answer_rows(update, assignment, first)


def _joining(assignment: Assignment, listed: list[Student], first: int, resit: bool) -> list[Student]:
    """Return who needs a sheet. Those from the place `first` on were given theirs by an `add` that was cut short."""
    pairs = list(_already_there(assignment, listed))
    if not resit:
        return [student for student, earlier in pairs if earlier is None]
    seated = {student.person for student in assignment.students[first:] if student.sitting > 1}
    return [student for student in _resitting(assignment, pairs) if student.person not in seated]


def add(folder: str | Path, students: Students, *, resit: bool = False, track: Track = untracked) -> Issued:
    """Add the newcomers in a class list or, with `resit`, give those in it a fresh sheet. No other sheet changes."""
    folder = Path(folder)
    with folders.locked(folder) as assignment:
        if not assignment.students:
            raise ChainmarkError(f"{folder}: this assignment has no class list, so give a newcomer any of its versions")
        check_keys(assignment)
        listed, quiz, first = read_class(students), quiz_contents(assignment), len(assignment.students)
        if (folder / _ADDING).exists():
            first = folders.read_json(folder / _ADDING, _Adding).first
        seat(assignment, current_bank(assignment), _joining(assignment, listed.students, first, resit), track)
        with updating_with_results(folder, assignment, track) as update:
            notes = _print_added(update, assignment, first, track)
            if quiz_contents(assignment) != quiz:
                withdraw_quizzes(update)
            folders.write_json(folder / _ADDING, _Adding(FORMAT, first))
        (folder / _ADDING).unlink()
    skipped = len(listed.students) - len(assignment.students[first:])
    if skipped > 0:
        notes.append(f"{skipped} of those listed already had a sheet. For a fresh one, add them as a resit.")
    return Issued(folder, assignment, listed.notes + notes + update.notes + class_notes(assignment))
