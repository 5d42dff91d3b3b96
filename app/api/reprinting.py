"""Prints an assignment again, and withdraws the quizzes that this outdates."""

from collections.abc import Sequence
from pathlib import Path

from chainmark.api.handouts import (
    ANSWERS,
    copy_templates,
    holds_answers,
    print_all,
    template_places,
    withdraw_unprinted,
    write_answers_table,
)
from chainmark.api.seating import Issued, set_large_print
from chainmark.generator.bank.library import load_bank
from chainmark.generator.bank.model import Bank
from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.issue.drift import check_keys
from chainmark.generator.issue.rewording import reword
from chainmark.generator.progress import Track, untracked
from chainmark.generator.render.printing import FORMATS, USUAL_FORMATS, check_choices, latex_notes
from chainmark.results.publishing import updating_with_results
from chainmark.store import folder as folders
from chainmark.store import written_files

_QUIZZES = ("quiz-moodle.xml", "quiz-canvas.zip", "quiz-qti21.zip")


def quiz_contents(assignment: Assignment) -> tuple[str, list[int]]:
    """Return what an exported quiz depends on: the wording, and how many variants each question has."""
    return assignment.corrected or assignment.bank, [len(question.variants) for question in assignment.questions]


def withdraw_quizzes(update: written_files.Update) -> None:
    if update.retire("exports", *_QUIZZES) or update.record.exports:
        update.notes.append("Any quiz that you exported before this change is out of date; export it again.")


def print_again(update: written_files.Update, assignment: Assignment, track: Track) -> list[str]:
    """Put in an update all that is printed from an assignment, and return notes for the teacher."""
    notes = print_all(update.draft, update.folder, assignment, track)
    with folders.naming_if_open(update.folder / ANSWERS):
        if not holds_answers(update.folder / ANSWERS):
            write_answers_table(update.draft / ANSWERS, assignment, assignment.students)
    withdraw_unprinted(update)
    return notes


def render(
    folder: str | Path,
    bank: Bank | str | Path | None = None,
    *,
    formats: Sequence[str] = (),
    paper: str | None = None,
    layout: str | None = None,
    large_print: Sequence[str] = (),
    usual_print: Sequence[str] = (),
    templates: str | Path | None = None,
    track: Track = untracked,
) -> Issued:
    """Print an assignment again, with the wording of a corrected `bank` if one is given. No number changes."""
    folder = Path(folder)
    notes = []
    with folders.locked(folder) as assignment, updating_with_results(folder, assignment, track) as update:
        check_keys(assignment)
        draft, quiz = update.draft, quiz_contents(assignment)
        assignment.paper = paper or assignment.paper
        assignment.layout = layout or assignment.layout
        set_large_print(assignment, usual_print, wanted=False)
        set_large_print(assignment, large_print, wanted=True)
        wanted = check_choices(formats or assignment.formats or USUAL_FORMATS, assignment.paper, assignment.layout)
        assignment.formats = tuple(name for name in FORMATS if name in (*wanted, *assignment.formats))
        if bank is not None:
            reword(assignment, load_bank(bank, assignment.language.code))
            notes.append("The wording is the new bank's. Every number, mark and tolerance is as it was first set.")
        if templates is not None:
            copy_templates(Path(templates), draft / "templates")
            update.retire("templates", *template_places())
        notes += print_again(update, assignment, track)
        if quiz_contents(assignment) != quiz:
            withdraw_quizzes(update)
    return Issued(folder, assignment, notes + update.notes + latex_notes(assignment))
