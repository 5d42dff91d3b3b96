"""Deleting an assignment only moves its folder into another beside it, from which it can be restored."""

from itertools import count
from pathlib import Path

from chainmark.grader.errors import ChainmarkError, nearest
from chainmark.store import folder as folders

DELETED = "deleted-assignments"


def _move_to_a_free_name(source: Path, wanted: Path) -> Path:
    numbered = (wanted.with_name(f"{wanted.name}-{number}") for number in count(2))
    target = next(path for path in numbered if not path.exists()) if wanted.exists() else wanted
    with folders.lock(source):
        pass  # any writer has now finished; Windows cannot move a folder while its lock is held
    target.parent.mkdir(exist_ok=True)
    with folders.naming_if_open(source):
        return source.rename(target)


def deleted_in(home: Path) -> list[Path]:
    return sorted(path.parent for path in (home / DELETED).glob(f"*/{folders.ASSIGNMENT}"))


def delete(folder: str | Path) -> Path:
    """Move an assignment, whole, into "deleted-assignments" beside it, and return where it now is."""
    folder = Path(folder).resolve()
    if folder.parent.name == DELETED:
        raise ChainmarkError(f"{folder}: this is already deleted; to be rid of it for good, delete the folder yourself")
    return _move_to_a_free_name(folder, folder.parent / DELETED / folder.name)


def restore(folder: str | Path) -> Path:
    """Bring back an assignment, given where it was or where it now is, and return its place."""
    folder = Path(folder).resolve()
    home = folder.parent.parent if folder.parent.name == DELETED else folder.parent
    names = [path.name for path in deleted_in(home)]
    if folder.name not in names:
        advice = nearest(folder.name, names) if names else "there is nothing to restore here"
        raise ChainmarkError(f'no assignment called "{folder.name}" is in {home / DELETED}; {advice}')
    return _move_to_a_free_name(home / DELETED / folder.name, home / folder.name)
