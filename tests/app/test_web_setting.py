import re

from playwright.sync_api import expect
from support import (
    download,
    write,
)

import chainmark


def test_an_error_appears_beside_its_cause_and_keeps_the_form(page, site):
    page.goto(f"{site}/set")
    page.get_by_label("Paste the names").fill("Ada Example")
    page.get_by_label("upload a bank").set_input_files(write("mine.yaml", "questions:\n  - stats: [A, B]"))
    page.get_by_role("button", name="Make the worksheets").click()
    expect(page.locator("[data-error=bank]")).to_contain_text('mine.yaml:2: unknown key "stats"')
    expect(page.get_by_label("Paste the names")).to_have_value("Ada Example")


def test_previews_and_saving_a_bank(page, site):
    page.goto(f"{site}/set")
    page.get_by_label("Skill").select_option("eigenvalues")
    page.get_by_role("checkbox", name="Thermostat").check()
    expect(page.locator("#preview")).to_contain_text("thermostat")
    with page.expect_response(re.compile("/preview/")):
        page.get_by_role("button", name="New numbers").click()
    saved = chainmark.load_bank(download(page, "Save these questions", "button"))
    assert [question.title for question in saved.questions] == ["Thermostat"]
