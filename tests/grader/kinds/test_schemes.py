"""What every kind's marking points must satisfy."""

from itertools import accumulate

import pytest
from msgspec.structs import replace
from support import documented_questions

import chainmark
from chainmark.api.setting import deal
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.render.engine import reasons
from chainmark.grader.kinds import KINDS
from chainmark.grader.marking.marks import Policy
from chainmark.grader.marking.markscheme import with_markscheme
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.parts.kind import after_parts
from chainmark.grader.parts.scheme import Earns

EXAMPLES = documented_questions()


def parts_of(source, versions):
    for record in deal(source, versions=versions, seed="points").questions:
        for variant in record.variants:
            for kind, policy in zip(variant.parts, record.policies, strict=True):
                yield record.facts(variant), kind, policy


@pytest.mark.parametrize("ask", KINDS)
def test_points_add_up_to_any_marks_and_a_slip_earns_whole_ones_but_never_all(ask):
    kind = KINDS[ask]
    assert sorted(kind.scheme.values()) == list(range(1, len(kind.scheme) + 1))
    assert len(kind.scheme) >= max(2, kind.marks) and list(kind.scheme.values())[-1] == 1
    assert len({criterion.name for criterion in kind.scheme}) == len(kind.scheme)
    for marks in [*range(1, 13), 100]:
        policy = with_markscheme(Policy(marks), kind)
        worth = [point.marks for point in policy.points]
        assert sum(worth) == marks and min(worth) >= 1 and policy.points[-1].code != "M"
        for reason, earned in policy.credits:
            assert reason in reasons() and earned in (0, *accumulate(worth[:-1]))


def assert_in_order(facts, kind):
    working = kind.working(facts)
    assert [each.criterion for each in working if isinstance(each, Earns)] == list(kind.bare.scheme)[:-1], kind
    assert not isinstance(working[0], Earns)


@pytest.mark.parametrize("notation", ["column", "row"])
@pytest.mark.parametrize("ask", KINDS)
def test_the_working_meets_each_criterion_in_turn(ask, notation):
    for facts, kind, _ in parts_of(parse_bank(f"notation: {notation}\n{EXAMPLES[ask].text}", ask), 6):
        assert_in_order(facts, kind)


def test_so_does_the_working_of_every_built_in_question():
    for facts, kind, _ in parts_of(chainmark.load_bank("all"), 4):
        assert_in_order(facts, kind)


@pytest.mark.parametrize("notation", ["column", "row"])
@pytest.mark.parametrize("ask", KINDS)
def test_so_does_the_working_of_a_part_whose_results_have_all_been_found(ask, notation):
    for facts, kind, _ in parts_of(parse_bank(f"notation: {notation}\n{EXAMPLES[ask].text}", ask), 3):
        assert_in_order(after_parts(facts, [kind]), kind)


def test_so_does_each_built_in_part_after_those_before_it_or_after_any_other():
    for record in deal(chainmark.load_bank("all"), versions=2, seed="points").questions:
        for variant in record.variants:
            for place, kind in enumerate(variant.parts):
                for earlier in (variant.parts[:place], *([other] for other in variant.parts)):
                    assert_in_order(after_parts(record.facts(variant), earlier), kind)


@pytest.mark.parametrize("ask", KINDS)
def test_a_mark_is_the_sum_of_its_points_and_has_no_a_without_its_m(ask):
    for facts, kind, usual in parts_of(EXAMPLES[ask], 3):
        if kind.bare.ask() != ask:
            continue
        key, shape = kind.solve(facts), kind.shape(facts)
        mistakes = [*kind.slips(facts), *kind.near_misses(facts, usual.tolerance)]
        typed = ["1"] if key is None else [shape.write(value, usual.tolerance) for _, value in [("", key), *mistakes]]
        for marks in range(1, 7):
            policy = with_markscheme(replace(usual, marks=marks), type(kind.bare))
            for text in ["", "?", *typed]:
                [mark] = mark_question(facts, [(kind, policy, text)])
                assert sum(mark.points) == mark.earned
                method_shown = True
                for point, earned in zip(policy.points, mark.points, strict=True):
                    assert 0 <= earned <= point.marks
                    assert point.code != "A" or method_shown or not earned
                    if point.code == "M":
                        method_shown = earned == point.marks
