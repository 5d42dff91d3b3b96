"""Makes an assignment folder, adds students to it, and prints it again."""

import secrets
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark import folder as folders
from chainmark.class_lists import Students, read_class
from chainmark.generator import issuing
from chainmark.generator.assignment import MAX_STUDENTS, Assignment, Student
from chainmark.generator.bank.library import load_bank
from chainmark.generator.bank.model import Bank
from chainmark.generator.progress import Track, untracked
from chainmark.generator.render.printing import FORMATS, check_choices, latex_notes
from chainmark.generator.rewording import current_bank, reword
from chainmark.generator.selection import select
from chainmark.grader.errors import ChainmarkError
from chainmark.handouts import ANSWERS, copy_templates, holds_answers, print_all, write_answers_table
from chainmark.roster import fold, labelled, loose, name_counts


class Issued(Struct, frozen=True):
    folder: Path
    assignment: Assignment
    notes: list[str]
    """What the teacher should know, such as a pool of variants that ran out."""


def _owner(student: Student) -> str:
    """Return what a student's numbers are drawn from, besides the seed."""
    return f"{fold(student.name)}\0{fold(student.id or student.email or student.label)}\0{student.sitting}"


def _seat(assignment: Assignment, bank: Bank, joining: list[Student], track: Track) -> None:
    """Give each joining student a sheet: a new one of their own, or the least used version."""
    if len(assignment.students) + len(joining) > MAX_STUDENTS:
        raise ChainmarkError(f"the class would be over the limit of {MAX_STUDENTS:,} students")
    joining = labelled(joining, assignment.students)
    own = [student for student in joining if assignment.versions is None or student.sitting > 1]
    places = {student.label: len(assignment.sheets) + index for index, student in enumerate(own)}
    if own:
        issuing.deal_sheets(assignment, bank, [_owner(student) for student in own], track)
    turn = sum(student.sitting == 1 for student in assignment.students)
    for index, student in enumerate(student for student in joining if student.label not in places):
        places[student.label] = (turn + index) % (assignment.versions or 1)
    assignment.students += [replace(student, sheet=places[student.label]) for student in joining]


def deal(
    bank: Bank | str | Path,
    *,
    students: Students | None = None,
    versions: int | None = None,
    seed: int | str | None = None,
    skills: Sequence[str] = (),
    difficulties: Sequence[str] = (),
    questions: int | None = None,
    track: Track = untracked,
) -> Assignment:
    """Return a new assignment, without writing anything."""
    loaded = load_bank(bank)
    joining = [] if students is None else read_class(students).students
    if versions is not None and not 0 < versions <= MAX_STUDENTS:
        raise ChainmarkError(f"the number of versions must be from 1 up to the limit of {MAX_STUDENTS:,}")
    seed = str(secrets.randbits(64) if seed is None else seed)
    versions = versions or (None if joining else 1)
    chosen = select(loaded, seed, skills, difficulties, questions)
    assignment = issuing.start_assignment(loaded, chosen, seed, versions, sorted(map(_owner, joining)))
    if versions:
        issuing.deal_sheets(assignment, loaded, [f"version {number:06}" for number in range(versions)], track)
    _seat(assignment, loaded, joining, track)
    return assignment


def _notes(assignment: Assignment) -> list[str]:
    names = name_counts(assignment.students)
    namesakes = [
        student.label + f" is {student.id or student.email}" * bool(student.id or student.email)
        for student in assignment.students
        if student.sitting == 1 and names[fold(student.name)] > 1
    ]
    shared = [f"Some students share a name, and are numbered in class-list order: {'; '.join(namesakes[:20])}."]
    return issuing.reuse_notes(assignment) + latex_notes(assignment) + shared * bool(namesakes)


def new(
    bank: Bank | str | Path,
    out: str | Path,
    *,
    students: Students | None = None,
    versions: int | None = None,
    seed: int | str | None = None,
    formats: Sequence[str] = FORMATS,
    paper: str = "a4",
    skills: Sequence[str] = (),
    difficulties: Sequence[str] = (),
    questions: int | None = None,
    templates: str | Path | None = None,
    track: Track = untracked,
) -> Issued:
    """Make an assignment in the new folder `out`, from a bank's path or built-in name.

    With `students`, each gets a sheet of their own, or one of `versions` sheets. Without, `versions` sheets are made.
    """
    formats = check_choices(formats, paper)
    listed = None if students is None else read_class(students)
    with folders.creating(Path(out)) as draft:
        if templates is not None:
            copy_templates(Path(templates), draft / "templates")
        assignment = deal(
            bank,
            students=listed,
            versions=versions,
            seed=seed,
            skills=skills,
            difficulties=difficulties,
            questions=questions,
            track=track,
        )
        assignment.formats, assignment.paper = formats, paper
        print_all(draft, assignment, folders.own_templates(draft), track)
        write_answers_table(draft / ANSWERS, assignment, assignment.students)
    notes = listed.notes if listed else []
    return Issued(Path(out), assignment, notes + _notes(assignment))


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
        }:
            by_key.setdefault(key, []).extend([each] * (key not in ("#", "@")))
    claimed: set[str] = set()
    for student in listed:
        sure = by_key.get("#" + fold(student.id).lstrip("0"), []) + by_key.get("@" + fold(student.email), [])
        # Only a comma shows that a name is turned round: Wang Li and Li Wang may be two people.
        turned = by_key.get("~" + loose(student.name), []) * ("," in student.name)
        named = by_key.get(fold(student.name)) or turned
        unrefuted = [each for each in named if not (student.id and each.id) and not (student.email and each.email)]
        match = next((each for each in sure or unrefuted if each.label not in claimed), None)
        claimed.add(match.label if match else "")
        yield student, match


def _resitting(assignment: Assignment, pairs: list[tuple[Student, Student | None]]) -> list[Student]:
    again = []
    for student, first in pairs:
        if first is None:
            raise ChainmarkError(f'"{student.name}" is not in this assignment, so cannot resit it; check the spelling')
        if first.label != first.name == student.name and not (student.id or student.email):
            raise ChainmarkError(
                f'several students are called "{student.name}"; give an id, or write, say, "{first.label}"'
            )
        sitting = 2 + sum(each.person == first.label and each.sitting > 1 for each in assignment.students)
        again.append(replace(first, label=f"{first.label} (resit{f' {sitting - 1}' * (sitting > 2)})", sitting=sitting))
    return again


def add(folder: str | Path, students: Students, *, resit: bool = False, track: Track = untracked) -> Issued:
    """Add the newcomers in a class list or, with `resit`, give those in it a fresh sheet. No other sheet changes."""
    folder = Path(folder)
    with folders.locked(folder) as assignment, folders.updating(folder) as draft:
        before = len(assignment.students)
        if not before:
            raise ChainmarkError(f"{folder}: this assignment has no class list, so give a newcomer any of its versions")
        listed = read_class(students)
        pairs = list(_already_there(assignment, listed.students))
        joining = _resitting(assignment, pairs) if resit else [student for student, first in pairs if first is None]
        _seat(assignment, current_bank(assignment), joining, track)
        print_all(draft, assignment, folders.own_templates(folder), track, before if joining else 0)
        added = assignment.students[before:]
        notes = [
            f"Added {', '.join(student.label for student in added)}. Their sheets alone are in handout/added."
        ] * bool(added)
        if len(added) < len(pairs):
            notes.append(
                f"{len(pairs) - len(added)} of those listed already had a sheet. For a fresh one, add them as a resit."
            )
        if not holds_answers(folder / ANSWERS):
            write_answers_table(draft / ANSWERS, assignment, assignment.students)
        elif added:
            extra = ANSWERS.with_stem(f"answers-from-{before + 1}")
            write_answers_table(draft / extra, assignment, added)
            notes.append(f"{ANSWERS.as_posix()} has answers in it, so the new rows are in {extra.as_posix()}.")
    return Issued(folder, assignment, listed.notes + notes + _notes(assignment))


def render(
    folder: str | Path,
    bank: Bank | str | Path | None = None,
    *,
    formats: Sequence[str] = (),
    paper: str | None = None,
    templates: str | Path | None = None,
    track: Track = untracked,
) -> Issued:
    """Print an assignment again, with the wording of a corrected `bank` if one is given. No number changes."""
    folder = Path(folder)
    with folders.locked(folder) as assignment, folders.updating(folder) as draft:
        assignment.paper = paper or assignment.paper
        wanted = check_choices(formats or assignment.formats or FORMATS, assignment.paper)
        assignment.formats = tuple(name for name in FORMATS if name in (*wanted, *assignment.formats))
        if bank is not None:
            reword(assignment, load_bank(bank))
        if templates is not None:
            copy_templates(Path(templates), draft / "templates")
        print_all(draft, assignment, folders.own_templates(draft) or folders.own_templates(folder), track)
        if not (folder / ANSWERS).exists():
            write_answers_table(draft / ANSWERS, assignment, assignment.students)
        shutil.rmtree(folder / "handout" / "added", ignore_errors=True)
        if templates is not None:
            shutil.rmtree(folder / "templates", ignore_errors=True)
    kept = ["The wording is the new bank's. Every number, mark and tolerance is as it was first set."]
    return Issued(folder, assignment, kept * (bank is not None) + latex_notes(assignment))
