"""Telling writing from print, dirt and show-through, on an evenly lit page at `PIXELS_TO_A_MM`."""

from dataclasses import dataclass

import cv2
import numpy as np

from chainmark.generator.issue.printed import PrintedPage, Rect
from chainmark.intake.scans.pictures import Grey
from chainmark.intake.scans.template import window
from chainmark.store.paper import PIXELS_TO_A_MM

SQUARE_MM = PIXELS_TO_A_MM**2

_DARK = 75  # this much darker than paper is ink
_CRISP = 13  # and so is a line this much darker than the mm around it, which show-through is too soft to be
_FAINT = 16
_HAZE = 3
_SPECK = 1.2  # mm
_EDGE = 7  # mm of a page without codes in which a feeder's shadows lie


@dataclass(frozen=True)
class Blot:
    """Ink that hangs together. Its sides are in mm."""

    left: float
    top: float
    right: float
    bottom: float
    area: float
    label: int

    @property
    def length(self) -> float:
        return max(self.right - self.left, self.bottom - self.top)

    def meets(self, rect: Rect, margin: float = 0) -> bool:
        across = self.left < rect.x + rect.width + margin and self.right > rect.x - margin
        return bool(across and self.top < rect.y + rect.height + margin and self.bottom > rect.y - margin)


@dataclass(frozen=True)
class Ink:
    darkness: Grey
    """Of all that was not printed."""
    labels: Grey
    """Each pixel of a mark has its label."""
    marks: list[Blot]
    """The writing."""
    dirt: list[Blot]
    """Staples, punched holes, streaks and shadows. Dust is in neither list."""
    haze: Grey
    """Where it is grey and nothing is written, as when the other side shows through."""

    def area_in(self, rect: Rect, marks: list[Blot] | None = None) -> float:
        """Return how many square mm of writing lie in a rectangle."""
        labels = [mark.label for mark in (self.marks if marks is None else marks) if mark.meets(rect)]
        within = self.labels[window(rect)]
        return int(np.isin(within[within > 0], labels).sum()) / SQUARE_MM if labels else 0


def halo_of(printed: Grey, spread: int = 3) -> Grey:
    """Return how dark the print may make each pixel, allowing for blur and for a small error in placing."""
    grown = cv2.dilate(255 - printed, np.ones((spread, spread), np.uint8))
    return cv2.convertScaleAbs(cv2.GaussianBlur(grown, (spread + 2, spread + 2), 0), alpha=2.5)


def find_ink(even: Grey, halo: Grey | None = None) -> Ink:
    darkness = 255 - even
    crisp = cv2.subtract(darkness, cv2.blur(darkness, (7, 7)))
    if halo is not None:
        darkness = cv2.subtract(darkness, halo)
    inked = (darkness >= _DARK) | ((darkness >= _FAINT) & (crisp >= _CRISP) & (crisp > darkness // 3))
    mask = inked.view(np.uint8)
    if halo is not None:
        # A stroke goes on under the print that it crosses.
        bridged = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
        mask = (inked | (bridged.view(bool) & (halo > _FAINT))).view(np.uint8)
    labels, marks = _marks(mask)
    near = cv2.dilate(mask if halo is None else mask | (halo > 0), np.ones((7, 7), np.uint8))
    haze = (cv2.blur(darkness, (3, 3)) >= _HAZE) & (near == 0)
    dirt = _streaks(marks, labels) | {mark for mark in marks if _is_dirt(mark, labels)}
    return Ink(darkness, labels, [mark for mark in marks if mark not in dirt], list(dirt), haze)


def _marks(mask: Grey) -> tuple[Grey, list[Blot]]:
    _, labels = cv2.connectedComponents(mask)
    rows, columns = np.divmod(np.flatnonzero(mask.view(bool)), mask.shape[1])
    if not len(rows):
        return labels, []
    # OpenCV's own statistics visit every pixel of the page, and take several times as long.
    owners = labels[rows, columns]
    order = np.argsort(owners, kind="stable")
    names, starts, counts = np.unique(owners[order], return_index=True, return_counts=True)
    points = np.column_stack([columns, rows])[order]
    least, most = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts) + 1
    kept = (most - least).max(axis=1) >= _SPECK * PIXELS_TO_A_MM
    sides = np.column_stack([least, most])[kept] / PIXELS_TO_A_MM
    return labels, [Blot(*row) for row in zip(*sides.T, counts[kept] / SQUARE_MM, names[kept], strict=True)]


def _is_dirt(mark: Blot, labels: Grey) -> bool:
    height, width = (side / PIXELS_TO_A_MM for side in labels.shape)
    across, down = mark.right - mark.left, mark.bottom - mark.top
    from_sides, from_ends = min(mark.left, width - mark.right), min(mark.top, height - mark.bottom)
    from_edge = min(from_sides, from_ends)
    is_shadow = from_edge < 2 and mark.area > 0.5 * mark.length
    is_hole = from_edge < 13 and 4 < mark.length < 9 and abs(across - down) < 1 and _is_round(mark, labels)
    is_staple = max(from_sides, from_ends) < 28 and 5 < mark.length < 16 and _is_straight(mark, labels)
    return is_shadow or is_hole or is_staple


def _streaks(marks: list[Blot], labels: Grey) -> set[Blot]:
    """Find the lines that a dirty copier or a crease leaves. They run off the page, and print breaks them up."""
    height, width = (side / PIXELS_TO_A_MM for side in labels.shape)
    found = set()
    for start in marks:
        from_edge = min(start.left, start.top, width - start.right, height - start.bottom)
        if from_edge > 4 or start.length < 15 or not _is_straight(start, labels):
            continue
        down, across, row, column = cv2.fitLine(_pixels(start, labels), cv2.DIST_L2, 0, 0.01, 0.01).ravel()
        normal = np.array([across, -down])
        middles = np.array([(mark.top + mark.bottom, mark.left + mark.right) for mark in marks]) * PIXELS_TO_A_MM / 2
        for near in np.flatnonzero(np.abs((middles - (row, column)) @ normal) < PIXELS_TO_A_MM):
            if np.abs((_pixels(marks[near], labels) - (row, column)) @ normal).max() < PIXELS_TO_A_MM:
                found.add(marks[near])
    return found


def _pixels(mark: Blot, labels: Grey) -> Grey:
    rect = Rect(mark.left, mark.top, mark.right - mark.left, mark.bottom - mark.top)
    rows, columns = window(rect)
    pixels = np.argwhere(labels[rows, columns] == mark.label)
    return np.asarray(pixels + np.array([rows.start, columns.start]), np.float32)


def _is_round(mark: Blot, labels: Grey) -> bool:
    hull = cv2.convexHull(_pixels(mark, labels))
    return cv2.contourArea(hull) > 0.8 * np.pi * cv2.minEnclosingCircle(hull)[1] ** 2


def _is_straight(mark: Blot, labels: Grey) -> bool:
    return min(cv2.minAreaRect(_pixels(mark, labels))[1]) < 1.4 * PIXELS_TO_A_MM


def body_of(page: PrintedPage) -> Rect:
    """Return the part of a printed page in which ink counts as writing: all but its margins."""
    rects = [page.heading, *(part.area for part in page.parts)]
    left, right = min(rect.x for rect in rects), max(rect.x + rect.width for rect in rects)
    top = min(rect.y for rect in rects)
    bottom = max(page.corners[3].y, *(rect.y + rect.height for rect in rects))
    return Rect(left, top, right - left, bottom - top)


def within_edges(even: Grey) -> Rect:
    height, width = (side / PIXELS_TO_A_MM for side in even.shape)
    return Rect(_EDGE, _EDGE, max(width - 2 * _EDGE, 0), max(height - 2 * _EDGE, 0))
