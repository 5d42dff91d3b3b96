"""Places the lines of a plot of sₙ against n. The picture grows to hold its labels."""

import textwrap
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.render.outlines import text_width
from chainmark.grader.maths import passage
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import Vector, figures_text, magnitude
from chainmark.grader.text.language import ENGLISH, Language

_COLOURS = (
    "#17508f", "#b34700", "#14632b", "#8a2a84", "#1b1b1b", "#c4122f",
    "#007f8f", "#7a6a00", "#5b3fd6", "#6b3a1e", "#c2307f", "#66707c",
)  # fmt: skip
MOST_STATES = len(_COLOURS)
_WIDTH, _TOP, _BOTTOM, _HEIGHT = 440, 14, 258, 304
_FONT_SIZE = 16
_LINE = 17
_GAP = 9
_NAME_LENGTH = 20
_SPANS = (10, 20, 30, 50, 100, 200)
_SETTLED = 0.004
"""The share of the total by which a line may miss the steady state and still seem to touch it."""

Floats = list[float]


class Line(Struct, frozen=True):
    colour: str
    points: list[tuple[float, float]]
    steady: float | None
    """The height of the steady state, if there is one."""
    name: list[tuple[float, str]]
    """Each line of the name, with its height."""


class Plot(Struct, frozen=True):
    lines: list[Line]
    steps: list[tuple[float, int]]
    """The marks along the bottom, each with its value of n."""
    levels: list[tuple[float, str]]
    caption: str
    description: str
    left: int
    right: int
    width: int
    height: int
    bottom: int = _BOTTOM
    font_size: int = _FONT_SIZE


def _room(labels: list[str]) -> int:
    """Return the width of a margin for labels. A screen's sans-serif fonts run wider than the estimate."""
    return ceil(max(map(text_width, labels)) * 1.25 * _FONT_SIZE / 10) + _GAP


def _levels(highest: Fraction) -> list[Fraction]:
    """Return up to six round numbers, evenly spaced from 0 to at least `highest`."""
    unit = Fraction(10) ** magnitude(highest / 5)
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times * 5 >= highest)
    return [step * level for level in range(ceil(highest / step) + 1)]


def _place_names(names: list[list[str]], ends: Floats) -> list[list[tuple[float, str]]]:
    """Put each name beside the end of its line, moving names apart where they would touch."""
    downwards = sorted(range(len(names)), key=ends.__getitem__)
    firsts = {}
    floor = float(_BOTTOM + _LINE)
    for state in reversed(downwards):
        floor = firsts[state] = min(ends[state], floor - len(names[state]) * _LINE)
    ceiling = float(_TOP)
    for state in downwards:
        firsts[state] = max(firsts[state], ceiling)
        ceiling = firsts[state] + len(names[state]) * _LINE
    return [[(firsts[i] + row * _LINE, text) for row, text in enumerate(name)] for i, name in enumerate(names)]


def _draw(
    states: list[Floats], steady: Vector, highest: Fraction, names: tuple[str, ...], caption: str, description: str
) -> Plot:
    levels = _levels(highest)
    labels = [figures_text(level, 6) for level in levels]
    wrapped = [textwrap.wrap(name, _NAME_LENGTH) for name in names]
    left, last = _room(labels), len(states) - 1

    def x(n: int) -> float:
        return round(left + _WIDTH * n / last, 1)

    def y(value: float | Fraction) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * float(value / levels[-1]), 1)

    placed = _place_names(wrapped, list(map(y, states[-1])))
    lines = [
        Line(_COLOURS[i], [(x(n), y(s[i])) for n, s in enumerate(states)], y(steady[i]) if steady else None, name)
        for i, name in enumerate(placed)
    ]
    spacing = 1 if last == _SPANS[0] else last // 5
    return Plot(
        lines,
        [(x(n), n) for n in range(0, last + 1, spacing)],
        list(zip(map(y, levels), labels, strict=True)),
        caption,
        description,
        left,
        left + _WIDTH,
        left + _WIDTH + _GAP + _room([text for name in wrapped for text in name]),
        max(_HEIGHT, *(ceil(name[-1][0]) + _LINE for name in placed)),
    )


def _follow(chain: Chain, states: list[Floats], last: int, arrivals: Vector) -> None:
    """Extend a list of state vectors as far as step `last`."""
    T = [[float(p) for p in row] for row in chain.T]
    while len(states) <= last:
        moved = [sum(p * x for p, x in zip(row, states[-1], strict=True)) for row in T]
        states.append([x + float(b) for x, b in zip(moved, arrivals, strict=True)] if arrivals else moved)


def _in_words(names: tuple[str, ...], state: Sequence[Fraction | float], language: Language) -> str:
    values = (language.decimal(figures_text(Fraction(x), 3)) for x in state)
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))


def _localised(plot: Plot, language: Language) -> Plot:
    return replace(plot, levels=[(height, language.decimal(label)) for height, label in plot.levels])


def plot_states(chain: Chain, start: Vector, names: tuple[str, ...], language: Language = ENGLISH) -> Plot:
    """Plot each state's entry for as many steps as it takes to settle visibly."""
    total, steady = Fraction(sum(start)), passage.long_run(chain, start)
    states = [list(map(float, start))]
    for last in _SPANS:
        _follow(chain, states, last, ())
        distance = max(abs(a - b) for a, b in zip(states[-1], steady, strict=True))
        if not chain.structure.settles or distance <= _SETTLED * total:
            break
    ends = _in_words(names, steady, language)
    if chain.structure.settles:
        description = language.phrase(
            "The state vector over {n} steps. It approaches the steady state: {ends}.", n=last, ends=ends
        )
    else:
        description = language.phrase(
            "The state vector over {n} steps. It need not approach the steady state: {ends}.", n=last, ends=ends
        )
    plot = _draw(states, steady, total, names, language.phrase("Steps, n (dashed: the steady state)"), description)
    return _localised(plot, language)


def plot_arrivals(chain: Chain, start: Vector, arrivals: Vector, names: tuple[str, ...], language: Language) -> Plot:
    """Plot a population that gains `arrivals` after every step, and so has no steady state."""
    states = [list(map(float, start))]
    _follow(chain, states, _SPANS[0], arrivals)
    ends = _in_words(names, states[-1], language)
    description = language.phrase(
        "The state vector over {n} steps, with the arrivals. It reaches about: {ends}.", n=_SPANS[0], ends=ends
    )
    caption = language.phrase("Steps, n (with the arrivals)")
    return _localised(_draw(states, (), Fraction(max(map(max, states))), names, caption, description), language)
