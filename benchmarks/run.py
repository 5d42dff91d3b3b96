"""Times whole Chainmark processes against their targets. docs/performance.md has the figures.

python benchmarks/run.py [JOB ...]    runs the jobs with these names, or the six that have targets
"""

import compileall
import csv
import http.client
import json
import os
import platform
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

BANK = str(Path(__file__).with_name("bank.yaml"))
CHAINMARK = [sys.executable, "-m", "chainmark"]
SCRATCH = tempfile.TemporaryDirectory()
DEAL = """
import sys, pathlib
from chainmark.api.handouts import write_record
from chainmark.api.setting import deal
bank, folder, students = sys.argv[1:]
pathlib.Path(folder).mkdir()
write_record(pathlib.Path(folder), deal(bank, students=[f"Student {n}" for n in range(int(students))], seed=1))
"""
BASELINES: list[float] = []
Measure = tuple[float, float | None]
"""Seconds, and peak megabytes where the system reports them."""


def timed(command: list[str]) -> Measure:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    if hasattr(os, "wait4"):
        _, process.returncode, usage = os.wait4(process.pid, 0)
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    else:
        process.wait()
        megabytes = None
    if process.returncode:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start, megabytes


def baseline() -> None:
    """Time a fixed job beside each run, because the speed of a shared machine drifts."""
    BASELINES.append(timed([sys.executable, "-c", "import sympy"])[0])


def repeated(times: int, once: Callable[[Path], list[str]]) -> Measure:
    """Return the median time and the largest peak of a command that `once` prepares in a fresh folder."""
    runs = []
    for _ in range(times):
        with tempfile.TemporaryDirectory() as folder:
            command = once(Path(folder))
            baseline()
            runs.append(timed(command))
            baseline()
    return median(seconds for seconds, _ in runs), max((peak or 0 for _, peak in runs), default=0) or None


def setting(folder: Path, students: int, formats: str) -> list[str]:
    names = folder / "class.txt"
    names.write_text("\n".join(f"Student {n}" for n in range(students)), encoding="utf-8")
    return [
        *CHAINMARK,
        "new",
        BANK,
        "--out",
        str(folder / "work"),
        "--students",
        str(names),
        "--seed",
        "1",
        "--format",
        formats,
    ]


def typed(key: str, rng: random.Random) -> str:
    """Answer as a class does: mostly right to 3 s.f., with a wrong entry in one part out of five."""
    wrong = rng.random() < 0.2

    def entry(match: re.Match[str]) -> str:
        value = float(match[1]) / float(match[2] or 1)
        return f"{float(f'{value * (0.8 if wrong and match.start() == 0 else 1):.3g}'):g}"

    return re.sub(r"([\d.]+)(?:/(\d+))?", entry, key)


def answered(folder: Path) -> str:
    """Return the name of a table of the class's answers to the work in a folder."""
    with (folder / "work/teacher/key.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    rng = random.Random(1)
    with (folder / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *([row[0], *(typed(key, rng) for key in row[1:])] for row in rows)])
    return str(folder / "answers.csv")


def marking(scripts: int, times: int, feedback: str) -> Measure:
    with tempfile.TemporaryDirectory() as name:
        made = Path(name)
        timed([sys.executable, "-c", DEAL, BANK, str(made / "work"), str(scripts)])
        answers = answered(made)

        def once(folder: Path) -> list[str]:
            shutil.copy(made / "work/assignment.json", folder)
            return [*CHAINMARK, "mark", str(folder), answers, "--feedback", feedback]

        return repeated(times, once)


@cache
def marked_class() -> Path:
    """Set work for 300 students in every format, and mark it, with feedback as HTML and PDF."""
    folder = Path(SCRATCH.name)
    timed(setting(folder, 300, "pdf,html,latex"))
    timed([*CHAINMARK, "mark", str(folder / "work"), answered(folder), "--feedback", "html,pdf"])
    return folder / "work"


def reviewing(folder: Path) -> list[str]:
    shutil.copytree(marked_class(), folder / "work")
    return [*CHAINMARK, "review", str(folder / "work"), "--set", "Student 100", "1b", "0.5"]


def adding(folder: Path) -> list[str]:
    shutil.copytree(marked_class(), folder / "work")
    (folder / "late.txt").write_text("Dara Late", encoding="utf-8")
    return [*CHAINMARK, "add", str(folder / "work"), "--students", str(folder / "late.txt")]


def exporting(folder: Path, versions: int) -> list[str]:
    return [
        *CHAINMARK,
        "export",
        BANK,
        "--to",
        "moodle",
        "--out",
        str(folder / "quiz.xml"),
        "--versions",
        str(versions),
        "--seed",
        "1",
    ]


@contextmanager
def serving(folder: str) -> Iterator[Callable[..., bytes]]:
    """Run the web app in a folder, and yield a function that makes a request of it over loopback."""

    def request(method: str, address: str, body: str | None = None) -> bytes:
        connection.request(method, address, body, {"Content-Type": "application/x-www-form-urlencoded"})
        reply = connection.getresponse()
        content = reply.read()
        assert content and reply.status == 200
        return content

    command = [*CHAINMARK, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            port = int(server.stdout.readline().split(":")[-1].strip("/\n"))
            connection = http.client.HTTPConnection("127.0.0.1", port)
            yield request
            baseline()
        finally:
            server.terminate()


def web(method: str, address: str) -> Measure:
    """Return the median reply time, taking each of 40 built-in questions three times."""
    body = "1a=0.5+0.2%3B+0.5+0.8&1b=0.25&1c=0.4" if method == "POST" else None
    times = []
    with tempfile.TemporaryDirectory() as folder, serving(folder) as request:
        for n in range(120):
            start = time.perf_counter()
            request(method, address.format(n % 40, n), body)
            times.append(time.perf_counter() - start)
    return median(times), None


def deciding(students: int) -> Measure:
    """Return the median time to save a mark, with that student's feedback, and then fetch the next answer's card.

    The page fetches cards ahead and does not wait for a save, so a teacher waits less than this.
    """
    times = []
    with tempfile.TemporaryDirectory() as folder:
        timed(setting(Path(folder), students, "html"))
        timed([*CHAINMARK, "mark", str(Path(folder, "work")), answered(Path(folder)), "--feedback", "html"])
        with serving(folder) as request:
            groups = json.loads(request("GET", "/assignments/work/answers?part=1b"))["groups"]
            answers = [answer for group in groups for answer in group["answers"]]
            for answer, following in pairwise(answers[:121]):
                verdict = {"student": answer["student"], "part": "1b", "seen": answer["seen"], "earned": 0.5}
                start = time.perf_counter()
                request("POST", "/assignments/work/decide", json.dumps([verdict]))
                request("POST", "/assignments/work/cards", json.dumps([[following["student"], "1b"]]))
                times.append(time.perf_counter() - start)
    return median(times), None


def shown(seconds: float) -> str:
    if seconds < 0.1:
        return f"{seconds:.3f}"
    if seconds < 10:
        return f"{seconds:.2f}"
    return f"{seconds:.1f}"


class Job(NamedTuple):
    title: str
    measure: Callable[[], Measure]
    target: str = ""


JOBS = {
    "html": Job("`new`, 30 students, HTML", lambda: repeated(7, lambda f: setting(f, 30, "html")), "1.0"),
    "moodle": Job("`export` to Moodle, 30 variants", lambda: repeated(7, lambda f: exporting(f, 30)), "1.0"),
    "pdf": Job("`new`, 30 students, PDF", lambda: repeated(7, lambda f: setting(f, 30, "pdf")), "3.0"),
    "review": Job("`review --set`, 300 students", lambda: repeated(3, reviewing), "3, and 300 MB"),
    "add": Job("`add` one student to those 300", lambda: repeated(3, adding), "6, and 500 MB"),
    "mark": Job("`mark`, 10,000 scripts, no feedback", lambda: marking(10_000, 3, "none"), "25"),
    "html-3000": Job("`new`, 3,000 students, HTML", lambda: repeated(3, lambda f: setting(f, 3000, "html"))),
    "moodle-1000": Job("`export` to Moodle, 1,000 variants", lambda: repeated(3, lambda f: exporting(f, 1000))),
    "mark-30": Job("`mark`, 30 scripts, all HTML results", lambda: marking(30, 7, "html")),
    "web-preview": Job("Web: a preview", lambda: web("GET", "/preview/{}")),
    "web-practice": Job("Web: marking a practice question", lambda: web("POST", "/practise/{}/{}")),
    "web-decision": Job("Web: a decision saved and the next answer shown, 300 students", lambda: deciding(300)),
}


def row(name: str) -> str:
    job = JOBS[name]
    BASELINES.clear()
    seconds, peak = job.measure()
    base, memory = median(BASELINES), f"{peak:.0f} MB" if peak else ""
    multiple = f"{seconds / base:.2g}"
    return f"| `{name}` | {job.title} | {shown(seconds)} s | {base:.2f} s | {multiple} | {memory} | {job.target} |"


def main(names: list[str]) -> None:
    if not set(names) <= JOBS.keys():
        raise SystemExit(f"the jobs are: {' '.join(JOBS)}")
    for room in ("app", "generator", "grader"):  # as pip does, even where PYTHONDONTWRITEBYTECODE is set
        compileall.compile_dir(Path(__file__).parent.parent / room, quiet=1)
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Name | Job | Median | Baseline | Multiple | Memory | Target |\n|---|---|---|---|---|---|---|")
    with SCRATCH:
        for name in names or [name for name, job in JOBS.items() if job.target]:
            print(row(name), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
