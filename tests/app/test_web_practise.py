from playwright.sync_api import expect
from support import (
    fill_in,
    serious_violations,
)

from chainmark import practice


def test_practising_wrongly_and_then_rightly(page, site):
    page.goto(f"{site}/practise?skill=populations+with+arrivals")
    position, seed = page.locator("#exercise").get_attribute("action").split("/")[-2:]
    keys = practice.exercise(int(position), seed).variant.keys
    page.locator(".boxes input").last.fill("1")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[data-result]").last).to_contain_text("0 / 3")
    for fields, key in zip(page.locator(".fields").all(), keys, strict=True):
        fill_in(fields, key)
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[data-result]").last).to_have_text("3 / 3. Correct.")
    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_role("img", name="approaches the steady state")).to_be_visible()
    assert not serious_violations(page)
    page.goto(f"{site}/practise")
    expect(page.get_by_role("link", name="Populations with arrivals")).to_contain_text("1 done, 1 fully right")
