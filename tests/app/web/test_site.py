import io
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import (
    CLASS,
    download,
    new,
    pdf_pages,
    read_rows,
    run,
    serious_violations,
    totals,
    write_rows,
)

import chainmark
from chainmark.web import create_app


def test_from_an_empty_folder_to_marks(page, site):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(site)
    page.get_by_role("link", name="Set work").first.click()
    page.get_by_role("button", name="Quick quiz").click()
    page.get_by_label("Paste the names").fill("\n".join(CLASS))
    page.get_by_role("button", name="Make the worksheets").click()
    assert CLASS[2] in pdf_pages(download(page, "Worksheets (PDF)"))[-1]

    header, ada, bao, _ = read_rows(download(page, "Key"))
    ada[2], bao[2] = "0.1 or 0.2", "2-Mar"
    page.get_by_label("Drop answer files").set_input_files(write_rows("answers.csv", [header, ada, bao]))
    page.get_by_role("button", name="Mark these answers").click()
    expect(page.get_by_text(f"Missing: {CLASS[2]}")).to_be_visible()
    page.get_by_role("link", name="Mark by question (2 waiting)").click()
    expect(page.get_by_role("article").first).to_be_focused()
    with page.expect_navigation():  # a click on a download would stop the next page's scripts from loading
        page.keyboard.type("1\n2\n\n")
    marks = read_rows(download(page, "Marks (CSV)"))
    assert [(row[-4], row[-1]) for row in marks[1:]] == [("10", "final"), ("11", "final"), ("", "absent")]

    assert "10 out of 11" in pdf_pages(download(page, "Feedback to print"))[0]
    page.get_by_role("button", name="Make for Moodle").click()
    assert b'type="cloze"' in download(page, "quiz-moodle.xml").read_bytes()
    assert "Ada Example  10 / 11" in run("mark", "markov-chains-quick-quiz").stdout
    assert all(url.startswith((site, "data:")) for url in requests)


@pytest.mark.parametrize("width", [1280, 360])
def test_every_page_is_accessible_and_fits(page, site, width):
    chainmark.demo("demo")
    page.set_viewport_size({"width": width, "height": 800})
    own = [f"/assignments/demo{end}" for end in ("", "/review", "/review?student=Bao+Sample", "/report")]
    files = [Path(f"demo/results/{name}").resolve().as_uri() for name in ("report.html", "feedback/02-Bao-Sample.html")]
    for address in [
        site + path
        for path in ("/", "/set", "/practise", "/practice-files", "/assignments/demo/mend", "/explore", "/lost", *own)
    ] + files:
        page.goto(address, wait_until="networkidle")
        assert page.evaluate("document.documentElement.scrollWidth") == width and not serious_violations(page), address


@pytest.fixture
def client(tmp_path):
    new("quick-quiz", out="home/work")
    new("quick-quiz", out="elsewhere")
    chainmark.mark("home/work", write_rows("answers.csv", read_rows("home/work/teacher/key.csv")))
    return create_app(tmp_path / "home").test_client()


DECISION = [{"student": CLASS[0], "part": "1a", "earned": "0"}]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Referer": "http://example.org/"},
        {"Host": "example.org"},
    ],
)
def test_another_site_or_host_is_refused(client, headers):
    assert client.post("/assignments/work/decide", json=DECISION, headers=headers).status_code in (400, 403)
    assert totals(chainmark.review("home/work"))[CLASS[0]] == 11
    assert (
        client.post("/assignments/work/decide", json=DECISION, headers={"Origin": "http://localhost"}).status_code
        == 200
    )
    assert totals(chainmark.review("home/work"))[CLASS[0]] == 9


def test_a_foreign_host_can_read_nothing(client):
    assert client.get("/assignments/work/files/teacher/key.csv", headers={"Host": "example.org"}).status_code == 400


def test_nothing_outside_its_folder_is_served(client):
    if sys.platform != "win32":  # links need special rights there
        Path("home/linked").symlink_to(Path("elsewhere").resolve())
        Path("home/work/teacher/link.csv").symlink_to(Path("elsewhere/teacher/key.csv").resolve())
    assert client.get("/assignments/work/files/teacher/key.csv").status_code == 200
    for path in (
        "work/files/../../elsewhere/teacher/key.csv",
        "..%2Felsewhere",
        "linked",
        "work/files/teacher/link.csv",
        "work/files/assignment.json",
    ):
        assert client.get(f"/assignments/{path}").status_code == 404


@pytest.mark.parametrize(("action", "limit"), [("add", 200), ("mark", 2000)])
def test_an_upload_is_bounded(client, action, limit):
    reply = client.post(
        f"/assignments/work/{action}",
        input_stream=io.BytesIO(),
        content_type="multipart/form-data; boundary=x",
        environ_overrides={"CONTENT_LENGTH": str(limit * 10**6 + 1)},
    )
    assert reply.status_code == 413 and f"{limit:,} MB" in reply.json["error"]
