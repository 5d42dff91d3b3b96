import io
import re
from pathlib import Path

import openpyxl
import pytest
from classroom import ADA, BAO, CHIDI, STEADY, T, mark
from playwright.sync_api import expect
from support import CLASS, ROBIN, bank, download, new, serious_violations, write

from chainmark.web import create_app

QUESTION = ROBIN + ", parts: [matrix, steady_state]"


def set_for_two_classes():
    new(bank(QUESTION, top="title: Robins <b>"), class_name="12A")
    new(bank(QUESTION, top="title: Same students"), CLASS[:2], "unnamed", seed=2)
    new(bank(QUESTION, top="title: Others"), ["Dee Other"], "others", class_name="12B")
    mark([ADA, T, STEADY], [BAO, T, "0.9; 0.1"])


def test_choosing_reading_and_downloading_a_record(page, site):
    set_for_two_classes()
    page.goto(f"{site}/record")
    assert not serious_violations(page)
    page.get_by_role("button", name="Show the record").click()
    expect(page.get_by_text("Tick at least one")).to_be_visible()
    page.get_by_role("group", name="12A").get_by_label("Robins <b>").check()
    page.get_by_role("button", name="Show the record").click()
    rows = page.get_by_role("table", name="By assignment").get_by_role("row")
    expect(rows).to_contain_text(["Robins <b>", "100% 5/5", "40% 2/5", "absent", "70%"])
    assert not serious_violations(page)
    book = openpyxl.load_workbook(io.BytesIO(download(page, "Download for Excel").read_bytes()))
    assert list(book["By assignment"].values)[2:4] == [(BAO, 0.4, 0.4), (CHIDI, "absent", None)]


@pytest.mark.parametrize(
    ("query", "chosen"),
    [
        ("class=12a", {"work"}),
        ("class=13C", set()),
        ("assignment=work", {"work", "unnamed"}),
        ("assignment=others", {"others"}),
    ],
)
def test_a_link_chooses_a_class_in_spite_of_a_damaged_folder(query, chosen):
    set_for_two_classes()
    write("damaged/assignment.json", "{")
    shown = create_app(Path()).test_client().get(f"/record?{query}").text
    assert set(re.findall(r'name="folder" value="(\w+)" checked', shown)) == chosen
    assert "damaged cannot be read" in shown


@pytest.mark.parametrize("address", ["/record?folder=..", "/record.xlsx?folder=nowhere", "/record.xlsx"])
def test_only_assignments_can_be_asked_for(address):
    assert create_app(Path()).test_client().get(address).status_code == 404
