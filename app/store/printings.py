"""Every PDF of sheets that was ever printed, with where its boxes are, so that old pages can still be scanned."""

from pathlib import Path

from msgspec import Struct

from chainmark.generator.issue.assignment import FORMAT
from chainmark.generator.issue.printed import Copy
from chainmark.store import folder as folders

FOLDER = ".printed"


class Printing(Struct):
    """It is saved as NAME.json, beside the PDF as NAME.pdf."""

    format: int = FORMAT
    copies: list[Copy] = []


class Printings:
    def __init__(self, folder: Path) -> None:
        self._found: dict[tuple[str, str], tuple[Copy, Path]] = {}
        for path in sorted((folder / FOLDER).glob("*.json"), key=lambda path: path.stat().st_mtime):
            for copy in folders.read_json(path, Printing).copies:
                self._found[copy.sheet, copy.token] = copy, path.with_suffix(".pdf")

    @property
    def copies(self) -> list[Copy]:
        """The latest come last."""
        return [copy for copy, _ in self._found.values()]

    def owners(self) -> dict[tuple[str, str], str]:
        """Return the name on each copy that is kept whole, by its sheet and token."""
        whole = {path for path in {path for _, path in self._found.values()} if path.exists()}
        return {key: copy.student for key, (copy, path) in self._found.items() if path in whole}

    def copy(self, sheet: str, token: str) -> Copy | None:
        found = self._found.get((sheet, token))
        return found[0] if found else None

    def pdf_of(self, copy: Copy) -> Path:
        return self._found[copy.sheet, copy.token][1]
