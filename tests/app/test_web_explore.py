from playwright.sync_api import expect


def test_exploring(page, site):
    page.goto(f"{site}/explore")
    page.get_by_label("Transition matrix").fill("0 1\n1 0")
    expect(page.locator("#explored")).to_contain_text("periodic, with period 2")
    page.get_by_label("Transition matrix").fill("0.5 1\n0.4 0")
    expect(page.locator("[data-error=matrix]")).to_contain_text("1 sums to 0.9")
