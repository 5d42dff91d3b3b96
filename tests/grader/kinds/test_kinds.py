"""What every kind of part must do, on the examples in the manual."""

import pytest
from support import ROOT, documented_questions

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
        index = [kind.bare.ask() for kind in variant.parts].index(ask)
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
            assert mark.earned in (0, dict(policy.credits).get(name)) and mark.earned < policy.marks
            assert mark.reason in (name, "wrong", "percent_without_sign", "several_slips", "several_explanations")
            slips |= {name} if alike == {name} else set()
            named |= {mark.reason} - {"wrong"}
        assert all(name in reasons() for name, _ in (*answers, *kind.near_misses(facts, policy.tolerance)))
    assert slips <= named and (slips or ask in ("diagram", "written", "solve"))


def test_no_template_or_marking_loop_names_a_kind():
    files = [*ROOT.glob("templates/*/*"), *ROOT.glob("generator/lms/*.py"), ROOT / "grader/marking/rules.py"]
    text = "".join(path.read_text(encoding="utf-8") for path in files if path.suffix in (".j2", ".js", ".py"))
    assert ".ask()" not in text and "KINDS" not in text
    assert not [ask for ask in KINDS if "_" in ask and ask in text]
