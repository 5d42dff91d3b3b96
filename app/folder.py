"""An assignment folder on disk. Every write is atomic, so that a crash or a second writer loses nothing."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from chainmark.generator.assignment import FORMAT, Assignment, decode, encode
from chainmark.grader.errors import ChainmarkError

ASSIGNMENT = "assignment.json"
_SCRATCH = ".unfinished"


class _Versioned(msgspec.Struct):
    format: int


def read_json(path: Path, into: Any) -> Any:
    data = path.read_bytes()
    try:
        if (version := decode(data, _Versioned).format) > FORMAT:
            raise ChainmarkError(f"{path}: this is in format {version}, from a newer Chainmark; upgrade to open it")
        return decode(data, into)
    except (msgspec.DecodeError, ZeroDivisionError) as error:
        raise ChainmarkError(f"{path}: this file is damaged ({error}); restore it from a backup") from None


def write_json(path: Path, record: object) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(encode(record))
        file.flush()
        os.fsync(file.fileno())


def _assignment_file(folder: Path) -> Path:
    if not (folder / ASSIGNMENT).is_file():
        raise ChainmarkError(f'{folder}: there is no {ASSIGNMENT} here; give a folder that "chainmark new" made')
    return folder / ASSIGNMENT


def load(folder: Path) -> Assignment:
    assignment: Assignment = read_json(_assignment_file(folder), Assignment)
    return assignment


def own_templates(folder: Path) -> Path | None:
    return (folder / "templates").resolve() if (folder / "templates").is_dir() else None


@contextmanager
def locked(folder: Path) -> Iterator[Assignment]:
    """Open an assignment that nobody else can change meanwhile. The lock ends with the process that holds it."""
    from filelock import FileLock

    _assignment_file(folder)
    with FileLock(folder / ".lock"):
        yield load(folder)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which becomes `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}{_SCRATCH}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def creating(folder: Path) -> Iterator[Path]:
    """Yield a folder to fill, which becomes `folder` if all goes well."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ChainmarkError(f"{folder}: this already exists, and nothing is overwritten; choose a new folder")
    folder = folder.resolve()
    home = next(parent for parent in folder.parents if parent.exists())
    draft = home / f".{secrets.token_hex(6)}{_SCRATCH}"
    draft.mkdir()
    try:
        yield draft
        folder.parent.mkdir(parents=True, exist_ok=True)
        if folder.exists():  # it is empty, and may be the working directory, so it is filled and not replaced
            _move_files(draft, folder)
        else:
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def updating(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder whose files replace those of a locked `folder` if all goes well."""
    draft = folder / _SCRATCH
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        yield draft
        _move_files(draft, folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _move_files(draft: Path, folder: Path) -> None:
    # The record goes first: a sheet must never exist that the record does not know.
    for path in sorted(draft.rglob("*"), key=lambda path: path.name != ASSIGNMENT):
        if path.is_file():
            target = folder / path.relative_to(draft)
            target.parent.mkdir(parents=True, exist_ok=True)
            path.replace(target)
