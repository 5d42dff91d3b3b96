"""How long work tells its caller how far it has got."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

_Each = TypeVar("_Each")


class Track(Protocol):
    def __call__(self, items: Iterable[_Each], total: int, doing: str) -> Iterable[_Each]:
        """Yield the items, showing progress as they are taken."""


def untracked(items: Iterable[_Each], total: int, doing: str) -> Iterable[_Each]:
    return items
