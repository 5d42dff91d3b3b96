from pathlib import Path

from support import CLASS, documented_questions, fill_in, new, read_rows, serious_violations, totals, write

import chainmark
from chainmark.generator.bank.library import compose


def open_page(page):
    page.goto(Path("work/handout/answer-page.html").resolve().as_uri())


def test_every_kind_can_be_answered_handed_in_and_marked(page):
    examples = {each.text: each.questions[0] for each in documented_questions().values()}
    new(compose("Every kind", list(examples.values())), ["Ada Example", "Zoë 李"])
    header, _, keys = read_rows("work/teacher/key.csv")
    page.set_viewport_size({"width": 360, "height": 700})
    open_page(page)
    page.get_by_label("Your name").select_option(label="Zoë 李")
    for part, key in zip(header[1:], keys[1:], strict=True):
        fill_in(page.locator(f"[data-part='{part}']"), key)
    assert page.evaluate("document.documentElement.scrollWidth") == 360 and not serious_violations(page)
    page.reload()  # the work is saved as it is typed
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my answers").click()
    download.value.save_as("inbox/" + download.value.suggested_filename)
    marks = {part.mark.reason for part in chainmark.mark("work", "inbox").scripts[1].parts}
    assert marks == {"correct", "teacher_marks"}


def test_by_keyboard_with_a_code_and_no_class_list(page):
    new(
        write("bank.yaml", "questions: [{states: [A, B], matrix: 0.6 0.8; 0.4 0.2, parts: [matrix, steady_state]}]"),
        None,
    )
    open_page(page)
    for keys in (CLASS[0], "", "0,6", "2 / 5", "80%", ".2", "0.667", ""):
        page.keyboard.press("Tab")
        page.keyboard.type(keys)
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    marked = chainmark.mark("work", write("codes.txt", page.locator("#code").input_value()))
    assert totals(marked) == {CLASS[0]: 4}
    assert [part.mark.reason for part in marked.scripts[0].parts] == ["row_convention", "one_entry_wrong"]


def test_students_on_one_computer_keep_their_own_answers(page):
    new("quick-quiz")
    open_page(page)
    box = page.locator(".boxes input").first
    page.select_option("#who", "0")
    box.fill("0.25")
    page.select_option("#who", "1")
    assert box.input_value() == ""
    page.select_option("#who", "0")
    assert box.input_value() == "0.25"
