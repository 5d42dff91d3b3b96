"""Reads users' files, within the limits on their size."""

from pathlib import Path

from chainmark.grader.errors import ChainmarkError

MEGABYTE = 1_000_000
MAX_FILE = 200 * MEGABYTE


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


def to_text(data: bytes, name: str) -> str:
    import charset_normalizer

    match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None or "\0" in str(match):
        raise ChainmarkError(f"{name}: this is not a text file that can be read; save it as UTF-8")
    return str(match)
