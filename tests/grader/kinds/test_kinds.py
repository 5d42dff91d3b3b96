"""What every kind of part must do, on the examples in the manual."""

import itertools
from fractions import Fraction

import pytest
import sympy
from support import ROOT, bank, documented_questions

from chainmark.api.setting import deal
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.render.engine import reasons
from chainmark.grader.kinds import KINDS
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.shapes.shape import Grade

EXAMPLES = documented_questions()


def dealt(source, ask, versions=12):
    record = deal(source, versions=versions, seed=ask).questions[0]
    for variant in record.variants:
        index = [kind.ask() for kind in variant.parts].index(ask)
        yield record.facts(variant), variant.parts[index], record.policies[index], variant.keys[index]


@pytest.mark.parametrize("notation", ["column", "row"])
@pytest.mark.parametrize("ask", KINDS)
def test_the_key_earns_full_marks_and_each_slip_is_named(ask, notation):
    named, slips = set(), set()
    for facts, kind, policy, key in dealt(parse_bank(f"notation: {notation}\n{EXAMPLES[ask].text}", ask), ask):
        [mark] = mark_question(facts, [(kind, policy, key)])
        assert (mark.outcome, mark.earned) == ("correct", policy.marks)
        shape, answers = kind.shape(facts), list(kind.slips(facts))
        for name, slip in answers:
            [mark] = mark_question(facts, [(kind, policy, shape.write(slip, policy.tolerance))])
            alike = {n for n, other in answers if shape.compare(slip, other, policy.tolerance).grade >= Grade.CARRIED}
            assert mark.earned == 0 and mark.reason in (name, "wrong", "percent_without_sign")
            slips |= {name} if alike == {name} else set()
            named |= {mark.reason} - {"wrong"}
        assert all(name in reasons() for name, _ in (*answers, *kind.near_misses(facts, policy.tolerance)))
    assert slips <= named and (slips or ask == "diagram")


def test_no_template_or_marking_loop_names_a_kind():
    files = [*ROOT.glob("templates/*/*"), *ROOT.glob("generator/lms/*.py"), ROOT / "grader/marking/rules.py"]
    text = "".join(path.read_text(encoding="utf-8") for path in files if path.suffix in (".j2", ".js", ".py"))
    assert ".ask()" not in text and "KINDS" not in text
    assert not [ask for ask in KINDS if "_" in ask and ask in text]


def trajectories(facts, steps):
    """Yield every sequence of states with its probability."""
    T, total = facts.chain.T, sum(facts.start)
    for states in itertools.product(range(len(T)), repeat=steps + 1):
        chance = facts.start[states[0]] / total
        for source, to in itertools.pairwise(states):
            chance *= T[to][source]
        yield states, chance


def chance(facts, steps, event):
    return sum(p for states, p in trajectories(facts, steps) if event(states))


def starting_at(facts, state):
    return facts.starting_at(tuple(Fraction(i == state) for i in range(facts.chain.size)))


def steady(facts):
    [vector] = (sympy.Matrix(facts.chain.T) - sympy.eye(facts.chain.size)).nullspace()
    return tuple(vector / sum(vector))


def state(facts, n):
    return tuple(sympy.Matrix(facts.chain.T) ** n * sympy.Matrix(facts.start))


def with_arrivals(facts, kind):
    T, b = sympy.Matrix(facts.chain.T), sympy.Matrix(kind.arrivals)
    return tuple(sum((T**k * b for k in range(kind.steps)), sympy.Matrix(state(facts, kind.steps))))


def hitting(facts, source, ends, worth, per_step):
    """Solve the first-step equations with SymPy."""
    x = sympy.symbols(f"x:{facts.chain.size}")
    onward = sympy.Matrix(facts.chain.T).T * sympy.Matrix(x)
    system = [x[i] - (worth.get(i, 0) if i in ends else per_step + onward[i]) for i in range(len(x))]
    return sympy.solve(system, x)[x[source]]


ORACLES = {
    "state": lambda f, k: state(f, k.steps),
    "probability": lambda f, k: chance(f, k.steps, lambda s: s[-1] == k.of),
    "count": lambda f, k: state(f, k.steps)[k.of],
    "power": lambda f, k: tuple(map(tuple, (sympy.Matrix(f.chain.T) ** k.steps).tolist())),
    "threshold": lambda f, k: next(n for n in itertools.count() if state(f, n)[k.of] > k.above),
    "arrivals": with_arrivals,
    "path": lambda f, k: chance(starting_at(f, k.path[0]), k.steps, lambda s: s == k.path),
    "journey": lambda f, k: chance(starting_at(f, k.source), k.steps, lambda s: s[-1] == k.to),
    "same_state": lambda f, k: chance(f, k.steps + k.gap, lambda s: s[k.steps] == s[-1] == k.of),
    "previous_state": lambda f, k: (
        chance(f, k.steps, lambda s: s[-2:] == (k.source, k.to)) / chance(f, k.steps, lambda s: s[-1] == k.to)
    ),
    "steady_state": lambda f, k: steady(f),
    "exact_steady_state": lambda f, k: steady(f),
    "long_run_count": lambda f, k: steady(f)[k.of] * 2000,
    "limit": lambda f, k: steady(f)[k.of],
    "eigenvalues": lambda f, k: (1, sympy.Matrix(f.chain.T).det()),
    "absorption_probability": lambda f, k: hitting(f, k.source, (0, 3), {k.to: 1}, 0),
    "absorption_time": lambda f, k: hitting(f, k.source, (0, 3), {}, 1),
    "first_passage": lambda f, k: hitting(f, k.source, (k.to,), {}, 1),
}


@pytest.mark.parametrize("ask", ORACLES)
def test_the_key_agrees_with_an_independent_calculation(ask):
    for facts, kind, _, _ in dealt(EXAMPLES[ask], ask, versions=6):
        assert kind.solve(facts) == ORACLES[ask](facts, kind)


@pytest.mark.parametrize("states", ["[A, B]", "[A, B, C]"])
def test_diagonalising_and_the_formula_agree_with_sympy(states):
    source = bank(f"states: {states}, grid: 0.1, parts: [diagonalise, formula]")
    for facts, kind, _, _ in dealt(source, "diagonalise", versions=6):
        values, vectors = zip(*kind.solve(facts), strict=True)
        P = sympy.Matrix(vectors).T
        assert P * sympy.diag(*values) * P.inv() == sympy.Matrix(facts.chain.T)
    for facts, kind, _, _ in dealt(source, "formula", versions=6):
        for n in range(1, 6):
            assert sum(c * base**n for base, c in kind.solve(facts)) == state(facts, n)[kind.of]
