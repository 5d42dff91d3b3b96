"""What has been printed already, so that a sheet which has not changed is copied and not made again."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.printed import Copy


class Wanted(Struct, frozen=True):
    """A sheet, or any other piece of a document, whose view is worked out only if it is not in stock."""

    fingerprint: str
    view: Callable[[], object]


class Contents(Struct, omit_defaults=True):
    """What one file holds."""

    fingerprint: str = ""
    """Of the whole file, if that may be used again."""
    pieces: list[str] = []
    """The fingerprint of each, in order, if they may be used again."""
    offsets: list[int] = []
    """In a file of text, the byte at which each piece starts, and then the one at which the last ends."""
    copies: dict[int, Copy] = {}
    """The sheets that can be scanned, by their places."""


class InStock(Struct, frozen=True):
    path: Path
    contents: Contents
    place: int

    def text(self) -> bytes:
        start, end = self.contents.offsets[self.place : self.place + 2]
        with self.path.open("rb") as file:
            file.seek(start)
            return file.read(end - start)


class Stock:
    """Nothing here is ever out of date, because it is found by a fingerprint of all that it is made from."""

    def __init__(self, files: dict[Path, Contents] | None = None) -> None:
        self.pieces: dict[str, InStock] = {}
        self.files: dict[str, tuple[Path, Contents]] = {}
        self.add(files or {})

    def add(self, files: dict[Path, Contents]) -> None:
        for path, contents in files.items():
            if contents.fingerprint:
                self.files[contents.fingerprint] = path, contents
            for place, fingerprint in enumerate(contents.pieces):
                self.pieces[fingerprint] = InStock(path, contents, place)
