"""Measures the practice page of every built-in question in Chromium, and prints each figure with its target.

python benchmarks/practice.py [RUNTIME]    RUNTIME is a folder that holds Pyodide, in place of the download
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, sync_playwright

import chainmark

OPENINGS = 5
# Times are from the start of loading. The student presses the first button as soon as it is there.
WATCH = """
window.times = {};
new MutationObserver(() => {
  if (!times.pressed && document.querySelector(".skills li")) {
    times.pressed = true;
    document.querySelector("#weakest").click();
    source.ready.then(() => (times.ready = performance.now()));
  }
  const shown = document.querySelector("#exercise:not([hidden]) .part");
  if (shown) requestAnimationFrame(() => (times.question ??= performance.now()));
}).observe(document, { childList: true, subtree: true, attributes: true });
"""
# As on the page, an exercise is first marked once while the student reads. Then come its key and a wrong script.
MARK = """async () => {
  const times = [];
  for (const { position } of CONTENTS.questions) {
    const { keys } = JSON.parse((await source.exercise(position, 0)).marking).variants[0];
    const name = (place) => `1${String.fromCharCode(97 + place)}`;
    const script = (spell) => Object.fromEntries(keys.map((key, place) => [name(place), spell(key)]));
    await source.mark(position, 0, script(() => "0.123"));
    for (const spell of [(key) => key, (key) => key.replaceAll("5", "6").replaceAll("2", "3")]) {
      const start = performance.now();
      await source.mark(position, 0, script(spell));
      times.push(performance.now() - start);
    }
  }
  return times;
}"""


def measure(browser: Browser, page_file: Path) -> tuple[dict[str, float], list[float]]:
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.goto(page_file.as_uri())
        page.wait_for_function("() => times.ready && times.question")
        return page.evaluate("times"), page.evaluate(MARK)


def main(runtime: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        made = chainmark.practice("all", Path(folder, "all.html"), runtime=runtime)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        runs = [measure(browser, made.path) for _ in range(OPENINGS)]
        size = made.path.stat().st_size / 1e6
    question, ready = (median(times[name] for times, _ in runs) / 1000 for name in ("question", "ready"))
    marks = [time for _, times in runs for time in times]
    print(f"| Size, with {made.questions} questions | {size:.1f} MB | 12 MB |")
    print(f"| First question on screen | {question:.2f} s | 1 s |")
    print(f"| Ready to mark | {ready:.1f} s | 4 s |")
    print(f"| Marking a question | {median(marks):.0f} ms; 95% within {quantiles(marks, n=20)[-1]:.0f} ms | 50 ms |")


if __name__ == "__main__":
    main(*sys.argv[1:])
