"""Mends an assignment that has been set. No number, answer or mark is lost, and every change can be reversed."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from chainmark.api import enrolling
from chainmark.api.reprinting import print_again, withdraw_quizzes
from chainmark.api.seating import Issued
from chainmark.generator.issue.assignment import Assignment, Student, encode
from chainmark.generator.issue.drift import check_keys
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.markup import paragraph
from chainmark.results.publishing import updating_with_results
from chainmark.roster.names import clean
from chainmark.store import folder as folders
from chainmark.store import records as store
from chainmark.store.summaries import summaries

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


def _set_dropped(assignment: Assignment, number: int, *, dropped: bool) -> str:
    if not 1 <= number <= len(assignment.questions):
        raise ChainmarkError(f"there is no question {number}; give a number from 1 to {len(assignment.questions)}")
    question = assignment.questions[number - 1]
    question.dropped = dropped
    return f"Question {number}, {question.title}, {'is dropped' if dropped else 'counts'}."


def _check_something_is_left(assignment: Assignment) -> None:
    if assignment.students and not assignment.enrolled:
        raise ChainmarkError("that would leave no student; delete the assignment instead")
    if not assignment.marks:
        raise ChainmarkError("that would leave no question; delete the assignment instead")
    for student in assignment.enrolled:
        if not assignment.questions_on(assignment.sheets[student.sheet]):
            raise ChainmarkError(f"that would leave {student.label} with no question; remove them too")


def _in_a_quiz(assignment: Assignment) -> tuple[str, list[bool]]:
    return assignment.title, [question.dropped for question in assignment.questions]


def _pass_on(folder: Path, assignment: Assignment, before: Sequence[Student], track: Track) -> Iterator[str]:
    """Mend the same names, ids and emails in the follow-ups that stand beside an assignment."""
    pairs = zip(before, assignment.students, strict=True)
    changed = {old.label: new for old, new in pairs if old.sitting == 1 and _identity(old) != _identity(new)}
    if not changed:
        return
    home = folder.resolve().parent
    for each in summaries(path.parent for path in home.glob(f"*/{folders.ASSIGNMENT}")):
        theirs = {student.label: changed[student.label] for student in each.students if student.label in changed}
        if each.follows != assignment.id or not theirs:
            continue
        try:
            mend(
                home / each.name,
                rename={label: student.name for label, student in theirs.items()},
                ids={label: student.id for label, student in theirs.items()},
                emails={label: student.email for label, student in theirs.items()},
                track=track,
            )
        except ChainmarkError as error:
            yield f"The follow-up {each.name} could not be mended too: {error}."
        else:
            yield f"The follow-up {each.name} is mended too."


def _identity(student: Student) -> tuple[str, str, str]:
    return student.name, student.id, student.email


def mend(
    folder: str | Path,
    *,
    title: str | None = None,
    instructions: str | None = None,
    class_name: str | None = None,
    rename: Mapping[str, str] | None = None,
    ids: Mapping[str, str] | None = None,
    emails: Mapping[str, str] | None = None,
    remove: Sequence[str] = (),
    restore_students: Sequence[str] = (),
    drop: Sequence[int] = (),
    restore_questions: Sequence[int] = (),
    track: Track = untracked,
) -> Issued:
    """Change an assignment's headings, its students or its questions, and write again the files that this changes.

    `rename`, `ids` and `emails` give each new value by the student's present name. Questions go by their numbers.
    """
    folder = Path(folder)
    with folders.locked(folder) as assignment:
        check_keys(assignment)
        records, quiz, students = store.load(folder), _in_a_quiz(assignment), assignment.students
        records_as_they_were = encode(records)
        _mend_headings(assignment, title, instructions, class_name)
        enrolling.identify(assignment, ids or {}, emails or {})
        notes = [enrolling.bring_back(assignment, name) for name in restore_students]
        notes += [enrolling.remove(assignment, records, name) for name in remove]
        notes += [enrolling.rename(assignment, records, old, new) for old, new in (rename or {}).items()]
        notes += [_set_dropped(assignment, number, dropped=False) for number in restore_questions]
        notes += [_set_dropped(assignment, number, dropped=True) for number in drop]
        _check_something_is_left(assignment)
        if encode(records) != records_as_they_were:
            store.save(folder, records)
        with updating_with_results(folder, assignment, track) as update:
            notes += print_again(update, assignment, track)
            if _in_a_quiz(assignment) != quiz:
                withdraw_quizzes(update)
    return Issued(folder, assignment, [*notes, *update.notes, *_pass_on(folder, assignment, students, track)])
