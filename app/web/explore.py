"""The page that shows any chain, large enough to project."""

import re
from collections.abc import Iterable
from fractions import Fraction
from string import ascii_uppercase

from flask import Blueprint, request

from chainmark.api import solving
from chainmark.generator.render.geometry import lay_out
from chainmark.generator.render.plot import MOST_STATES, plot_states
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.maths.chain import MAX_STEPS, Chain
from chainmark.grader.maths.numbers import Vector, figures_text, short_text, transpose, unit_vector
from chainmark.grader.reading.matrices import read_vector
from chainmark.grader.reading.sums import start_notes
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Diagram, Grid, Item
from chainmark.grader.text.language import ENGLISH
from chainmark.grader.text.markup import display, join, paragraph
from chainmark.web.pages import FieldError, blaming, page

routes = Blueprint("explore", __name__)
_LARGEST_POPULATION = 10**15
_LONGEST_NAME = 60
_LONGEST_LABEL = 6


def _is_tidy(x: Fraction) -> bool:
    return x.denominator < 1000


def _tidy(x: Fraction) -> Item:
    return notation.exact(x) if _is_tidy(x) else notation.near(x)


def _label(p: Fraction) -> str:
    exact = short_text(p)
    return exact if exact and len(exact) <= _LONGEST_LABEL else figures_text(p, 3)


def _diagram(chain: Chain, names: tuple[str, ...]) -> Block:
    arrows = tuple((source, to) for source in range(chain.size) for to in range(chain.size) if chain.T[to][source])
    diagram = Diagram(names, arrows, tuple(_label(chain.T[to][source]) for source, to in arrows))
    try:
        lay_out(diagram)
    except ChainmarkError:
        return paragraph("This chain has too many arrows for a readable diagram.")
    return diagram


def _vector(entries: Iterable[Item], solution: solving.Solution) -> Grid:
    row = (tuple(entries),)
    return Grid(row if solution.convention == "row" else transpose(row))


def _states(solution: solving.Solution, start: Vector) -> list[Block]:
    assert solution.state is not None
    first = display("s_0 = {start}", start=_vector(map(_tidy, start), solution))
    if not solution.steps:
        return [first]
    state = _vector(map(notation.near, solution.state), solution)
    return [first, display("s_{n} {sign} {state}", n=solution.steps, sign=notation.equals(solution.state), state=state)]


def _steady_states(solution: solving.Solution) -> list[Block]:
    if solution.unique_steady_state:
        blocks: list[Block] = [paragraph("The steady state is unique:")]
    else:
        blocks = [paragraph("Every mixture of these is a steady state:")]
    for steady in solution.steady_states:
        exact = _vector(map(_tidy, steady), solution)
        rounded = _vector((notation.decimal(figures_text(x, 3)) for x in steady), solution)
        tidy = all(map(_is_tidy, steady))
        if tidy:
            blocks.append(display("{exact}", exact=exact))
        if not tidy or exact != rounded:
            blocks.append(display(r"\approx {rounded}", rounded=rounded))
    return blocks


def _nature(solution: solving.Solution, names: tuple[str, ...]) -> Block:
    if solution.convention == "row":
        sentences = [paragraph("Each row holds the moves from one state.")]
    else:
        sentences = [paragraph("Each column holds the moves from one state.")]
    if solution.regular:
        sentences.append(paragraph("The chain is regular."))
    elif solution.settles:
        sentences.append(paragraph("The chain is not regular, but it settles."))
    else:
        sentences.append(paragraph("The chain is periodic, with period {period}.", period=solution.period))
    if solution.absorbing:
        sentences.append(
            paragraph("Absorbing: {states}.", states=ENGLISH.listed([names[state] for state in solution.absorbing]))
        )
    return join(*sentences)


def _read_names(typed: str, size: int) -> tuple[str, ...]:
    names = tuple(name.strip() for name in re.split("[,;]", typed) if name.strip())
    if not names and size <= len(ascii_uppercase):
        return tuple(ascii_uppercase[:size])
    if not names:
        return tuple(str(state + 1) for state in range(size))
    if len(names) != size:
        raise FieldError("names", f"Give {size} names, with commas between them, or none.")
    if max(map(len, names)) > _LONGEST_NAME:
        raise FieldError("names", f"A name may have up to {_LONGEST_NAME} characters.")
    return names


def _read_start(typed: str, size: int) -> Vector:
    if not typed.strip():
        return unit_vector(size, 0)
    with blaming("start"):
        start = read_vector(typed, size)
        start_notes(start)
    if sum(start) > _LARGEST_POPULATION:
        raise FieldError("start", f"The counts may add up to {_LARGEST_POPULATION:,} at most.")
    return start


def _read_steps(typed: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", typed.strip()):
        raise FieldError("steps", f"The number of steps must be a whole number from 0 to {MAX_STEPS:,}.")
    return int(typed)


@routes.get("/explore")
def form() -> str:
    return page("explore", title="Explore a chain")


@routes.post("/explore")
def update() -> dict[str, str]:
    typed = request.form
    matrix, convention = typed.get("matrix", ""), typed.get("convention") or None
    with blaming("matrix"):
        chain = Chain(solving.read_chain(matrix, convention)[1])
    names = _read_names(typed.get("names", ""), chain.size)
    start = _read_start(typed.get("start", ""), chain.size)
    with blaming("steps"):
        solution = solving.solve(matrix, start, _read_steps(typed.get("steps") or "1"), convention)
    html = page(
        "explored",
        diagram=[_diagram(chain, names)],
        plot=plot_states(chain, start, names) if chain.size <= MOST_STATES else None,
        notes=solution.notes,
        convention=solution.convention,
        matrix=[display("T = {matrix}", matrix=Grid(tuple(tuple(map(_tidy, row)) for row in solution.matrix)))],
        states=_states(solution, start),
        steady=_steady_states(solution),
        nature=[_nature(solution, names)],
    )
    return {"html": html}
