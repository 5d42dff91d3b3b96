"""A teacher's week in the browser: mending, deleting, following up, and setting the next piece of work."""

import re
from pathlib import Path

from classroom import ADA, BAO, STEADY, T, mark
from playwright.sync_api import expect
from support import ROBIN, bank, download, new, pdf_pages, serious_violations, write

import chainmark
from chainmark.store import folder


def test_a_name_is_mended_after_marking(page, site, work):
    total = mark([ADA, T, STEADY]).scripts[0].earned
    page.goto(f"{site}/assignments/work")
    page.get_by_role("link", name="Mend").click()
    assert not serious_violations(page)
    page.get_by_label(f"Name of {ADA}").fill("Adah Exemplar")
    page.get_by_label(f"Remove {BAO}").check()
    page.get_by_label("Title").fill("Robins")
    page.get_by_label("Class").fill("12B")
    page.get_by_role("button", name="Save the changes").click()
    expect(page.get_by_role("row", name="Adah Exemplar")).to_contain_text(f"{total:g} / {total:g}")
    expect(page.get_by_text("Missing:").locator("..")).not_to_contain_text(BAO)
    page.goto(site)
    expect(page.get_by_role("row", name="Robins")).to_contain_text(
        re.compile(r"12B.*\d{4}Marked; waiting for 1 student")
    )
    assert not serious_violations(page)


def test_an_assignment_is_deleted_and_restored(page, site, work):
    mark([ADA, T, "0.1 or 0.2"])
    page.goto(f"{site}/assignments/work/mend")
    page.get_by_role("button", name="Delete this assignment").click()
    expect(page.locator("main")).to_contain_text("There are none yet")
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("row", name=ADA)).to_be_visible()
    page.goto(site)
    expect(page.locator("[data-waiting]")).to_have_text("1 answer to mark")


def test_from_marks_to_a_printed_follow_up_and_the_record(page, site):
    new(bank(ROBIN + ", parts: [matrix, steady_state]"), formats=["pdf"])
    mark([ADA, T, STEADY], [BAO, T, "0.9; 0.1"])
    page.goto(f"{site}/assignments/work")
    page.get_by_role("button", name="Make a follow-up").click()
    expect(page.locator("h1")).to_contain_text("follow-up")
    expect(page.locator(".notes")).to_contain_text(f"lost no marks: {ADA}")
    with page.expect_download() as started:
        page.get_by_role("link", name="Worksheets (PDF)").click()
    assert started.value.suggested_filename == "work-follow-up-worksheet.pdf"
    printed = " ".join(pdf_pages(started.value.path()))
    assert BAO in printed and "Hint" in printed and ADA not in printed
    page.goto(f"{site}/assignments/work")
    page.get_by_role("link", name="See the class's record").click()
    expect(page.get_by_role("row", name=ADA).first).to_contain_text("100")
    expect(page.locator("main")).to_contain_text("follow-up")


def test_a_class_is_used_again_with_questions_in_the_order_chosen(page, site, work):
    chainmark.mend("work", class_name="12B")
    chainmark.render("work", large_print=[BAO])
    quiz = chainmark.load_bank("exam-short")
    page.goto(f"{site}/set")
    page.get_by_label("Title").fill("My own")
    page.get_by_label("Title").press("Enter")
    page.locator(f'[data-title="{quiz.title}"]').click()
    page.get_by_role("button", name=f"Move {quiz.questions[0].title} down").click()
    page.get_by_label("PDF").uncheck()
    page.get_by_role("button", name="Make the worksheets").click()
    expect(page.locator("[data-error=versions]")).to_contain_text("Paste your class")
    page.get_by_label("Use a class again").select_option(label="12B (3)")
    expect(page.locator(".as-read")).to_contain_text("0429")
    assert not serious_violations(page)
    page.get_by_role("button", name="Make the worksheets").click()
    page.wait_for_url(re.compile("/assignments/"))
    made = folder.load(Path("12b-my-own"))
    assert (made.title, made.instructions, made.group) == ("My own", quiz.instructions, "12B") and quiz.instructions
    assert [each.title for each in made.questions[:2]] == [each.title for each in quiz.questions[1::-1]]
    assert [(each.email, each.large_print) for each in made.students[:2]] == [
        ("ada@example.org", False),
        ("bao@example.org", True),
    ]


def test_an_uploaded_bank_is_counted_and_previewed(page, site):
    page.goto(f"{site}/set")
    page.get_by_role("checkbox", name="Thermostat").check()
    mine = bank(ROBIN + ", context: My own robin., parts: [{ask: matrix, marks: 3}]")
    page.get_by_label("upload a bank").set_input_files(write("mine.yaml", mine.text))
    expect(page.locator("#ticked")).to_have_text("Your bank: 1 in all, 3 marks")
    expect(page.locator("#preview")).to_contain_text("My own robin")
    assert len(chainmark.load_bank(download(page, "Save these questions", "button")).questions) == 1


def test_the_quiz_total_and_the_namesakes_stay_on_the_page(page, site):
    write("class.csv", "name,id\nSam Lee,7\nSam Lee,8\n")
    new(bank(ROBIN + ", given: matrix, parts: [diagram, {ask: steady_state, marks: 3}]"), "class.csv")
    chainmark.export("work", "moodle", "quiz.xml")
    page.goto(f"{site}/assignments/work")
    expect(page.locator("main")).to_contain_text("The Moodle quiz is out of 3. It leaves out 1a")
    expect(page.locator("main")).to_contain_text("Sam Lee (2) is 8")


def test_questions_beyond_the_syllabus_can_be_hidden(page, site):
    page.goto(f"{site}/set")
    page.get_by_label("Only IB AI HL 4.19").check()
    within = [question for question in chainmark.load_bank("all").questions if question.in_syllabus]
    expect(page.locator(".questions li:visible")).to_have_count(len(within))
    assert "Beyond" not in page.locator(".questions").inner_text()
