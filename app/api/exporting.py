"""Writes an assignment as a quiz for an LMS."""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from chainmark.api.handouts import write_record
from chainmark.api.seating import Issued
from chainmark.api.setting import deal
from chainmark.generator.bank.advice import wording_notes
from chainmark.generator.bank.model import Bank
from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.issue.drift import check_keys
from chainmark.generator.issue.issuing import reuse_notes
from chainmark.generator.lms import canvas, moodle, qti21
from chainmark.generator.lms.quiz import Quiz
from chainmark.generator.progress import Track, untracked
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.language import language_of
from chainmark.store import folder as folders
from chainmark.store import quizzes, written_files

TARGETS = {"moodle": (moodle.write, ".xml"), "canvas": (canvas.write, ".zip"), "qti21": (qti21.write, ".zip")}
_MARKED_HERE = ("moodle", "canvas")
USUAL_VERSIONS = 30


def _write(folder: Path, assignment: Assignment, to: str, path: Path, track: Track) -> list[str]:
    quiz = Quiz(assignment, track)
    TARGETS[to][0](quiz, path)
    if quiz.empty:
        raise ChainmarkError("an LMS can mark none of these parts, so set them on paper. " + " ".join(quiz.notes()))
    if to in _MARKED_HERE:
        quizzes.record(folder, to, quiz.layout)
    return quiz.notes()


def _in_use(out: Path) -> ChainmarkError:
    return ChainmarkError(
        f"{out}: this already exists and is not this assignment's quiz, so it is not overwritten; choose another name"
    )


def _is_quiz_of(path: Path, assignment: Assignment) -> bool:
    """Recognise an export by the codes in it, as it may have been edited since, or made before a record was kept."""
    if not path.is_file():
        return False
    if path.suffix.lower() == ".xml":
        codes = re.findall(rb"<idnumber>([^<]*?)(?:-\d+)?</idnumber>", path.read_bytes())
        return bool(codes) and set(codes) <= {sheet.code.encode() for sheet in assignment.sheets}
    try:
        with zipfile.ZipFile(path) as package:
            return assignment.id.encode() in package.read("imsmanifest.xml")
    except (zipfile.BadZipFile, KeyError):
        return False


def _put_new(quiz: Path, out: Path) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    try:
        out.touch(exist_ok=False)  # of two writers, only one can
    except FileExistsError:
        raise _in_use(out) from None
    quiz.replace(out)


def _record(folder: Path, quiz: Path, out: Path) -> None:
    record, digest = written_files.load(folder), written_files.digest(quiz)
    if digest not in record.exports:
        record.exports.append(digest)
    if out.resolve().is_relative_to(folder.resolve()):
        record.files.setdefault(out.resolve().relative_to(folder.resolve()).as_posix(), []).append(digest)
    written_files.save(folder, record)


def _export_dealt(folder: Path, to: str, out: Path, language: str | None, track: Track) -> Issued:
    with folders.locked(folder) as assignment, folders.scratch(out.parent) as scratch, folders.naming_if_open(out):
        if language and language_of(language.lower()) is not assignment.language:
            raise ChainmarkError(
                f"{folder}: this assignment was set in {assignment.language.grammar.name}; for another language, export"
                " from a bank"
            )
        check_keys(assignment)
        unchanged = written_files.digest(out) in written_files.load(folder).exports
        earlier = unchanged or _is_quiz_of(out, assignment)
        if out.exists() and not earlier:
            raise _in_use(out)
        quiz = scratch / out.name
        notes = _write(folder, assignment, to, quiz, track)
        if earlier and not unchanged and written_files.digest(out) != written_files.digest(quiz):
            kept = out.rename(written_files.unused_name(out, "earlier"))
            notes.append(f'You may have changed the earlier {out.name}, so it is kept beside it as "{kept.name}".')
        _record(folder, quiz, out)
        if earlier:
            quiz.replace(out)
        else:
            _put_new(quiz, out)
    return Issued(folder, assignment, notes)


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
    syllabus: str | None = None,
    questions: int | None = None,
    language: str | None = None,
    track: Track = untracked,
) -> Issued:
    """Write the quiz `out` for "moodle", "canvas" or "qti21", from an assignment folder or straight from a bank.

    From a bank, `versions` variants are dealt, and the assignment is kept in `folder` (beside `out` unless given).
    """
    out = Path(out)
    if to not in TARGETS:
        raise ChainmarkError(f'"{to}" is not a format to export to; use {", ".join(TARGETS)}')
    if out.suffix.lower() != TARGETS[to][1]:
        raise ChainmarkError(f"{out}: an export for {to} must be named like quiz{TARGETS[to][1]}")
    if not isinstance(source, Bank) and Path(source).is_dir():
        if folder or versions or seed is not None or skills or difficulties or syllabus or questions:
            raise ChainmarkError(
                f"{source}: this assignment is already dealt; to choose its variants, export from a bank"
            )
        return _export_dealt(Path(source), to, out, language, track)
    if out.exists():
        raise _in_use(out)
    home = Path(folder) if folder else out.with_name(f"{out.stem}-assignment")
    # The quiz is put in place last, as it is no use without its assignment. It may belong inside that folder.
    inside = out.resolve().is_relative_to(home.resolve())
    with folders.scratch(home.resolve().parent if inside else out.parent) as scratch:
        with folders.creating(home) as draft:
            assignment = deal(
                source,
                versions=USUAL_VERSIONS if versions is None else versions,
                seed=seed,
                skills=skills,
                difficulties=difficulties,
                syllabus=syllabus,
                questions=questions,
                language=language,
                track=track,
            )
            write_record(draft, assignment)
            written_files.start_record(draft)
            notes = _write(draft, assignment, to, scratch / out.name, track)
        _record(home, scratch / out.name, out)
        _put_new(scratch / out.name, out)
    notes += wording_notes([question.stories for question in assignment.questions])
    return Issued(home, assignment, notes + reuse_notes(assignment))
