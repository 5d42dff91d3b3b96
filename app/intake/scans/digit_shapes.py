"""What the shape of one glyph says about the digits that the recogniser confuses.

It takes a 1 with an upstroke for a 7, a crossed 7 for a 4, and an open 0 for a 6, and it is often sure of these.
"""

from dataclasses import dataclass

import numpy as np

from chainmark.intake.scans.strokes import PenMark, holes, lean, pen_width

_UNUSUAL = 0.25
_RARE = 0.03
_HARDLY_EVER = 0.003


@dataclass(frozen=True)
class _Shape:
    """Lengths are shares of the glyph's height."""

    loop: float
    """The height of its tallest loop, with the ink around it."""
    loops: int
    roof: float
    """The width of its top."""
    pitch: float
    """How steeply its top falls away to the left."""
    eaves: float
    """How far its top overhangs on the left."""
    notch: float
    """Like `eaves`, but at whichever row it is greatest, since the bar of a 7 may hide it."""
    belt: float
    """The width of its middle, where a 7 may be crossed."""
    foot: float
    heel: float
    """How far its foot reaches to the left of the stroke above, as the base of a 1 does."""
    toe: float
    """How far its foot reaches to the right of its upper half."""


def digit_odds(glyph: PenMark) -> dict[str, float]:
    """Return, for each digit, a factor that is below 1 if few people write it with this shape."""
    it = _shape(glyph)
    signs = (
        (it.loop > 0.75, "123456789", _HARDLY_EVER if it.loops == 1 else _UNUSUAL),
        (it.loop > 0, "1357", _RARE),
        (it.loop == 0, "689", _UNUSUAL),
        (0 < it.loop < 0.7, "0", _UNUSUAL),
        (it.roof > 0.35, "14", _UNUSUAL),
        (it.roof > 0.42, "14", _RARE),
        (it.roof < 0.14, "27", _RARE),
        (it.roof < 0.35 and it.belt < 0.2, "7", _RARE),
        (it.eaves > 0.15, "49", _UNUSUAL),
        (it.eaves > 0.25, "49", _RARE),
        (it.eaves > 0.15 and it.belt > 0.2, "1", _RARE),
        (it.eaves > 0.32, "1", _RARE),
        (-0.4 < it.eaves < 0.12, "7", _UNUSUAL),
        (it.eaves < -0.3, "4", _RARE),
        (it.pitch > 0.47, "7", _UNUSUAL),
        (it.pitch > 0.56, "7", _RARE),
        (it.pitch > 1, "9", _RARE),
        (it.foot < 0.2, "2", _RARE),
        (it.heel < -0.12, "2", _UNUSUAL),
        (it.heel > 0.4, "47", _UNUSUAL),
        (it.toe > 0.2, "9", _RARE),
        (it.toe > 0.3, "17", _UNUSUAL),
        (it.toe > 0.15 and it.heel < 0.1, "1", _RARE),
        (it.notch > 0.2 and it.loop == 0, "4", _RARE),
    )
    odds = dict.fromkeys("0123456789", 1.0)
    for is_seen, digits, factor in signs:
        if is_seen:
            for digit in digits:
                odds[digit] *= factor
    return odds


def _shape(glyph: PenMark) -> _Shape:
    pen, height = pen_width(glyph), glyph.height
    ys, xs = np.nonzero(glyph.solid)
    upright = xs + lean(glyph) * ys
    head = glyph.solid[: max(1, round(0.36 * height))]
    columns = np.flatnonzero(head.any(axis=0))
    skyline = head.argmax(axis=0)[columns]
    start = min(1, len(columns) - 1)
    waist = xs[(ys > 0.3 * height) & (ys < 0.42 * height)]
    lefts = np.where(glyph.solid.any(axis=1), glyph.solid.argmax(axis=1), -1)[: len(head)]
    leftmost_yet = np.minimum.accumulate(np.where(lefts < 0, glyph.width, lefts))
    shin = xs[(ys > 0.65 * height) & (ys < 0.75 * height)]
    return _Shape(
        loop=max((hole + min(2 * pen, 0.25 * hole + 2) for hole in holes(glyph)), default=0) / height,
        loops=len(holes(glyph)),
        roof=(len(set(xs[ys < pen + 0.12 * height - 0.5].tolist())) - pen) / height,
        pitch=(skyline[start] + 0.5) / max(1, columns[skyline <= 1].max() - columns[start]),
        eaves=(waist.min(initial=xs.max()) - xs[ys < 0.25 * height].min()) / height,
        notch=(lefts - leftmost_yet).max() / height,
        belt=(glyph.solid[height * 4 // 10 : height * 8 // 10 + 1].sum(axis=1).max() - pen) / height,
        foot=(np.ptp(upright[ys >= 0.85 * height - pen - 1]) - pen) / height,
        heel=(shin.min(initial=xs.max()) - xs[ys >= 0.8 * height - 1].min()) / height,
        toe=(xs[ys >= 0.7 * height - 1].max() - xs[ys < 0.5 * height].max()) / height,
    )
