"""Records which sheets each printed file holds. A file that is no longer as it was written holds none."""

from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.assignment import FORMAT
from chainmark.generator.render.stock import Contents, Stock
from chainmark.grader.errors import ChainmarkError
from chainmark.store import folder as folders
from chainmark.store.written_files import CONTENTS, digest


class _Held(Struct):
    digest: str
    contents: Contents


class _Inventory(Struct):
    format: int = FORMAT
    files: dict[str, _Held] = {}
    """By their places in the folder."""


def load_stock(folder: Path) -> Stock:
    """A record that is missing, damaged or out of date costs only time."""
    try:
        files: dict[str, _Held] = folders.read_json(folder / CONTENTS, _Inventory).files
    except (FileNotFoundError, ChainmarkError):
        return Stock()
    return Stock({folder / name: held.contents for name, held in files.items() if digest(folder / name) == held.digest})


def save_stock(draft: Path, written: dict[Path, Contents]) -> None:
    files = {path.relative_to(draft).as_posix(): _Held(digest(path), contents) for path, contents in written.items()}
    folders.write_json(draft / CONTENTS, _Inventory(files=files))
