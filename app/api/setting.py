"""Makes an assignment folder."""

import secrets
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from chainmark.api.handouts import (
    ANSWERS,
    copy_templates,
    print_all,
    write_answers_table,
)
from chainmark.api.seating import Issued, class_notes, listed_class, owner, seat, set_large_print
from chainmark.generator.bank.library import load_bank
from chainmark.generator.bank.model import Bank
from chainmark.generator.issue import issuing
from chainmark.generator.issue.assignment import MAX_STUDENTS, Assignment
from chainmark.generator.progress import Track, untracked
from chainmark.generator.render.printing import USUAL_FORMATS, check_choices
from chainmark.generator.variants.selection import select
from chainmark.grader.errors import ChainmarkError
from chainmark.roster.class_list import Students
from chainmark.roster.names import clean
from chainmark.store import folder as folders
from chainmark.store import written_files


def deal(
    bank: Bank | str | Path,
    *,
    students: Students | None = None,
    versions: int | None = None,
    seed: int | str | None = None,
    skills: Sequence[str] = (),
    difficulties: Sequence[str] = (),
    syllabus: str | None = None,
    questions: int | None = None,
    language: str | None = None,
    track: Track = untracked,
) -> Assignment:
    """Return a new assignment, without writing anything."""
    loaded = load_bank(bank, language)
    joining = [] if students is None else listed_class(students).students
    if versions is not None and not 0 < versions <= MAX_STUDENTS:
        raise ChainmarkError(f"the number of versions must be from 1 up to the limit of {MAX_STUDENTS:,}")
    seed = str(secrets.randbits(64) if seed is None else seed)
    versions = versions or (None if joining else 1)
    chosen = select(loaded, seed, skills, difficulties, questions, syllabus)
    assignment = issuing.start_assignment(loaded, chosen, seed, versions, sorted(map(owner, joining)))
    assignment.made = date.today().isoformat()
    if versions:
        issuing.deal_sheets(assignment, loaded, [f"version {number:06}" for number in range(versions)], track)
    seat(assignment, loaded, joining, track)
    return assignment


def write_new(draft: Path, assignment: Assignment, track: Track) -> list[str]:
    """Fill the folder of a new assignment, and return notes for the teacher."""
    notes = print_all(draft, draft, assignment, track)
    write_answers_table(draft / ANSWERS, assignment, assignment.students)
    written_files.start_record(draft)
    return notes


def _name_of_class(students: Students | None) -> str:
    is_an_assignment = isinstance(students, str | Path) and Path(students).is_dir()
    return folders.load(Path(str(students))).group if is_an_assignment else ""


def new(
    bank: Bank | str | Path,
    out: str | Path,
    *,
    students: Students | None = None,
    versions: int | None = None,
    seed: int | str | None = None,
    formats: Sequence[str] = USUAL_FORMATS,
    paper: str = "a4",
    layout: str = "exam",
    large_print: Sequence[str] = (),
    class_name: str = "",
    skills: Sequence[str] = (),
    difficulties: Sequence[str] = (),
    syllabus: str | None = None,
    questions: int | None = None,
    language: str | None = None,
    templates: str | Path | None = None,
    track: Track = untracked,
) -> Issued:
    """Make an assignment in the new folder `out`, from a bank's path or built-in name.

    With `students`, each gets a sheet of their own, or one of `versions` sheets. Without, `versions` sheets are made.
    """
    formats = check_choices(formats, paper, layout)
    listed = None if students is None else listed_class(students)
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
            syllabus=syllabus,
            questions=questions,
            language=language,
            track=track,
        )
        assignment.formats, assignment.paper, assignment.layout = formats, paper, layout
        assignment.group = clean(class_name) or _name_of_class(students)
        set_large_print(assignment, large_print, wanted=True)
        printing_notes = write_new(draft, assignment, track)
    notes = listed.notes if listed else []
    return Issued(Path(out), assignment, notes + printing_notes + class_notes(assignment))
