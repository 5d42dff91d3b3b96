"""Makes an assignment folder, adds students to it, and prints it again."""

import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark.api.handouts import (
    ANSWERS,
    copy_templates,
    holds_answers,
    print_all,
    template_places,
    write_answers_table,
)
from chainmark.generator.bank.library import load_bank
from chainmark.generator.bank.model import Bank
from chainmark.generator.issue import issuing
from chainmark.generator.issue.assignment import FORMAT, MAX_STUDENTS, Assignment, Student
from chainmark.generator.issue.rewording import current_bank, reword
from chainmark.generator.progress import Track, untracked
from chainmark.generator.render.printing import FORMATS, check_choices, latex_notes
from chainmark.generator.variants.selection import select
from chainmark.grader.errors import ChainmarkError
from chainmark.results.publishing import updating_with_results
from chainmark.roster.class_list import Students, read_class
from chainmark.roster.names import fold, labelled, loose, name_counts
from chainmark.store import folder as folders
from chainmark.store import written

_ADDING = ".adding.json"
_ADDED_SHEETS = ("worksheet.pdf", "worksheet.html", "worksheet.tex")
_QUIZZES = ("quiz-moodle.xml", "quiz-canvas.zip", "quiz-qti21.zip")


class _Adding(Struct):
    """Left behind by an `add` that was cut short, so that the next one finishes its job."""

    format: int
    first: int
    """The place of the first student whose separate sheet is still to be written."""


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
    language: str | None = None,
    track: Track = untracked,
) -> Assignment:
    """Return a new assignment, without writing anything."""
    loaded = load_bank(bank, language)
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


def _told_apart(student: Student) -> str:
    known_by = student.id or student.email
    return f"{student.label} is {known_by}" if known_by else student.label


def _notes(assignment: Assignment) -> list[str]:
    notes = issuing.reuse_notes(assignment) + latex_notes(assignment)
    names = name_counts(assignment.students)
    namesakes = [each for each in assignment.students if each.sitting == 1 and names[fold(each.name)] > 1]
    if namesakes:
        listed = "; ".join(map(_told_apart, namesakes[:20]))
        notes.append(f"Some students share a name, and are numbered in class-list order: {listed}.")
    return notes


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
    language: str | None = None,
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
            language=language,
            track=track,
        )
        assignment.formats, assignment.paper = formats, paper
        print_all(draft, assignment, folders.own_templates(draft), track)
        write_answers_table(draft / ANSWERS, assignment, assignment.students)
        written.start_record(draft)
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
            raise ChainmarkError(f'"{student.name}" is not in this assignment, so cannot resit it; check the spelling')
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


def _quiz_contents(assignment: Assignment) -> tuple[str, list[int]]:
    """Return what an exported quiz depends on: the wording, and how many variants each question has."""
    return assignment.corrected or assignment.bank, [len(question.variants) for question in assignment.questions]


def _withdraw_quizzes(update: written.Update) -> None:
    if update.retire("exports", *_QUIZZES) or update.record.exports:
        update.notes.append("Any quiz that you exported before this change is out of date; export it again.")


def _add_answer_rows(update: written.Update, assignment: Assignment, first: int) -> list[str]:
    with folders.naming_if_open(update.folder / ANSWERS):
        in_use = holds_answers(update.folder / ANSWERS)
    if not in_use:
        write_answers_table(update.draft / ANSWERS, assignment, assignment.students)
        return []
    extra = ANSWERS.with_stem(f"answers-from-{first + 1}")
    write_answers_table(update.draft / extra, assignment, assignment.students[first:])
    return [f"{ANSWERS.as_posix()} has answers in it, so the new rows are in {extra.as_posix()}."]


def _print_added(update: written.Update, assignment: Assignment, first: int, track: Track) -> list[str]:
    """Print the class again, and the students from the place `first` on by themselves."""
    print_all(update.draft, assignment, folders.own_templates(update.folder), track, first)
    if first == len(assignment.students):
        return []
    update.retire("handout/added")
    labels = ", ".join(student.label for student in assignment.students[first:])
    return [f"Added {labels}. Their sheets alone are in handout/added.", *_add_answer_rows(update, assignment, first)]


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
        listed, quiz, first = read_class(students), _quiz_contents(assignment), len(assignment.students)
        if (folder / _ADDING).exists():
            first = folders.read_json(folder / _ADDING, _Adding).first
        _seat(assignment, current_bank(assignment), _joining(assignment, listed.students, first, resit), track)
        with updating_with_results(folder, assignment, track) as update:
            notes = _print_added(update, assignment, first, track)
            if _quiz_contents(assignment) != quiz:
                _withdraw_quizzes(update)
            folders.write_json(folder / _ADDING, _Adding(FORMAT, first))
        (folder / _ADDING).unlink()
    skipped = len(listed.students) - len(assignment.students[first:])
    if skipped > 0:
        notes.append(f"{skipped} of those listed already had a sheet. For a fresh one, add them as a resit.")
    return Issued(folder, assignment, listed.notes + notes + update.notes + _notes(assignment))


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
    notes = []
    with folders.locked(folder) as assignment, updating_with_results(folder, assignment, track) as update:
        draft, quiz = update.draft, _quiz_contents(assignment)
        assignment.paper = paper or assignment.paper
        wanted = check_choices(formats or assignment.formats or FORMATS, assignment.paper)
        assignment.formats = tuple(name for name in FORMATS if name in (*wanted, *assignment.formats))
        if bank is not None:
            reword(assignment, load_bank(bank, assignment.language.code))
            notes.append("The wording is the new bank's. Every number, mark and tolerance is as it was first set.")
        if templates is not None:
            copy_templates(Path(templates), draft / "templates")
            update.retire("templates", *template_places())
        print_all(draft, assignment, folders.own_templates(draft) or folders.own_templates(folder), track)
        if not (folder / ANSWERS).exists():
            write_answers_table(draft / ANSWERS, assignment, assignment.students)
        update.retire("handout/added", *_ADDED_SHEETS)
        if _quiz_contents(assignment) != quiz:
            _withdraw_quizzes(update)
    return Issued(folder, assignment, notes + update.notes + latex_notes(assignment))
