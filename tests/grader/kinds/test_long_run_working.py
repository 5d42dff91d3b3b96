"""Every line of a solved system is true, and no step of it is skipped."""

import random
import re

import pytest
import sympy
from msgspec.structs import replace
from support import KIOSKS, bank

from chainmark.api.setting import deal
from chainmark.grader.errors import Unanswerable
from chainmark.grader.kinds.absorption_probability import AbsorptionProbability
from chainmark.grader.kinds.absorption_time import AbsorptionTime
from chainmark.grader.kinds.first_passage import FirstPassage
from chainmark.grader.kinds.periodic import Periodic
from chainmark.grader.kinds.settles import Settles
from chainmark.grader.kinds.steady_state import SteadyState
from chainmark.grader.parts.scheme import Earns
from chainmark.grader.text.document import Bullets, Display, Maths, Paragraph, plain


def facts_of(chain):
    record = deal(bank(f"{chain}, parts: [matrix]"), seed=1).questions[0]
    return replace(record.facts(record.variants[0]), withheld=())


def sparse_chain(rng):
    size = rng.randint(2, 5)
    columns = []
    for _ in range(size):
        targets = rng.choices(rng.sample(range(size), rng.randint(1, size)), k=10)
        columns.append([targets.count(to) / 10 for to in range(size)])
    matrix = "; ".join(" ".join(map(str, row)) for row in zip(*columns, strict=True))
    return f"states: [{', '.join('ABCDE'[:size])}], matrix: '{matrix}'"


def linear_equations(working):
    """Read back, with SymPy, each linear equation that is printed."""
    formulas = [line for block in working if isinstance(block, Display) for line in block.lines]
    formulas += [each for block in working if isinstance(block, Paragraph) for each in block.inlines]
    for text in (plain(each).replace("−", "-") for each in formulas if isinstance(each, Maths)):
        if re.fullmatch(r"[-+\d./ a-ew-z]+=[-+\d./ a-ew-z]+", text):
            left, right = re.sub(r"(\d)([a-z])", r"\1*\2", text).split("=")
            yield sympy.sympify(f"({left}) - ({right})", rational=True)


def text_of(kind, chain):
    lines = []
    for block in kind.working(facts_of(chain)):
        if isinstance(block, Display):
            lines += map(plain, block.lines)
        elif isinstance(block, Bullets):
            lines += [f"[{plain(item)}]" for item in block.items]
        elif not isinstance(block, Earns):
            lines.append(plain(block))
    return " ".join(lines)


@pytest.mark.parametrize(
    "kind", [SteadyState(0), AbsorptionTime(0), AbsorptionProbability(0, 1), FirstPassage(0, 1)], ids=lambda k: k.ask()
)
def test_all_the_printed_equations_hold_together_and_give_the_key(kind):
    rng, checked = random.Random(1), 0
    while checked < 15:
        facts = facts_of(sparse_chain(rng))
        try:
            key = kind.solve(facts)
        except Unanswerable:
            continue
        [solution] = sympy.solve(list(linear_equations(kind.working(facts))), dict=True)
        assert solution.get(sympy.Symbol("x"), solution.get(sympy.Symbol("a"))) == key
        checked += 1


@pytest.mark.parametrize(
    ("kind", "chain", "steps"),
    [
        (SteadyState(), KIOSKS, ["0.4y + 0.5z = 0.7x", "6x = 7y", "x:y:z = 7:6:5", "divide by 18"]),
        (SteadyState(), "states: [A, B, C], matrix: '.5 0 0; .5 .6 .8; 0 .4 .2'", ["leaves A", "0.8z = 0.4y"]),
        (FirstPassage(1, 1), KIOSKS, ["(0.3 0.4 0.5; 0.3 0.4 0.3; 0.4 0.2 0.2)", "y = 1/3", "reciprocal"]),
        (FirstPassage(0, 0), "states: [A, B, C], matrix: '.6 .8 0; .4 .2 0; 0 0 1'", ["x = 1 + 0.4y", "x = 1.5"]),
        (FirstPassage(0, 2), KIOSKS, ["x = 1 + 0.3x + 0.3y", "0.6y = 1 + 0.4x", "x = 1.5 + 0.5x", "x = 3"]),
        (Periodic(), "states: [A, B, C], matrix: '0 1 1; .5 0 0; .5 0 0'", ["[A] [B and C]", "period 2"]),
        (Periodic(), "states: [A, B, C], matrix: '0 .5 1; 1 0 0; 0 .5 0'", ["after 2 steps and also after 3"]),
        (Settles(), "states: [A, B, C], matrix: '1 0 0; 0 0 1; 0 1 0'", ["[B] [C]", "cycle of 2"]),
        (Settles(), "states: [A, B, C], matrix: '1 .5 0; 0 0 0; 0 .5 1'", ["stay in A or C", "depends on"]),
    ],
)
def test_each_step_is_shown_in_order(kind, chain, steps):
    assert re.search(".*".join(map(re.escape, steps)), text_of(kind, chain))
