"""Dropping answers into the browser, and settling whose they are."""

import shutil
from pathlib import Path

import pytest
from classroom import ADA, BAO, STEADY, T, code, mark
from playwright.sync_api import expect
from support import ROBIN, ROOT, bank, download, new, read_rows, serious_violations, write

import chainmark
from chainmark.web import create_app


def total(page, student):
    return page.get_by_role("region", name="Marks").get_by_role("row", name=student).locator(".total")


def test_a_row_is_given_to_the_wrong_student_and_then_to_the_right_one(page, site):
    new(bank("states: [A, B, C], parts: [matrix, steady_state]"), ["Emma Smith", "Emma Smith"])
    mark(["Emma Smith", *read_rows("work/teacher/key.csv")[2][1:]])
    page.goto(f"{site}/assignments/work")
    page.get_by_label("It is from").fill("Emma Smith (1)")
    page.keyboard.press("Enter")
    expect(total(page, "Emma Smith (1)")).to_have_text("0 / 5 provisional")
    assert not serious_violations(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Unknown: Emma Smith")).to_be_visible()
    page.get_by_label("It is from").fill("Emma Smith (2)")
    page.get_by_role("button", name="Mark it as theirs").click()
    expect(total(page, "Emma Smith (2)")).to_have_text("5 / 5")


def test_answers_taken_back_are_kept_and_then_set_aside(page, site, work):
    mark([ADA, T, STEADY], [BAO, T, ""])
    mark([BAO, T, ""])
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto(f"{site}/assignments/work")
    page.get_by_role("button", name="Keep the earlier answers").click()
    expect(total(page, ADA)).to_have_text("5 / 5")
    page.get_by_role("link", name="See everything handed in").click()
    page.get_by_role("group", name="Submission 1").get_by_role("button", name="Set it aside").click()
    expect(page.get_by_role("group", name="Submission 1")).to_contain_text("· set aside")
    assert page.evaluate("document.documentElement.scrollWidth") == 360 and not serious_violations(page)
    page.get_by_role("link", name="Back to the assignment").click()
    assert read_rows(download(page, "Marks (CSV)"))[1][-1] == "absent"


def test_a_folder_with_a_stray_photo_is_dropped(page, site, work):
    write("inbox/ada.txt", code(work))
    write("inbox/late/bao.txt", code(work, 1))
    write("inbox/.DS_Store", "\0")
    Path("inbox/photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\x00\x10JFIF\x00")
    page.goto(f"{site}/assignments/work")
    box = page.locator(".drop").bounding_box()
    data = {"items": [], "files": [str(Path("inbox").resolve())], "dragOperationsMask": 1}
    browser = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": box["x"] + 9, "y": box["y"] + 9, "data": data})
    expect(total(page, BAO)).to_have_text("5 / 5")
    expect(total(page, ADA)).to_have_text("5 / 5")
    expect(page.locator(".problem")).to_contain_text("photo.jpg")
    assert len(chainmark.review("work").problems) == 1


def test_a_folder_that_the_first_release_marked_is_marked_again_and_the_changes_are_shown(tmp_path):
    shutil.copytree(ROOT / "tests/frozen/faulty-1", "work")
    client = create_app(tmp_path).test_client()
    stale = Path("work/results/marks.csv").read_bytes()
    fresh = client.get("/assignments/work/files/results/marks.csv")
    assert fresh.status_code == 200 and fresh.data != stale
    assert "Bao Sample, 1a: 0 → absent" in client.get("/assignments/work").text
    assert ",absent" in client.get("/assignments/work/files/results/marks.csv").text.splitlines()[2]


def test_a_late_joiner_s_name_is_shown_before_it_is_printed_and_the_results_follow(page, site, work):
    mark([ADA, T, STEADY])
    page.goto(f"{site}/assignments/work")
    page.get_by_label("Names, one on each line").fill("Dara\tLate")
    expect(page.locator("form", has_text="Add students")).to_contain_text("Dara Late")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_text("Added Dara Late")).to_be_visible()
    assert read_rows(download(page, "Marks (CSV)"))[-1][0] == "Dara Late"


@pytest.mark.parametrize(("button", "students"), [("They are different students", 2), ("They are one student", 1)])
def test_namesakes_are_told_apart_or_merged_with_one_press(page, site, button, students):
    new(bank(ROBIN + ", parts: [matrix, steady_state]"), None)
    mark(["Sam Lee", T, STEADY], name="12A.csv")
    mark(["Sam Lee", T, "0.9; 0.1"], name="12B.csv")
    page.goto(f"{site}/assignments/work")
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert [script.status for script in chainmark.review("work").scripts] == ["final"] * students


def test_the_page_goes_on_saying_whom_a_gradebook_leaves_out_and_offers_no_old_copy(tmp_path, work):
    chainmark.add("work", ["Dara Late"])
    mark([ADA, T, STEADY], ["Dara Late", T, STEADY])
    shutil.copy("work/results/marks.csv", "work/results/marks - Copy.csv")
    shown = create_app(tmp_path).test_client().get("/assignments/work").text
    assert "leaves out those with no email: Dara Late" in shown and "Copy" not in shown
