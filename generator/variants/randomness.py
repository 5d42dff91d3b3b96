"""Random whole numbers that are the same on every machine and in every version of NumPy."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

_Each = TypeVar("_Each")


def digest(*words: object) -> int:
    return int.from_bytes(sha256("\0".join(map(str, words)).encode()).digest()[:16])


class Stream:
    """Only the raw output of PCG64 is promised never to change, so nothing else of NumPy's is used."""

    def __init__(self, *words: object) -> None:
        from numpy.random import PCG64, SeedSequence

        self._bits = PCG64(SeedSequence(digest(*words)))
        self._ready: list[int] = []

    def below(self, n: int) -> int:
        if not self._ready:
            self._ready = self._bits.random_raw(32).tolist()
        return self._ready.pop() % n

    def choice(self, items: Sequence[_Each]) -> _Each:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[_Each]) -> list[_Each]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]
