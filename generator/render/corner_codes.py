"""Draws the QR codes that name each printed page, and chooses the token that tells one copy from another."""

import hashlib
import re
from functools import lru_cache
from itertools import count
from string import ascii_uppercase, digits
from typing import Any

from chainmark.generator.issue.printed import CornerCode

_MODULES = 21
_ALPHABET = digits + ascii_uppercase
_TOKEN_LENGTH = 5
_DARK_RUN = re.compile(b"\0+")
Owners = dict[tuple[str, str], str]
"""The name on each copy, by its sheet's code and its token."""


def claim_token(owners: Owners, sheet: str, name: str, description: str) -> str:
    """Return the token of the copy so described. Students who share a sheet never share a token."""
    for attempt in count():
        digest = hashlib.sha256(f"{attempt} {description}".encode()).digest()
        token = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:_TOKEN_LENGTH])
        if owners.setdefault((sheet, token), name) == name:
            break
    return token


@lru_cache(maxsize=4096)
def _row(y: int, modules: bytes) -> str:
    return "".join(f"M{run.start()} {y}H{run.end()}v1H{run.start()}z" for run in _DARK_RUN.finditer(modules))


def _outline(code: CornerCode) -> str:
    """Return the dark modules as an SVG path. A viewer or a printer may blur a bitmap."""
    import zxingcpp

    symbol = zxingcpp.create_barcode(code.text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    image: Any = zxingcpp.write_barcode_to_image(symbol, add_quiet_zones=False)
    modules = bytes(memoryview(image))
    return "".join([_row(y, modules[y * _MODULES : (y + 1) * _MODULES]) for y in range(_MODULES)])


def outlines(assignment: str, sheet: str, token: str, pages: int) -> list[list[str]]:
    """Return the four codes of each page of a copy, clockwise from the top left."""
    return [
        [_outline(CornerCode(assignment, sheet, token, page, corner)) for corner in range(4)]
        for page in range(1, pages + 1)
    ]
