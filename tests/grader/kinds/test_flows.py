"""Departures, and levels with arrivals. With b = (30, −10), by hand: s₁ = (730, 290) and s₂ = (679.5, 360.5)."""

import pytest
from support import ROBIN, bank, mark_typed, read

import chainmark
from chainmark import ChainmarkError
from chainmark.api.setting import deal

GYM = "states: [Basic, Plus], matrix: '0.85 0.1; 0.15 0.9', start: {Basic: 800, Plus: 200}"
FLOW = "arrivals: {Basic: 30}, departures: {Plus: 10}"


@pytest.mark.parametrize(
    ("part", "typed", "reason"),
    [
        (f"arrivals, steps: 2, {FLOW}", "679.5 360.5", "correct"),
        (f"arrivals, steps: 2, {FLOW}", "681.5 398.5", "departures_added"),
        (f"arrivals, steps: 2, {FLOW}", "625 375", "flow_misapplied"),
        ("arrivals, steps: 1, departures: {Plus: 10}", "700 290", "correct"),
        (f"threshold, of: Basic, below: 690, {FLOW}", "2", "correct"),
        (f"threshold, of: Basic, below: 710, {FLOW}", "1", "last_before_the_level"),
    ],
)
def test_marking(part, typed, reason):
    assert mark_typed(f"{GYM}, parts: [{{ask: {part}}}]", typed)[0][2] == reason


def test_nobody_can_leave_who_is_not_there():
    assert deal(bank(f"{GYM}, parts: [{{ask: arrivals, steps: 1, departures: {{Plus: 300}}}}]"))
    with pytest.raises(ChainmarkError, match="more leave a state than are in it"):
        deal(bank(f"{GYM}, parts: [{{ask: arrivals, steps: 1, departures: {{Plus: 301}}}}]"))


@pytest.mark.parametrize(("typed", "mark"), [("2 1", 2), ("-6 -3", 2), ("1 0.5", 1), ("0.667 0.333", 1), ("1 1", 0)])
def test_an_eigenvector_in_whole_numbers(typed, mark):
    assert mark_typed(f"{ROBIN}, parts: [{{ask: eigenvector, whole: true}}]", typed)[0][1] == mark


def test_a_quiz_which_fixes_the_scale_does_not_ask_for_whole_numbers():
    chainmark.export(bank(f"{ROBIN}, parts: [{{ask: eigenvector, whole: true}}]"), "moodle", "quiz.xml", versions=1)
    assert "whole" not in read("quiz.xml") and "=0.5:" in read("quiz.xml")
