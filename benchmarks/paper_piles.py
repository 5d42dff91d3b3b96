"""Composes piles of scripts from the held-out writers' strokes, and scans them. Each is kept in a folder of its own."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from hands import real_hands
from numpy.random import Generator
from paper_answers import Answers, Style, made_wrong, right_answers, style_of, with_a_slip

import chainmark
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.issue.assignment import Assignment
from chainmark.simulated.degrading import as_copier, as_phone, write_pdf
from chainmark.simulated.filling import Paper
from chainmark.simulated.ink import Canvas
from chainmark.store.printings import Printings

SHARE_WRONG = 0.15
SCANS = {"copier": "copier.pdf", "phone": "phone"}

SLIPS_ON_A_SHEET = 70
MANY_BOXES = """
questions:
  - states: [A, B, C, D, E]
    transitions:
      A: {A: rest, B: 0.05..0.3, C: 0.05..0.2, D: 0.05..0.2, E: 0.05..0.2}
      B: {B: rest, C: 0.05..0.3, D: 0.05..0.2, E: 0.05..0.2, A: 0.05..0.2}
      C: {C: rest, D: 0.05..0.3, E: 0.05..0.2, A: 0.05..0.2, B: 0.05..0.2}
      D: {D: rest, E: 0.05..0.3, A: 0.05..0.2, B: 0.05..0.2, C: 0.05..0.2}
      E: {E: rest, A: 0.05..0.3, B: 0.05..0.2, C: 0.05..0.2, D: 0.05..0.2}
    start: {A: 200..900, B: 200..900, C: 200..900, D: 200..900, E: 200..900}
    given: table
    parts: [matrix, {ask: power, steps: 2}, {ask: count, steps: 2}]
  - states: [A, B, C]
    matrix: 1/7 2/9 3/8; 2/7 4/9 1/2; 4/7 1/3 1/8
    start: A
    given: table
    parts: [matrix, {ask: state, steps: 2}, exact_steady_state]
"""


def _class_answers(right: list[Answers], rng: Generator) -> list[Answers]:
    written = [dict(answers) for answers in right]
    every = [(answers, part) for answers in written for part in answers]
    for place in rng.choice(len(every), round(SHARE_WRONG * len(every)), replace=False):
        answers, part = every[place]
        answers[part] = made_wrong(answers[part], rng)
    return written


def _all_slips(right: list[Answers], rng: Generator) -> list[Answers]:
    return [{part: [with_a_slip(text, rng) for text in boxes] for part, boxes in each.items()} for each in right]


def _working(boxes: list[str], rng: Generator) -> list[str]:
    """Return lines that look like working, and that end in the answer."""
    a, b, c, d = (f"0.{number}" for number in rng.integers(11, 90, 4))
    lines = [f"{a}x + {b}y = x", "x + y = 1", f"{a} * {c} + {b} * {d}"]
    return [*lines[rng.integers(3) :], f"= {', '.join(boxes[:3])}"]


def _pages(
    work: Path, handwriting: Path, styles: list[Style], written: list[Answers], rng: Generator
) -> Iterator[Canvas]:
    hands = list(real_hands(handwriting, rng, held_out=True).values())
    for place, (copy, style, answers) in enumerate(zip(Printings(work).copies, styles, written, strict=True)):
        paper = Paper(work, copy, hands[place % len(hands)], rng)
        for part, boxes in answers.items():
            if style.shows_working:
                paper.working(part, _working(boxes, rng))
            paper.write(part, boxes)
        yield from paper.pages()


def _photographed(pages: Iterator[Canvas], folder: Path) -> Iterator[Canvas]:
    """Save a photo of each page as it goes by."""
    folder.mkdir()
    rng = np.random.default_rng(2)
    for number, page in enumerate(pages):
        (folder / f"{number:04}.jpg").write_bytes(cv2.imencode(".jpg", as_phone(page, rng))[1].tobytes())
        yield page


def _set_work(work: Path, students: int, slips: bool) -> Assignment:
    bank = parse_bank(MANY_BOXES, "many-boxes.yaml") if slips else "exam-short"
    names = [f"Student {number}" for number in range(1, students + 1)]
    return chainmark.new(bank, work, students=names, seed=1, formats=["pdf"]).assignment


def compose(folder: Path, handwriting: Path, students: int, *, slips: bool, photos: bool) -> None:
    """Fill a folder with `work`, the `SCANS`, and answers.json, which says what is right and what was written."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    assignment, rng = _set_work(folder / "work", students, slips), np.random.default_rng(1)
    styles = [style_of(place) for place in range(students)]
    right = [right_answers(assignment, each.sheet, styles[place]) for place, each in enumerate(assignment.students)]
    written = _all_slips(right, rng) if slips else _class_answers(right, rng)
    pages = _pages(folder / "work", handwriting, styles, written, rng)
    if photos:
        pages = _photographed(pages, folder / SCANS["phone"])
    write_pdf((as_copier(page, rng) for page in pages), folder / SCANS["copier"])
    (folder / "answers.json").write_text(json.dumps(list(zip(right, written, strict=True))), encoding="utf-8")
