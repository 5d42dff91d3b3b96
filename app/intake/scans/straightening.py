"""Laying a scanned page exactly over the printed one: by its codes, and then by its print, because paper curls."""

from dataclasses import dataclass

import cv2
import numpy as np

from chainmark.generator.issue.printed import Rect
from chainmark.intake.scans.corners import Sighting, homography_of, outline_of, projected
from chainmark.intake.scans.light import reduced
from chainmark.intake.scans.pictures import Grey, Points
from chainmark.intake.scans.template import Template
from chainmark.store.paper import PIXELS_TO_A_MM

_COARSE = 2  # print is matched in a picture this many times smaller; the next three are in its pixels
_PATCH = 15  # from the middle of a piece of print to its edge
_REACH = 11  # how far it is looked for
_SPACING = 54
_LIKENESS = 0.6
_MESH = 4  # the map is worked out at every so many mm, and is straight between them
_SMOOTHNESS = 45  # mm over which a curl changes
_SLACK = 0.004  # lets the bend miss a match a little, since each has an error of its own
_STRAY = 0.4  # mm by which a match may differ from what its neighbours suggest
_LEAST_FEATURES = 25


@dataclass(frozen=True)
class Placement:
    """Where each point of the printed page is in a picture."""

    grey: Grey
    homography: Points
    landmarks: Points
    weights: Points
    """With the landmarks, these give the bend: radial basis functions, added before the homography."""
    matched: float = 0
    """The share of the print that was found."""

    def in_picture(self, points: Points) -> Points:
        return projected(points + _nearness(points, self.landmarks) @ self.weights, self.homography)

    def shows(self, rect: Rect) -> bool:
        corners = self.in_picture(outline_of(rect))
        return bool((corners >= 0).all() and (corners <= self.grey.shape[::-1]).all())

    def cut(self, x: float, y: float, size: tuple[int, int], scale: float) -> Grey:
        """Return so many pixels across and down, from a point in mm, at `scale` pixels to a mm."""
        step = round(_MESH * scale)
        columns, rows = (np.arange(-1, side // step + 2) + 0.5 for side in size)
        mesh = np.stack(np.meshgrid(x + columns * step / scale, y + rows * step / scale), axis=-1)
        coarse = self.in_picture(mesh.reshape(-1, 2)).reshape(mesh.shape) - 0.5
        wanted = np.s_[step : step + size[1], step : step + size[0]]
        across, down = (cv2.resize(plane, None, fx=step, fy=step)[wanted] for plane in cv2.split(coarse))
        return cv2.remap(self.grey, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def place(grey: Grey, codes: list[Sighting], template: Template) -> Placement:
    homography = homography_of(codes, template.page)
    side = np.mean([cv2.arcLength(sighting.outline, closed=True) for sighting in codes]) / 4
    times = int(side / template.page.corners[0].width / 6.5)
    if times > 1:
        # Sampling a much finer picture would skip thin strokes.
        grey, homography = reduced(grey, times), np.diag([1 / times, 1 / times, 1]) @ homography
    printed = reduced(template.grey, _COARSE)
    if len(codes) < 3:
        homography = _by_features(grey, homography, printed)
    landmarks = _landmarks(printed)
    points, shifts = _matches(_coarse(grey, homography, printed), printed, landmarks)
    if len(codes) < 4 and len(points) >= 8:
        # The corner without a code may be out of reach until the rest has been put right.
        better, _ = cv2.findHomography(points, projected(points + shifts, homography), cv2.LMEDS)
        if better is not None:
            homography = better
            points, shifts = _matches(_coarse(grey, homography, printed), printed, landmarks)
    points, weights = _bend(points, shifts)
    return Placement(grey, homography, points, weights, len(points) / max(len(landmarks), 1))


def _coarse(grey: Grey, homography: Points, printed: Grey) -> Grey:
    """Return the page by the homography alone, at the size of `printed`."""
    mm = 1 / PIXELS_TO_A_MM
    from_pixels = np.array([[mm, 0, mm / 2], [0, mm, mm / 2], [0, 0, 1]])
    to_pixels = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])
    size = printed.shape[1] * _COARSE, printed.shape[0] * _COARSE
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    page = cv2.warpPerspective(grey, to_pixels @ homography @ from_pixels, size, None, flags, cv2.BORDER_REPLICATE)
    return reduced(page, _COARSE)


def _in_mm(pixels: Points) -> Points:
    return (pixels + 0.5) * _COARSE / PIXELS_TO_A_MM


def _by_features(grey: Grey, homography: Points, printed: Grey) -> Points:
    """Find the perspective from the print itself, which may be far from where one or two codes suggest."""
    finder = cv2.ORB.create(2500, nlevels=3, edgeThreshold=16, fastThreshold=10)
    wanted, wanted_looks = finder.detectAndCompute(printed, None)
    seen, seen_looks = finder.detectAndCompute(_coarse(grey, homography, printed), None)
    if min(len(wanted), len(seen)) < _LEAST_FEATURES:
        return homography
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(wanted_looks, seen_looks)
    if len(pairs) < _LEAST_FEATURES:
        return homography
    start = _in_mm(np.array([wanted[pair.queryIdx].pt for pair in pairs]))
    end = _in_mm(np.array([seen[pair.trainIdx].pt for pair in pairs]))
    correction, agreeing = cv2.findHomography(start, end, cv2.RANSAC, 1.5)
    if correction is None or agreeing.sum() < _LEAST_FEATURES:
        return homography
    return np.asarray(homography @ correction)


def _landmarks(printed: Grey) -> list[tuple[int, int]]:
    """Choose pieces of print from all over the page that have edges both ways, and so cannot slide."""
    strength = cv2.cornerMinEigenVal(reduced(printed, 2), _PATCH - 6)
    edge, step = (_PATCH + _REACH) // 2 + 1, _SPACING // 2
    inside = strength[edge:-edge, edge:-edge]
    found = []
    for top in range(0, inside.shape[0], step):
        for left in range(0, inside.shape[1], step):
            _, best, _, (x, y) = cv2.minMaxLoc(inside[top : top + step, left : left + step])
            if best > 0.0004:
                found.append((2 * (edge + left + x), 2 * (edge + top + y)))
    return found


def _matches(seen: Grey, printed: Grey, landmarks: list[tuple[int, int]]) -> tuple[Points, Points]:
    """Return the landmarks that were found, and how far each is from its place, in mm."""
    points, shifts = [], []
    printed = cv2.GaussianBlur(printed, (3, 3), 0.6)
    for x, y in landmarks:
        scores = cv2.matchTemplate(
            _around(seen, x, y, _PATCH + _REACH), _around(printed, x, y, _PATCH), cv2.TM_CCOEFF_NORMED
        )
        _, best, _, (across, down) = cv2.minMaxLoc(scores)
        if best > _LIKENESS and 0 < across < 2 * _REACH and 0 < down < 2 * _REACH:
            points.append((x, y))
            shifts.append((_summit(scores[down], across) - _REACH, _summit(scores[:, across], down) - _REACH))
    return _in_mm(np.reshape(points, (-1, 2))), np.reshape(shifts, (-1, 2)) * _COARSE / PIXELS_TO_A_MM


def _around(grey: Grey, x: int, y: int, reach: int) -> Grey:
    return grey[y - reach : y + reach + 1, x - reach : x + reach + 1]


def _summit(scores: Points, best: int) -> float:
    """Place a peak between pixels, by a parabola."""
    before, at, after = map(float, scores[best - 1 : best + 2])
    return best + (after - before) / max(2 * (2 * at - before - after), 1e-6)


def _nearness(points: Points, landmarks: Points) -> Points:
    across, down = (np.subtract.outer(points[:, axis], landmarks[:, axis], dtype=np.float32) for axis in (0, 1))
    return np.asarray(np.exp((across * across + down * down) / (-2 * _SMOOTHNESS**2)))


def _bend(points: Points, shifts: Points) -> tuple[Points, Points]:
    """Fit a smooth bend to the shifts, dropping one at a time those that the others do not bear out."""
    while len(points):
        _, inverse = cv2.invert(_nearness(points, points) + _SLACK * np.eye(len(points)), flags=cv2.DECOMP_CHOLESKY)
        weights = inverse @ shifts
        # Each match's error if it were left out, less for one that has no neighbour to vouch for it.
        sureness = np.diag(inverse)
        errors = np.linalg.norm(weights, axis=1) / np.sqrt(sureness * sureness.max())
        if errors.max() < _STRAY:
            return points, weights.astype(np.float32)
        points, shifts = np.delete(points, errors.argmax(), axis=0), np.delete(shifts, errors.argmax(), axis=0)
    return points, shifts
