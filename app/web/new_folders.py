"""Chooses the folder for a new assignment."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chainmark.web.pages import home

_choosing = threading.Lock()
_being_made: set[Path] = set()


def reserve_folder(stem: str) -> Path:
    """Choose a name that no folder has, and that no running job is about to give to one."""
    with _choosing:
        folder, number = home() / stem, 1
        while folder in _being_made or folder.exists():
            number += 1
            folder = home() / f"{stem}-{number}"
        _being_made.add(folder)
    return folder


@contextmanager
def filling(reserved: Path) -> Iterator[None]:
    """Give up a reserved name once its folder has been made, or could not be."""
    try:
        yield
    finally:
        _being_made.discard(reserved)
