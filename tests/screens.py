"""Using the screens of practice, as a student would."""

import json

from playwright.sync_api import expect
from support import fill_in


def current(page):
    return page.evaluate("progress.current")


def keys(page):
    """Return the answers to the exercise on screen."""
    exercise = page.evaluate("source.exercise(progress.current.position, progress.current.number)")
    return json.loads(exercise["marking"])["variants"][0]["keys"]


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def changing_question(page, action):
    page.evaluate("document.querySelector('#question').replaceChildren()")
    action()
    expect(page.locator("#question .part").first).to_be_visible()


def choose(page, name):
    changing_question(page, lambda: press(page, name))


def answer_rightly(page):
    for fields, key in zip(page.locator(".fields").all(), keys(page), strict=True):
        fill_in(fields, key)


def check(page):
    """Press Check, and wait until the answers on screen have been marked."""
    page.evaluate("progress.current.results = {}")
    page.locator("#exercise .primary").click()
    page.wait_for_function("() => Object.keys(progress.current.results).length")


def tally(page, skill):
    page.get_by_role("link", name="All skills").click()
    return page.locator(".skills button", has_text=skill)
