"""Marking points that an author writes."""

import jsonschema
import pytest
import yaml
from support import ROBIN, bank, mark_typed, new, read

import chainmark
from chainmark.generator.bank.load import parse_bank


def with_points(lines):
    part = "".join(f"        {line}\n" for line in lines.splitlines())
    return f"questions:\n  - states: [A, B]\n    parts:\n      - ask: steady_state\n{part}"


@pytest.mark.parametrize(
    "lines",
    [
        "points:\n- M2 Sets up $Ts = s$, or a high power\n- A1 Both entries",
        "marks: 3\npoints:\n- M2: Sets up $Ts = s$, or a high power\n- a1: Both entries",
        "points: ['(M2) Sets up $Ts = s$, or a high power', A 1 - Both entries]",
    ],
)
def test_points_are_read_as_examiners_write_them(lines):
    policy = parse_bank(with_points(lines), "bank.yaml").questions[0].parts[0].policy
    assert [(point.label, point.text) for point in policy.points] == [
        ("M2", "Sets up $Ts = s$, or a high power"),
        ("A1", "Both entries"),
    ]
    assert policy.marks == 3
    jsonschema.validate(yaml.safe_load(with_points(lines)), chainmark.bank_schema())


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("marks: 4\npoints: [M1 Starts, A1 Ends]", 'bank.yaml:6: the points add up to 2, but "marks" is 4'),
        ("points: [M1 Starts, somehow, A1 Ends]", '"somehow" does not begin with M, A or R'),
        ("points: [B1 Ends]", "does not begin with M, A or R"),
        ("points: [A0 Ends]", "does not begin with M, A or R"),
        ("points: [M1, A1]", "needs words"),
        ("points: {M1: Starts, A1: Ends}", "must be a list"),
        ("points: []", "between 1 and 100"),
        ("points: [M99 Starts, A2 Ends]", "between 1 and 100"),
        ("points: ['A1 The entry for {of}']", "stands for nothing"),
        ("points: ['A1 Has $x^$']", "unfinished"),
    ],
)
def test_a_faulty_point_is_refused_with_its_line(lines, message):
    with pytest.raises(chainmark.ChainmarkError, match=message):
        parse_bank(with_points(lines), "bank.yaml")


@pytest.mark.parametrize(
    ("points", "one_step_long", "two_figures"),
    [
        ("M1 a, A1 b", 1, 1),
        ("M1 a, M1 b, A1 c", 1, 2),  # the slip proves one mark of the usual scheme
        ("M2 a, A1 b", 0, 2),
        ("A1 a, M1 b, A1 c", 0, 2),
        ("M1 a, A2 b, R1 c", 1, 1),
        ("M2 a", 0, 0),
    ],
)
def test_a_slip_earns_only_the_opening_methods_and_rounding_all_before_the_last_a(points, one_step_long, two_figures):
    chain = "states: [A, B], matrix: '0.9 0.2; 0.1 0.8', start: A"  # by hand, A has 0.9, 0.83, 0.781 and 0.7467
    question = chain + f", parts: [{{ask: state, steps: 3, points: [{points}]}}]"
    assert mark_typed(question, "0.7467; 0.2533") == [("incorrect", one_step_long, "one_step_long")]
    assert mark_typed(question, "0.78; 0.22") == [("incorrect", two_figures, "too_few_figures")]


def test_an_authors_points_are_printed_as_text_and_their_words_can_be_mended():
    def source(points):
        return bank(ROBIN + f", parts: [{{ask: steady_state, points: [{points}]}}]")

    new(source("M1 Tries <b>anything, A1 Finishes"))
    assert "Tries &lt;b&gt;anything" in read("work/teacher/solutions.html")
    assert "anything" not in read("work/handout/worksheet.html") + read("work/handout/answer-page.html")
    chainmark.render("work", source("M1 Tries something, A1 Finishes"))
    assert "Tries something" in read("work/teacher/solutions.html")
    with pytest.raises(chainmark.ChainmarkError, match="marking points are not those that were set"):
        chainmark.render("work", source("A1 Tries something, A1 Finishes"))
