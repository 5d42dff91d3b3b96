"""Simulated scripts for a five-part question. They are worked out here, with none of the grader's code."""

import random
from fractions import Fraction

from support import bank, three_figures

from chainmark.api.setting import deal
from chainmark.grader.marking.rules import mark_question

QUESTION = (
    "states: [A, B, C], population: 2000, parts: [matrix, {ask: state, steps: 3}, {ask: state, steps: 4},"
    " {ask: count, of: B, steps: 2}, steady_state]"
)
STUDENTS = 1_500


def after(T, s, n, rounding=lambda x: x):
    for _ in range(n):
        s = [rounding(sum(p * x for p, x in zip(row, s, strict=True))) for row in T]
    return s


def spanning_trees(T):
    """Return the steady state of three states, unscaled, by the Markov chain tree theorem."""
    return [T[i][j] * T[i][k] + T[i][j] * T[j][k] + T[i][k] * T[k][j] for i, j, k in ((0, 1, 2), (1, 2, 0), (2, 0, 1))]


def steady(T):
    return [weight / sum(spanning_trees(T)) for weight in spanning_trees(T)]


def flipped(T):
    return [list(column) for column in zip(*T, strict=True)]


def worked(T, s):
    return [T, after(T, s, 3), after(T, s, 4), 2000 * after(T, s, 2)[1], steady(T) if any(spanning_trees(T)) else s]


def spell(answer, style):
    number, opening, comma, closing = style
    if not isinstance(answer, list):
        return number(answer)
    if isinstance(answer[0], list):
        return "\n".join(spell(row, style) for row in answer)
    return opening + comma.join(map(number, answer)) + closing


STYLES = [
    (lambda x: f"{float(three_figures(x)):g}", "(", ", ", ")"),
    (lambda x: f"{float(three_figures(x)):g}".replace(".", ","), "", "; ", ""),
    (lambda x: f"{float(x):.10g}", "[", " ", "]"),
    (str, "", "\t", ""),
]


TRIVIAL = [
    [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    [[0, 0, 1], [1, 0, 0], [0, 1, 0]],
    [["1/3"] * 3] * 3,
    [["1/2"] * 3, ["3/10"] * 3, ["1/5"] * 3],
]
BEHAVIOURS = ["columns", "rows", "carries", "subtracts", "typo", "games"]


def behave(behaviour, T, s, rng):
    answers = worked(T, s)
    if behaviour == "rows":
        answers[0] = flipped(T)
    elif behaviour == "carries":
        answers[2] = after(T, list(map(three_figures, answers[1])), 1)
    elif behaviour == "subtracts":
        first = list(map(three_figures, answers[4][:2]))
        answers[4] = [*first, 1 - sum(first)]
    elif behaviour == "typo":
        own, column = [list(row) for row in T], rng.randrange(3)
        own[column][column] -= Fraction(1, 10)
        own[column - 1][column] += Fraction(1, 10)
        answers = worked(own, s)
    elif behaviour == "games":
        answers = worked([list(map(Fraction, row)) for row in rng.choice(TRIVIAL)], s)
    return answers


def style_for(behaviour, rng):
    if behaviour == "subtracts":
        return STYLES[2]
    if behaviour == "carries":
        return rng.choice(STYLES[:2])
    return rng.choice(STYLES)


def test_honest_work_is_followed_through_and_a_trivial_matrix_is_not():
    record, rng = deal(bank(QUESTION), versions=100, seed=1).questions[0], random.Random(1)
    for student in range(STUDENTS):
        variant, behaviour = rng.choice(record.variants), BEHAVIOURS[student % len(BEHAVIOURS)]
        answers = behave(behaviour, list(map(list, variant.T)), list(variant.start), rng)
        style = style_for(behaviour, rng)
        typed = [spell(answer, style) for answer in answers]
        marks = mark_question(record.facts(variant), list(zip(variant.parts, record.policies, typed, strict=True)))
        lost = [index for index, mark in enumerate(marks) if mark.earned < mark.available]
        if behaviour == "games":
            assert all(mark.outcome != "follow_through" for mark in marks), typed
        elif behaviour == "typo":
            assert lost == [0], (typed, marks)
        else:
            assert not lost, (behaviour, typed, marks)
