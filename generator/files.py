"""Reads users' files, within the limits on their size."""

from contextlib import suppress
from pathlib import Path

from chainmark.grader.errors import ChainmarkError

MEGABYTE = 1_000_000
MAX_FILE = 200 * MEGABYTE
_WESTERN = "cp1252"
# A few names cannot tell one old encoding from another, and each further candidate makes Western files go wrong.
_ENCODINGS = frozenset({"ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", _WESTERN})


def too_large(name: str, limit: int) -> ChainmarkError:
    return ChainmarkError(
        f"{name}: this is over the limit of {limit // MEGABYTE} MB; split it or check it is the right file"
    )


def read_bytes(path: Path, limit: int = MAX_FILE) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise too_large(str(path), limit)
        return path.read_bytes()
    except OSError as error:
        raise ChainmarkError(f"{path}: cannot be read ({error.strerror}); check the name and folder") from None


def _encoding(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:
        return "ascii"
    # This is `chardet.detect` short of guessing the language, for which it unpacks 23 MB of tables even for ASCII.
    # The name is private, so pyproject.toml holds chardet to one minor version.
    from chardet import EncodingEra
    from chardet.pipeline.orchestrator import _run_pipeline_core

    found = _run_pipeline_core(data, EncodingEra.ALL, MAX_FILE, include_encodings=_ENCODINGS)
    return found[0].encoding or "utf-8"


def to_text(data: bytes, name: str) -> str:
    with suppress(UnicodeDecodeError):
        text = data.decode(_encoding(data))
        if "\0" not in text:
            return text
    raise ChainmarkError(f"{name}: this is not a text file that can be read; save it as UTF-8")


def is_guessed(data: bytes) -> bool:
    """Say whether a text file is neither Unicode nor ASCII, so that `to_text` may have its accented letters wrong."""
    return _encoding(data) == _WESTERN
