"""Places the lines of a plot of sₙ against n, in the units of a 640 by 300 picture."""

from msgspec import Struct

from chainmark.grader import passage
from chainmark.grader.chain import Chain
from chainmark.grader.numbers import Vector

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 520, 12, 258
_COLOURS = ("#17508f", "#b34700", "#14632b", "#8a2a84", "#7a5c00", "#00697a")
_SPANS = (10, 20, 30, 50, 100, 200)


class Line(Struct, frozen=True):
    name: str
    colour: str
    points: list[tuple[float, float]]
    steady: float
    """The height of the steady state."""
    label: float
    """The height of the name, kept clear of the others."""


class Plot(Struct, frozen=True):
    lines: list[Line]
    steps: list[tuple[float, int]]
    """The marks along the bottom, each with its value of n."""
    levels: list[tuple[float, str]]
    description: str
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


def plot_states(chain: Chain, start: Vector, names: tuple[str, ...]) -> Plot:
    """Plot each state's entry for as many steps as it takes to settle visibly."""
    total = float(sum(start))
    steady = [float(x) / total for x in passage.long_run(chain, start)]
    T = [[float(p) for p in row] for row in chain.T]
    states = [[float(x) / total for x in start]]
    settles = chain.structure.settles
    while len(states) - 1 not in _SPANS or (
        settles
        and len(states) <= _SPANS[-1]
        and max(abs(a - b) for a, b in zip(states[-1], steady, strict=True)) > 0.004
    ):
        states.append([sum(p * x for p, x in zip(row, states[-1], strict=True)) for row in T])
    last = len(states) - 1

    def x(n: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * n / last, 1)

    def y(share: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)

    labels: dict[int, float] = {}
    for state in sorted(range(chain.size), key=lambda state: states[-1][state]):
        labels[state] = min(y(states[-1][state]), min(labels.values(), default=_BOTTOM + 15) - 15)
    lines = [
        Line(
            name,
            _COLOURS[i % len(_COLOURS)],
            [(x(n), y(s[i])) for n, s in enumerate(states)],
            y(steady[i]),
            max(labels[i], _TOP),
        )
        for i, name in enumerate(names)
    ]
    ends = ", ".join(f"{name} {share * total:.3g}" for name, share in zip(names, steady, strict=True))
    return Plot(
        lines,
        [(x(n), n) for n in range(0, last + 1, last // 10 if last == 10 else last // 5)],
        [(y(level / 4), f"{total * level / 4:.6g}") for level in range(5)],
        f"The state vector over {last} steps. It {'approaches' if settles else 'need not approach'} the steady"
        f" state: {ends}.",
    )
