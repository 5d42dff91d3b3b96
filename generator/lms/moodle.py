"""Moodle XML: a category for each question, and a cloze question for each variant."""

import base64
import html
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from math import gcd, lcm
from pathlib import Path

from markupsafe import Markup

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.lms import bounds
from chainmark.generator.lms.layout import QuizLayout
from chainmark.generator.lms.quiz import Box, Menu, Quiz, QuizItem, QuizPart, Recasting
from chainmark.generator.parallel import run_jobs
from chainmark.generator.progress import Track
from chainmark.generator.render import engine
from chainmark.generator.render.printing import write_stream
from chainmark.grader.maths.numbers import decimal_places, from_units, magnitude, round_at
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.text.language import ENGLISH, Language

_WIDEST = "~%0%-9.999999:0"  # a box is as wide as its longest listed answer, which would hint at the zeros
_LONGEST_TITLE = 200
QUIZ_GRADE = 10
"""The maximum grade of a new quiz, to which Moodle scales the marks of its questions."""


@lru_cache(maxsize=256)
def _feedback(reason: str, language: Language) -> str:
    return "#" + re.sub(r"[}#]", r"\\\g<0>", html.escape(engine.advice(reason, language), quote=False))


@lru_cache(maxsize=2048)
def _accepted(key: tuple[int, int], low: tuple[int, int], high: tuple[int, int]) -> str:
    """Write an interval as centre:tolerance. Moodle shows the centre as the right answer."""
    x, a, b = Fraction(*key), Fraction(*low), Fraction(*high)
    centre, reach = (a + b) / 2, (b - a) / 2
    if a < x < b and reach > min(x - a, b - x) and x and abs(x) == Fraction(10) ** magnitude(x):
        centre, reach = x, min(x - a, b - x)
    elif reach and (decimal_places(centre) or 0) not in range(1, 9) and centre.denominator > 1:
        centre = round_at(centre, magnitude(reach) - 4)
        reach = max(centre - a, b - centre)
    return f"={bounds.decimal(centre)}:{bounds.decimal(reach, up=True)}"


@lru_cache(maxsize=64)
def _half_unit(place: int) -> str:
    return bounds.decimal(from_units(5, place - 1))


@lru_cache(maxsize=2048)
def _slipped(ratio: tuple[int, int], tolerance: Tolerance) -> str:
    """Write what a slip gives as centre:tolerance."""
    x = Fraction(*ratio)
    if not x:
        return f"{tolerance.text(x)}:0"
    return f"{tolerance.text(x)}:{_half_unit(tolerance.place(x))}"


def _numerical(box: Box, tolerance: Tolerance, language: Language) -> str:
    key = box.key.as_integer_ratio()
    accepted = "~".join(_accepted(key, low.as_integer_ratio(), high.as_integer_ratio()) for low, high in box.intervals)
    # A mistake is named only if no other would put the same number in this box.
    named: dict[str, set[str]] = {}
    for name, x in box.slips:
        named.setdefault(_slipped(x.as_integer_ratio(), tolerance), set()).add(name)
    slips = "".join(
        f"~%0%{answer}{_feedback(min(names), language)}" for answer, names in named.items() if len(names) == 1
    )
    return f"NUMERICAL:{accepted}{slips}{_WIDEST}"


def _multichoice(pick: Menu, language: Language) -> str:
    options = []
    for index, label in enumerate(pick.labels):
        if index == pick.right:
            options.append(f"={label}")
        elif index in pick.slips:
            options.append(label + _feedback(pick.slips[index], language))
        else:
            options.append(label)
    return "MULTICHOICE:" + "~".join(options)


def _blanks(item: QuizItem) -> list[tuple[QuizPart, list[Markup]]]:
    """Write each part's blanks. Weights must be whole numbers, so the marks are scaled up in proportion."""
    counts = [len(part.boxes) or 1 for part in item.parts]
    weights = [part.marks * lcm(*counts) // count for part, count in zip(item.parts, counts, strict=True)]
    common = gcd(lcm(*counts), *weights)
    written = []
    for part, weight in zip(item.parts, weights, strict=True):
        if part.pick:
            bodies = [_multichoice(part.pick, part.language)]
        else:
            bodies = [_numerical(box, part.tolerance, part.language) for box in part.boxes]
        written.append((part, [Markup(f"{{{weight // common}:{body}}}") for body in bodies]))
    return written


def _name(title: str) -> str:
    """Moodle takes < for the start of a tag unless a space follows, and stores at most 255 characters."""
    return re.sub(r"<(?! )", "&lt;", title)[:_LONGEST_TITLE]


def _clozes(quiz: Quiz, question: int) -> Iterator[dict[str, object]]:
    title = _name(quiz.assignment.questions[question].title)
    language = quiz.assignment.language
    for item in quiz.items(question):
        quiz.tally(question, item, item.parts)
        pictures = [
            base64.b64encode(engine.svg(diagram, language).encode()).decode("ascii") for diagram in item.diagrams
        ]
        yield {
            "code": item.code,
            "name": f"{title} {item.code}",
            "marks": sum(part.marks for part in item.parts),
            "text": engine.render("mathjax", "lms/cloze.html.j2", language=language, item=item, blanks=_blanks(item)),
            "solution": engine.render("mathjax", "lms/solution.html.j2", language=language, parts=item.parts),
            "pictures": pictures,
        }


def _category(assignment: Assignment, question: int, track: Track) -> tuple[str, Counter[Recasting], QuizLayout]:
    quiz, record = Quiz(assignment, track), assignment.questions[question]
    # In the path of a category, Moodle reads // as a slash.
    outer, inner = (_name(title).replace("/", "//") for title in (assignment.title, record.title))
    category = f"$course$/top/{outer.strip('/')}/{question + 1}. {inner}"
    values = {"category": category, "record": record, "clozes": _clozes(quiz, question)}
    return engine.render("qti", "lms/moodle.xml.j2", language=ENGLISH, **values), quiz.changes, quiz.layout


def write(quiz: Quiz, path: Path) -> None:
    assignment = quiz.assignment
    jobs = [partial(_category, assignment, question) for question in range(len(assignment.questions))]
    categories = run_jobs(jobs, len(assignment.sheets), quiz.track)
    for _, changes, layout in categories:
        quiz.changes.update(changes)
        quiz.layout.update(layout)
    quiz.advice.append(
        "In Moodle, give each random question the marks in its category's name, and keep the quiz's maximum grade at"
        f' {QUIZ_GRADE}. After marking, import the gradebook file\'s "out of {QUIZ_GRADE}" column into the quiz.'
    )
    write_stream(
        path, ['<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n', *(xml for xml, _, _ in categories), "</quiz>\n"]
    )
