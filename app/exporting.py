"""Writes an assignment as a quiz for an LMS."""

from collections.abc import Sequence
from pathlib import Path

from chainmark import folder as folders
from chainmark import setting
from chainmark.generator.assignment import Assignment
from chainmark.generator.bank.model import Bank
from chainmark.generator.issuing import reuse_notes
from chainmark.generator.lms import canvas, moodle, qti21
from chainmark.generator.lms.quiz import Quiz
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.handouts import write_record

TARGETS = {"moodle": (moodle.write, ".xml"), "canvas": (canvas.write, ".zip"), "qti21": (qti21.write, ".zip")}
USUAL_VERSIONS = 30


def _write(assignment: Assignment, to: str, out: Path, track: Track) -> list[str]:
    quiz = Quiz(assignment, track)
    with folders.replacing(out) as draft:
        TARGETS[to][0](quiz, draft)
        if quiz.empty:
            raise ChainmarkError("an LMS can mark none of these parts, so set them on paper. " + " ".join(quiz.notes()))
    return quiz.notes()


def export(
    source: Bank | str | Path,
    to: str,
    out: str | Path,
    *,
    folder: str | Path | None = None,
    versions: int | None = None,
    seed: int | str | None = None,
    skills: Sequence[str] = (),
    difficulties: Sequence[str] = (),
    questions: int | None = None,
    track: Track = untracked,
) -> setting.Issued:
    """Write the quiz `out` for "moodle", "canvas" or "qti21", from an assignment folder or straight from a bank.

    From a bank, `versions` variants are dealt, and the assignment is kept in `folder` (beside `out` unless given).
    """
    out = Path(out)
    if to not in TARGETS:
        raise ChainmarkError(f'"{to}" is not a format to export to; use {", ".join(TARGETS)}')
    if out.suffix.lower() != TARGETS[to][1]:
        raise ChainmarkError(f"{out}: an export for {to} must be named like quiz{TARGETS[to][1]}")
    if not isinstance(source, Bank) and Path(source).is_dir():
        if folder or versions or seed is not None or skills or difficulties or questions:
            raise ChainmarkError(
                f"{source}: this assignment is already dealt; to choose its variants, export from a bank"
            )
        assignment = folders.load(Path(source))
        return setting.Issued(Path(source), assignment, _write(assignment, to, out, track))
    home = Path(folder) if folder else out.with_name(f"{out.stem}-assignment")
    with folders.creating(home) as draft:
        assignment = setting.deal(
            source,
            versions=USUAL_VERSIONS if versions is None else versions,
            seed=seed,
            skills=skills,
            difficulties=difficulties,
            questions=questions,
            track=track,
        )
        write_record(draft, assignment)
        inside = out.resolve().is_relative_to(home.resolve())
        notes = _write(assignment, to, draft / out.resolve().relative_to(home.resolve()) if inside else out, track)
    return setting.Issued(home, assignment, notes + reuse_notes(assignment))
