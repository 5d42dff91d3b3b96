"""Deals the sheets that are answered, and has Chainmark mark the answers."""

from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from itertools import product

from oracles._tools import THREE, TWO
from support import bank

from chainmark.api.setting import deal
from chainmark.grader.marking.rules import mark_question
from simulation.arithmetic import after, times
from simulation.students import STUDENTS

MARKS = (2, 3, 5, 1, 4, 6)
NOTATIONS = ("column", "row")
POPULATION = TWO + ", population: 2000"
MORE_CHAINS = {
    "matrix": [THREE + ", structure: absorbing"],
    "start": [POPULATION],
    "state": [POPULATION],
    "formula": [POPULATION],
    "limit": [POPULATION],
    "steady_state": [POPULATION],
    "exact_steady_state": [POPULATION],
}
MORE_OPTIONS = {"state": ["steps: 1"], "probability": ["steps: 1"]}


@dataclass(frozen=True)
class Sheet:
    """The numbers of one variant. A start that no part needs is not printed."""

    T: tuple
    start: tuple
    population: int
    counted: bool
    states: tuple
    by_rows: bool

    @property
    def size(self):
        return len(self.T)

    @cached_property
    def printed_numbers(self):
        return {*self.start, *times(1, [self.population]), *(p for row in self.T for p in row)}

    def shares(self, steps):
        return after(self.T, times(1 / sum(self.start), self.start), steps)


@dataclass(frozen=True)
class Dealt:
    """One student's copy of a question."""

    description: str
    sheet: Sheet
    parts: tuple
    policies: tuple
    facts: object

    def mark(self, *typed):
        return mark_question(self.facts, list(zip(self.parts, self.policies, typed, strict=True)))

    def points(self, place):
        return [(point.code, point.marks) for point in self.policies[place].points]

    def is_exact(self, place):
        return self.policies[place].tolerance.rule == "exact"

    def with_matrix(self, T):
        return replace(self, sheet=replace(self.sheet, T=T))


def copies(record, description):
    for variant in record.variants:
        facts = record.facts(variant)
        start = variant.start if not facts.withheld else ()
        sheet = Sheet(variant.T, start, variant.population, variant.counted, facts.story.states, facts.story.by_rows)
        yield Dealt(description, sheet, variant.parts, record.policies, facts)


def settings(ask):
    """Return each chain and options with which a kind's key is checked, and a few more that some slips need."""
    oracle = import_module(f"oracles.{ask}")
    chains = getattr(oracle, "CHAINS", [TWO, THREE]) + MORE_CHAINS.get(ask, [])
    return list(product(chains, getattr(oracle, "OPTIONS", [""]) + MORE_OPTIONS.get(ask, [])))


def one_round(turn, before="", asks=tuple(STUDENTS)):
    """Deal every setting of these kinds once. Twelve turns give each its six marks in both conventions."""
    for ask in asks:
        for place, (chain, options) in enumerate(settings(ask)):
            marks = MARKS[(turn + place) % len(MARKS)]
            notation = NOTATIONS[(turn + turn // len(MARKS)) % 2]
            question = f"{chain}, parts: [{before}{{ask: {ask}, marks: {marks}, {options}}}]"
            [record] = deal(bank(question, top=f"notation: {notation}"), seed=f"{turn} {question}").questions
            yield from copies(record, f"{question}, notation: {notation}")
