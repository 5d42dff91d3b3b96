"""Changes a locked assignment's files all together or not at all, and destroys only what Chainmark wrote.

A record holds the digest of each file as it was written. A file that does not match it may be the teacher's work, so
when it is in the way it is moved, and the teacher is told where.
"""

import fnmatch
import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.assignment import FORMAT
from chainmark.grader.errors import ChainmarkError
from chainmark.store import folder as folders

_RECORD = ".written.json"
_EARLIER = "earlier"
CONTENTS = ".contents.json"
"""It names each file with its digest, so it is true whenever it is written."""


class Written(Struct):
    format: int = FORMAT
    files: dict[str, list[str]] = {}
    """The digests that each file may have, by its place in the folder. A write that is cut short leaves either."""
    exports: list[str] = []
    """The digest of every quiz that was exported, wherever it was put."""
    notes: list[str] = []
    """Where the latest update moved the teacher's files."""


def load(folder: Path) -> Written:
    """Return the record. If it is missing or damaged, no file is known to be Chainmark's, so none is destroyed."""
    try:
        record: Written = folders.read_json(folder / _RECORD, Written)
    except (FileNotFoundError, ChainmarkError):
        return Written()
    return record


def save(folder: Path, record: Written) -> None:
    folders.write_json(folder / _RECORD, record)


def digest(path: Path) -> str:
    """Return the digest of a file, or nothing if there is no such file."""
    if not path.is_file():
        return ""
    with folders.naming_if_open(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _documents(draft: Path) -> dict[str, list[str]]:
    """Return the digest of each file in a draft, apart from the records, which only Chainmark changes."""
    paths = (path for path in sorted(draft.rglob("*")) if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(draft).as_posix(): [digest(path)] for path in paths if path.name != folders.ASSIGNMENT}


def start_record(draft: Path) -> None:
    """Record every file of a new assignment."""
    save(draft, Written(files=_documents(draft)))


def unused_name(path: Path, word: str) -> Path:
    """Return a free name beside a file, such as "marks (edited).csv" or "marks (edited 2).csv"."""
    name, number = path.with_stem(f"{path.stem} ({word})"), 1
    while name.exists():
        number += 1
        name = path.with_stem(f"{path.stem} ({word} {number})")
    return name


class Update:
    """The files put in `draft` replace those of the folder."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder = folder
        self.draft = scratch / "new"
        self.record = load(folder)
        self.notes: list[str] = []
        """Where the teacher's files were moved. It is filled as the update ends."""
        self._bin = scratch / "old"
        self._retired: set[str] = set()
        self._kept: set[str] = set()
        self._moved_unknown = False
        self.draft.mkdir()
        self._bin.mkdir()

    def is_as_written(self, name: str) -> bool:
        return digest(self.folder / name) in self.record.files.get(name, [])

    def keep(self, name: str, *, unread: bool) -> bool:
        """Spare a file from being retired, if it is as Chainmark wrote it. If it is `unread`, it need only be there."""
        if name not in self.record.files or not os.path.isfile(os.path.join(self.folder, name)):
            return False
        if not unread and not self.is_as_written(name):
            return False
        self._kept.add(name)
        return True

    def retire(self, shelf: str, *names: str) -> list[str]:
        """Have what Chainmark wrote on a shelf taken away, unless it is written again, and return those files.

        `names` are the files there that Chainmark may have written before it kept a record.
        """
        recorded = {name for name in self.record.files if name.startswith(f"{shelf}/")}
        retired = (recorded | {f"{shelf}/{name}" for name in names}) - self._kept
        self._retired |= retired
        return sorted(name for name in retired if (self.folder / name).is_file())

    def retire_like(self, pattern: str) -> None:
        """Have what Chainmark wrote under such names taken away, unless it is written again."""
        self._retired.update(fnmatch.filter(self.record.files, pattern))

    def _refuge(self, name: str, found: str) -> Path:
        """Return where to move a file that is in the way, whose digest is `found`."""
        if found in self.record.files.get(name, []):
            return self._bin / name
        if name in self.record.files:
            kept = unused_name(self.folder / name, "edited")
            self.notes.append(f'You had changed {name}, so your copy is kept beside it as "{kept.name}".')
            return kept
        self._moved_unknown = True
        kept = self.folder / _EARLIER / name
        return unused_name(kept, "another") if kept.exists() else kept

    def _clear_the_way(self, new: dict[str, list[str]], undo: ExitStack) -> None:
        """Move aside each file that is to change. Windows refuses this for an open file, before anything is new."""
        for name in [*sorted(self._retired - new.keys()), *new]:
            path = self.folder / name
            found = digest(path)
            if path.exists() and found not in new.get(name, []):
                with folders.naming_if_open(path):
                    _move(path, self._refuge(name, found), undo)

    def _replace_assignment(self, undo: ExitStack) -> None:
        if (self.draft / folders.ASSIGNMENT).exists():
            path = self.folder / folders.ASSIGNMENT
            with folders.naming_if_open(path):
                shutil.copyfile(path, self._bin / folders.ASSIGNMENT)
                (self.draft / folders.ASSIGNMENT).replace(path)
            undo.callback((self._bin / folders.ASSIGNMENT).replace, path)

    def commit(self) -> None:
        new, old = _documents(self.draft), self.record.files
        with ExitStack() as undo:
            self._clear_the_way(new, undo)
            either = old | {name: old.get(name, []) + digests for name, digests in new.items()}
            save(self.folder, Written(files=either, exports=self.record.exports))
            undo.callback(save, self.folder, self.record)
            self._replace_assignment(undo)  # before the sheets: one must never exist that the assignment does not know
            for name in new:
                if not (self.folder / name).exists():
                    with folders.naming_if_open(self.folder / name):
                        _move(self.draft / name, self.folder / name, undo)
            undo.pop_all()
        if self._moved_unknown:
            self.notes.append(f'Older files that you may have changed are kept in the folder "{_EARLIER}".')
        staying = {name: digests for name, digests in old.items() if name not in self._retired}
        save(self.folder, Written(files=staying | new, exports=self.record.exports, notes=self.notes))
        if (self.draft / CONTENTS).exists():
            with suppress(PermissionError):
                (self.draft / CONTENTS).replace(self.folder / CONTENTS)
        for shelf in {(self.folder / name).parent for name in self._retired}:
            with suppress(OSError):  # it is not empty
                shelf.rmdir()


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)
    undo.callback(target.rename, source)


@contextmanager
def updating(folder: Path) -> Iterator[Update]:
    """Yield an update to a locked folder, which is made if all goes well."""
    with folders.scratch(folder) as scratch:
        update = Update(folder, scratch)
        yield update
        update.commit()
