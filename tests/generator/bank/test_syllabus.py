import pytest
from support import bank, run

import chainmark
from chainmark import ChainmarkError
from chainmark.api.setting import deal

TWO, THREE = "states: [A, B]", "states: [A, B, C]"
VALUE = "{ask: value, prompt: Find it., answer: %s}"


@pytest.mark.parametrize(
    ("question", "within"),
    [
        (f"{THREE}, parts: [matrix, diagram, power, state, steady_state, regular, threshold, path]", True),
        (f"{TWO}, parts: [characteristic_polynomial, eigenvalues, diagonalise, formula, limit]", True),
        (f"{TWO}, parts: [{{ask: eigenvector, which: 2}}]", True),
        (f"{THREE}, parts: [eigenvector]", True),
        (f"{THREE}, parts: [{{ask: eigenvector, which: 1..2}}]", False),
        (f"{THREE}, parts: [matrix, eigenvalues]", False),
        (f"{THREE}, parts: [formula]", False),
        (f"{TWO}, parts: [{VALUE % 'eigenvalue(2)'}]", True),
        (f"{THREE}, parts: [{VALUE % '2 * eigenvalue(2)'}]", False),
        (f"{THREE}, parts: [{VALUE % '2 * steady(A)'}]", True),
        (f"{TWO}, parts: [periodic]", False),
        (f"{TWO}, parts: [first_passage]", False),
        (f"{THREE}, structure: absorbing, parts: [probability]", True),
        (f"{THREE}, structure: absorbing, parts: [absorption_time]", False),
        (f"{TWO}, parts: [arrivals]", False),
        (f"{TWO}, population: 900, parts: [{{ask: threshold, above: 700, arrivals: {{A: 50}}}}]", False),
        (f"{TWO}, in_syllabus: false, parts: [matrix]", False),
        (f"{TWO}, in_syllabus: true, parts: [periodic]", True),
    ],
)
def test_the_label_follows_from_the_parts_and_the_size(question, within):
    assert bank(question).questions[0].in_syllabus is within


MIXED = (f"title: Out, {TWO}, parts: [first_passage]", f"title: In, {TWO}, parts: [steady_state]")


def test_only_questions_within_the_syllabus_are_set_and_exported():
    assert [record.title for record in deal(bank(*MIXED), syllabus="IB").questions] == ["In"]
    assert len(deal(bank(*MIXED)).questions) == 2
    exported = chainmark.export(bank(*MIXED), "moodle", "quiz.xml", versions=2, syllabus="ib")
    assert [record.title for record in exported.assignment.questions] == ["In"]
    assert "3 questions" in run("new", "eigenvalues", "--syllabus", "ib", "--format", "html", "--out", "work").stdout


def test_an_unknown_syllabus_and_an_empty_choice_are_refused():
    with pytest.raises(ChainmarkError, match=r'"gcse" is not a syllabus .* use ib'):
        deal(bank(*MIXED), syllabus="gcse")
    with pytest.raises(ChainmarkError, match="0 of this bank's questions match"):
        deal(bank(MIXED[0]), syllabus="ib")


def test_the_list_of_banks_counts_those_within():
    lines = {line.split()[0]: line for line in run("banks").stdout.splitlines() if " in IB" in line}
    assert "all in IB" in lines["exam-long"] and "3 in IB" in lines["eigenvalues"]
    assert "none in IB" in lines["absorbing-chains"]
