"""Prompts in the words of their own story."""

import pytest
from support import bank

import chainmark
from chainmark.api.setting import deal
from chainmark.generator.render.views import question_view
from chainmark.grader.text.document import Display, Paragraph, plain
from chainmark.grader.text.language import ENGLISH

PONDS = (
    "states: [Upper, Lower], subject: a trout, plural: trout, step: week, start: {Upper: 800, Lower: 300},"
    " phrases: {Upper: is in the upper pond, Lower: is in the lower pond}"
)
ARCHER = "states: [Hit, Miss], subject: the archer, pronoun: she, step: arrow, phrases: {Hit: hits, Miss: misses}"


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("is a construction worker", "are construction workers"),
        ("is an employee of the city", "are employees of the city"),
        ("is not a member", "are not members"),
        ("works as a nurse in town", "work as nurses in town"),
        ("becomes a butterfly", "become butterflies"),
        ("is in its nest", "are in their nest"),
        ("is a little late", "are a little late"),
        ("is at a desk", "are at a desk"),
        ("buys a salad", "buy a salad"),
        ("takes her to school", "take her to school"),
    ],
)
def test_a_phrase_for_several(one, many):
    assert ENGLISH.grammar.plural_phrase(one) == many


def view_of(question):
    [record] = deal(bank(question), seed=1).questions
    return question_view(1, record, record.variants[0], solved=True)


@pytest.mark.parametrize(
    ("story", "part", "words"),
    [
        (
            ARCHER,
            "{ask: path, path: [Hit, Miss, Miss, Hit]}",
            "next 3 arrows, she misses, then misses again, and then hits.",
        ),
        (
            ARCHER,
            "{ask: path, path: [Hit, Miss, Hit, Miss, Hit, Hit]}",
            "next 5 states are Miss, Hit, Miss, Hit, Hit, in",
        ),
        ("states: [A, B]", "{ask: path, path: [A, B, A]}", "the next 2 states are B, A, in that order."),
        (
            ARCHER,
            "{ask: previous_state, from: Hit, to: Miss, steps: 3}",
            "Given that the archer misses after 3 arrows, find the probability that she hits after 2 arrows.",
        ),
        (
            PONDS,
            "{ask: arrivals, arrivals: {Upper: 60}, departures: {Lower: 20}}",
            "at the end of every week, the number of trout in the lower pond is reduced by 20 and the number of trout"
            " in the upper pond is increased by 60.",
        ),
        ("states: [Campus, Town]", "{ask: count, of: Campus}", "number of individuals in state Campus after"),
    ],
)
def test_a_prompt_tells_its_story(story, part, words):
    assert words in plain(view_of(f"{story}, parts: [{part}]").parts[0].prompt[0])


@pytest.mark.parametrize(
    ("wording", "lacking"),
    [("", ["subject", "step"]), ("step: day,", ["subject"]), ("step: day, subject: a bike,", [])],
)
def test_check_says_which_word_a_part_lacks_in_the_authors_own_story(wording, lacking):
    story = "states: [A, B], matrix: 0.7 0.2; 0.3 0.8, start: {A: 90, B: 20}, given: text, context: Bikes move."
    [report] = chainmark.check(bank(f"{story}, {wording} parts: [matrix, count]"))
    assert len(report.mismatches) == len(lacking)
    assert all(f"part (b) can only call the {key}" in " ".join(report.mismatches) for key in lacking)


def working_of(question):
    blocks = view_of(question).parts[-1].working
    lines = [line for block in blocks if isinstance(block, Display) for line in block.lines]
    return " ".join(map(plain, [*(block for block in blocks if isinstance(block, Paragraph)), *lines]))


def test_a_time_to_absorption_is_read_from_an_earlier_fundamental_matrix():
    ruin = "states: [A, B, C], matrix: 1/2 1/4 0; 1/2 0 0; 0 3/4 1, parts: [%s{ask: absorption_time, from: A}]"
    working = working_of(ruin % "fundamental_matrix, ")
    # A is returned to with probability 1/2 + 1/8, and half the visits to A are followed by one to B.
    assert "N from (a)" in working and "8/3 + 4/3" in working
    assert "N from" not in working_of(ruin % "")


def test_a_steady_state_in_letters_scales_an_earlier_eigenvector():
    chain = "states: [A, B], letters: p, transitions: {A: {A: 0.3, B: rest}, B: {A: p, B: rest}}"
    working = working_of(f"{chain}, parts: [eigenvector_in_letters, steady_state_in_letters]")
    assert "eigenvector from (a)" in working and "Collect the terms" not in working
