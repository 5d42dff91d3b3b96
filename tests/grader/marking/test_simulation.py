"""Ten thousand simulated students. Their answers are worked out here, with none of the grader's code."""

import random
from collections import Counter
from decimal import ROUND_DOWN, Context
from fractions import Fraction
from math import lcm

from support import bank, three_figures

from chainmark.api.setting import deal
from chainmark.grader.marking.rules import mark_question

QUESTION = (
    "states: [A, B, C], population: 2000, parts: [matrix, {ask: state, steps: 3}, {ask: state, steps: 4},"
    " {ask: count, of: B, steps: 2}, steady_state]"
)
STUDENTS = 10_000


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


def truncated(x):
    return Fraction(Context(prec=3, rounding=ROUND_DOWN).divide(x.numerator, x.denominator))


# Each slip: the part that it is made in, and the answer that it gives.
SLIPS = {
    "one_step_short": (1, lambda T, s: after(T, s, 2)),
    "one_step_long": (2, lambda T, s: after(T, s, 5)),
    "mixed_conventions": (1, lambda T, s: after(flipped(T), s, 3)),
    "wrong_start": (1, lambda T, s: after(T, s[1:] + s[:1], 3)),
    "entrywise_power": (1, lambda T, s: after([[p**3 for p in row] for row in T], s, 1)),
    "steady_for_state": (2, lambda T, s: steady(T)),
    "wrong_entry": (3, lambda T, s: 2000 * after(T, s, 2)[0]),
    "probability_for_count": (3, lambda T, s: after(T, s, 2)[1]),
    "unscaled_eigenvector": (4, lambda T, s: [x * lcm(*(y.denominator for y in steady(T))) for x in steady(T)]),
}
# Careless answers can still be right, so for these only the naming of the wrong ones is counted.
CARELESS = {
    "not_converged": (4, lambda T, s: after(T, s, 5)),
    "too_few_figures": (4, lambda T, s: [Fraction(f"{float(x):.2g}") for x in steady(T)]),
    "truncated": (4, lambda T, s: list(map(truncated, steady(T)))),
    "rounded_each_step": (2, lambda T, s: after(T, s, 4, three_figures)),
}
TRIVIAL = [
    [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    [[0, 0, 1], [1, 0, 0], [0, 1, 0]],
    [["1/3"] * 3] * 3,
    [["1/2"] * 3, ["3/10"] * 3, ["1/5"] * 3],
]
BEHAVIOURS = ["columns", "rows", "carries", "subtracts", "typo", "games", "games", *SLIPS, *CARELESS]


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
    elif behaviour != "columns":
        part, slip = (SLIPS | CARELESS)[behaviour]
        answers[part] = slip(T, s)
    return answers


def test_nobody_right_is_marked_wrong_and_nobody_games_a_mark():
    record, rng = deal(bank(QUESTION), versions=500, seed=1).questions[0], random.Random(1)
    wrong, named, misnamed = Counter(), Counter(), Counter()
    for student in range(STUDENTS):
        variant, behaviour = rng.choice(record.variants), BEHAVIOURS[student % len(BEHAVIOURS)]
        T, s = list(map(list, variant.T)), list(variant.start)
        answers = behave(behaviour, T, s, rng)
        style = (
            STYLES[2]
            if behaviour in ("subtracts", "unscaled_eigenvector")
            else rng.choice(STYLES[: 2 if behaviour == "carries" else 4])
        )
        typed = [spell(answer, style) for answer in answers]
        marks = mark_question(record.facts(variant), list(zip(variant.parts, record.policies, typed, strict=True)))
        lost = [index for index, mark in enumerate(marks) if mark.earned < mark.available]
        if behaviour == "games":
            assert all(mark.outcome != "follow_through" for mark in marks), typed
        elif behaviour in SLIPS or behaviour in CARELESS:
            part = (SLIPS | CARELESS)[behaviour][0]
            assert set(lost) <= {part}, (behaviour, typed)
            wrong[behaviour] += len(lost)
            named[behaviour] += marks[part].reason == behaviour
            misnamed[behaviour] += bool(lost) and marks[part].reason in (SLIPS | CARELESS).keys() - {behaviour}
        else:
            assert lost == [0] * (behaviour == "typo"), (behaviour, typed, marks)
    print(f"\n{named.total()} of {wrong.total()} mistakes were named rightly, and {misnamed.total()} wrongly")
    print({name: f"{named[name]}/{wrong[name]}" for name in wrong})
    assert named.total() > 0.95 * wrong.total() and misnamed.total() < 0.01 * wrong.total()
