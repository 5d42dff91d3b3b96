"""Turns files, folders and zips into submissions, and picks out the scans among them."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec import Struct

from chainmark.generator.files import MAX_FILE, is_guessed, read_bytes, to_text, too_large
from chainmark.generator.issue.issuing import SHEET_CODE
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.shapes.shape import MAX_ANSWER_LENGTH
from chainmark.intake import downloads
from chainmark.intake.answer_tables import header_score, part_headings, read_table
from chainmark.intake.codes import PREFIX, read_codes
from chainmark.intake.downloads import Quizzes
from chainmark.intake.receiving import Arrival
from chainmark.intake.scans.feeding import Scan, opened
from chainmark.intake.scans.formats import HEAD, is_scan
from chainmark.roster.names import clean
from chainmark.store.records import Submission
from chainmark.tables.spreadsheets import find_tables, grids, is_workbook
from chainmark.tables.workbooks import saved_at

Answers = str | Path | tuple[str, bytes]
"""The path of a file, folder or zip, or a file's name with its contents."""


class Gathered(Struct):
    arrivals: list[Arrival] = []
    files: list[tuple[str, bytes]] = []
    """Each file that held answers, to be kept as it came."""
    scans: list[Scan] = []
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


def _encoding_note(source: str, found: list[Submission]) -> str:
    texts = (text for submission in found for text in (submission.who, *submission.answers.values()))
    accented = list(dict.fromkeys(f'"{text[:40]}"' for text in texts if not text.isascii()))
    shown = f", giving {', '.join(accented[:10])}" if accented else ""
    return f"{source} was read as Western European text{shown}. If that is wrong, save it as UTF-8 and give it again."


def _submissions(name: str, data: bytes, quizzes: Quizzes, notes: list[str]) -> list[Submission]:
    source = clean(Path(name).name)
    found: list[Submission] = []
    tables = find_tables(data, name, header_score)
    for table in [table for table in tables if part_headings(table.header)] or tables[:1]:
        if downloads.is_canvas(table):
            found += downloads.read_canvas(table, quizzes, source)
        elif downloads.is_moodle(table):
            found += downloads.read_moodle(table, quizzes, source)
        else:
            found += read_table(table, quizzes.assignment, source, notes)
    if tables:
        if all(submission.empty for submission in found):
            notes.append(f"{source} has no answers in it.")
        if not is_workbook(data) and is_guessed(data):
            notes.append(_encoding_note(source, found))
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


def _paths(answers: Answers) -> list[Answers]:
    """Return the files in a folder, or else the one file."""
    if isinstance(answers, tuple) or not (folder := Path(answers)).is_dir():
        return [answers]
    inside = [file for file in sorted(folder.rglob("*")) if file.is_file()]
    visible: list[Answers] = [file for file in inside if not _hidden(file.relative_to(folder).parts)]
    if not visible:
        raise ChainmarkError(f"{folder}: this folder is empty; put the answer files in it")
    return visible


def _head(path: Path) -> bytes:
    """Return the start of a file. Why it cannot be read, if it cannot, is said when the whole is."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(HEAD)
    return b""


def _unpacked(name: str, file: Answers) -> list[tuple[str, bytes]]:
    """Return the name and contents of a file, or of each file in a zip."""
    data = file[1] if isinstance(file, tuple) else read_bytes(Path(file))
    if len(data) > MAX_FILE:
        raise too_large(name, MAX_FILE)
    members = _unzipped(name, data)
    return [(name, data)] if members is None else members


def _is_key(found: list[Submission], key: bytes, quizzes: Quizzes) -> bool:
    """Whether every row is one of key.csv's, as in a copy that was saved again or made before students were added."""
    rows = {tuple(row.answers.values()) for row in _submissions("key.csv", key, quizzes, [])} if key else set()
    return all(tuple(row.answers.values()) in rows for row in found)


def _check_sheets(name: str, found: list[Submission], quizzes: Quizzes) -> None:
    """Refuse a table of another assignment's, which would otherwise be taken for a correction of this one's."""
    codes = {row.sheet.strip().upper() for row in found if row.typed_by_teacher and row.sheet}
    ours = {sheet.code for sheet in quizzes.assignment.sheets}
    if len(codes) > 1 and all(re.fullmatch(SHEET_CODE, code) for code in codes) and codes.isdisjoint(ours):
        raise ChainmarkError(
            f"{name}: none of its sheet codes is this assignment's, so it belongs to another, such as a follow-up; give"
            " it to that one"
        )


def _stray(name: str, error: ChainmarkError) -> Submission:
    return Submission(clean(Path(name).name), problem=str(error).removeprefix(name).lstrip(": "))


class _Gatherer:
    def __init__(self, quizzes: Quizzes, key: bytes, can_be_scanned: bool) -> None:
        self.quizzes, self.key, self.can_be_scanned = quizzes, key, can_be_scanned
        self.gathered = Gathered()
        self.errors: list[ChainmarkError] = []

    def add(self, file: Answers, in_folder: bool) -> None:
        name = file[0] if isinstance(file, tuple) else str(file)
        try:
            if not isinstance(file, tuple) and is_scan(_head(Path(file))):
                self._add_scan(name, Path(file))
                return
            members = _unpacked(name, file)
        except ChainmarkError as error:
            if not isinstance(file, tuple) and not Path(file).exists():
                raise
            self._list(name, error, in_folder)
            return
        for member, data in members:
            try:
                self._read(member, data, in_folder or member != name)
            except ChainmarkError as error:
                self._list(member, error, in_folder or member != name)

    def _list(self, name: str, error: ChainmarkError, in_folder: bool) -> None:
        self.errors.append(error)
        self._note(name, Arrival([_stray(name, error)]), in_folder)

    def _add_scan(self, name: str, source: Path | bytes) -> None:
        if not self.can_be_scanned:
            raise ChainmarkError(
                f"{name}: this looks like a scan, but no sheets with corner codes were printed for this assignment."
                " Type the answers in, or for next time print the sheets again as PDF, in the exam layout"
            )
        self.gathered.scans.append(opened(name, source))

    def _read(self, name: str, data: bytes, in_folder: bool) -> None:
        if is_scan(data[:HEAD]):
            self._add_scan(name, data)
            return
        found = _submissions(name, data, self.quizzes, self.gathered.notes)
        _check_sheets(name, found, self.quizzes)
        trial = Path(name).name.lower().startswith("key") and _is_key(found, self.key, self.quizzes)
        for submission in found:
            submission.trial = trial
            # The file itself is kept, so the record needs only enough of an over-long answer to show that it is one.
            submission.answers = {part: text[: MAX_ANSWER_LENGTH + 1] for part, text in submission.answers.items()}
        self._note(name, Arrival(found, saved_at(data)), in_folder)
        if not trial and not all(submission.empty for submission in found):
            self.gathered.files.append((name, data))

    def _note(self, name: str, arrival: Arrival, in_folder: bool) -> None:
        for submission in arrival.submissions:
            submission.class_size = len(self.quizzes.assignment.students)
            if in_folder and submission.problem and not submission.who:  # its folder may be all that says whose it is
                submission.source = clean("/".join(Path(name).parts[-2:]))
        self.gathered.arrivals.append(arrival)


def as_numbered(name: str) -> str:
    """Put "Scan 2" before "Scan 10", since order alone joins pages with no printed name."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name.casefold())


def gather(inputs: Sequence[Answers], quizzes: Quizzes, key: bytes, *, can_be_scanned: bool) -> Gathered:
    """Read everything given. A file that cannot be read is listed, unless none can: then that is an error."""
    gatherer = _Gatherer(quizzes, key, can_be_scanned)
    for answers in inputs:
        for file in _paths(answers):
            gatherer.add(file, in_folder=file is not answers)
    gathered = gatherer.gathered
    gathered.scans.sort(key=lambda scan: as_numbered(scan.name))
    if gatherer.errors and not gathered.scans and len(gatherer.errors) == len(gathered.arrivals):
        raise gatherer.errors[0]
    return gathered
