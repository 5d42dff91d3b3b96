"""Telling a scan from any other file by its first bytes, without loading the libraries that open it."""

import re

HEAD = 2048
"""How many bytes are enough."""

_PDF = re.compile(rb"%PDF-\d\.\d")
_PDF_HEADER_WITHIN = 1024  # PDF readers allow this much before the header, and some mail programs put it there
_PICTURE_STARTS = (b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n", b"II*\x00", b"MM\x00*", b"II+\x00", b"MM\x00+")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


def is_scan(head: bytes) -> bool:
    """Whether a file that begins so is a PDF, JPEG, PNG, TIFF or HEIC."""
    return is_pdf(head) or _is_picture(head)


def is_pdf(head: bytes) -> bool:
    # A zip that stores a PDF without compressing it has the PDF's header near its own.
    if head.startswith(b"PK\x03\x04") or _is_picture(head):
        return False
    return _PDF.search(head, 0, _PDF_HEADER_WITHIN) is not None


def _is_picture(head: bytes) -> bool:
    return head.startswith(_PICTURE_STARTS) or (head[4:8] == b"ftyp" and head[8:12] in _HEIF_BRANDS)
