"""The review page in a browser. Saves are held up by routing, so no test depends on timing."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import CLASS, ROBIN, bank, new, read, serious_violations, write, write_rows

import chainmark

FOUR = [*CLASS, "Dara Pretend"]


def marks(part="1a"):
    return [(m["earned"], m["reason"]) for m in chainmark.review("work").marks() if m["part"] == part]


def hold_saves(page):
    held = []
    page.route("**/decide", lambda route: held.append(route))
    return held


def next_save(page, held):
    while not held:
        page.evaluate("0")  # lets the browser's events in
    return held.pop(0)


@pytest.fixture
def diagrams(page, site):
    new(bank("states: [A, B, C], parts: [{ask: diagram, marks: 3}, {ask: state, steps: 1}]"), FOUR)
    chainmark.mark("work", write_rows("answers.csv", [["student", "1a", "1b"], *([n, "", "1 0 0"] for n in FOUR)]))
    page.set_viewport_size({"width": 1366, "height": 650})
    page.goto(f"{site}/assignments/work/review")
    expect(page.get_by_label("Mark out of").first).to_be_focused()
    return page.locator(".decision")


@pytest.fixture
def script(page, site):
    """Ada's answers: a right one, one that is a step short, and one that waits for the teacher."""
    parts = "{ask: matrix, marks: 2}, {ask: state, steps: 2, marks: 2}, {ask: steady_state, marks: 3}"
    new(bank(f"{ROBIN}, parts: [{parts}]"))
    rows = [["student", "1a", "1b", "1c"], [CLASS[0], "0.6 0.8; 0.4 0.2", "0.6; 0.4", "0.667 0.333 or 0.5 0.5"]]
    chainmark.mark("work", write_rows("answers.csv", rows))
    page.goto(f"{site}/assignments/work/review?student={CLASS[0]}")
    expect(page.get_by_label("Mark out of").first).to_be_focused()
    return page.locator(".decision")


def test_marks_typed_faster_than_they_are_saved_go_to_their_own_students(page, diagrams):
    held = hold_saves(page)
    page.keyboard.type("3\n2\n0\n3\n\n")  # the last Enter leaves the page, which waits for the saves
    for _ in FOUR:
        next_save(page, held).continue_()
    page.wait_for_url("**/assignments/work")
    assert marks() == [(3, "teacher"), (2, "teacher"), (0, "teacher"), (3, "teacher")]


def test_a_reply_never_overwrites_a_correction(page, diagrams):
    held, box = hold_saves(page), diagrams.first.get_by_label("Mark out of")
    page.keyboard.type("3\n")
    box.fill("1")
    next_save(page, held).continue_()
    expect(diagrams.first.locator(".saved")).to_contain_text("Saved: 3 out of 3")
    expect(box).to_have_value("1")
    box.press("Enter")
    next_save(page, held).continue_()
    expect(diagrams.first.locator(".saved")).to_contain_text("Saved: 1 out of 3")


def test_failed_saves_stay_in_view_and_can_be_tried_again(page, diagrams):
    held = hold_saves(page)
    page.keyboard.type("3\n7\n1\n2\n\n")
    next_save(page, held).abort()
    for _ in range(3):
        next_save(page, held).continue_()
    expect(page.locator("#retry")).to_be_focused()
    failures = page.locator("#failures li")
    expect(failures).to_contain_text(["Ada Example, 1a Chainmark is not answering", "Bao Sample, 1a Part 1a is out of"])
    expect(failures.last).to_be_in_viewport()
    assert [reason for _, reason in marks()] == ["teacher_marks", "teacher_marks", "teacher", "teacher"]
    assert not serious_violations(page)

    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()
    page.unroute("**/decide")
    page.get_by_role("button", name="Bao Sample, 1a").click()
    page.keyboard.type("0\n")
    expect(failures).to_have_count(1)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#failures")).to_be_hidden()
    assert [earned for earned, _ in marks()] == [3, 0, 1, 2]


def test_the_name_is_in_view_beside_the_box_on_a_small_laptop(page, diagrams):
    for card, name in zip(diagrams.all(), FOUR, strict=True):
        box = card.get_by_label(f"{name}: mark out of 3")
        expect(box).to_be_focused()
        for element in (box, card.locator("label").get_by_text(name), card.locator("h2"), card.locator("svg").last):
            expect(element).to_be_in_viewport(ratio=0.99)
        page.keyboard.type("2\n")


def test_enter_over_unchanged_marks_changes_nothing(page, script):
    before = read("work/marking.json")
    page.keyboard.type("\n0\n")
    page.keyboard.type("\n\n")
    page.wait_for_url("**/assignments/work")
    assert read("work/marking.json") == before and marks("1b") == [(0, "one_step_short")]
    assert list(Path("work/results/feedback").iterdir())


def test_putting_back_the_old_mark_after_a_slip_decides_nothing(page, script):
    box = script.nth(1).get_by_label("Mark out of")
    box.fill("o")
    box.press("Enter")
    expect(page.locator("#failures")).to_contain_text("Type the mark as a number.")
    box.fill("0")
    box.press("Enter")
    expect(page.locator("#failures")).to_be_hidden()
    assert marks("1b") == [(0, "one_step_short")]


def expect_card(card, said, verdict, mark, comment=""):
    expect(card.locator(".saved")).to_contain_text(said)
    expect(card.locator(".verdict")).to_have_text(verdict)
    expect(card.get_by_label("Mark out of")).to_have_value(mark)
    expect(card.get_by_label("Comment")).to_have_value(comment)


def test_a_mark_a_void_and_an_undo_each_show_the_new_state(page, script):
    card, totals = script.nth(1), page.locator(".total")
    slip = card.locator(".verdict").inner_text()
    card.get_by_label("Mark out of").fill("1,5")
    card.get_by_label("Comment").fill("Nearly.")
    page.keyboard.press("Enter")
    expect_card(card, "Saved: 1.5 out of 2.", "Marked by the teacher", "1.5", "Nearly.")
    expect(totals).to_have_text(["3.5 out of 7, provisional"] * 3)
    card.get_by_role("button", name="Void").click()
    expect_card(card, "Voided: this part does not count", "Not counted", "", "Nearly.")
    expect(totals).to_have_text(["2 out of 5, provisional"] * 3)
    card.get_by_role("button", name="Undo").click()
    expect_card(card, "Undone: back to 0 out of 2.", slip, "0")
    expect(totals).to_have_text(["2 out of 7, provisional"] * 3)
    card.get_by_role("button", name="Undo").click()
    expect_card(card, "no decision here to undo", slip, "0")


def test_an_undone_answer_waits_again(page, script):
    card = script.last
    doubt = card.locator(".verdict").inner_text()
    card.get_by_label("Mark out of").fill("3")
    page.keyboard.press("Enter")
    expect(card.locator(".total")).to_have_text("5 out of 7")
    card.get_by_role("button", name="Undo").click()
    expect_card(card, "Undone: this part has no mark now. Still waiting: 1.", doubt, "")


def test_the_students_other_cards_show_their_new_state_too(page, script):
    chainmark.decide("work", None, "1a", void=True)
    script.last.get_by_role("button", name="Void").click()
    expect(script.first.locator(".verdict")).to_have_text("Not counted")
    expect(script.first.get_by_label("Mark out of")).to_have_value("")
    script.first.get_by_role("button", name="Undo").click()
    expect_card(script.first, "void for the whole class", "Not counted", "")


def test_the_page_says_where_an_edited_file_was_kept(page, script):
    write("work/results/marks.csv", "mine")
    page.keyboard.type("1\n")
    expect(page.get_by_text("marks (edited).csv")).to_be_in_viewport()
