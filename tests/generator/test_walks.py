"""Random walks on a graph or a floor plan."""

from fractions import Fraction

import pytest
from support import bank, mark_typed, new, read

from chainmark import ChainmarkError
from chainmark.api.setting import deal
from chainmark.generator.issue.assignment import wording_of
from chainmark.generator.render.geometry import lay_out
from chainmark.grader.text.document import Diagram

HOUSE = "states: [A, B, C, Out], plan: 'A A; B C', graph: {A: [B, C, C], B: [A, C], C: Out}, ends: Out"
T = "0 1/2 1/2 0; 1/3 0 1/4 0; 2/3 1/2 0 0; 0 0 1/4 1"


def picture(variant):
    [diagram] = [block for block in wording_of(variant).introduction if isinstance(block, Diagram)]
    return diagram


@pytest.mark.parametrize(
    ("typed", "reason"),
    [(T, "correct"), ("0 1/2 1/3 0; 1/2 0 1/3 0; 1/2 1/2 0 0; 0 0 1/3 1", "neighbours_counted")],
)
def test_every_door_is_equally_likely(typed, reason):
    assert mark_typed(f"{HOUSE}, parts: [matrix]", typed)[0][2] == reason


@pytest.mark.parametrize("chain", ["graph: random", "plan: random", "plan: 'A A B; C D B; C E E'"])
def test_a_random_walks_steady_state_is_in_the_ratio_of_the_degrees_in_its_picture(chain):
    record = deal(bank(f"states: [A, B, C, D, E], {chain}, parts: [steady_state]"), versions=15, seed=1).questions[0]
    assert len({variant.T for variant in record.variants}) == 15
    for variant in record.variants:
        ends = [state for link in picture(variant).arrows for state in link]
        assert record.facts(variant).steady() == tuple(Fraction(ends.count(state), len(ends)) for state in range(5))
        assert not picture(variant).labels


def test_a_plan_has_a_gap_for_each_door_and_names_the_outside():
    geometry = lay_out(picture(deal(bank(f"{HOUSE}, parts: [matrix]"), seed=1).questions[0].variants[0]))
    lengths = [abs(complex(*line.curve[0]) - complex(*line.curve[3])) for line in geometry.arrows]
    jambs = [length for length in lengths if length == pytest.approx(6, abs=0.2)]
    assert len(jambs) == 2 * 5 and [name for _, name in geometry.names] == ["A", "B", "C", "Out"]


def test_it_prints_in_every_format_and_says_in_words_what_is_drawn():
    new(bank(f"{HOUSE}, parts: [diagram, matrix]"), formats=["html", "pdf", "tex"])
    assert "Floor plan, with these doors: A – B; A – C; A – C; B – C; C – Out." in read("work/handout/worksheet.html")
    assert "C: 4 ways out" in read("work/teacher/solutions.html")


@pytest.mark.parametrize(
    ("old", "new", "remedy"),
    [
        ("C: Out", "C: C", "cannot be joined to itself"),
        (", C: Out", "", 'nothing leads to "Out"'),
        ("[B, C, C]", "[B, C, C, C]", "too little wall"),
        ("[B, C, C]", "[C, C, C, C]", "up to 3 times"),
        ("A A; B C", "A B; C A", "in two pieces"),
        ("A A; B C", "A A; B", "all of one length"),
        ("A A; B C", "A A; B B", "only one state can lie outside"),
        ("'A A; B C'", "random", "need your own plan"),
        ("ends: Out", "structure: regular", "both describe the chain"),
    ],
)
def test_a_mistake_gets_a_remedy(old, new, remedy):
    with pytest.raises(ChainmarkError, match=rf"bank\.yaml:3: .*{remedy}"):
        bank(f"{HOUSE.replace(old, new)}, parts: [matrix]")
