import re
import threading
from pathlib import Path

import openpyxl
from playwright.sync_api import expect
from support import (
    download,
    serious_violations,
    write,
)

import chainmark
from chainmark.api import setting
from chainmark.store import folder
from chainmark.web import create_app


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


def start(page, site, names=""):
    page.goto(f"{site}/set")
    page.get_by_role("checkbox", name="Thermostat").check()
    page.get_by_label("PDF").uncheck()
    page.get_by_label("Paste the names").fill(names)


def expect_names(page, *names):
    expect(page.locator(".as-read td:first-child")).to_have_text(list(names))


def make(page):
    page.get_by_role("button", name="Make the worksheets").click()
    page.wait_for_url(re.compile("/assignments/"))
    return folder.load(Path("markov-chains")).students


def test_the_names_are_shown_as_read_and_a_row_can_be_put_back(page, site):
    start(page, site, "name\tid\tform\n<b>Ada</b> Example\t0427\t12B\nBao\t\t12C\nTotal: 2")
    expect(page.locator(".as-read td")).to_have_text(["<b>Ada</b> Example", "0427"])
    expect(page.get_by_role("checkbox", name="Total: 2")).not_to_be_checked()
    page.get_by_role("checkbox", name="Bao").check()
    expect_names(page, "<b>Ada</b> Example", "Bao")
    assert [student.name for student in make(page)] == ["<b>Ada</b> Example", "Bao"]
    expect(page.locator("main")).to_contain_text('"Total: 2", is left out')


def test_nothing_is_made_until_the_teacher_has_picked_the_columns(page, site):
    start(page, site)
    text = "Familia;Rufname;Nr\nExample;Zoë;7\nSample;Bao;8"
    page.get_by_label("upload a class list").set_input_files(write("class.csv", text, "cp1252"))
    expect(page.locator(".as-read")).to_contain_text("not clear which columns")
    expect(page.locator(".as-read")).to_contain_text("not saved as UTF-8")
    page.get_by_role("button", name="Make the worksheets").click()
    expect(page.locator("[data-error=names]")).to_contain_text("Answer the question")
    page.get_by_label("Name column").select_option("1")
    expect_names(page, "Zoë Zoë", "Bao Bao")
    page.get_by_label("Part 2 of the name").select_option("0")
    expect_names(page, "Zoë Example", "Bao Sample")
    page.get_by_label("Id column").select_option("2")
    assert [(student.name, student.id) for student in make(page)] == [("Zoë Example", "7"), ("Bao Sample", "8")]


def test_an_answer_about_one_list_is_not_applied_to_the_next(page, site):
    start(page, site, "Year 12 Maths\n\nAda Example\nBao Sample")
    page.get_by_role("button", name="These names are right").click()
    expect(page.locator(".asking")).to_have_count(0)
    expect_names(page, "Ada Example", "Bao Sample")
    page.get_by_label("Paste the names").fill("Chidi Madeup\nAda Example")
    assert [student.name for student in make(page)] == ["Chidi Madeup", "Ada Example"]


def test_choosing_a_sheet_and_removing_the_file(page, site):
    book = openpyxl.Workbook()
    for sheet, rows in ((book.active, ["name", "Ada Example"]), (book.create_sheet("12C"), ["id,name", "1,Bao Li"])):
        for row in rows:
            sheet.append(row.split(","))
    book.save("classes.xlsx")
    start(page, site)
    page.get_by_label("upload a class list").set_input_files("classes.xlsx")
    page.locator("[name=list-sheet]").select_option(label="12C")
    expect_names(page, "Bao Li")
    page.get_by_label("Paste the names").fill("Chidi Madeup")
    expect(page.locator(".as-read")).to_contain_text("Keep one of them")
    page.get_by_role("button", name="Remove the file").click()
    expect_names(page, "Chidi Madeup")


def test_a_question_about_a_list_is_accessible(page, site):
    start(page, site, "Voornaam,Achternaam\nAda,Example\nBao,Sample\nTotal: 2,")
    expect_names(page, "Ada Example", "Bao Sample")
    assert serious_violations(page) == []


def test_two_tabs_that_make_one_title_both_survive(monkeypatch):
    both_started, new = threading.Barrier(2, timeout=90), setting.new

    def new_together(*arguments, **options):
        both_started.wait()
        return new(*arguments, **options)

    monkeypatch.setattr(setting, "new", new_together)
    client, before = create_app(Path()).test_client(), set(threading.enumerate())
    for name in ("Ada Example", "Bao Sample"):
        client.post("/set", data={"question": 0, "title": "Homework", "names": name, "format": "html"})
    for thread in set(threading.enumerate()) - before:
        thread.join()
    made = [folder.load(Path(name)).students[0].name for name in ("homework", "homework-2")]
    assert made == ["Ada Example", "Bao Sample"]


def test_setting_work_in_spanish(page, site):
    page.goto(f"{site}/set")
    page.get_by_label("Paste the names").fill("Ada Example")
    page.get_by_role("checkbox", name="Garden robin").check()
    page.get_by_role("combobox", name="Language").select_option("Spanish")
    expect(page.locator("#preview")).to_contain_text("comedero")
    page.get_by_role("button", name="Make the worksheets").click()
    page.wait_for_url(re.compile("/assignments/"))
    [sheet] = Path().rglob("worksheet.html")
    assert "comedero" in sheet.read_text(encoding="utf-8")
