"""The page that shows any chain, large enough to project."""

import re
from collections.abc import Mapping
from fractions import Fraction

from flask import Blueprint, request

from chainmark import solving
from chainmark.generator.render.geometry import lay_out
from chainmark.generator.render.plot import plot_states
from chainmark.grader import notation
from chainmark.grader.chain import Chain
from chainmark.grader.document import Block, Diagram, Grid, Item
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.markup import display, listed, say
from chainmark.grader.numbers import Vector, figures_text, short_text, transpose, unit_vector
from chainmark.grader.reading.matrices import read_vector
from chainmark.web.pages import FieldError, blaming, page

routes = Blueprint("explore", __name__)
_EXAMPLE = {"matrix": "0.8 0.3 0.2\n0.1 0.6 0.2\n0.1 0.1 0.6", "names": "", "start": "", "steps": "3"}
_MOST_PLOTTED = 12


def _tidy(x: Fraction) -> Item:
    return notation.exact(x) if x.denominator < 1000 else notation.near(x)


def _diagram(chain: Chain, names: tuple[str, ...]) -> Block:
    arrows = tuple((source, to) for source in range(chain.size) for to in range(chain.size) if chain.T[to][source])
    entries = [chain.T[to][source] for source, to in arrows]
    diagram = Diagram(
        names, arrows, tuple(t if len(t := short_text(p) or "?" * 9) < 7 else figures_text(p, 3) for p in entries)
    )
    try:
        lay_out(diagram)
    except ChainmarkError:
        return say("This chain has too many arrows for a readable diagram.")
    return diagram


def _findings(solution: solving.Solution, start: Vector, names: tuple[str, ...]) -> list[Block]:
    def vector(entries: list[Item]) -> Grid:
        return Grid((tuple(entries),) if solution.convention == "row" else tuple((entry,) for entry in entries))

    assert solution.state is not None
    blocks: list[Block] = [
        display("T = {matrix}", matrix=Grid(tuple(tuple(map(_tidy, row)) for row in solution.matrix))),
        display(
            r"s_0 = {start} \quad s_{n} {sign} {state}",
            start=vector(list(map(_tidy, start))),
            n=solution.steps or 0,
            sign=notation.equals(solution.state),
            state=vector(list(map(notation.near, solution.state))),
        ),
        say(
            "The steady state is unique:"
            if solution.unique_steady_state
            else "Every mixture of these is a steady state:"
        ),
    ]
    for steady in solution.steady_states:
        rounded = vector([notation.decimal(figures_text(x, 3)) for x in steady])
        exact = vector(list(map(_tidy, steady)))
        blocks.append(
            display("{exact}" if exact == rounded else r"{exact} \approx {rounded}", exact=exact, rounded=rounded)
        )
    nature = (
        "regular"
        if solution.regular
        else "not regular, but it settles"
        if solution.settles
        else f"periodic, with period {solution.period}"
    )
    blocks.append(say("The chain is {nature}.", nature=nature))
    if solution.absorbing:
        blocks.append(say("Absorbing: {states}.", states=listed([names[state] for state in solution.absorbing])))
    return blocks + [say("{note}", note=note) for note in solution.notes]


def _explored(typed: Mapping[str, str]) -> str:
    with blaming("matrix"):
        size = len(solving.read_chain(typed.get("matrix", ""))[1])
    names = tuple(name.strip()[:60] for name in re.split("[,;]", typed.get("names", "")) if name.strip())
    if names and len(names) != size:
        raise FieldError("names", f"Give {size} names, with commas between them, or none.")
    names = names or tuple(chr(65 + state) if size <= 26 else str(state + 1) for state in range(size))
    with blaming("start"):
        start = read_vector(typed["start"], size) if typed.get("start", "").strip() else unit_vector(size, 0)
    if not re.fullmatch("[0-9]{1,9}", steps := typed.get("steps", "").strip() or "1"):
        raise FieldError("steps", "The number of steps must be a whole number.")
    with blaming("steps"):
        solution = solving.solve(typed["matrix"], start, int(steps))
    chain = Chain(transpose(solution.matrix) if solution.convention == "row" else solution.matrix)
    plot = plot_states(chain, start, names) if size <= _MOST_PLOTTED else None
    return page("explored", diagram=[_diagram(chain, names)], findings=_findings(solution, start, names), plot=plot)


@routes.get("/explore")
def form() -> str:
    return page("explore", title="Explore a chain", typed=_EXAMPLE, explored=_explored(_EXAMPLE))


@routes.post("/explore")
def update() -> dict[str, str]:
    return {"html": _explored(request.form)}
