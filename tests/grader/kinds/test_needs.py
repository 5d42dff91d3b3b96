"""A kind reads only what the sheet states, and declares all that follow-through could replace."""

from contextlib import suppress

import pytest
from msgspec.structs import replace
from support import ROBIN, bank, documented_questions

from chainmark.api.setting import deal
from chainmark.generator.render.views import question_view
from chainmark.grader.errors import Unanswerable
from chainmark.grader.kinds import KINDS
from chainmark.grader.kinds.matrix import WriteMatrix
from chainmark.grader.kinds.state import StateAfter
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.parts.facts import NotStated
from chainmark.grader.parts.known import Known, MatrixPower, Start, TransitionMatrix

EXAMPLES = documented_questions()


class ForgetsStart(StateAfter, frozen=True, tag="faulty"):
    needs = (TransitionMatrix,)


class ForgetsMatrix(WriteMatrix, frozen=True, tag="faulty"):
    needs = ()


class ForgetsPowers(StateAfter, frozen=True, tag="faulty"):
    needs = tuple(need for need in StateAfter.needs if need is not MatrixPower)


class Watched(Known):
    """Knows nothing, and notes each sort of fact that is looked for."""

    def __init__(self):
        super().__init__({})
        self.sought = set()

    def __bool__(self):
        return True

    def get(self, fact):
        self.sought.add(type(fact))

    def each(self, sort):
        self.sought.add(sort)
        return []


def undeclared(kind, facts):
    """Return the facts that solving looks for and `needs` leaves out. Reading such a start or matrix raises."""
    known = Watched()
    facts = replace(facts, known=known, withheld=tuple({TransitionMatrix, Start} - set(kind.reads)))
    for method in (kind.solve, kind.other_methods, kind.other_convention):
        with suppress(Unanswerable):
            found = method(facts)
            if method != kind.solve:
                list(found)
    return known.sought - set(kind.reads)


def first(source):
    record = deal(source, seed=1).questions[0]
    return record, record.variants[0]


@pytest.mark.parametrize("ask", KINDS)
def test_a_kind_declares_every_fact_that_it_reads(ask):
    record = deal(EXAMPLES[ask], versions=4, seed=ask).questions[0]
    for variant in record.variants:
        for kind in variant.parts:
            assert not undeclared(kind, record.facts(variant))


def test_a_fact_that_is_read_and_not_declared_is_found():
    record, variant = first(bank(ROBIN + ", parts: [state]"))
    assert undeclared(ForgetsPowers(steps=2), record.facts(variant)) == {MatrixPower}


@pytest.mark.parametrize(("kind", "need"), [(ForgetsStart, "Start"), (ForgetsMatrix, "TransitionMatrix")])
def test_dealing_raises_if_a_kind_reads_what_is_not_stated(monkeypatch, kind, need):
    monkeypatch.setitem(KINDS, "faulty", kind)
    with pytest.raises(NotStated, match=need):
        deal(bank(ROBIN + ", parts: [faulty]"), seed=1)


def test_a_fact_that_another_part_needs_is_stated(monkeypatch):
    monkeypatch.setitem(KINDS, "faulty", ForgetsStart)
    _, variant = first(bank(ROBIN + ", parts: [start, {ask: faulty, steps: 1}]"))
    assert variant.keys[1] == "0.6; 0.4"


@pytest.mark.parametrize("kind", [ForgetsStart(steps=2), ForgetsMatrix()])
def test_printing_and_marking_raise_if_a_kind_reads_what_is_not_stated(kind):
    record, variant = first(bank(ROBIN + ", parts: [state]"))
    variant = replace(variant, parts=(kind,))
    with pytest.raises(NotStated):
        question_view(1, record, variant, solved=True)
    with pytest.raises(NotStated):
        mark_question(record.facts(variant), [(kind, record.policies[0], "0.6 0.8; 0.4 0.2")])
