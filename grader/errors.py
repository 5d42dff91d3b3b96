"""The three ways in which work can stop without it being a bug, and a hint for their messages."""

from collections.abc import Iterable


class ChainmarkError(ValueError):
    """Input that the user can mend. The message says where, what and how."""


class Unanswerable(Exception):
    """A part has no single, writable answer for this chain. The message completes "because ..."."""


class Unreadable(Exception):
    """Typed text has no certain meaning, so a teacher must look at it."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def nearest(word: str, valid: Iterable[str]) -> str:
    """Say what could have been meant."""
    from difflib import get_close_matches

    names = list(valid)
    close = get_close_matches(word.lower(), [name.lower() for name in names], n=1)
    if close:
        return f'did you mean "{next(name for name in names if name.lower() == close[0])}"?'
    return f"use one of: {', '.join(names)}"
