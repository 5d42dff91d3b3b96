import base64
import json
import shutil
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import (
    CLASS,
    ROBIN,
    bank,
    documented_questions,
    download,
    fill_in,
    new,
    read,
    read_rows,
    serious_violations,
    totals,
    write,
)

import chainmark
from chainmark.generator.bank.library import compose

PAGE = "work/handout/answer-page.html"
RELEASED = Path(__file__).parent / "released_templates"
"""The answer page's files as version 1.0 had them, which teachers may have copied."""
ADA, BAO, _ = CLASS
QUESTION = bank(ROBIN + ", parts: [matrix, regular]")
either_way = pytest.mark.parametrize("students", [CLASS, None], ids=["class list", "no class list"])


def open_page(page):
    page.goto(Path(PAGE).resolve().as_uri())
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def give_name(page, name):
    if page.locator("#name").count():
        page.locator("#name").fill(name)
        page.locator("#name").blur()
    else:
        page.locator("#who").select_option(label=name)


def sign_in(page, name, secret="walrus"):
    give_name(page, name)
    page.get_by_label("Your secret word").fill(secret)
    press(page, "Start")


def box(page, index=0):
    return page.locator(".boxes input").nth(index)


def type_in(page, text, index=0):
    box(page, index).fill(text)
    page.locator("body").evaluate("() => lastJob")  # storing takes a moment


def begin(page, students, name=ADA, **options):
    """Make an assignment, and leave one student's answer open on its page."""
    new(QUESTION, students, **options)
    sign_in(open_page(page), name)
    type_in(page, "0.4321")


def handed_in(page):
    press(page, "Copy my answers")
    return json.loads(base64.b64decode(page.locator("#code").input_value().split(".")[1] + "=="))


def nothing_shows(page):
    expect(page.locator("#work")).to_be_hidden()
    values = page.locator("input, textarea").evaluate_all("all => all.map((each) => each.value).join('')")
    return not any(text in values for text in ("0.4321", "CM1", "walrus"))


def stored(page):
    return page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}, document.cookie])")


def released_templates(names):
    Path("ours").mkdir()
    for name in names:
        shutil.copy(RELEASED / name, "ours")
    return "ours"


def test_every_kind_can_be_answered_handed_in_and_marked(page):
    examples = {each.text: each.questions[0] for each in documented_questions().values()}
    new(compose("Every kind", list(examples.values())), ["Ada Example", "Zoë 李"])
    header, _, keys = read_rows("work/teacher/key.csv")
    page.set_viewport_size({"width": 360, "height": 700})
    open_page(page)
    assert not serious_violations(page)
    sign_in(page, "Zoë 李")
    expect(page.locator("#work")).to_be_visible()
    for part, key in zip(header[1:], keys[1:], strict=True):
        fill_in(page.locator(f"[data-part='{part}']"), key)
    assert page.evaluate("document.documentElement.scrollWidth") == 360 and not serious_violations(page)
    page.reload()  # the work is saved as it is typed
    sign_in(page, "Zoë 李")
    with page.expect_download() as started:
        page.get_by_role("button", name="Save my answers").click()
    started.value.save_as("inbox/" + started.value.suggested_filename)
    marks = {part.mark.reason for part in chainmark.mark("work", "inbox").scripts[1].parts}
    assert marks == {"correct", "teacher_marks"}


def test_by_keyboard_with_a_code_and_no_class_list(page):
    new(
        write("bank.yaml", "questions: [{states: [A, B], matrix: 0.6 0.8; 0.4 0.2, parts: [matrix, steady_state]}]"),
        None,
    )
    open_page(page)
    for keys in (CLASS[0], "", "walrus\n"):
        page.keyboard.press("Tab")
        page.keyboard.type(keys)
    expect(page.locator("#work")).to_be_focused()
    for keys in ("0,6", "2 / 5", "80%", ".2", "0.667", ""):
        page.keyboard.press("Tab")
        page.keyboard.type(keys)
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    marked = chainmark.mark("work", write("codes.txt", page.locator("#code").input_value()))
    assert totals(marked) == {CLASS[0]: 4}
    assert [part.mark.reason for part in marked.scripts[0].parts] == ["row_convention", "one_entry_wrong"]


@either_way
@pytest.mark.parametrize("secret", ["heron", "walrus"])
def test_the_next_name_gets_empty_boxes_and_the_first_keeps_its_answers(page, students, secret):
    begin(page, students, ADA if students else "Ann Finch")
    press(page, "Copy my answers")
    give_name(page, BAO)
    assert nothing_shows(page)
    sign_in(page, BAO, secret)
    assert handed_in(page)["answers"] == {"1a": "", "1b": ""}
    type_in(page, "0.9")
    sign_in(page, ADA if students else "Ann Finch")
    expect(box(page)).to_have_value("0.4321")


def test_answers_are_hidden_while_another_name_is_being_typed(page):
    begin(page, None)
    page.locator("#name").fill("B")
    expect(box(page)).to_be_hidden()


@either_way
def test_a_classmates_name_neither_shows_nor_changes_their_answers(page, students):
    begin(page, students)
    page.reload()
    sign_in(page, ADA, "heron")
    press(page, "Try another word")
    assert nothing_shows(page)
    sign_in(page, ADA, "heron")
    press(page, "Start with empty boxes")
    assert handed_in(page)["answers"]["1a"] == ""
    type_in(page, "0.9")
    page.reload()
    sign_in(page, ADA, " Walrus")
    expect(box(page)).to_have_value("0.4321")


@either_way
@pytest.mark.parametrize("leaving", ["finish", "reload", "back", "kept for back"])
def test_leaving_locks_the_answers_and_loses_none(page, students, leaving):
    begin(page, students)
    page.get_by_label("Yes").check()
    press(page, "Copy my answers")
    if leaving == "finish":
        press(page, "Finish")
    elif leaving == "reload":
        page.reload()
    elif leaving == "back":
        page.goto("about:blank")
        page.go_back()
    else:  # a browser under test keeps no page alive, so this is all that such a page is told
        page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    assert nothing_shows(page)
    assert not any(text in stored(page) for text in ("0.4321", "true", "walrus", "CM1"))
    sign_in(page, ADA)
    assert handed_in(page)["answers"] == {"1a": "0.4321\t_\n_\t_", "1b": "Yes"}


def test_undo_does_not_bring_back_a_secret_word(page):
    new(QUESTION)
    give_name(open_page(page), ADA)
    page.locator("#secret").press_sequentially("walrus\n")
    press(page, "Finish")
    for keys in ("ControlOrMeta+z", "ControlOrMeta+Shift+z"):
        page.locator("#secret").press(keys)
        assert page.locator("#secret").input_value() == ""


def test_finishing_clears_the_clipboard_and_names_the_file_left_behind(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    begin(page, CLASS)
    download(page, "Save my answers", "button")
    press(page, "Copy my answers")
    expect(page.locator("#done")).to_contain_text("is copied")
    press(page, "Finish")
    expect(page.locator("#notice")).to_contain_text("delete Ada-Example-MK-")
    assert page.evaluate("navigator.clipboard.readText()") == ""


@pytest.mark.parametrize("name", ["ada example", " ADA   Example ", "AdaExample"])
def test_the_case_and_spacing_of_a_name_do_not_matter(page, name):
    begin(page, None)
    give_name(page, name)
    assert handed_in(page)["student"] == name.strip() and box(page).input_value() == "0.4321"
    page.reload()
    sign_in(page, name)
    expect(box(page)).to_have_value("0.4321")


@pytest.mark.parametrize(
    ("slip", "name", "later"),
    [("Ada Exmaple", ADA, False), ("Ada Exmaple", ADA, True), ("Ada", ADA, False), ("李朋", "李明", False)],
)
def test_mending_a_name_keeps_the_answers(page, slip, name, later):
    begin(page, None, slip)
    if later:
        page.reload()
    sign_in(page, name)
    press(page, "Yes, they are mine")
    assert handed_in(page)["student"] == name and box(page).input_value() == "0.4321"
    page.reload()
    sign_in(page, name)
    expect(box(page)).to_have_value("0.4321")


def test_a_like_name_with_another_secret_word_is_offered_nothing(page):
    begin(page, None)
    sign_in(page, "Ida Example", "heron")
    assert handed_in(page)["answers"]["1a"] == ""


def test_starting_needs_a_name_and_four_characters(page):
    new(QUESTION, None)
    sign_in(open_page(page), " ")
    expect(page.locator("#notice")).to_have_text("Type your name first.")
    sign_in(page, ADA, "owl")
    expect(page.locator("#notice")).to_contain_text("at least 4")
    sign_in(page, ADA, "owls")
    expect(box(page)).to_be_visible()


def test_each_version_keeps_its_own_answers(page):
    new("quick-quiz", None, versions=2)
    open_page(page).select_option("#who", "0")
    sign_in(page, ADA)
    type_in(page, "0.4321")
    page.select_option("#who", "1")
    assert not any(handed_in(page)["answers"].values())
    page.select_option("#who", "0")
    expect(box(page)).to_have_value("0.4321")


@either_way
def test_two_tabs_keep_each_others_answers_and_finish_together(page, students):
    begin(page, students)
    other = open_page(page.context.new_page())
    sign_in(other, ADA)
    type_in(other, "0.8", 1)
    type_in(page, "0.4", 2)
    other.get_by_label("Yes").check()
    expect(page.get_by_label("Yes")).to_be_checked()
    expect(box(other, 2)).to_have_value("0.4")
    for tab in (page, other):
        assert handed_in(tab)["answers"] == {"1a": "0.4321\t0.8\n0.4\t_", "1b": "Yes"}
    type_in(other, "")
    expect(page.locator("#code")).to_be_hidden()  # it no longer holds what is in the boxes
    expect(box(page)).to_have_value("")
    press(other, "Finish")
    assert nothing_shows(page)


def test_a_tab_that_missed_the_news_wipes_nothing(page):
    page.add_init_script(
        "for (const e of ['storage', 'focus']) addEventListener(e, (x) => x.stopImmediatePropagation())"
    )
    begin(page, CLASS)
    other = open_page(page.context.new_page())
    sign_in(other, ADA)
    type_in(other, "0.8", 1)
    type_in(page, "0.4", 2)
    page.reload()
    sign_in(page, ADA)
    assert handed_in(page)["answers"]["1a"] == "0.4321\t0.8\n0.4\t_"


def preview(page, permissions):
    write("preview.html", f'<iframe sandbox="{permissions}" src="{PAGE}" width="900" height="1500"></iframe>')
    page.goto(Path("preview.html").resolve().as_uri())
    return page.frame_locator("iframe")


def test_a_preview_that_blocks_storage_and_downloads_gives_a_code(page):
    new(QUESTION)
    frame = preview(page, "allow-scripts")
    expect(frame.locator("#storage")).to_be_visible()
    sign_in(frame, ADA)
    type_in(frame, "0.4321")
    expect(frame.locator("#progress")).to_contain_text("cannot save")
    press(frame, "Finish")
    expect(frame.locator("#notice")).to_contain_text("only until this page is closed")
    assert nothing_shows(frame)
    sign_in(frame, ADA)
    press(frame, "Save my answers")
    expect(frame.locator("#done")).to_contain_text("If it is not there, send the whole code below")
    marked = chainmark.mark("work", write("codes.txt", frame.locator("#code").input_value()))
    assert "0.4321" in marked.scripts[0].parts[0].typed
    press(frame, "Copy my answers")
    expect(frame.locator("#done")).to_contain_text("could not copy")


@pytest.mark.parametrize(
    "lack",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }",
        "delete Crypto.prototype.subtle",
    ],
    ids=["storage fills up", "no cipher"],
)
def test_work_that_cannot_be_saved_is_said_to_be_so_and_is_not_dropped(page, lack):
    new(QUESTION)
    open_page(page).evaluate(f"() => {{ {lack} }}")
    sign_in(page, ADA)
    type_in(page, "0.4321")
    expect(page.locator("#storage")).to_be_visible()
    press(page, "Finish")
    sign_in(page, ADA, "heron")
    press(page, "Try another word")
    sign_in(page, ADA)
    expect(box(page)).to_have_value("0.4321")
    assert "0.4321" not in stored(page)
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    assert warnings == ["beforeunload"]


@pytest.mark.parametrize("blocked_by", ["sandbox", "policy"])
def test_a_page_whose_script_is_blocked_says_what_to_do(page, blocked_by):
    new(QUESTION)
    expect(open_page(page).get_by_text("You cannot answer here")).to_be_hidden()
    if blocked_by == "policy":
        policy = """<meta http-equiv="Content-Security-Policy" content="script-src 'none'">"""
        write(PAGE, read(PAGE).replace("<head>", "<head>" + policy))
    shown = preview(page, "") if blocked_by == "sandbox" else open_page(page)
    expect(shown.get_by_text("ask your teacher for a web link")).to_be_visible()
    expect(shown.locator("#who")).to_be_hidden()


def send_again(page):
    shutil.rmtree("work/templates")
    chainmark.render("work")
    page.reload()


@either_way
def test_work_saved_by_the_released_page_is_taken_over_and_locked(page, students):
    new(QUESTION, students, templates=released_templates(["answer-page.html.j2", "answer-page.js"]))
    open_page(page)
    if students:
        give_name(page, ADA)
    box(page).fill("0.4321")
    give_name(page, ADA)
    page.get_by_label("Yes").check()
    send_again(page)
    sign_in(page, BAO, "heron")
    assert handed_in(page)["answers"] == {"1a": "", "1b": ""}
    sign_in(page, ADA, "heron")
    press(page, "No, they are not mine")
    assert handed_in(page)["answers"] == {"1a": "", "1b": ""}
    press(page, "Finish")
    sign_in(page, ADA if students else ADA.upper())
    press(page, "Yes, they are mine")
    expect(box(page)).to_have_value("0.4321")
    assert "0.4321" not in stored(page)
    page.reload()
    sign_in(page, ADA)
    assert handed_in(page)["answers"] == {"1a": "0.4321\t_\n_\t_", "1b": "Yes"}


def test_work_that_the_released_page_saved_before_a_name_was_typed_is_offered(page):
    new(QUESTION, None, templates=released_templates(["answer-page.js"]))
    box(open_page(page)).fill("0.4321")
    send_again(page)
    sign_in(page, ADA)
    press(page, "Yes, they are mine")
    expect(box(page)).to_have_value("0.4321")


FILES = ("answer-page.html.j2", "answer-page.js", "fields.js")


@pytest.mark.parametrize("copied", [names for n in (1, 2, 3) for names in combinations(FILES, n)], ids="+".join)
def test_any_of_the_released_files_as_a_teachers_templates_gives_a_working_page(page, copied):
    new(QUESTION, templates=released_templates(copied))
    enter = give_name if "answer-page.js" in copied else sign_in
    enter(open_page(page), ADA)
    page.get_by_label("Yes").check()
    expect(page.get_by_text("You cannot answer here")).to_be_hidden()
    code = read(download(page, "Save my answers", "button"))
    assert chainmark.mark("work", write("codes.txt", code)).scripts[0].parts[1].mark.reason == "correct"
