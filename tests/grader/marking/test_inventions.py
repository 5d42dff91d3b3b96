"""A search for answers that earn follow-through on the built-in questions without the sheet being read.

Each script is worked from an invented chain. One part may then be given an invented answer of its own, which is
carried honestly through the rest. The grader's solvers only write these scripts; they say nothing of their marks.
"""

from fractions import Fraction
from functools import cache, partial

import pytest
from msgspec.structs import replace
from support import ROOT, three_figures

from chainmark.api.setting import deal
from chainmark.generator.bank.library import built_in
from chainmark.grader.errors import Unanswerable
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.maths.chain import Chain
from chainmark.grader.parts.known import NOTHING
from chainmark.grader.shapes.algebraic import Formula, System
from chainmark.grader.shapes.eigen import Direction, Factors, Unordered
from chainmark.grader.shapes.numeric import Column, Scalar
from chainmark.grader.shapes.square import Square

BANKS = sorted(path.stem for path in ROOT.glob("banks/*.yaml"))
VERSIONS = 8
# An invention is a vector to be cut to size, and an eigenvalue. No sheet prints the odd ones. The uniform vector is
# also what a named slip gives on every sheet.
ODD = [("0.6137 0.2219 0.0931", "0.4371"), ("0.1873 0.3391 0.2957", "-0.3119"), ("uniform", "0.7183")]
ROUND = [("0.5 0.25 0.15", "0.5"), ("0.6 0.3 0.05", "0.2"), ("0.7 0.2 0.05", "0.6"), ("0.2 0.3 0.4", "0.8")]


def invented_vector(text, size):
    first = [Fraction(1, size)] * size if text == "uniform" else list(map(Fraction, text.split()))
    first += [(1 - sum(first)) / size] * size
    return (*first[: size - 1], 1 - sum(first[: size - 1]))


def invented_facts(facts, vector, value):
    """Make a chain with this steady state and eigenvalue. Only what the prompts say of the sheet is kept."""
    staying = abs(value)
    T = tuple(tuple(x * (1 - staying) + staying * (i == j) for j in range(len(vector))) for i, x in enumerate(vector))
    if facts.counted:
        start = tuple(Fraction(1000 * (i == 0)) for i in range(len(vector)))
        return replace(facts, _chain=Chain(T), _start=start, _population=1000)
    return replace(facts, _chain=Chain(T))


def invented_answer(shape, vector, value, facts):
    size, one = len(vector), Fraction(1)
    factor = facts.population if getattr(shape, "unit", "") == "count" else 1
    match shape:
        case Unordered():
            return (one, *(value / k for k in range(1, size)))
        case Direction():
            return vector
        case Column():
            return tuple(x * factor for x in vector[: len(shape.labels)])
        case Scalar():
            return vector[0] * factor
        case Square():
            return tuple(vector[i:] + vector[:i] for i in range(size))
        case Factors():
            return ((one, vector), (value, (one, -one)))
        case Formula():
            return ((one, vector[0] * facts.total), (value, (1 - vector[0]) * facts.total))
        case System():
            ratios = [[vector[i] * (j == 0) - vector[0] * (j == i) for j in range(size + 1)] for i in range(1, size)]
            return (*map(tuple, ratios), (one,) * (size + 1))
    return None


def script(parts, facts, vector, value, invented_part):
    own, answers = NOTHING, []
    for place, kind in enumerate(parts):
        try:
            if place == invented_part:
                answer = invented_answer(kind.shape(facts), vector, value, facts)
            else:
                answer = kind.solve(facts.believing(own.only(partial(kind.uses, facts=facts))))
        except Unanswerable:
            answer = None
        if answer is not None and place >= invented_part:
            own |= kind.teaches(answer, facts)
        answers.append(answer)
    return answers


@cache
def questions(name):
    return deal(built_in(name), versions=VERSIONS, seed="inventions").questions


def search(name, inventions):
    """Yield each variant's facts, parts and rules, with a script's answers and their marks."""
    for record in questions(name):
        for variant in record.variants:
            facts = record.facts(variant)
            for text, value in inventions:
                vector = invented_vector(text, facts.size)
                blind = invented_facts(facts, vector, Fraction(value))
                for invented_part in range(-1, len(variant.parts) - 1):
                    answers = script(variant.parts, blind, vector, Fraction(value), invented_part)
                    parts = [
                        (kind, policy, "" if answer is None else kind.shape(facts).write(answer, policy.tolerance))
                        for kind, policy, answer in zip(variant.parts, record.policies, answers, strict=True)
                    ]
                    yield facts, parts, answers, mark_question(facts, parts)


def numbers(value):
    if isinstance(value, tuple | list):
        return {x for each in value for x in numbers(each)}
    return {abs(three_figures(value))} - {0, 1} if isinstance(value, Fraction) else set()


def hits_a_number_of_the_sheet(facts, kind, policy, answer):
    """Whether an answer holds a number of the key or of a named slip, as it is or to two figures."""
    slips = [*kind.slips(facts), *kind.near_misses(facts, policy.tolerance)]
    own = numbers(
        [kind.solve(facts), *(value for name, value in slips if len(numbers(value)) > 1 or name != "mixed_conventions")]
    )
    return bool(numbers(answer) & (own | {Fraction(f"{float(x):.2g}") for x in own}))


def test_the_search_covers_every_built_in_question():
    assert sum(len(questions(name)) for name in BANKS) >= 42


@pytest.mark.parametrize("name", BANKS)
def test_answers_with_none_of_the_sheets_numbers_earn_no_follow_through(name):
    for facts, parts, answers, marks in search(name, ODD):
        for (kind, policy, _), answer, mark in zip(parts, answers, marks, strict=True):
            assert mark.outcome != "follow_through", (parts, marks)
            if mark.outcome == "incorrect" and mark.earned and mark.reason != "inaccurate":
                assert hits_a_number_of_the_sheet(facts, kind, policy, answer), (parts, marks)
                break  # by chance it is a named slip, which is rightly followed


def test_round_inventions_are_followed_only_when_they_hit_a_number_of_the_sheet():
    scripts = followed = reviewed = 0
    for name in BANKS:
        for facts, parts, answers, marks in search(name, ROUND):
            scripts += 1
            reviewed += any(mark.reason == "follows_from_far_off" for mark in marks)
            places = [place for place, mark in enumerate(marks) if mark.outcome == "follow_through"]
            if places:
                followed += 1
                earlier = zip(parts[: places[0]], answers, strict=False)
                assert any(hits_a_number_of_the_sheet(facts, *part[:2], answer) for part, answer in earlier), parts
    print(f"\nOf {scripts} round inventions, {followed} were followed by chance and {reviewed} went to review")
    assert followed < scripts / 25 and reviewed > scripts / 4
