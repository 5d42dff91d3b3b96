"""Writes text as Word's XML, in which nothing that a user typed is markup or a field."""

import re
from functools import lru_cache
from html import escape

_NOT_IN_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LEFTWARDS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"([{_LEFTWARDS}]+(?:[ \u200c\u200d-]+[{_LEFTWARDS}]+)*)")
TAB = "<w:r><w:tab/></w:r>"


def printable(text: str) -> str:
    """Put a space for each control character. One would make Word refuse the whole file."""
    return _NOT_IN_XML.sub(" ", text)


def escaped(text: str) -> str:
    return escape(printable(text))


@lru_cache(maxsize=4096)
def run(text: str, style: str = "") -> str:
    """Write text, in a character style if one is named. Word must be told which words read from right to left."""
    written = []
    for place, piece in enumerate(_RIGHT_TO_LEFT.split(text)):
        properties = f'<w:rStyle w:val="{style}"/>' if style else ""
        if place % 2:
            properties += "<w:rtl/>"
        if properties:
            properties = f"<w:rPr>{properties}</w:rPr>"
        if piece:
            written.append(f'<w:r>{properties}<w:t xml:space="preserve">{escaped(piece)}</w:t></w:r>')
    return "".join(written)
