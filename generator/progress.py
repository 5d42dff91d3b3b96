"""How long work tells its caller how far it has got."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

_Each = TypeVar("_Each")


class Track(Protocol):
    def __call__(self, items: Iterable[_Each], total: int, doing: str) -> Iterable[_Each]:
        """Yield the items, showing progress as they are taken."""


def untracked(items: Iterable[_Each], total: int, doing: str) -> Iterable[_Each]:
    return items


@contextmanager
def as_one(track: Track, total: int, doing: str) -> Iterator[Track]:
    """Yield a `Track` that shows many short runs as one long one."""
    steps = iter(track(range(total), total, doing))

    def each_run(items: Iterable[_Each], total: int, doing: str) -> Iterator[_Each]:
        for item in items:
            next(steps)
            yield item

    yield each_run
    for _ in steps:  # those that another process took
        pass
