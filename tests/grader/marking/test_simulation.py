"""A slice of the simulation that benchmarks/accuracy.py runs in full."""

import inspect
import re
from collections import defaultdict

import pytest
from simulation.answers import FOLLOWED, RIGHT, SORTS
from simulation.report import report
from simulation.students import STUDENTS
from simulation.table import Earns, marks_allowed
from simulation.verdicts import FAULTS, Verdict, simulate
from support import ROOT, read

from chainmark.generator.render.engine import reasons
from chainmark.grader.kinds import KINDS
from chainmark.grader.parts.known import LetteredMatrix

ANSWERS = 6_000


@pytest.fixture(scope="module")
def results():
    return list(simulate(ANSWERS))


def slips_of(ask, tasks):
    """Return the slips that a kind gives on these sheets, and any others that its file names."""
    names = set(re.findall(r'"(\w+)"', inspect.getsource(inspect.getmodule(KINDS[ask])))) & set(reasons())
    for task in tasks:
        kind, facts, policy = task.dealt.parts[-1], task.dealt.facts, task.dealt.policies[-1]
        names |= {name for name, _ in (*kind.slips(facts), *kind.near_misses(facts, policy.tolerance))}
    return names


def missing_students(results):
    tasks, made = defaultdict(set), defaultdict(set)
    for result in results:
        tasks[result.task.ask].add(result.task)
        made[result.task.ask].add(result.answer.name)
    return sorted((ask, name) for ask in STUDENTS for name in slips_of(ask, tasks[ask]) - made[ask])


def test_every_kind_that_is_marked_has_students():
    in_letters = {ask for ask, kind in KINDS.items() if LetteredMatrix in kind.needs}  # see test_letters.py
    assert set(KINDS) - set(STUDENTS) == {"diagram", "written", *in_letters}


def test_every_slip_is_made_and_earns_what_the_table_says(results):
    assert not missing_students(results)
    assert {result.answer.sort for result in results} == set(SORTS)
    faults = {(result.task.ask, result.answer.name) for result in results if result.verdict in FAULTS}
    assert not faults, report(results)
    assert "| Right answers marked wrong | 0 |\n| Gamed marks | 0 |" in report(results)

    reviewed = [result for result in results if result.verdict is Verdict.REVIEW]
    assert not [str(result) for result in reviewed if result.answer.sort in (RIGHT, FOLLOWED)]
    assert len(reviewed) < len(results) / 50

    without_one = [result for result in results if (result.task.ask, result.answer.name) != ("power", "one_step_long")]
    assert missing_students(without_one) == [("power", "one_step_long")]


def test_the_students_and_the_table_use_none_of_the_graders_code():
    files = ROOT.glob("tests/simulation/**/*.py")
    importing = [path.name for path in files if re.search(r"(from|import) (chainmark|support)", read(path))]
    assert importing == ["sheets.py"]


@pytest.mark.parametrize(
    ("earns", "points", "allowed"),
    [
        (Earns.EVERY_POINT, "M1 A1 A1", {3}),
        (Earns.ALL_BUT_THE_LAST, "M1 A1 A1", {2}),
        (Earns.METHOD, "M1 A1 A1", {1, 2}),
        (Earns.METHOD, "M2 A1", {2}),
        (Earns.METHOD, "A1 M1 A1 M1 A1", {2, 3, 4}),
        (Earns.METHOD, "A1 A1", {1}),
        (Earns.METHOD, "A1", {0}),
        (Earns.METHOD_FROM_THREE, "M1 A1", {0, 1}),
        (Earns.METHOD_FROM_THREE, "M1 M1 A1", {1, 2}),
        (Earns.OPEN, "M1 M1 A1", {0, 1, 2}),
        (Earns.ONE_LOST, "M2 A1 A1", {3}),
        (Earns.ONE_OR_HALF_LOST, "M1 A1", {1}),
        (Earns.ONE_OR_HALF_LOST, "A1", {0.5}),
        (Earns.NOTHING, "M1 A1", {0}),
    ],
)
def test_what_each_row_of_the_table_allows(earns, points, allowed):
    assert marks_allowed(earns, [(label[0], int(label[1])) for label in points.split()]) == allowed
