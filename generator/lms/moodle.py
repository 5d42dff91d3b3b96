"""Moodle XML: a category for each question, and a cloze question for each variant."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.lms.cloze import blanks
from chainmark.generator.lms.layout import QuizLayout
from chainmark.generator.lms.quiz import Quiz, Recasting
from chainmark.generator.parallel import run_jobs
from chainmark.generator.progress import Track, as_one
from chainmark.generator.render import engine
from chainmark.generator.render.printing import write_stream
from chainmark.grader.text.language import ENGLISH

_LONGEST_TITLE = 200
_BATCH = 50
"""Variants to a job: few enough that two processes finish together."""
QUIZ_GRADE = 10
"""The maximum grade of a new quiz, to which Moodle scales the marks of its questions."""


def _name(title: str) -> str:
    """Moodle takes < for the start of a tag unless a space follows, and stores at most 255 characters."""
    return re.sub(r"<(?! )", "&lt;", title)[:_LONGEST_TITLE]


def _clozes(quiz: Quiz, question: int, places: range) -> Iterator[dict[str, object]]:
    title = _name(quiz.assignment.questions[question].title)
    language = quiz.assignment.language
    for item in quiz.items(question, places):
        quiz.tally(question, item, item.parts)
        pictures = [
            base64.b64encode(engine.svg(diagram, language).encode()).decode("ascii") for diagram in item.diagrams
        ]
        yield {
            "code": item.code,
            "name": f"{title} {item.code}",
            "marks": sum(part.marks for part in item.parts),
            "text": engine.render("mathjax", "lms/cloze.html.j2", language=language, item=item, blanks=blanks(item)),
            "solution": engine.render("mathjax", "lms/solution.html.j2", language=language, parts=item.parts),
            "pictures": pictures,
        }


def _batch(
    assignment: Assignment, question: int, places: range, track: Track
) -> tuple[str, Counter[Recasting], QuizLayout]:
    """Write some of a question's variants. The first of them open its category."""
    quiz, record = Quiz(assignment, track), assignment.questions[question]
    # In the path of a category, Moodle reads // as a slash.
    outer, inner = (_name(title).replace("/", "//") for title in (assignment.title, record.title))
    category = f"$course$/top/{outer.strip('/')}/{question + 1}. {inner}"
    values = {
        "category": category,
        "opens": places.start == 0,
        "record": record,
        "clozes": _clozes(quiz, question, places),
    }
    return engine.render("qti", "lms/moodle.xml.j2", language=ENGLISH, **values), quiz.changes, quiz.layout


def write(quiz: Quiz, path: Path) -> None:
    assignment = quiz.assignment
    jobs, total = [], 0
    for question, record in enumerate(assignment.questions):
        if record.dropped:
            continue
        places = range(len(record.variants))
        jobs += [partial(_batch, assignment, question, places[start : start + _BATCH]) for start in places[::_BATCH]]
        total += len(places)
    with as_one(quiz.track, total, "Writing the quiz") as track:
        batches = run_jobs(jobs, total, track)  # one variant of a quiz takes about as long as a whole sheet
    for _, changes, layout in batches:
        quiz.changes.update(changes)
        for question, variants in layout.items():
            quiz.layout.setdefault(question, {}).update(variants)
    quiz.advice.append(
        "In Moodle, give each random question the marks in its category's name, and keep the quiz's maximum grade at"
        f' {QUIZ_GRADE}. After marking, import the gradebook file\'s "out of {QUIZ_GRADE}" column into the quiz.'
    )
    write_stream(
        path, ['<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n', *(xml for xml, _, _ in batches), "</quiz>\n"]
    )
