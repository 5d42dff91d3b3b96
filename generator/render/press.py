"""Typesets PDFs in the background, a batch of sheets at a time, so that memory does not grow with the class."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.printed import Copy
from chainmark.generator.render import typesetting
from chainmark.generator.render.binding import bind

_SHEETS_REMEMBERED = 64
"""Typst keeps about 5 MB for each sheet, until it is told to forget."""
_MOST_WAITING = 4


class Typeset(Struct):
    pdf: bytes
    copies: list[Copy] = []
    """Those that can be scanned."""


PressJob = Callable[[], Typeset]


class _Volume(Struct):
    target: Path
    pieces: list[Typeset] = []


class Press:
    def __init__(self) -> None:
        self.printed: dict[Path, list[Copy]] = {}
        """The copies that can be scanned, in each finished PDF that has any."""
        self._pool = ThreadPoolExecutor(max_workers=2)
        self._waiting: deque[tuple[_Volume, Future[Typeset] | None]] = deque()  # None ends a volume
        self._remembered = 0

    def print(self, target: Path, batches: Iterable[tuple[PressJob, int]]) -> None:
        """Start on one file. Each job comes with the number of sheets in it."""
        target.parent.mkdir(parents=True, exist_ok=True)
        volume = _Volume(target)
        for job, sheets in batches:
            self._make_room(sheets)
            self._waiting.append((volume, self._pool.submit(job)))
        self._waiting.append((volume, None))

    def _make_room(self, sheets: int) -> None:
        if self._remembered and self._remembered + sheets > _SHEETS_REMEMBERED:
            self.finish()  # or a job under way would lose its work too
            typesetting.forget()
            self._remembered = 0
        self._remembered += sheets
        while len(self._waiting) > _MOST_WAITING:
            self._finish_one()

    def _finish_one(self) -> None:
        volume, piece = self._waiting.popleft()
        if piece is not None:
            volume.pieces.append(piece.result())
            return
        firsts = bind([piece.pdf for piece in volume.pieces], volume.target)
        for first, typeset in zip(firsts, volume.pieces, strict=True):
            for copy in typeset.copies:
                self.printed.setdefault(volume.target, []).append(replace(copy, first=first + copy.first))

    def finish(self) -> None:
        while self._waiting:
            self._finish_one()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
