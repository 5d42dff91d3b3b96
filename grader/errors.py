"""The three ways in which work can stop without it being a bug."""


class ChainmarkError(ValueError):
    """Input that the user can mend. The message says where, what and how."""


class Unanswerable(Exception):
    """A part has no single, writable answer for this chain. The message completes "because ..."."""


class Unreadable(Exception):
    """Typed text has no certain meaning, so a teacher must look at it."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
