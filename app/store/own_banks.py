"""The banks that a teacher writes in the browser. Each is a plain YAML file, which the command line can use too."""

import hashlib
import re
from itertools import count
from pathlib import Path

from filelock import FileLock

from chainmark.generator.bank.tree import MAX_BANK
from chainmark.generator.files import read_bytes, to_text, too_large
from chainmark.grader.errors import ChainmarkError
from chainmark.store.folder import replacing

FOLDER = "my-questions"
_REMOVED = "removed"


def slug(title: str) -> str:
    """Return a name for a file or a folder. Windows keeps short names such as "con" for itself."""
    words = "-".join(re.findall(r"[^\W_]+", title.lower()))[:60]
    return words if len(words) > 4 else f"work-{words}".rstrip("-")


def revision(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _unused(folder: Path, stem: str) -> Path:
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(path for name in names if not (path := folder / f"{name}.yaml").exists())


class OwnBanks:
    def __init__(self, home: Path) -> None:
        self.folder = home / FOLDER

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("[!.]*.yaml"))

    def _path(self, name: str) -> Path:
        if name not in self.names():
            raise ChainmarkError(f'there is no file of questions called "{name}"; it may have been removed')
        return self.folder / f"{name}.yaml"

    def text(self, name: str) -> str:
        path = self._path(name)
        return to_text(read_bytes(path, MAX_BANK), path.name).replace("\r\n", "\n")

    def save(self, text: str, title: str, name: str = "", seen: str = "") -> str:
        """Replace the file of this name if it is still at the revision that was `seen`. Otherwise make a new one."""
        if len(text.encode()) > MAX_BANK:
            raise too_large("the question", MAX_BANK)
        self.folder.mkdir(exist_ok=True)
        with FileLock(self.folder / ".lock"):
            unchanged = name in self.names() and revision(self.text(name)) == seen
            path = (
                self._path(name) if unchanged else _unused(self.folder, name if name in self.names() else slug(title))
            )
            with replacing(path) as draft:
                draft.write_text(text, encoding="utf-8", newline="\n")
        return path.stem

    def remove(self, name: str) -> Path:
        """Move a file out of sight, and return where it is now."""
        (self.folder / _REMOVED).mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock"):
            return self._path(name).replace(_unused(self.folder / _REMOVED, name))
