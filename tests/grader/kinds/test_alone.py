"""Every kind, set alone, can be answered from its sheet, agrees with its oracle, and has words for its slips."""

import ast
import inspect
import re
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec
from itertools import product
from types import SimpleNamespace

import pytest
import sympy
from msgspec.structs import asdict, replace
from oracles._tools import THREE, TWO, algebra_of
from support import ROOT, bank, read

from chainmark.api.setting import deal
from chainmark.generator.issue.introduction import introduce
from chainmark.generator.render.engine import reasons
from chainmark.grader.kinds import KINDS
from chainmark.grader.kinds.state import StateAfter
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import scale, unit_vector
from chainmark.grader.parts.facts import NotStated
from chainmark.grader.parts.known import Population, Start, TransitionMatrix
from chainmark.grader.shapes.teacher_marked import OwnWords
from chainmark.grader.text.document import Diagram, Display, Options, plain

VERSIONS = 3


def oracle_for(ask):
    assert find_spec(f"oracles.{ask}"), f"{ask} has no oracle; write tests/oracles/{ask}.py"
    return import_module(f"oracles.{ask}")


def set_alone(ask, oracle):
    """Yield the question, the stated facts, the part and its policy, for each of some variants."""
    chains, options = getattr(oracle, "CHAINS", [TWO, THREE]), getattr(oracle, "OPTIONS", [""])
    questions = [f"{chain}, parts: [{{ask: {ask}, {each}}}]" for chain, each in product(chains, options)]
    for notation in ("column", "row"):
        source = bank(*questions, top=f"notation: {notation}")
        records = deal(source, versions=VERSIONS, seed=notation).questions
        for question, record in zip(source.questions, records, strict=True):
            for variant in record.variants:
                yield question, record.facts(variant), variant.parts[0], record.policies[0]


def with_other_numbers(facts):
    """Return, for each fact that counts as stated, the facts with just that one changed."""
    others = {}
    if TransitionMatrix not in facts.withheld:
        others[TransitionMatrix] = replace(
            facts, _chain=Chain(tuple(scale(row, Fraction(1, 2)) for row in facts.chain.T))
        )
    if Start not in facts.withheld:
        others[Start] = facts.starting_at(unit_vector(facts.size, facts.start.index(min(facts.start)), facts.total))
    if Population not in facts.withheld and facts.population:
        others[Population] = replace(facts, _population=facts.population + 1)
    return others


def stated_sheet(question, facts, kind):
    """Return what an oracle may see. A number is on it only if changing that number changes what is printed."""
    task, *blocks = kind.prompt(facts)
    options = [plain(text) for block in blocks if isinstance(block, Options) for _, text in block.items]
    sheet = SimpleNamespace(states=facts.story.states, by_rows=facts.story.by_rows, task=plain(task), options=options)
    sheet.prompt = question.parts[0].prompt.text
    opening = introduce(question, facts, [kind])
    printed = {
        need for need, other in with_other_numbers(facts).items() if introduce(question, other, [kind]) != opening
    }
    if TransitionMatrix in printed:
        sheet.T = sympy.Matrix(facts.chain.T)
    if facts.lettering:
        [grid] = [block.lines[0].items[-1] for block in opening if isinstance(block, Display)]
        sheet.T = sympy.Matrix([[algebra_of(plain(entry)) for entry in row] for row in grid.rows])
        sheet.T = sheet.T.T if facts.story.by_rows else sheet.T
    if Start in printed:
        sheet.start, sheet.counted = sympy.Matrix(facts.start), facts.counted
    if Population in printed:
        sheet.population = facts.population
    return sheet


def key_of(kind, facts):
    """A drawing's key is the labels of the diagram in its solution, by source and target."""
    key, working = kind.solve(facts), kind.working(facts)
    if isinstance(shape := kind.shape(facts), OwnWords):
        return plain(shape.model)
    if key is not None:
        return key
    [diagram] = [block for block in working if isinstance(block, Diagram)]
    return dict(zip(diagram.arrows, diagram.labels, strict=True))


def slips_in_source(kind):
    """Find the slips that are yielded by name, including any that these few variants never reach."""
    return set(re.findall(r'yield \(?\s*"(\w+)",', inspect.getsource(kind)))


def check(ask, oracle):
    names = slips_in_source(KINDS[ask])
    for question, facts, kind, policy in set_alone(ask, oracle):
        sheet, part = stated_sheet(question, facts, kind), SimpleNamespace(**asdict(kind))
        key, shape = key_of(kind, facts), kind.shape(facts)
        assert oracle.agrees(key, sheet, part), "the oracle disagrees with the key"
        slips = list(kind.slips(facts))
        for name, slip in slips:
            if shape.apart_from(key, policy.tolerance)(slip):
                assert not oracle.agrees(slip, sheet, part), f"the oracle accepts the slip {name}"
        names |= {name for name, _ in (*slips, *kind.near_misses(facts, policy.tolerance))}
    unworded = sorted(name for name in names if not reasons().get(name, {}).get("advice"))
    assert not unworded, f"no wording for {', '.join(unworded)}"


@pytest.mark.parametrize("ask", KINDS)
def test_a_kind_set_alone(ask):
    check(ask, oracle_for(ask))


def imports_the_product(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom | ast.Import):
            names = [node.module or ""] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
            if any(name.partition(".")[0] in ("chainmark", "support", "grader") for name in names):
                return True
    return False


def test_no_oracle_imports_the_solver():
    assert not [path.name for path in ROOT.glob("tests/oracles/*.py") if imports_the_product(read(path))]
    assert imports_the_product("from chainmark.grader.maths import linear")
    assert imports_the_product("def agrees():\n    import chainmark")


class Sound(StateAfter, frozen=True, tag="faulty"):
    pass


class PromptReadsStart(KINDS["power"], frozen=True, tag="faulty"):
    def prompt(self, facts):
        return super().prompt(facts) if facts.start else []


class OneStepOut(StateAfter, frozen=True, tag="faulty"):
    def solve(self, facts):
        return facts.state(self.steps + 2)


class UnwordedSlip(StateAfter, frozen=True, tag="faulty"):
    def slips(self, facts):
        return iter([("never_moved", facts.start)])


class UnwordedRareSlip(StateAfter, frozen=True, tag="faulty"):
    def slips(self, facts):
        if self.steps > 100:
            yield "gave_up", facts.start


@pytest.mark.parametrize(
    ("kind", "like", "error", "message"),
    [
        (PromptReadsStart, "power", NotStated, "Start"),
        (OneStepOut, "state", AssertionError, "the oracle disagrees"),
        (UnwordedSlip, "state", AssertionError, "no wording for never_moved"),
        (UnwordedRareSlip, "state", AssertionError, "no wording for gave_up"),
    ],
)
def test_a_faulty_kind_fails(monkeypatch, kind, like, error, message):
    monkeypatch.setitem(KINDS, "faulty", kind)
    with pytest.raises(error, match=message):
        check("faulty", oracle_for(like))


def test_a_sound_kind_passes_only_with_an_oracle_that_can_say_no(monkeypatch):
    monkeypatch.setitem(KINDS, "faulty", Sound)
    check("faulty", oracle_for("state"))
    with pytest.raises(AssertionError, match="has no oracle"):
        oracle_for("faulty")
    with pytest.raises(AssertionError, match="the oracle accepts the slip"):
        check("faulty", SimpleNamespace(agrees=lambda key, sheet, part: True))
