import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import loky
import psutil
import pytest
from parallel_jobs import run
from support import bank, read, write_rows

import chainmark
from chainmark import ChainmarkError
from chainmark.generator.parallel import FEWEST_SHEETS, run_jobs, worth_sharing
from chainmark.generator.progress import untracked

EASY = "states: [A, B], parts: [matrix]"
IMPOSSIBLE = "states: [A, B], transitions: {A: {A: 1}, B: {B: 1}}, parts: [steady_state]"
CLASS = [f"Student {n}" for n in range(FEWEST_SHEETS)]
TWO_CORES = "import loky; loky.cpu_count = lambda: 2\n"


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)


def workers(parent=None):
    return [child for child in psutil.Process(parent).children() if "resource_tracker" not in " ".join(child.cmdline())]


def test_work_is_shared_only_if_there_is_enough_and_a_core_for_it(monkeypatch):
    assert (worth_sharing(FEWEST_SHEETS - 1), worth_sharing(FEWEST_SHEETS)) == (False, True)
    monkeypatch.setattr(loky, "cpu_count", lambda: 1)
    assert not worth_sharing(FEWEST_SHEETS)


def test_threads_can_share_work_at_once_and_leave_no_worker():
    before, source = workers(), bank(EASY, EASY)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda out: chainmark.new(source, out, students=CLASS, seed=1, formats=["html"]), "ab"))
    assert read("a/handout/worksheet.html") == read("b/handout/worksheet.html")
    assert workers() == before


def test_progress_is_shown_for_the_first_process():
    shown = set()

    def track(items, total, doing):
        shown.add(doing)
        return items

    chainmark.new(bank(EASY), "out", students=CLASS, formats=["html"], track=track)
    assert "Writing the worksheet (html)" in shown


def test_marking_shows_one_run_of_progress_that_reaches_its_end():
    shown = []

    def track(items, total, doing):
        yield from items
        shown.append((doing, total))

    names = [f"Student {n}" for n in range(3 * FEWEST_SHEETS)]
    chainmark.new(bank(EASY), "out", students=names, formats=["html"])
    answers = write_rows("answers.csv", [["student", "1a"], *([name, "0.5 0.5; 0.5 0.5"] for name in names)])
    chainmark.mark("out", answers, feedback=(), track=track)
    assert shown == [("Marking", len(names))]


def share(code):
    """Run a job in the second process, by keeping the first busy until it has been claimed."""
    claim = "import os, pathlib; pathlib.Path('claimed').touch()"
    wait = "import os, time\nwhile not os.path.exists('claimed'): time.sleep(0.01)"
    jobs = [partial(run, wait), partial(run, f"{claim}; {code}")]
    return run_jobs(jobs, FEWEST_SHEETS, untracked)


def test_an_error_in_the_second_process_arrives_as_it_was_raised():
    before = workers()
    with pytest.raises(ChainmarkError, match=r"^no such state$"):
        share("import chainmark; raise chainmark.ChainmarkError('no such state')")
    assert workers() == before


def test_an_error_in_the_first_process_stops_the_second():
    before = workers()
    with pytest.raises(ChainmarkError, match="has no fair variant"):
        chainmark.new(bank(IMPOSSIBLE, EASY), "out", students=CLASS, formats=["html"])
    assert workers() == before


def test_a_teachers_template_is_used_in_both_processes():
    Path("ours").mkdir()
    for name in ("worksheet", "solutions"):
        Path(f"ours/{name}.html.j2").write_text("{% for sheet in sheets %}{{ sheet.name }};{% endfor %}", "utf-8")
    chainmark.new(bank(EASY), "out", students=CLASS, formats=["html"], templates="ours")
    assert read("out/handout/worksheet.html") == read("out/teacher/solutions.html") == ";".join(CLASS) + ";"


def test_a_worker_that_dies_is_reported():
    with pytest.raises(ChainmarkError, match="stopped"):
        share("os._exit(1)")


def test_a_script_with_no_main_guard_runs_once_and_ends_quietly():
    call = f"chainmark.new('all', 'out', questions=2, students={CLASS}, formats=['html'])"
    Path("script.py").write_text(f"{TWO_CORES}import chainmark\nprint('begun')\n{call}\n", "utf-8")
    done = subprocess.run([sys.executable, "-W", "error", "script.py"], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("begun\n", "")


def test_a_worker_ends_when_the_first_process_is_killed():
    script = f"""
import sys
from functools import partial
sys.path.append({str(Path(__file__).parents[1])!r})
from chainmark.generator.parallel import run_jobs
from parallel_jobs import run

wait = "import threading; threading.Event().wait()"
run_jobs([partial(run, wait), partial(run, "import os; print(os.getpid(), flush=True); " + wait)], 1000, None)
"""
    command = [sys.executable, "-c", TWO_CORES + script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as first:
        assert int(first.stdout.readline()) != first.pid
        first.kill()
        first.wait()
        assert first.stdout.read() == b""  # it is open for as long as any of them lives


def test_solutions_printed_in_batches_are_those_of_one_process(monkeypatch):
    chainmark.new(bank(EASY), "shared", students=CLASS, seed=1, formats=["html", "latex"])
    monkeypatch.setattr(loky, "cpu_count", lambda: 1)
    chainmark.new(bank(EASY), "alone", students=CLASS, seed=1, formats=["html", "latex"])
    for name in ("teacher/solutions.html", "teacher/solutions.tex"):
        assert read(f"shared/{name}") == read(f"alone/{name}")
    assert sorted(path.name for path in Path("shared").iterdir()) == sorted(
        path.name for path in Path("alone").iterdir()
    )
