"""Opening a file of scans, of any format, one picture at a time."""

from collections.abc import Iterator
from pathlib import Path

from chainmark.grader.errors import ChainmarkError
from chainmark.intake.scans import formats, image_files, pdf_files
from chainmark.intake.scans.pictures import Picture, stream_of


def page_count(name: str, source: Path | bytes) -> int:
    """Count the pictures, decoding none. A file that is damaged, locked or over a limit is refused."""
    if _is_pdf(name, source):
        return pdf_files.page_count(name, source)
    return image_files.page_count(name, source)


def pictures(name: str, source: Path | bytes, start: int = 0) -> Iterator[Picture]:
    """Yield each picture from `start` on. One that cannot be opened has a `fault`, and the rest still follow."""
    if _is_pdf(name, source):
        return pdf_files.pictures(name, source, start)
    return image_files.pictures(name, source, start)


def _is_pdf(name: str, source: Path | bytes) -> bool:
    with stream_of(source) as stream:
        head = stream.read(formats.HEAD)
    if not formats.is_scan(head):
        raise ChainmarkError(f"{name}: a scan must be a PDF, JPEG, PNG, HEIC or TIFF file, and this is none of them")
    return formats.is_pdf(head)
