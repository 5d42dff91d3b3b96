"""Telling a second scan of one piece of paper from another student's copy of the same page."""

import struct
import zlib

import cv2
import numpy as np

from chainmark.generator.issue.printed import Rect
from chainmark.intake.scans.light import reduced
from chainmark.intake.scans.pictures import Grey
from chainmark.intake.scans.student_ink import Ink
from chainmark.intake.scans.template import window
from chainmark.store.paper import PageReading

_SIZE = struct.Struct(">HH")
_TILE = 90  # pixels of the map, which has three to a mm
_SLACK = 2  # how far one tile may have moved from its place in the other scan
_KEPT = 0.95  # of the writing in the emptier scan must be in the fuller
_OLD = 0.5  # of the writing in the fuller must be in the emptier
_TELLING = 60  # pixels, or about two digits; with less, two students come near each other by chance
_ALL = 0.98
_ONE_CHARACTER = 40  # pixels; a lone tick or digit may be the same in two hands, so the teacher must say


def map_of(ink: Ink, within: Rect) -> bytes:
    """Keep just the middle of each stroke, which is the same however thick a scanner makes it."""
    marks = [mark.label for mark in ink.marks if mark.meets(within)]
    if not marks:
        return b""
    darkness = reduced(ink.darkness[window(within)], 2)
    height, width = darkness.shape
    wanted = np.zeros(ink.labels.max() + 1, bool)
    wanted[marks] = True
    rows, columns = np.nonzero(
        darkness > cv2.convertScaleAbs(cv2.dilate(darkness, np.ones((3, 3), np.uint8)), alpha=0.7)
    )
    labels = ink.labels[window(within)]
    written = wanted[labels[2 * rows, 2 * columns]] | wanted[labels[2 * rows + 1, 2 * columns + 1]]
    strokes = np.zeros((height, width), bool)
    strokes[rows[written], columns[written]] = True
    return _SIZE.pack(height, width) + zlib.compress(np.packbits(strokes).tobytes())


def same_writing(a: PageReading, b: PageReading) -> bool:
    """Whether two pictures are of one piece of paper, to which a little may have been added in between."""
    if a.id == b.id:
        return True
    if (a.finding, a.sheet, a.token, a.number) != (b.finding, b.sheet, b.token, b.number) or a.finding != "placed":
        return False
    if not (a.ink and b.ink):
        return not (a.written_on or b.written_on)
    emptier, fuller = sorted((_strokes(a.ink), _strokes(b.ink)), key=np.count_nonzero)
    if np.count_nonzero(emptier) < _ONE_CHARACTER:
        return False
    kept, old = _share_found(emptier, fuller), _share_found(fuller, emptier)
    if np.count_nonzero(emptier) < _TELLING:
        return min(kept, old) >= _ALL
    return max(kept, old) >= _KEPT and min(kept, old) >= _OLD


def _strokes(packed: bytes) -> Grey:
    height, width = _SIZE.unpack_from(packed)
    bits = np.frombuffer(zlib.decompress(packed[_SIZE.size :]), np.uint8)
    return np.unpackbits(bits, count=height * width).reshape(height, width)


def _share_found(strokes: Grey, other: Grey) -> float:
    """Return the share of the strokes that the other map has too, to within a pixel."""
    near = np.pad(cv2.dilate(other, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))), _SLACK)
    rows, columns = np.nonzero(strokes)
    tiles = rows // _TILE * strokes.shape[1] + columns // _TILE
    moves = range(2 * _SLACK + 1)
    found = [np.bincount(tiles, near[rows + down, columns + across]) for down in moves for across in moves]
    return float(np.max(found, axis=0).sum()) / max(len(rows), 1)
