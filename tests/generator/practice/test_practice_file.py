"""A practice file in a student's browser, with no network."""

import functools
import http.server
import json
import shutil
import threading
import zipfile
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import pytest
from lxml import etree
from marionette_driver import By, Wait
from playwright.sync_api import expect
from screens import answer_rightly, check, choose, current, tally
from support import ROBIN, ROOT, bank, documented_questions, new, read, run, serious_violations, write

import chainmark
from chainmark import ChainmarkError
from chainmark.api.setting import deal
from chainmark.generator.bank.library import compose, load_bank
from chainmark.generator.issue.assignment import part_name
from chainmark.generator.practice import bundling
from chainmark.generator.practice import runtime as runtimes
from chainmark.generator.practice.exercises import Supply
from chainmark.generator.progress import untracked
from chainmark.grader.kinds import KINDS
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.shapes.teacher_marked import TeacherMarked

STEADY = "states: [Tea, Milk], parts: [{ask: steady_state, of: Tea}]"
LMS = """<!DOCTYPE html><title>A course</title>
<script src="scorm12.js"></script><iframe width="800" height="600"></iframe>
<script>
function launch(saved) {
  window.API = new Scorm12API({ logLevel: 5 });
  API.loadFromJSON(saved);
  document.querySelector("iframe").src = "course/index.html";
}
const leave = () => new Promise((onload) =>
  Object.assign(document.querySelector("iframe"), { onload, src: "about:blank" }));
</script>"""


def open_offline(page, name):
    page.context.set_offline(True)
    requests = []
    page.context.on("request", lambda request: requests.append(request.url[:40]))
    page.goto(Path(name).resolve().as_uri())
    return requests


@contextmanager
def serving(folder):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=Path(folder).resolve())
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_with_no_network_a_student_answers_wrongly_and_then_rightly(page, runtime):
    eigenvalues = "states: [Tea, Milk], context: A </script><b>café</b>., parts: [eigenvalues, steady_state]"
    source = write("mine.yaml", bank(eigenvalues, top="title: </script><i>Mine").text)
    assert "1 question" in run("practice", source, "--out", "mine.html", "--runtime", runtime).stdout
    page.set_viewport_size({"width": 360, "height": 700})
    requests = open_offline(page, "mine.html")
    expect(page.locator("h1")).to_have_text("</script><i>Mine")
    assert not serious_violations(page)
    choose(page, "Eigenvalues")
    expect(page.locator("#question")).to_contain_text("A </script><b>café</b>.")
    for box, text in zip(page.locator(".fields").first.locator("input").all(), ["0.987", "0.123"], strict=True):
        box.fill(text)
    check(page)
    expect(page.locator(".result.incorrect")).to_contain_text("0 / ")
    page.reload()
    expect(page.locator(".result.incorrect")).to_be_visible()
    answer_rightly(page)
    check(page)
    expect(page.locator(".result.correct")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 360 and not serious_violations(page)
    expect(tally(page, "Eigenvalues")).to_contain_text("Done: 1. Fully right: 1.")
    assert all(url.startswith(("file:", "data:", "blob:")) for url in requests)


def scripts(exercise):
    """Yield the key, nonsense, and the key with digits changed, and each slip beside the rest of the key."""
    facts, variant = exercise.record.facts(exercise.variant), exercise.variant
    yield list(variant.keys)
    yield ["0.123"] * len(variant.keys)
    yield [key.replace("5", "6").replace("2", "3") for key in variant.keys]
    for index, (kind, policy) in enumerate(zip(variant.parts, exercise.record.policies, strict=True)):
        for _, value in islice(kind.slips(facts), 4):
            typed = list(variant.keys)
            typed[index] = kind.shape(facts).write(value, policy.tolerance)
            yield typed


def installed_marks(exercise, typed):
    facts = exercise.record.facts(exercise.variant)
    parts = {
        part_name(0, index): part
        for index, part in enumerate(zip(exercise.variant.parts, exercise.record.policies, typed, strict=True))
        if not isinstance(part[0].shape(facts), TeacherMarked)
    }
    marks = zip(parts, mark_question(facts, list(parts.values())), strict=True)
    return {name: [mark.outcome, mark.earned, mark.available, mark.reason] for name, mark in marks}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_kind_gets_the_marks_of_the_installed_grader(page, runtime, monkeypatch, language):
    monkeypatch.setattr(Supply, "apart", lambda supply, _: [supply.one("")])
    monkeypatch.setattr(bundling, "run_jobs", lambda jobs, _, track: [job(track) for job in jobs])
    examples = {each.text: each.questions[0] for each in documented_questions().values()}
    source = compose("Every kind", list(examples.values())) if language == "en" else load_bank("all", language)
    packs = bundling.pack_questions(source, list(source.questions), untracked)
    write("kinds.html", bundling.practice_page(source, packs, runtimes.runtime_files(runtime, untracked), scorm=False))
    open_offline(page, "kinds.html")
    outcomes, kinds = set(), set()
    for question in source.questions:
        exercise = Supply(source, question).one("")
        kinds.update(part.kind.ask() for part in question.parts)
        for typed in scripts(exercise):
            answers = {part_name(0, index): text for index, text in enumerate(typed)}
            marks = page.evaluate(
                "([position, answers]) => source.mark(position, 0, answers)", [question.position, answers]
            )
            assert marks == installed_marks(exercise, typed), (question.title, typed)
            outcomes.update(mark[0] for mark in marks.values())
    assert outcomes >= {"correct", "incorrect", "review"}
    assert language != "en" or kinds == set(KINDS)


def test_an_lms_receives_the_score_and_resumes(page, runtime):
    chainmark.practice(bank(STEADY, top="title: Tea & <milk>"), "tea.zip", runtime=runtime)
    with zipfile.ZipFile("tea.zip") as package:
        manifest = etree.fromstring(package.read("imsmanifest.xml"))
        package.extractall("lms/course")
    assert manifest.findtext(".//{*}item/{*}title") == "Tea & <milk>"
    assert Path("lms/course", manifest.find(".//{*}resource").get("href")).is_file()
    shutil.copy(ROOT / "node_modules/scorm-again/dist/scorm12.js", "lms")
    write("lms/index.html", LMS)

    def launch(saved):
        page.goto(address)
        with page.expect_event("framenavigated"):
            page.evaluate("launch", saved)
        page.frames[1].wait_for_load_state()
        return page.frames[1]

    def leave():
        page.evaluate("leave()")
        assert page.evaluate("API.isTerminated()")
        return json.loads(page.evaluate("JSON.stringify(API.renderCMIToJSONObject().cmi)"))

    with serving("lms") as address:
        frame = launch({})
        choose(frame, "Practise my weakest skill")
        answer_rightly(frame)
        check(frame)
        choose(frame, "Next question")
        frame.locator(".boxes input").fill("0.4 é")
        unfinished = current(frame)
        assert not frame.evaluate("localStorage.length")
        cmi = leave()
        assert (cmi["core"]["score"]["raw"], cmi["core"]["lesson_status"], cmi["core"]["exit"]) == (
            "33",
            "incomplete",
            "suspend",
        )
        frame = launch(
            {"suspend_data": cmi["suspend_data"], "core": {"entry": "resume", "lesson_status": "incomplete"}}
        )
        expect(frame.locator(".boxes input")).to_have_value("0.4 é")
        assert current(frame) == unfinished
        for _ in range(2):
            answer_rightly(frame)
            check(frame)
            choose(frame, "Next question")
        cmi = leave()
        assert (cmi["core"]["score"]["raw"], cmi["core"]["lesson_status"]) == ("100", "completed")


def test_firefox_marks_practice_and_sets_its_maths(firefox, runtime):
    chainmark.practice(bank(STEADY + ", given: matrix"), "tea.html", runtime=runtime)
    firefox.navigate(Path("tea.html").resolve().as_uri())
    firefox.find_element(By.ID, "weakest").click()
    box = firefox.find_element(By.CSS_SELECTOR, ".boxes input")
    first, second, third, _ = (cell.rect for cell in firefox.find_elements(By.CSS_SELECTOR, "#question mtd")[:4])
    assert first["x"] < second["x"] and first["y"] == second["y"] < third["y"]
    leaves, arrives = (float(firefox.find_elements(By.CSS_SELECTOR, "#question mtd")[n].text) for n in (2, 1))
    for typed, outcome in (("0.0123", "incorrect"), (f"{arrives / (arrives + leaves):.6f}", "correct")):
        box.clear()
        box.send_keys(typed)
        firefox.find_element(By.CSS_SELECTOR, "#exercise .primary").click()
        assert firefox.find_element(By.CSS_SELECTOR, f".result.{outcome}").is_displayed()


def test_firefox_hands_in_from_the_answer_page(firefox):
    new(bank(ROBIN + ", given: matrix, parts: [{ask: steady_state, of: Feeder}]"), None)
    firefox.navigate(Path("work/handout/answer-page.html").resolve().as_uri())
    firefox.find_element(By.ID, "name").send_keys("Ada Example")
    firefox.find_element(By.XPATH, "//label[contains(., 'Your secret word')]//input").send_keys("walrus")
    firefox.find_element(By.XPATH, "//button[normalize-space()='Start']").click()
    box = firefox.find_element(By.CSS_SELECTOR, ".boxes input")
    Wait(firefox, timeout=90).until(lambda _: box.is_displayed() and box.is_enabled())
    box.send_keys("2/3")
    firefox.find_element(By.XPATH, "//button[contains(., 'Save my answers')]").click()
    saved = Wait(firefox, timeout=90).until(lambda _: [path for path in Path().glob("Ada*.txt") if path.stat().st_size])
    assert [part.mark.reason for part in chainmark.mark("work", *saved).scripts[0].parts] == ["correct"]


def test_questions_whose_answers_it_would_give_away_are_left_out(runtime):
    moves = "{A: {A: 0.6..0.7, B: rest}, B: {A: 0.2, B: rest}}"
    few = f"states: [A, B], title: Few, transitions: {moves}, parts: [steady_state]"
    made = chainmark.practice(
        bank(ROBIN + ", title: Fixed, parts: [steady_state]", few, STEADY), "p.html", runtime=runtime
    )
    assert made.questions == 1 and "Left out: Fixed, Few." in made.notes[0]
    assert read("p.html").count('id="question-') == 1
    with pytest.raises(ChainmarkError, match="That is so of all"):
        chainmark.practice(bank(few), "p.html", runtime=runtime)


@pytest.mark.parametrize(
    "chain",
    [
        "grid: 0.1",
        "grid: 1/6",
        "transitions: {A: {A: 0.6..0.8, B: rest}, B: {A: 0.1..0.3, B: rest}}",
        "let: {p: 0.1..0.3}, transitions: {A: {A: 1 - p, B: p}, B: {A: 0.35..0.45, B: rest}}",
    ],
)
def test_no_assignment_can_have_one_of_its_matrices(chain):
    source = bank(f"states: [A, B], {chain}, parts: [steady_state]")
    practised = {each.variant.T for each in Supply(source, source.questions[0]).apart(40)}
    whole_pool = {variant.T for variant in deal(source, versions=200, seed=1).questions[0].variants}
    assert len(practised) == 40 and len(whole_pool) < 100
    assert not practised & whole_pool


@pytest.mark.parametrize(
    ("source", "out", "remedy"),
    [
        ("work", "p.html", "never made from an assignment"),
        ("all", "p.pdf", "name it like"),
        ("all", "mine.html", "not overwritten"),
    ],
)
def test_what_is_refused_is_refused_before_any_download(source, out, remedy):
    new("quick-quiz")
    write("mine.html", "My own page")
    with pytest.raises(ChainmarkError, match=remedy):
        chainmark.practice(source, out, runtime="nowhere")


def test_the_runtime_is_downloaded_once_with_progress_and_checked(runtime, monkeypatch):
    monkeypatch.setenv("CHAINMARK_RUNTIME", str(Path("cache").resolve()))
    monkeypatch.setattr(runtimes, "_WHEELS", dict([list(runtimes._WHEELS.items())[-1]]))
    shutil.copytree(runtime, "host")
    shown = []

    def track(items, total, doing):
        for item in items:
            shown.append(doing)
            yield item

    with serving("host") as address:
        monkeypatch.setattr(runtimes, "ADDRESS", address)
        write("host/pyodide.mjs", "changed")
        with pytest.raises(ChainmarkError, match=r"pyodide\.mjs is not the file that was expected"):
            runtimes.runtime_files(None, track)
        with pytest.raises(ChainmarkError, match="not the file of Pyodide"):
            runtimes.runtime_files(Path("host"), track)
        Path("host/pyodide.mjs").unlink()
        with pytest.raises(ChainmarkError, match=r"pyodide\.mjs could not be downloaded"):
            runtimes.runtime_files(None, track)
        shutil.copy(runtime / "pyodide.mjs", "host")
        files = runtimes.runtime_files(None, track)
    assert shown.count("Downloading pyodide.asm.wasm") == 100
    assert runtimes.runtime_files(None, track) == files == runtimes.runtime_files(runtime, track)


def test_a_button_makes_the_file(page, runtime, monkeypatch, request):
    monkeypatch.setenv("CHAINMARK_RUNTIME", str(runtime))
    page.goto(f"{request.getfixturevalue('site')}/set")
    page.get_by_role("checkbox", name="Thermostat").check()
    page.get_by_role("button", name="Make a SCORM package").click()
    with page.expect_download() as started:
        page.get_by_role("link", name="markov-chains.zip").click()
    assert sorted(zipfile.ZipFile(started.value.path()).namelist()) == ["imsmanifest.xml", "index.html"]
