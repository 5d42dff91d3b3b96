"""Regular expressions that are compiled when first used. Most commands use few of them, and start sooner for it."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, found)
        return found


def deferred(source: str, flags: int = 0) -> re.Pattern[str]:
    """Return what stands in for a compiled pattern. Use its own methods: the functions of `re` refuse it."""
    return cast(re.Pattern[str], _Deferred(source, flags))
