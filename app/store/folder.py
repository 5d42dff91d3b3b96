"""An assignment folder on disk. Every write is atomic, so that a crash or a second writer loses nothing."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from chainmark.generator.issue.assignment import FORMAT, Assignment, decode, encode
from chainmark.grader.errors import ChainmarkError
from chainmark.store.migration import assignment_from_format_1

ASSIGNMENT = "assignment.json"
_SCRATCH = re.compile(r"(\.[0-9a-f]{12})?\.unfinished")
_A_DAY = 24 * 60 * 60


class _Versioned(msgspec.Struct):
    format: int


def _migrated(data: bytes, migrate: Callable[[Any], Any]) -> bytes:
    try:
        return encode(migrate(decode(data, Any)))
    except (LookupError, TypeError, AttributeError) as error:
        raise msgspec.DecodeError("it does not hold what its format should") from error


def read_json(path: Path, into: Any, migrate: Callable[[Any], Any] | None = None) -> Any:
    """Read a record in the current format, or one in an older format that `migrate` brings up to it."""
    data = path.read_bytes()
    try:
        version = decode(data, _Versioned).format
        if version > FORMAT:
            raise ChainmarkError(f"{path}: this is in format {version}, from a newer Chainmark; upgrade to open it")
        if version < FORMAT and migrate:
            data = _migrated(data, migrate)
        return decode(data, into)
    except msgspec.ValidationError as error:
        raise ChainmarkError(
            f"{path}: this holds something that this Chainmark does not know ({error}). If a newer Chainmark made it,"
            " upgrade to open it; otherwise restore it from a backup"
        ) from None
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
    assignment: Assignment = read_json(_assignment_file(folder), Assignment, assignment_from_format_1)
    return assignment


def own_templates(folder: Path) -> Path | None:
    return (folder / "templates").resolve() if (folder / "templates").is_dir() else None


@contextmanager
def lock(folder: Path) -> Iterator[None]:
    """Stop anybody else changing an assignment. The lock ends with the process that holds it."""
    from filelock import FileLock

    _assignment_file(folder)
    with FileLock(folder / ".lock"):
        yield


@contextmanager
def locked(folder: Path) -> Iterator[Assignment]:
    """Open an assignment that nobody else can change meanwhile."""
    with lock(folder):
        yield load(folder)


@contextmanager
def naming_if_open(path: Path) -> Iterator[None]:
    """Windows will not let a file be moved or replaced while a program such as Excel has it open."""
    try:
        yield
    except PermissionError:
        raise ChainmarkError(
            f"{path}: this is open in another program, or may not be changed; close it and try again"
        ) from None


def _scratch_in(home: Path) -> Path:
    return home / f".{secrets.token_hex(6)}.unfinished"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which becomes `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _scratch_in(path.parent)
    try:
        yield draft
        with naming_if_open(path):
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _abandoned(path: Path) -> bool:
    from filelock import FileLock, Timeout

    if not (path / "work").is_dir():  # there is no lock to tell by
        return time.time() - path.stat().st_mtime > _A_DAY
    try:
        with FileLock(path / "lock", timeout=0):
            return True
    except Timeout:
        return False


def _sweep(home: Path) -> None:
    """Remove the scratch files of writers that were killed."""
    for path in home.glob("*.unfinished"):
        with suppress(OSError):  # it has just gone, or is another user's
            if not _SCRATCH.fullmatch(path.name) or not _abandoned(path):
                continue
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


@contextmanager
def scratch(near: Path) -> Iterator[Path]:
    """Yield an empty folder inside `near`, or as close to it as exists, and remove it afterwards."""
    from filelock import FileLock

    near = near.resolve()
    home = next(path for path in (near, *near.parents) if path.exists())
    _sweep(home)
    place = _scratch_in(home)
    place.mkdir()
    try:
        with FileLock(place / "lock"):
            (place / "work").mkdir()
            yield place / "work"
    finally:
        shutil.rmtree(place, ignore_errors=True)


def _check_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise _in_use(folder)


def _in_use(folder: Path) -> ChainmarkError:
    return ChainmarkError(f"{folder}: this already exists, and nothing is overwritten; choose a new folder")


def _fill(folder: Path, draft: Path) -> None:
    """Move a draft's files into an empty folder, which is not replaced because it may be the working directory."""
    _check_unused(folder)
    try:
        (folder / ASSIGNMENT).touch(exist_ok=False)  # of two writers, only one can
    except FileExistsError:
        raise _in_use(folder) from None
    for path in sorted(draft.iterdir(), key=lambda path: path.name != ASSIGNMENT):
        path.replace(folder / path.name)


@contextmanager
def creating(folder: Path) -> Iterator[Path]:
    """Yield a folder to fill, which becomes `folder` if all goes well and nobody else has taken it meanwhile."""
    _check_unused(folder)
    with scratch(folder.resolve().parent) as draft:
        yield draft
        if folder.exists():
            _fill(folder, draft)
            return
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.rename(folder.resolve())
        except OSError:
            _check_unused(folder)
            raise
