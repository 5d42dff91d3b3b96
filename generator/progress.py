"""How long work tells its caller how far it has got."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Track(Protocol):
    def __call__(self, items: Iterable[Item], total: int, doing: str) -> Iterable[Item]:
        """Yield the items, showing progress as they are taken."""


def untracked(items: Iterable[Item], total: int, doing: str) -> Iterable[Item]:
    return items
