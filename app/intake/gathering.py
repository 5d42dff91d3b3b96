"""Turns files, folders and zips into submissions."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from msgspec import Struct

from chainmark.generator.assignment import Assignment
from chainmark.generator.files import MAX_FILE, read_bytes, to_text, too_large
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.shapes.base import MAX_ANSWER_LENGTH
from chainmark.intake import downloads
from chainmark.intake.codes import PREFIX, read_codes
from chainmark.intake.tables import header_score, part_headings, read_table
from chainmark.records import Submission
from chainmark.roster import clean
from chainmark.spreadsheets import find_tables, grids, is_workbook

Answers = str | Path | tuple[str, bytes]
"""The path of a file, folder or zip, or a file's name with its contents."""


class Gathered(Struct):
    submissions: list[Submission] = []
    files: list[tuple[str, bytes]] = []
    """Each file that held answers, to be kept as it came."""
    notes: list[str] = []


def _hidden(parts: Sequence[str]) -> bool:
    return any(
        (part.startswith((".", "~$", "__MACOSX")) and part != "..") or part.lower() in ("thumbs.db", "desktop.ini")
        for part in parts
    )


def _unzipped(name: str, data: bytes) -> list[tuple[str, bytes]] | None:
    """Return the files in a zip, or None if this is not one. Nothing is unpacked to disk."""
    if not data.startswith(b"PK"):
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                return None  # a workbook
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE:
                raise too_large(f"{name} (unpacked)", MAX_FILE)
            members = [
                m for m in archive.infolist() if not m.is_dir() and not _hidden(PurePosixPath(m.filename).parts[-2:])
            ]
            return [(f"{name}/{member.filename}", archive.read(member)) for member in members]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError):
        raise ChainmarkError(
            f"{name}: this is damaged or has a password; unzip or save it yourself, and try that"
        ) from None


def _submissions(name: str, data: bytes, assignment: Assignment, notes: list[str]) -> list[Submission]:
    source = clean(Path(name).name)
    found: list[Submission] = []
    tables = find_tables(data, name, header_score)
    for table in [table for table in tables if part_headings(table.header)] or tables[:1]:
        if downloads.is_canvas(table):
            found += downloads.read_canvas(table, assignment, source)
        elif downloads.is_moodle(table):
            found += downloads.read_moodle(table, assignment, source)
        else:
            found += read_table(table, assignment, source)
    if tables:
        notes += [f"{source} has no answers in it."] * all(submission.empty for submission in found)
        return found
    if is_workbook(data):
        text = "\n".join(cell for rows in grids(data, name) for _, cells in rows for cell in cells)
    else:
        text = to_text(data, name)
    if PREFIX not in text:
        raise ChainmarkError(
            f'{name}: there are no answers here. Give a table with the headings "student", "1a", "1b" and so on, a file'
            " or code from the answer page, or a download from a form, Moodle or Canvas"
        )
    return read_codes(text, source)


def _files(answers: Answers) -> Iterator[tuple[str, bytes, bool]]:
    """Yield each file's name and contents, and whether it came in a folder or a zip rather than by name."""
    if isinstance(answers, tuple):
        found = [(*answers, False)]
    elif (path := Path(answers)).is_dir():
        inside = [
            file for file in sorted(path.rglob("*")) if file.is_file() and not _hidden(file.relative_to(path).parts)
        ]
        if not inside:
            raise ChainmarkError(f"{path}: this folder is empty; put the answer files in it")
        found = ((str(file), read_bytes(file), True) for file in inside)  # type: ignore[assignment]
    else:
        found = [(str(path), read_bytes(path), False)]
    for name, data, bundled in found:
        if len(data) > MAX_FILE:
            raise too_large(name, MAX_FILE)
        members = _unzipped(name, data)
        yield from [(name, data, bundled)] if members is None else ((*member, True) for member in members)


def _is_key(found: list[Submission], key: bytes, assignment: Assignment) -> bool:
    """Whether every row is one of key.csv's, as in a copy that was saved again or made before students were added."""
    rows = {tuple(row.answers.values()) for row in _submissions("key.csv", key, assignment, [])} if key else set()
    return all(tuple(row.answers.values()) in rows for row in found)


def gather(inputs: Sequence[Answers], assignment: Assignment, key: bytes) -> Gathered:
    """Read everything given. A bad file stops the lot, unless it came in a folder or a zip: then it is listed."""
    gathered = Gathered()
    for name, data, bundled in (file for answers in inputs for file in _files(answers)):
        try:
            found = _submissions(name, data, assignment, gathered.notes)
        except ChainmarkError as error:
            if not bundled:
                raise
            found = [Submission(clean(Path(name).name), problem=str(error).removeprefix(name).lstrip(": "))]
        trial = Path(name).name.lower().startswith("key") and _is_key(found, key, assignment)
        for submission in found:
            if bundled and submission.problem and not submission.who:  # its folder may be all that says whose it is
                submission.source = clean("/".join(Path(name).parts[-2:]))
            submission.trial, submission.class_size = trial, len(assignment.students)
            # The file itself is kept, so the record needs only enough of an over-long answer to show that it is one.
            submission.answers = {part: text[: MAX_ANSWER_LENGTH + 1] for part, text in submission.answers.items()}
        gathered.submissions += found
        gathered.files += [(name, data)] * any(
            not each.trial and (any(each.answers.values()) or each.by_student) for each in found
        )
    return gathered
