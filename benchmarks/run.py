"""Times whole Chainmark processes against their targets, and prints the table for docs/performance.md.

python benchmarks/run.py [WORD ...]    runs the cases whose names hold any of the words, or all of them
"""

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
from itertools import pairwise
from pathlib import Path
from statistics import median

BANK = str(Path(__file__).with_name("bank.yaml"))
CHAINMARK = [sys.executable, "-m", "chainmark"]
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


def answered(folder: Path, scripts: int) -> str:
    """Set work in a folder, and return the name of a table of the class's answers."""
    timed(setting(folder, scripts, "html"))
    with (folder / "work/teacher/key.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    rng = random.Random(1)
    with (folder / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *([row[0], *(typed(key, rng) for key in row[1:])] for row in rows)])
    return str(folder / "answers.csv")


def marking(scripts: int, times: int, feedback: str) -> Measure:
    with tempfile.TemporaryDirectory() as name:
        made = Path(name)
        answers = answered(made, scripts)

        def once(folder: Path) -> list[str]:
            shutil.copy(made / "work/assignment.json", folder)
            return [*CHAINMARK, "mark", str(folder), answers, "--feedback", feedback]

        return repeated(times, once)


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
        timed([*CHAINMARK, "mark", str(Path(folder, "work")), answered(Path(folder), students), "--feedback", "html"])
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


def cases() -> Iterator[tuple[str, str, Callable[[], Measure]]]:
    yield "`new`, 30 students, HTML", "0.9 s", lambda: repeated(7, lambda f: setting(f, 30, "html"))
    yield "`new`, 30 students, PDF", "1.6 s", lambda: repeated(7, lambda f: setting(f, 30, "pdf"))
    yield "`new`, 300 students, HTML", "", lambda: repeated(3, lambda f: setting(f, 300, "html"))
    yield "`new`, 3,000 students, HTML", "20 s, 1 GB", lambda: repeated(3, lambda f: setting(f, 3000, "html"))
    yield "`mark`, 30 scripts, all HTML results", "1.5 s", lambda: marking(30, 7, "html")
    yield "`mark`, 1,000 scripts, no feedback", "", lambda: marking(1000, 3, "none")
    yield "`mark`, 10,000 scripts, no feedback", "30 s, 1 GB", lambda: marking(10_000, 3, "none")
    yield "`export` to Moodle, 30 variants", "0.9 s", lambda: repeated(7, lambda f: exporting(f, 30))
    yield "`export` to Moodle, 1,000 variants", "10 s", lambda: repeated(3, lambda f: exporting(f, 1000))
    yield "Web: a preview", "0.1 s", lambda: web("GET", "/preview/{}")
    yield "Web: marking a practice question", "0.1 s", lambda: web("POST", "/practise/{}/seed{}")
    yield "Web: a decision saved and the next answer shown, 300 students", "0.1 s", lambda: deciding(300)


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Job | Median | Peak memory | Target | Baseline |\n|---|---|---|---|---|")
    for title, target, measure in cases():
        if not sys.argv[1:] or any(word in title for word in sys.argv[1:]):
            BASELINES.clear()
            seconds, peak = measure()
            memory = f"{peak:.0f} MB" if peak else ""
            print(f"| {title} | {shown(seconds)} s | {memory} | {target} | {median(BASELINES):.2f} s |", flush=True)
