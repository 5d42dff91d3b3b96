"""Marking paper in a browser, by keyboard. The scans are drawn here, and read by the real model."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from classroom import ADA, BAO, CHIDI, standing
from paperwork import blank, copy_of, pages_of, photograph, scan, script, set_on_paper
from PIL import Image
from playwright.sync_api import expect
from support import CLASS, ROBIN, bank, pdf_pages, serious_violations, write

import chainmark
from chainmark.generator.issue.printed import Rect
from chainmark.store import folder as folders
from chainmark.store import records as store
from chainmark.web import create_app

PARTS = ", given: words, parts: [matrix, {ask: state, steps: 2}, {ask: formula, of: Hedge}]"
FORMULA = "1/3 - (1/3)(-0.2)^n"


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(80):
        if control.evaluate("each => each === document.activeElement"):
            return
        press(page, "Tab")
    pytest.fail("the keyboard does not reach it")


def use(page, name, role="button", within=None):
    """Press a control that leads to another page, and wait for that page."""
    tab_to(page, (within or page).get_by_role(role, name=name).first)
    enter(page)


def enter(page):
    with page.expect_navigation():
        press(page, "Enter")


def choose(page, control, path):
    with page.expect_file_chooser() as chooser:
        tab_to(page, control)
        press(page, "Space")
    chooser.value.set_files(path)


def current(page):
    return page.locator('.answer-card[aria-current="true"]')


def expect_picture(picture):
    expect(picture).to_be_visible()
    assert picture.evaluate("each => each.decode().then(() => each.naturalWidth)") > 50


def saved_by_enter(page):
    with page.expect_download() as started:
        press(page, "Enter")
    return started.value.path()


def loose_page(who, words):
    paper = blank(who)
    paper.pages()[0][:] = 255
    paper.write_in(0, Rect(30, 40, 120, 60), words)
    return paper.pages()[0]


def marks_of(place):
    parts = chainmark.review("work").handed_in[place].parts
    return [None if part.mark.outcome == "review" else part.mark.earned for part in parts]


def test_from_a_dropped_scan_to_the_returned_scripts(page, site):
    set_on_paper(bank(ROBIN + PARTS))
    slip = {"1b": "0.664; 0.336"}
    ada = script(ADA, slip)
    ada.working("1b", ["0.6 0.68 + 0.8 0.32"])
    pile = scan(ada, loose_page(ADA, "0.68 + 0.32 = 1\n0.664"), script(BAO, slip), script(CHIDI))
    page.set_viewport_size({"width": 1366, "height": 700})
    page.goto(f"{site}/assignments/work")
    box = page.locator(".drop").bounding_box()
    data = {"items": [], "files": [str(Path(pile).resolve())], "dragOperationsMask": 1}
    browser = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": box["x"] + 9, "y": box["y"] + 9, "data": data})

    expect(page.locator(".need")).to_be_focused()
    tab_to(page, page.get_by_role("button", name=f"More working for {ADA}"))
    assert not serious_violations(page)
    enter(page)
    expect(page.get_by_role("link", name="Mark by question")).to_be_focused()
    enter(page)

    # Every answer but the two slips is right. The model may doubt some, and those wait too.
    for _ in chainmark.review("work").queue[:-3]:
        expect(current(page).locator(".why")).to_be_visible()
        expect_picture(current(page).get_by_alt_text("The answer and its working"))
        slipped = current(page).get_attribute("aria-label") in (f"{ADA}, 1b", f"{BAO}, 1b")
        before = current(page).get_attribute("aria-label")
        page.keyboard.type("1\n" if slipped else "+")
        expect(current(page)).not_to_have_accessible_name(before)

    expect(current(page)).to_have_accessible_name(f"{ADA}, 1c")
    expect(current(page)).to_contain_text("does not read this kind of answer")
    expect_picture(page.get_by_role("article", name=f"{BAO}, 1c").get_by_alt_text("The answer as written"))
    assert "?" not in current(page).inner_text() and not serious_violations(page)
    press(page, "p")
    expect_picture(current(page).get_by_alt_text("More working, after page"))
    press(page, "+", "-", "=")
    expect(page.get_by_text("Nothing is waiting for you.")).to_be_visible()
    enter(page)

    assert standing(chainmark.review("work")) == {ADA: (7, "final"), BAO: (3, "final"), CHIDI: (8, "final")}
    expect(page.get_by_role("link", name="Marked scripts to print")).to_be_focused()
    assert len(pdf_pages(saved_by_enter(page))) >= 4 and not serious_violations(page)
    press(page, "Tab")
    with zipfile.ZipFile(saved_by_enter(page)) as archive:
        assert archive.namelist() == ["01-Ada-Example.pdf", "02-Bao-Sample.pdf", f"03-{CHIDI.replace(' ', '-')}.pdf"]


def test_a_reading_is_corrected_followed_through_and_put_back(page, site):
    set_on_paper(bank(ROBIN + PARTS))
    ada = script(ADA, {"1b": "0.65; 0.35"})
    ada.cross_out("1a")
    page.goto(f"{site}/assignments/work")
    choose(page, page.get_by_label("Drop answer files"), scan(ada))
    expect(page.get_by_role("button", name="Mark these answers")).to_be_focused()
    press(page, "Enter")
    expect(current(page)).to_have_accessible_name(f"{ADA}, 1a")

    page.keyboard.type("t0.5 0.8; 0.5 0.2\n")
    expect(current(page)).to_contain_text("Your reading")
    assert marks_of(0)[0] == 1
    press(page, "ArrowRight")
    page.keyboard.type("t0.65; 0.35\n")
    expect(page.locator("#said")).to_contain_text("1b is marked again")
    assert marks_of(0) == [1, 2, None]

    press(page, "ArrowRight", "t", "Enter")
    expect(page.locator("#said")).to_contain_text("Nothing was changed")
    page.keyboard.type(f"t{FORMULA}\n")
    expect(current(page).locator(".score")).to_have_text("4 / 4")
    press(page, "Control+z")
    expect(current(page)).to_contain_text("does not read this kind of answer")
    press(page, "t", "7", "Escape", "ArrowLeft", "ArrowLeft", "b", "Enter")
    expect(page.locator("#said")).to_contain_text("1a is marked again")
    expect(current(page)).to_contain_text("Read as")
    assert marks_of(0)[0] is None and marks_of(0)[2] is None


def test_written_names_and_two_students_on_one_sheet_are_settled(page, site):
    set_on_paper()
    ada, bao = script(ADA), script(BAO)
    ada.sign("12345")
    bao.sign("67890")
    chainmark.mark("work", scan(ada, bao, script(BAO, {"1b": "0.1; 0.9"}, seed=5)), feedback=[])
    page.goto(f"{site}/assignments/work")
    expect(page.get_by_text(f"A name is written: {ADA}")).to_be_visible()
    use(page, "Check the pages", "link")
    expect_picture(page.get_by_role("group", name=f"Printed for {ADA}").get_by_role("img"))
    assert not serious_violations(page)
    expect(page.locator(".need").first).to_be_focused()
    tab_to(page, page.get_by_role("button", name="All these are as printed"))
    enter(page)
    tab_to(page, page.get_by_label("Script #3 is by"))
    page.keyboard.type("Nobody\n")
    expect(page.get_by_text("does not name one student")).to_be_visible()
    press(page, "Control+a")
    page.keyboard.type(CHIDI)
    enter(page)
    expect(page.get_by_text("Every page is accounted for")).to_be_visible()
    assert list(standing(chainmark.review("work"))) == CLASS


def test_a_folder_of_photos_with_no_names_is_named_from_its_headings(page, site):
    set_on_paper(students=None, versions=1)
    code = folders.load(Path("work")).sheets[0].code
    write("photos/.DS_Store", "\0")
    for number in (9, 10):
        paper = script(code, seed=number)
        paper.sign(str(number) * 3)
        photograph(pages_of(paper)[0], f"photos/IMG_{number}.jpg", number)
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto(f"{site}/assignments/work")
    choose(page, page.get_by_role("button", name="Choose a folder"), "photos")
    for number, student in enumerate((ADA, BAO), start=1):
        expect(page.get_by_label(f"Script #{number} is by")).to_be_focused()
        assert page.evaluate("document.documentElement.scrollWidth") == 360 and not serious_violations(page)
        page.keyboard.type(student)
        enter(page)
    assert list(standing(chainmark.review("work"))) == [ADA, BAO]
    assert [file.name for file in store.load(Path("work")).scans] == ["IMG_9.jpg", "IMG_10.jpg"]


def test_a_page_is_chosen_set_aside_brought_back_and_moved(page, site):
    def roles():
        return [(each.role, each.script) for each in store.load(Path("work")).pages]

    set_on_paper()
    ada = script(ADA)
    chainmark.mark("work", scan(ada), scan(ada, name="again.pdf", seed=1), feedback=[])
    page.goto(f"{site}/assignments/work/pages")
    use(page, "Page 1 again", "link")
    assert not serious_violations(page)
    use(page, "Read the answers from this scan")
    assert roles() == [("again", 1), ("page", 1)]
    for number in (1, 2):
        use(page, f"Scanned page {number}", "link")
        use(page, "Set this page aside")
    assert not chainmark.review("work").handed_in
    use(page, "Scanned page 2", "link")
    use(page, "Bring it back")
    assert roles() == [("aside", 0), ("page", 1)]
    use(page, "Scanned page 2", "link")
    expect(page.get_by_label("Whose page is it?")).to_be_focused()
    press(page, "Control+a")
    page.keyboard.type(BAO)
    enter(page)
    assert list(standing(chainmark.review("work"))) == [BAO]


def test_a_missing_page_is_named_on_every_page_that_lists_its_script(tmp_path):
    set_on_paper("exam-short", students=[ADA])
    chainmark.mark("work", scan(*pages_of(script(ADA))[1:]), feedback=[])
    client = create_app(tmp_path).test_client()
    for address in ("", "/submissions", "/pages"):
        assert f"lack page 1 of {len(copy_of(ADA).pages)}" in client.get(f"/assignments/work{address}").text
    client.post("/assignments/work/pages/keep", data={"query": "missing page", "script": 1})
    shown = client.get("/assignments/work/pages").text
    assert "lack page 1" not in shown and "Page 1 is missing" in shown


def test_only_pictures_in_the_record_are_served(tmp_path):
    set_on_paper()
    chainmark.mark("work", scan(script(ADA)), feedback=[])
    client = create_app(tmp_path).test_client()
    address = re.search(r'src="([^"]+)\?small"', client.get("/assignments/work/pages").text)[1]
    write("work/scans/mine.jpg", "not in the record")

    def size(ending):
        return Image.open(io.BytesIO(client.get(address + ending).data)).size

    width, height = size("")
    assert size("?small")[0] <= 220 and size("/10-20-110-70") == (100, 50)
    assert size(f"/{width - 1}-0-99999-99999") == (1, height)
    for refused in (f"{address}/{width}-0-99999-10", "/assignments/work/pictures/mine", "/assignments/work/pages/2"):
        assert client.get(refused).status_code == 404


def test_a_damaged_scan_is_named_as_the_teacher_knows_it(page, site):
    set_on_paper()
    page.goto(f"{site}/assignments/work")
    page.get_by_label("Drop answer files").set_input_files(write("Year 12.pdf", "%PDF-1.7 and no more"))
    page.get_by_role("button", name="Mark these answers").click()
    expect(page.locator('[data-error="answers"]')).to_have_text(re.compile(r"^Year 12\.pdf: "))


def test_a_mark_that_a_corrected_reading_makes_too_low_is_replaced_on_the_page(page, site):
    set_on_paper(bank(ROBIN + PARTS))
    ada = script(ADA, {"1b": "0.65; 0.35"})
    ada.cross_out("1a")
    chainmark.mark("work", scan(ada), feedback=[])
    chainmark.correct("work", ADA, "1b", "0.65; 0.35")
    page.goto(f"{site}/assignments/work/review?part=1b")
    expect(current(page)).to_be_focused()
    page.keyboard.type("1\n")
    press(page, "ArrowLeft", "ArrowLeft")
    page.keyboard.type("t0.5 0.8; 0.5 0.2\n")
    press(page, "ArrowRight")
    expect(current(page).locator(".score")).to_have_text("2 / 2")
    press(page, "-")
    expect(page.locator("#said")).to_contain_text("This answer has its mark")
    assert marks_of(0)[:2] == [1, 2]
