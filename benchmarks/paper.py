"""Marks simulated piles of paper from end to end, and prints the tables for docs/paper-accuracy.md.

python benchmarks/paper.py HANDWRITING [class] [slips] [time] [growth]    runs these, or all of them

HANDWRITING is the folder that hands.py describes. Composed piles are kept in the system's temporary folder, under
"chainmark-piles". Delete that after a change to the sheets or the simulator.
"""

import argparse
import json
import math
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from paper_answers import Answers, marks_if_typed
from paper_piles import SCANS, SLIPS_ON_A_SHEET, compose

import chainmark
from chainmark import Outcome
from chainmark.grader.marking.marks import Mark
from chainmark.results.classwork import Marked
from run import CHAINMARK, timed

PILES = Path(tempfile.gettempdir(), "chainmark-piles")
CLASS, SLIPS = 30, 2100
FULL_MARKS = (Outcome.CORRECT, Outcome.FOLLOW_THROUGH)
KEYS_TO_OPEN_AND_FINISH = 2
Truth = list[tuple[Answers, Answers]]
"""For each student, the right answers as they would spell them, and what they wrote."""


def pile(handwriting: Path, students: int, *, slips: bool = False, photos: bool = True) -> Path:
    folder = PILES / f"{'slips' if slips else 'exam'}-{students}{'' if photos else '-copier'}"
    if not (folder / "answers.json").exists():
        with ProcessPoolExecutor(1) as elsewhere:  # or its memory would count towards the peak of a later child
            elsewhere.submit(compose, folder, handwriting, students, slips=slips, photos=photos).result()
    return folder


@contextmanager
def unmarked(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(shutil.copytree(folder / "work", Path(scratch, "work")))


def marked_piles(folder: Path) -> Iterator[tuple[Marked, Truth]]:
    truth = json.loads((folder / "answers.json").read_bytes())
    for scans in SCANS.values():
        with unmarked(folder) as work:
            timed([*CHAINMARK, "mark", str(work), str(folder / scans), "--feedback", "none"])
            yield chainmark.review(work), truth


def upper_bound(events: int, trials: int) -> float:
    """Return the one-sided 95% Clopper-Pearson bound on a rate."""
    low, high = 0.0, 1.0
    for _ in range(40):
        rate = (low + high) / 2
        chance = sum(math.comb(trials, k) * rate**k * (1 - rate) ** (trials - k) for k in range(events + 1))
        low, high = (rate, high) if chance > 0.05 else (low, rate)
    return high


def keys_for(mark: Mark, deserved: float) -> int:
    """Enter accepts a suggestion, + gives full marks and - gives none. Any other mark is typed, and then Enter."""
    if deserved in (mark.suggested, mark.available, 0):
        return 1
    return len(f"{deserved:g}") + 1


def class_figures(marked: Marked, truth: Truth) -> dict[str, str]:
    count: Counter[str] = Counter()
    waits: Counter[str] = Counter()
    for script, (right, written) in zip(marked.scripts, truth, strict=True):
        typed = marks_if_typed(marked.assignment, script.student.sheet, written)
        assert script.parts, f"no page of {script.student.label}'s was placed"
        for part in script.parts:
            mark, deserved = part.mark, typed[part.name]
            verdict = "right" if written[part.name] == right[part.name] else "wrong"
            assert verdict == "wrong" or deserved.outcome in FULL_MARKS, (part.name, written[part.name])
            count[verdict] += 1
            if mark.outcome is Outcome.REVIEW or mark.reason == "not_received":
                count["keys"] += keys_for(mark, deserved.earned)
                if verdict == "right":
                    waits[mark.reason] += 1
                if mark.suggested is not None and mark.suggested < deserved.earned:
                    count["too low"] += 1
            elif mark.earned != deserved.earned:
                count[f"{verdict}, mismarked"] += 1
    alone = count["right"] - waits.total()
    return {
        "Right answers given a final wrong mark": f"{count['right, mismarked']} of {count['right']}",
        "Wrong answers given a final wrong mark": f"{count['wrong, mismarked']} of {count['wrong']}",
        "Right answers that need no teacher": f"{alone / count['right']:.1%} ({alone} of {count['right']})",
        "Why the others wait": ", ".join(f"{reason} {number}" for reason, number in waits.most_common()),
        "Answers that wait with too low a mark suggested": str(count["too low"]),
        "Key presses": str(count["keys"] + KEYS_TO_OPEN_AND_FINISH),
        "Queries about pages": str(sum(problem.open for problem in marked.problems)),
    }


def slip_figures(marked: Marked, truth: Truth) -> dict[str, str]:
    """Every box holds a slip. Each is judged as if the rest of its answer were right, and had been read cleanly."""
    readings = {(page.reading.sheet, name): part for page in marked.pages for name, part in page.reading.parts.items()}
    slips = misread = passed = 0
    for script, (right, written) in zip(marked.scripts, truth, strict=True):
        for part, boxes in written.items():
            if (script.sheet, part) not in readings:
                continue
            for place, (slip, box) in enumerate(zip(boxes, readings[script.sheet, part].cells, strict=True)):
                slips += 1
                if box.doubt or box.text.replace(",", ".") == slip.replace(",", "."):
                    continue
                misread += 1
                answer = {part: [*right[part][:place], box.text, *right[part][place + 1 :]]}
                if marks_if_typed(marked.assignment, script.student.sheet, answer)[part].outcome in FULL_MARKS:
                    passed += 1
    return {
        "One-digit slips given full marks": f"{passed} of {slips:,}",
        "Its 95% upper bound": f"{upper_bound(passed, slips):.2%}",
        "Slips misread with no doubt raised": f"{misread} of {slips:,}",
    }


def side_by_side(columns: list[dict[str, str]]) -> None:
    print("\n| | Copier | Phone |\n|---|---|---|")
    for title in columns[0]:
        print(f"| {title} | {' | '.join(column[title] for column in columns)} |", flush=True)


def timing(folder: Path, runs: int) -> None:
    """Time the whole command, with every result written."""
    baselines, measures = [], []
    for _ in range(runs):
        with unmarked(folder) as work:
            baselines += [timed([sys.executable, "-c", "import sympy"])[0] for _ in range(3)]
            measures.append(timed([*CHAINMARK, "mark", str(work), str(folder / SCANS["copier"])]))
            pages = len(list((work / "scans").iterdir()))
    seconds, baseline = median(seconds for seconds, _ in measures), median(baselines)
    peak = max(peak or 0 for _, peak in measures)
    print("\n| Pages | Median | Baseline | Multiple | Memory |\n|---|---|---|---|---|")
    print(f"| {pages:,} | {seconds:.1f} s | {baseline:.2f} s | {seconds / baseline:.0f} | {peak:.0f} MB |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("handwriting", type=Path)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the size of each pile")
    options = parser.parse_args()
    parts = options.parts or ["class", "slips", "time", "growth"]
    students = math.ceil(CLASS * options.scale)
    if "class" in parts:
        side_by_side([class_figures(*each) for each in marked_piles(pile(options.handwriting, students))])
    if "slips" in parts:
        folder = pile(options.handwriting, math.ceil(SLIPS * options.scale / SLIPS_ON_A_SHEET), slips=True)
        side_by_side([slip_figures(*each) for each in marked_piles(folder)])
    if "time" in parts:
        timing(pile(options.handwriting, students), runs=3)
    if "growth" in parts:
        timing(pile(options.handwriting, 10 * students, photos=False), runs=1)


if __name__ == "__main__":
    main()
