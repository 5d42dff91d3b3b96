"""Tells the newcomers in a list from those who already have a sheet. Where that is not certain, it asks."""

from collections.abc import Iterator

from msgspec.structs import replace

from chainmark.api.seating import resit_label
from chainmark.generator.issue.assignment import Assignment, Student
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.newcomers import look_alikes
from chainmark.roster.names import fold, loose, without_number

Matches = list[tuple[Student, Student | None]]
"""Each listed student, with their first sitting if they have one."""


def _keys(student: Student) -> set[str]:
    names = {student.label, student.name, *student.former, *map(without_number, student.former)}
    known_by = {"#" + fold(student.id).lstrip("0"), "@" + fold(student.email)} - {"#", "@"}
    return {*map(fold, names), "~" + loose(student.name), *known_by}


def _may_be_one(listed: Student, present: Student) -> bool:
    """Whether only their names can tell, as they have no ids or emails to compare."""
    return not (listed.id and present.id) and not (listed.email and present.email)


def _already_there(assignment: Assignment, listed: list[Student]) -> Iterator[tuple[Student, Student | None]]:
    by_key: dict[str, list[Student]] = {}
    for each in (student for student in assignment.students if student.sitting == 1):
        for key in _keys(each):
            by_key.setdefault(key, []).append(each)
    claimed: set[str] = set()
    for student in listed:
        sure = by_key.get("#" + fold(student.id).lstrip("0"), []) + by_key.get("@" + fold(student.email), [])
        named = by_key.get(fold(student.name), [])
        if not named and "," in student.name:  # only a comma shows that a name is turned round, unlike Li Wang
            named = by_key.get("~" + loose(student.name), [])
        unrefuted = [each for each in named if _may_be_one(student, each)]
        match = next((each for each in sure or unrefuted if each.label not in claimed), None)
        claimed.add(match.label if match else "")
        yield student, match


def _spelt_otherwise(assignment: Assignment, pairs: Matches) -> Iterator[str]:
    """Yield a question about each newcomer whose name is like that of a student whom the list does not account for."""
    listed = {first.label for _, first in pairs if first}
    unlisted = [each for each in assignment.students if each.sitting == 1 and each.label not in listed]
    everyone = unlisted + [student for student, first in pairs if first is None]
    for group in look_alikes({place: student.name for place, student in enumerate(everyone)}):
        present = [everyone[place] for place in group if place < len(unlisted)]
        for new in (everyone[place] for place in group if place >= len(unlisted)):
            yield from (f'is "{new.name}" the same as "{old.label}"?' for old in present if _may_be_one(new, old))


def _is_whole_class(assignment: Assignment, pairs: Matches) -> bool:
    matched = sum(first is not None for _, first in pairs)
    return len(pairs) > 1 and 2 * matched > sum(each.sitting == 1 for each in assignment.enrolled)


def _was_removed(student: Student) -> ChainmarkError:
    return ChainmarkError(f'"{student.label}" was removed; bring them back under Mend, or with mend --restore-student')


def newcomers(assignment: Assignment, listed: list[Student], first: int, *, new: bool) -> list[Student]:
    """Return who needs a sheet. With `new`, the teacher has said that those in doubt do.

    Those from the place `first` on were given theirs by an `add` that was cut short.
    """
    pairs = list(_already_there(assignment, listed))
    just_seated = assignment.students[first:]
    pairs = [(student, earlier) for student, earlier in pairs if earlier not in just_seated]
    present = [] if _is_whole_class(assignment, pairs) else [(each, old) for each, old in pairs if old]
    if not new and (removed := [old for _, old in present if old.removed]):
        raise _was_removed(removed[0])
    namesakes = [(student, old) for student, old in present if _may_be_one(student, old)]
    doubts = list(dict.fromkeys(_spelt_otherwise(assignment, pairs)))
    doubts += [f'is "{student.name}" the "{old.label}" who already has a sheet?' for student, old in namesakes]
    if doubts and not new:
        raise ChainmarkError(
            f"nobody was added: {' '.join(doubts[:5])} If so, take them off the list, and mend the name if it is"
            ' misspelt. If not, tick "different people", or give --new'
        )
    return [student for student, old in pairs if old is None or (student, old) in namesakes]


def resitting(assignment: Assignment, listed: list[Student], first: int) -> list[Student]:
    """Return a further sitting for each listed student who was not just given one, from the place `first` on."""
    seated = {student.person for student in assignment.students[first:] if student.sitting > 1}
    again = []
    for student, earlier in _already_there(assignment, listed):
        if earlier and earlier.removed:
            raise _was_removed(earlier)
        if earlier is None:
            alike = [each.name for each in assignment.enrolled if loose(each.name) == loose(student.name)]
            advice = f'did you mean "{alike[0]}"?' if alike else "check the spelling"
            raise ChainmarkError(f'"{student.name}" is not in this assignment, so cannot resit it; {advice}')
        if earlier.label != earlier.name == student.name and not (student.id or student.email):
            raise ChainmarkError(
                f'several students are called "{student.name}"; give an id, or write, say, "{earlier.label}"'
            )
        if earlier.label not in seated:
            sitting = 2 + sum(each.person == earlier.label and each.sitting > 1 for each in assignment.students)
            label = resit_label(earlier.label, sitting, assignment.language)
            again.append(replace(earlier, label=label, sitting=sitting, first_label=earlier.label, former=()))
    return again
