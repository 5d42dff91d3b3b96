"""Writing a question in the browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import read, serious_violations, write

import chainmark
from chainmark.generator.bank.library import built_in_text
from chainmark.generator.bank.load import parse_bank
from chainmark.store import folder
from chainmark.store.own_banks import OwnBanks, revision
from chainmark.web import create_app


def retype(page, old, new):
    box = page.get_by_label("The question", exact=True)
    assert old in box.input_value()
    box.fill(box.input_value().replace(old, new))


def test_from_a_mistake_to_a_worksheet(page, site):
    page.goto(f"{site}/write")
    expect(page.locator("#preview")).to_contain_text("Solution")
    expect(page.locator("#findings")).to_contain_text("Checked: at least")
    assert not serious_violations(page)
    retype(page, "fee * state(3, Plus)", "fee * state(3, Pluss)")
    expect(page.locator("#problem")).to_contain_text('did you mean "Plus"')
    expect(page.locator("#lines .wrong")).to_contain_text("Pluss")
    retype(page, "fee * state(3, Pluss)", "13 * state(3, Plus)")
    expect(page.locator("#findings")).to_contain_text("Not found in your text: the number 13")
    retype(page, "A gym has", "A <b>pool</b> has")
    page.reload()
    expect(page.locator("#preview")).to_contain_text("A <b>pool</b> has")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#saved")).to_contain_text("Saved")

    page.get_by_role("link", name="Set work").click()
    page.get_by_role("checkbox", name="Gym members").check()
    page.get_by_role("checkbox", name="Thermostat").check()
    page.get_by_label("PDF").uncheck()
    page.get_by_label("Paste the names").fill("Ada Example")
    page.get_by_role("button", name="Make the worksheets").click()
    page.wait_for_url(re.compile("/assignments/"))
    assert [question.title for question in folder.load(Path("markov-chains")).questions] == [
        "Gym members",
        "Thermostat",
    ]


def test_a_copy_of_a_built_in_question_is_edited_in_the_chosen_language(page, site):
    page.goto(f"{site}/set")
    page.locator("[name=language]").select_option("es")
    page.get_by_role("button", name="Preview Thermostat").click()
    page.get_by_role("link", name="Edit a copy").click()
    expect(page.locator("#preview")).to_contain_text("termostato")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_copy_is_the_question_that_was_chosen(language):
    for question in chainmark.load_bank("all", language).questions[:: 1 if language == "en" else 9]:
        [copy] = parse_bank(built_in_text(question.position, language), "copy").questions
        assert copy.stories == question.stories and copy.title.startswith(question.title)


def test_no_save_overwrites_what_its_writer_has_not_seen():
    own = OwnBanks(Path())
    first = own.save("one", "../My: question?")
    assert (first, own.save("two", "../My: question?")) == ("my-question", "my-question-2")
    assert own.save("three", "", first, revision("one")) == first
    assert own.save("four", "", first, revision("one")) == "my-question-3"
    assert list(map(own.text, own.names())) == ["three", "two", "four"]
    assert read(own.remove(first)) == "three" and first not in own.names()


def test_a_file_with_a_mistake_is_named_and_no_other_file_is_served():
    write("my-questions/half-done.yaml", "questions: [")
    write("secret.yaml", "hidden")
    client = create_app(Path()).test_client()
    assert "half-done</a> has a mistake" in client.get("/set").text
    assert client.get("/write?file=../secret").status_code == 404
    assert "no file of questions" in client.get("/preview/0-..secret").text
