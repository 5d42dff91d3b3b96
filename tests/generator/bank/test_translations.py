"""The built-in questions in other languages."""

import re

import pytest
from catalogues import TRANSLATED
from support import bank, run, write

import chainmark
from chainmark import ChainmarkError
from chainmark.api.setting import deal
from chainmark.generator.bank.translating import wording_file
from chainmark.generator.issue.assignment import wording_of
from chainmark.grader.text.document import Paragraph, plain
from chainmark.grader.text.language import language_of

SPOKEN = ("context", "subject", "phrases", "step", "later", "initially", "contexts")


def drawn_parts(variant):
    return [getattr(part, "order", None) if part.bare.worded_by_author else part for part in variant.parts]


def numbers(assignment):
    """Return all that was drawn for each variant, and none of its words."""
    variants = [variant for record in assignment.questions for variant in record.variants]
    return [(each.story, each.T, each.start, each.population, each.numbers, drawn_parts(each)) for each in variants]


@pytest.mark.parametrize("code", TRANSLATED)
@pytest.mark.parametrize("name", chainmark.bank_names())
def test_every_built_in_question_has_its_wording_in_full(name, code):
    english, wording = chainmark.load_bank(name), wording_file(name, language_of(code))
    assert list(wording["questions"]) == [question.title for question in english.questions]
    for question, translated in zip(english.questions, chainmark.load_bank(name, code).questions, strict=True):
        own = wording["questions"][question.title]
        assert not [key for key in SPOKEN if key in question.source and key not in own], question.title
        assert set(own.get("prompts", ())) == {prose.text for prose in question.own_sentences}
        for before, story in zip(question.stories, translated.stories, strict=True):
            assert story.context != before.context or not before.context
            assert all(story.subjunctives), question.title
            assert not re.search(r"\d\.\d", re.sub(r"\$[^$]*\$", "", story.context))


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_language_has_the_same_numbers(code):
    assert numbers(deal("all", versions=3, seed=1, language=code)) == numbers(deal("all", versions=3, seed=1))


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_copy_of_a_built_in_bank_is_translated_unless_its_wording_was_changed(code):
    english = run("banks", "exam-short").stdout
    expected = chainmark.load_bank("exam-short", code).questions[0].stories
    assert (
        chainmark.load_bank(write("copy.yaml", english.replace("0.4..0.7", "0.5")), code).questions[0].stories
        == expected
    )
    assert (
        chainmark.load_bank(write("own.yaml", run("banks", "exam-short", "--language", code).stdout))
        .questions[0]
        .stories
        == expected
    )
    with pytest.raises(ChainmarkError, match=rf"changed.yaml:5: .* banks exam-short --language {code}"):
        chainmark.load_bank(write("changed.yaml", english.replace("a baker", "a cook")), code)


def test_a_bank_that_states_its_language_is_not_set_in_another():
    with pytest.raises(ChainmarkError, match="written in Spanish, so it cannot be set in French"):
        deal(bank("states: [A, B], parts: [matrix]", top="language: es"), language="fr")
    with pytest.raises(ChainmarkError, match="use en, es, fr"):
        deal("quick-quiz", language="de")


def test_no_spanish_sheet_doubles_the_article_before_a_percentage():
    variants = [record.variants[0] for record in deal("all", seed=1, language="es").questions]
    printed = " ".join(
        plain(block) for each in variants for block in wording_of(each).introduction if isinstance(block, Paragraph)
    )
    assert "el 1" in printed and "el el" not in printed
