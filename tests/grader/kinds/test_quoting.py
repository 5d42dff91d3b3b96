"""A solution quotes what an earlier part wrote down, and derives everything else."""

import re

import pytest

from chainmark.api.setting import deal
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.render.solution import worked_solution
from chainmark.generator.render.views import question_view
from chainmark.grader.text.document import Bullets, Display, Paragraph, plain

# The eigenvalues are 1 and 0.5, the steady state is (0.6, 0.4), and the first entry of sₙ is 600 + 300 × 0.5ⁿ.
TWO = "states: [A, B], transitions: {A: {A: 0.8, B: 0.2}, B: {A: 0.3, B: 0.7}}, start: {A: 900, B: 100}"
# From B, the time to absorption is 2.5, and the chance of ending in C is 0.75.
ENDING = (
    "states: [A, B, C, D], transitions: {A: {A: 0.2, B: 0.7, D: 0.1}, B: {B: 0.6, C: 0.3, D: 0.1},"
    " C: {C: 1}, D: {D: 1}}"
)
FIRST, SECOND = "{ask: eigenvector, which: 1}", "{ask: eigenvector, which: 2}"
FORMULA, LIMIT = "{ask: formula, of: A}", "{ask: limit, of: A}"
STATE, POWER = "{ask: state, steps: 2}", "{ask: power, steps: 2}"


def dealt(parts, chain=TWO, notation="column"):
    text = f"notation: {notation}\nquestions:\n  - {{{chain}, parts: [{', '.join(parts)}]}}"
    record = deal(parse_bank(text, "quoting"), seed=1).questions[0]
    return record, record.variants[0]


def text_of(solution):
    lines = []
    for block in solution.blocks:
        if isinstance(block, Display):
            lines += block.lines
        elif isinstance(block, Bullets):
            lines += block.items
        elif isinstance(block, Paragraph):
            lines.append(block)
    return "".join(map(plain, lines)).replace(" ", "")


def last_solution(record, variant):
    return question_view(1, record, variant, solved=True).parts[-1].solution


def letters_in(solution):
    return "".join(sorted(set(re.findall(r"\(([a-f])\)", text_of(solution)))))


@pytest.mark.parametrize("notation", ["column", "row"])
@pytest.mark.parametrize(
    ("parts", "letters", "left_out"),
    [
        (["characteristic_polynomial", "eigenvalues"], "a", "Expand"),
        (["eigenvalues", "characteristic_polynomial"], "a", "Expand"),
        (["matrix", "eigenvalues", "diagonalise"], "b", "det"),
        (["periodic", "settles"], "a", "stay"),
        (["eigenvalues", SECOND], "a", "det"),
        (["eigenvalues", "diagonalise", FORMULA], "b", "solve"),
        ([FORMULA, "{ask: formula, of: B}"], "a", "Multiply"),
        ([FORMULA, LIMIT], "a", "highpower"),
        (["steady_state", LIMIT], "a", "highpower"),
        (["steady_state", FIRST], "a", "Collect"),
        ([FIRST, "steady_state"], "a", "gives0."),
        (["equations", "steady_state"], "a", "Let"),
        (["equations", "steady_state", "long_run_count"], "b", "Let"),
        (["{ask: steady_state, of: A}", "{ask: first_passage, from: B, to: B}"], "a", "Let"),
        ([STATE, "{ask: probability, of: A, steps: 2}"], "a", "0.8"),
        (["{ask: count, of: A, steps: 2}", "{ask: same_state, steps: 2, gap: 1}"], "a", "900"),
        ([STATE, "{ask: previous_state, from: A, to: B, steps: 3}"], "a", None),
        ([POWER, "{ask: journey, from: A, to: B, steps: 2}"], "a", "0.8"),
        (["{ask: state, steps: 1}", "{ask: arrivals, arrivals: {A: 50}, steps: 2}"], "a", "0.8"),
        ([f"{{ask: arrivals, arrivals: {{A: 50}}, steps: {n}}}" for n in (1, 3)], "a", "900"),
    ],
)
def test_a_result_is_quoted_from_its_part_unless_the_solution_stands_alone(parts, letters, left_out, notation):
    record, variant = dealt(parts, notation=notation)
    quoting = last_solution(record, variant)
    alone = worked_solution(variant.parts[-1], record.facts(variant), record.policies[-1])
    assert (letters_in(quoting), letters_in(alone)) == (letters, "")
    assert quoting.answer == alone.answer
    assert [point.line for point in quoting.points] == [point.line for point in alone.points]
    if left_out:
        assert left_out in text_of(alone) and left_out not in text_of(quoting)


@pytest.mark.parametrize(
    "parts",
    [
        ["equations", LIMIT],
        ["regular", "settles"],
        ["diagonalise", LIMIT],
        [FORMULA, "{ask: state, steps: 3}"],
        [STATE, "{ask: state, steps: 3}"],
        ["{ask: arrivals, arrivals: {A: 50}, steps: 1}", "{ask: arrivals, arrivals: {B: 50}, steps: 2}"],
    ],
)
def test_what_was_only_implied_or_is_another_fact_is_not_quoted(parts):
    assert letters_in(last_solution(*dealt(parts, notation="row"))) == ""


@pytest.mark.parametrize(("moves", "letters"), [("B: {C: 1}, C: {A: 1}", "a"), ("B: {A: 1}, C: {C: 1}", "")])
def test_a_cycle_is_quoted_only_if_it_was_the_reason_that_the_chain_is_not_regular(moves, letters):
    chain = f"states: [A, B, C], transitions: {{A: {{B: 1}}, {moves}}}"
    assert letters_in(last_solution(*dealt(["regular", "settles"], chain))) == letters


@pytest.mark.parametrize(("notation", "letters"), [("column", "abc"), ("row", "a")])
def test_row_eigenvectors_are_not_quoted_as_columns_of_p(notation, letters):
    record, variant = dealt(["eigenvalues", FIRST, SECOND, "diagonalise"], notation=notation)
    assert letters_in(last_solution(record, variant)) == letters


@pytest.mark.parametrize(
    ("ask", "quotation", "conclusion"),
    [
        ("ask: absorption_time", "From(a),y=2.5.", "0.8x=2.75"),
        ("ask: absorption_probability, to: C", "From(a),y=0.75.", "0.8x=0.525"),
    ],
)
def test_an_unknown_that_was_found_is_put_into_the_equations(ask, quotation, conclusion):
    text = text_of(last_solution(*dealt([f"{{{ask}, from: B}}", f"{{{ask}, from: A}}"], ENDING)))
    assert quotation in text and conclusion in text


@pytest.mark.parametrize(
    ("part", "line"),
    [
        ("steady_state", "The steady state, summing to 1"),
        ("{ask: steady_state, of: A}", "The steady-state probability"),
    ],
)
def test_the_last_point_names_what_the_part_asks_for(part, line):
    assert plain(last_solution(*dealt([part])).points[-1].line) == line
