import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import CLASS, fill_in, new, pdf_pages, read_rows, run, serious_violations, totals, write, write_rows

import chainmark
from chainmark import practice
from chainmark.web import create_app

expect.set_options(timeout=90_000)


@pytest.fixture
def site(tmp_path):
    command = [sys.executable, "-m", "chainmark", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8") as server:
        yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        server.terminate()


def download(page, name, role="link"):
    with page.expect_download() as started:
        page.get_by_role(role, name=name).click()
    return started.value.path()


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
    page.get_by_role("link", name="Review queue (2)").click()
    for index, mark in enumerate(("1", "2")):
        expect(page.get_by_label("Mark out of").nth(index)).to_be_focused()
        page.keyboard.type(f"{mark}\n")
    expect(page.locator("#back")).to_be_focused()
    page.keyboard.press("Enter")
    marks = read_rows(download(page, "Marks (CSV)"))
    assert [(row[-4], row[-1]) for row in marks[1:]] == [("10", "final"), ("11", "final"), ("", "absent")]

    page.get_by_role("button", name="Write the feedback").click()
    assert "10 out of 11" in pdf_pages(download(page, "Feedback to print"))[0]
    page.get_by_role("button", name="Make for Moodle").click()
    assert b'type="cloze"' in download(page, "quiz-moodle.xml").read_bytes()
    assert "Ada Example  10 / 11" in run("mark", "markov-chains-quick-quiz").stdout
    assert all(url.startswith((site, "data:")) for url in requests)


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


def test_practising_wrongly_and_then_rightly(page, site):
    page.goto(f"{site}/practise?skill=populations+with+arrivals")
    position, seed = page.locator("#exercise").get_attribute("action").split("/")[-2:]
    keys = practice.exercise(int(position), seed).variant.keys
    page.locator(".boxes input").last.fill("1")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[data-result]").last).to_contain_text("0 / 3")
    for fields, key in zip(page.locator(".fields").all(), keys, strict=True):
        fill_in(fields, key)
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[data-result]").last).to_have_text("3 / 3. Correct.")
    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_role("img", name="approaches the steady state")).to_be_visible()
    assert not serious_violations(page)
    page.goto(f"{site}/practise")
    expect(page.get_by_role("link", name="Populations with arrivals")).to_contain_text("1 done, 1 fully right")


def test_exploring(page, site):
    page.goto(f"{site}/explore")
    page.get_by_label("Transition matrix").fill("0 1\n1 0")
    expect(page.locator("#explored")).to_contain_text("periodic, with period 2")
    page.get_by_label("Transition matrix").fill("0.5 1\n0.4 0")
    expect(page.locator("[data-error=matrix]")).to_contain_text("1 sums to 0.9")


@pytest.mark.parametrize("width", [1280, 360])
def test_every_page_is_accessible_and_fits(page, site, width):
    chainmark.demo("demo")
    page.set_viewport_size({"width": width, "height": 800})
    own = [f"/assignments/demo{end}" for end in ("", "/review", "/review?student=Bao+Sample", "/report")]
    files = [Path(f"demo/results/{name}").resolve().as_uri() for name in ("report.html", "feedback/02-Bao-Sample.html")]
    for address in [
        site + path for path in ("/", "/set", "/practise", "/practise?skill=paths", "/explore", "/lost", *own)
    ] + files:
        page.goto(address, wait_until="networkidle")
        assert page.evaluate("document.documentElement.scrollWidth") == width and not serious_violations(page), address


@pytest.fixture
def client(tmp_path):
    new("quick-quiz", out="home/work")
    new("quick-quiz", out="elsewhere")
    chainmark.mark("home/work", write_rows("answers.csv", read_rows("home/work/teacher/key.csv")))
    return create_app(tmp_path / "home").test_client()


DECISION = {"student": CLASS[0], "part": "1a", "earned": "0"}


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
    assert client.post("/assignments/work/decide", data=DECISION, headers=headers).status_code in (400, 403)
    assert totals(chainmark.review("home/work"))[CLASS[0]] == 11
    assert (
        client.post("/assignments/work/decide", data=DECISION, headers={"Origin": "http://localhost"}).status_code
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


def test_an_upload_is_bounded(client):
    reply = client.post(
        "/assignments/work/mark",
        input_stream=io.BytesIO(),
        content_type="multipart/form-data; boundary=x",
        environ_overrides={"CONTENT_LENGTH": str(201 * 10**6)},
    )
    assert reply.status_code == 413 and "200 MB" in reply.json["error"]
