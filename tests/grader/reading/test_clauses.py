"""Answers of several clauses, and work from a matrix whose sums are wrong. The outcomes are model-labelled."""

import pytest
from support import mark_typed

TOWNS = "states: [A, B], matrix: '0.8 0.3; 0.2 0.7', start: {A: 700, B: 300}, step: year"
DAYS = "states: [A, B], matrix: '0.9 0.4; 0.1 0.6', start: A, step: day"
TYRES = "states: [Good, Worn, Dead], matrix: '0.75 0 0; 0.2 0.7 0; 0.05 0.3 1', start: Good"
LEVELS = "states: [Nil, Low, High], matrix: '0.7 0.15 0; 0.3 0.6 0.15; 0 0.25 0.85'"
LUNCH = "states: [Soup, Salad], matrix: '0.5 0.4; 0.5 0.6'"
GAME = "states: [Play, Won, Lost], matrix: '0.5 0 0; 0.2 1 0; 0.3 0 1'"

CASES = {
    (DAYS, "{ask: probability, of: A, steps: 2}"): {
        "correct": [
            "P = 0.85, 1-P = 0.15", "p = 0.85; 1-p = 0.15", "p = 0.85\n1-p = 0.15", "p = 0.85 and 1-p = 0.15",
            "p=0.85,1-p=0.15", "p = 0.85 (1-p = 0.15)", "0,81 + 0,04 = 0,85", "0.85 (GDC)", "0.85 after 2 days",
        ],
        "review": [
            "P(A)=0.15, 1-P(A)=0.85", "p=0.15 1-p=0.85", "p = 0.15 (1-p = 0.85)", "p=0.15, 1-0.15=0.85",
            "1-0.85=0.15", "0.85 after 3 days",
        ],
        "incorrect": ["p = 0.3, 1-p = 0.7"],
    },
    (DAYS, "{ask: threshold, of: A, below: 0.81}"): {"correct": ["n=5, 0.8+0.2*0.5^5=0.806", "n=5, T^5=0.806"]},
    (TOWNS, "{ask: count, of: A, steps: 2}"): {
        "correct": ["625 after 2 years", "625 after 2 yrs", "1,000*0.625=625"],
        "review": ["A=375, 1000-375=625", "625 after 5 years", "625 years"],
    },
    (TOWNS, "steady_state"): {
        "correct": ["(0.6, 0.4), 0.6+0.4=1", "x=0.6, y=0.4, x+y=1", "tends to (0.6, 0.4)"],
        "review": ["3/5 (0.6) 2/5 (0.4)", "3/5 (60%), 2/5 (40%)", "0.6 (600), 0.4 (400)"],
        "incorrect": ["0.6, 0.4, 0", "A: 0.4, B: 0.6"],
    },
    (DAYS, "eigenvalues"): {
        "correct": [
            "λ²-1.5λ+0.5=0, λ=1, λ=0.5", "(λ-1)(λ-0.5)=0, λ=1, 0.5", "det(T-λI)=0, λ=1, λ=0.5",
            "x^2-1.5x+0.5=0, x=1 or 0.5",
        ],
        "review": ["λ=1, v=(4,1); λ=0.5, v=(1,-1)", "λ=1, λ=1.5-1=0.5", "1, 1/2 (0.5)"],
    },
    (DAYS, "{ask: eigenvector, which: 1}"): {"correct": ["(4,1), λ=1", "(4,1) or any multiple"]},
    (LEVELS, "equations"): {"review": ["y=2x, z=1.67y, x+y+z=1"], "incorrect": ["y=2x, z=1.87y, x+y+z=1"]},
    (LUNCH, "equations"): {"review": ["x+y=1 -0.5x+0.4y=0"]},
    (LUNCH, "regular"): {
        "correct": ["yes it is", "Yes, because it is aperiodic and irreducible"],
        "review": ["Yes, irregular"],
    },
    (LUNCH, "periodic"): {"review": ["Yes, aperiodic", "Yes, period 1"]},
    (LUNCH, "unique_steady_state"): {"review": ["No, it has exactly one steady state"]},
    (LUNCH, "absorbing_states"): {"correct": ["None are absorbing"]},
}  # fmt: skip


@pytest.mark.parametrize(
    ("question", "part", "typed", "outcome"),
    [(*asked, typed, outcome) for asked, table in CASES.items() for outcome, each in table.items() for typed in each],
    ids=lambda value: value[:30],
)
def test_no_clause_that_could_be_the_answer_is_lost(question, part, typed, outcome):
    assert mark_typed(f"{question}, parts: [{part}]", typed)[0][0] == outcome


@pytest.mark.parametrize(
    ("question", "matrix", "part", "followed", "wrong"),
    [
        # (1 + 0.2/0.3) / 0.15
        (TYRES, "0.85 0 0; 0.2 0.7 0; 0.05 0.3 1", "{ask: absorption_time, from: Good}", "11.1", "13.1"),
        # 0.2 / (1 - 0.6)
        (GAME, "0.6 0 0; 0.2 1 0; 0.3 0 1", "{ask: absorption_probability, from: Play, to: Won}", "0.5", "0.45"),
        # 1 / (1 - 0.7)
        (LUNCH, "0.7 0.4; 0.5 0.6", "{ask: first_passage, from: Soup, to: Salad}", "3.33", "3.7"),
        (LUNCH, "0.7 0.4; 0.5 0.6", "equations", "0.7x+0.4y=x, x+y=1", "0.9x+0.4y=x, x+y=1"),
        (LUNCH, "0.7 0.4; 0.5 0.6", "equations", "0.7x+0.4y=x, 0.5x+0.6y=y, x+y=1", "x=2y, x=3y, x+y=1"),
    ],
)
def test_a_miscopied_matrix_is_followed_though_its_sums_are_wrong(question, matrix, part, followed, wrong):
    question = f"{question}, parts: [matrix, {part}]"
    assert mark_typed(question, matrix, followed)[1][0] == "follow_through"
    assert mark_typed(question, matrix, wrong)[1][0] == "incorrect"
