"""Check a reading against the shape of the ink, where the recogniser is weak."""

import re

from chainmark.intake.scans.characters import WrittenLine
from chainmark.intake.scans.decoding import is_number
from chainmark.intake.scans.strokes import PenMark, overlap

_ILL_FITTING = 0.001
_ODD = re.compile(r"(^|[-/])0\d|\..*/|/.*\.")
"""A leading zero, or a decimal within a fraction."""
_SELDOM_WRITTEN = 0.1
_A_PROBABILITY = 3
"""Right or wrong, far more answers begin with "0." than with "6." or "9."."""


def mended(text: str, line: WrittenLine) -> str:
    """Put in a point or a slash that is plainly there. The recogniser misses small points, and takes slashes for 1s."""
    whole = _with_its_slash(_with_its_point(text, line), line)
    return whole if is_number(whole) else text


def _with_its_slash(text: str, line: WrittenLine) -> str:
    places = [place for place, character in enumerate(text) if character != "."]
    if line.slash is None or len(places) != len(line.glyphs) or text[places[line.slash]] != "1":
        return text
    return f"{text[: places[line.slash]]}/{text[places[line.slash] + 1 :]}"


def _with_its_point(text: str, line: WrittenLine) -> str:
    if "." in text or len(line.points) != 1 or len(text) != len(line.glyphs):
        return text
    place = line.place_of(line.points[0])
    return f"{text[:place]}.{text[place:]}"


def accounts_for(text: str, line: WrittenLine) -> bool:
    """Whether a reading has a character for every glyph and every point, each in its place."""
    characters = text.replace(".", "")
    glyphs = line.glyphs
    if text.endswith("%"):
        glyphs = glyphs[: max(len(characters), len(glyphs) - 2)]  # Its rings may stand apart.
    if len(glyphs) > len(characters) or len(line.points) > text.count("."):
        return False
    if text.startswith(".") and not line.points:
        return False
    if line.is_dash(glyphs[0]) and not text.startswith("-"):
        return False
    if len(line.caps) > text.count("5") + text.count("%"):
        return False
    if len(glyphs) < len(characters):
        return sum(_room_in(glyph, line) for glyph in glyphs) >= len(characters)
    if any(line.is_dash(glyph) != (character == "-") for glyph, character in zip(glyphs, characters, strict=True)):
        return False
    capped = {max(range(len(glyphs)), key=lambda place: overlap(cap, glyphs[place])) for cap in line.caps}
    if any(characters[place] not in "5%" for place in capped):
        return False
    return len(line.points) != 1 or text.count(".") > 1 or line.place_of(line.points[0]) == text.index(".")


def likelihood(text: str, line: WrittenLine) -> float:
    """Return the factor by which the ink changes the recogniser's odds on a reading."""
    factor = 1.0 if accounts_for(text, line) else _ILL_FITTING
    if _ODD.search(text):
        factor *= _SELDOM_WRITTEN
    if text.removeprefix("-").startswith("0."):
        factor *= _A_PROBABILITY
    return factor


def _room_in(glyph: PenMark, line: WrittenLine) -> int:
    """Return the most characters that could be touching in one glyph."""
    return max(1, round(glyph.width / (0.4 * line.height)))
