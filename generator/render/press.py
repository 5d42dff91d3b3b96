"""Typesets PDFs in the background, a batch of sheets at a time, so that memory does not grow with the class."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.printed import Copy
from chainmark.generator.render import typesetting
from chainmark.generator.render.binding import PdfSource, bind
from chainmark.generator.render.stock import Contents, InStock

_SHEETS_REMEMBERED = 64
"""Typst keeps about 5 MB for each sheet, until it is told to forget."""
_MOST_WAITING = 4


class Typeset(Struct):
    pdf: bytes
    copies: dict[int, Copy] = {}
    """Those that can be scanned, by their places."""


PressJob = Callable[[], Typeset]


_Found = tuple[PdfSource, int, Copy | None]


class _Volume(Struct):
    target: Path
    contents: Contents
    kept: dict[int, InStock]
    sizes: list[int] = []
    batches: list[Typeset] = []

    def _typeset(self) -> Iterator[_Found]:
        for batch, size in zip(self.batches, self.sizes, strict=True):
            for place in range(size):
                yield batch.pdf, place, batch.copies.get(place)

    def _sheets(self) -> Iterator[_Found]:
        typeset = self._typeset()
        for place in range(len(self.kept) + sum(self.sizes)):
            if kept := self.kept.get(place):
                yield kept.path, kept.place, kept.contents.copies.get(kept.place)
            else:
                yield next(typeset)

    def write(self) -> Contents:
        if len(self.batches) == 1 and not self.kept:
            self.target.write_bytes(self.batches[0].pdf)
            return replace(self.contents, copies=self.batches[0].copies)
        sheets = list(self._sheets())
        firsts = bind([(source, place) for source, place, _ in sheets], self.target)
        copies = {place: replace(copy, first=firsts[place]) for place, (_, _, copy) in enumerate(sheets) if copy}
        return replace(self.contents, copies=copies)


class Press:
    def __init__(self) -> None:
        self.printed: dict[Path, Contents] = {}
        """Each finished PDF."""
        self._pool = ThreadPoolExecutor(max_workers=2)
        self._waiting: deque[tuple[_Volume, Future[Typeset] | None]] = deque()  # None ends a volume
        self._remembered = 0

    def print(
        self, target: Path, batches: Iterable[tuple[PressJob, int]], contents: Contents, kept: dict[int, InStock]
    ) -> None:
        """Start on one file. Each job comes with its number of sheets, which fill the places between those kept."""
        target.parent.mkdir(parents=True, exist_ok=True)
        volume = _Volume(target, contents, kept)
        for job, sheets in batches:
            volume.sizes.append(sheets)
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
        volume, batch = self._waiting.popleft()
        if batch is None:
            self.printed[volume.target] = volume.write()
        else:
            volume.batches.append(batch.result())

    def finish(self) -> None:
        while self._waiting:
            self._finish_one()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
