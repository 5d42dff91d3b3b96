"""What simulated students put in the boxes: the key as they would round and spell it, or a wrong answer."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from numpy.random import Generator

from chainmark.generator.issue.assignment import Assignment
from chainmark.grader.marking.marks import Mark
from chainmark.grader.marking.rules import mark_question
from chainmark.simulated.filling import entries

Answers = dict[str, list[str]]
"""The text in each box of each part."""


@dataclass(frozen=True)
class Style:
    figures: int
    commas: bool
    percentages: bool
    fractions: bool
    shows_working: bool


def style_of(place: int) -> Style:
    """Deal habits round the class, so that even a small one has them all."""
    return Style(
        figures=4 if place % 5 == 4 else 3,
        commas=place % 4 == 1,
        percentages=place % 5 == 1,
        fractions=place % 3 == 0,
        shows_working=place % 7 != 6,
    )


def rounded(value: Fraction, figures: int) -> Decimal:
    return Context(prec=figures, rounding=ROUND_HALF_UP).divide(value.numerator, value.denominator)


def value_of(text: str) -> Fraction:
    if text.endswith("%"):
        return value_of(text[:-1]) / 100
    return Fraction(text.replace(",", "."))


def spelt(key: str, style: Style, *, exact: bool, may_be_percent: bool) -> str:
    value = Fraction(key)
    if "/" in key and (exact or (style.fractions and value < 1 and value.denominator < 1000)):
        return key
    if exact:
        text = key
    elif value >= 100:
        text = str(int(value + Fraction(1, 2)))
    elif style.percentages and may_be_percent and 0 < value < 1:
        text = f"{(rounded(value, style.figures) * 100).normalize():f}%"
    else:
        text = f"{rounded(value, style.figures):f}"
    return text.replace(".", ",") if style.commas else text


def with_a_slip(text: str, rng: Generator) -> str:
    """Change one digit, but not a leading 0, so that the number is wrong even to three figures."""
    places = [digit.start() for digit in re.finditer(r"(?!^0[.,])\d", text)]
    while True:
        place = places[rng.integers(len(places))]
        slip = f"{text[:place]}{rng.integers(10)}{text[place + 1 :]}"
        if re.search(r"^0[\d/]|/0", slip):
            continue
        if rounded(value_of(slip), 3) != rounded(value_of(text), 3):
            return slip


def right_answers(assignment: Assignment, sheet: int, style: Style) -> Answers:
    answers = {}
    for part, (question, index) in assignment.part_names().items():
        record = assignment.questions[question]
        variant = record.variants[assignment.sheets[sheet].variants[question]]
        exact = record.policies[index].tolerance.rule == "exact"
        may_be_percent = variant.parts[index].ask() not in ("matrix", "missing")
        keys = entries(variant.keys[index])
        answers[part] = [spelt(key, style, exact=exact, may_be_percent=may_be_percent) for key in keys]
    return answers


def made_wrong(boxes: list[str], rng: Generator) -> list[str]:
    """Half of the wrong answers have a slip in one box, and half have one in every box."""
    if rng.random() < 0.5:
        return [with_a_slip(text, rng) for text in boxes]
    place = rng.integers(len(boxes))
    return [*boxes[:place], with_a_slip(boxes[place], rng), *boxes[place + 1 :]]


def marks_if_typed(assignment: Assignment, sheet: int, answers: Answers) -> dict[str, Mark]:
    """Return what the answers earn when nothing has to be read. Parts that are left out are blank."""
    marks = {}
    for question, record in enumerate(assignment.questions):
        variant = record.variants[assignment.sheets[sheet].variants[question]]
        names = [part for part, (number, _) in assignment.part_names().items() if number == question]
        typed = [_typed(answers.get(part, []), key) for part, key in zip(names, variant.keys, strict=True)]
        parts = list(zip(variant.parts, record.policies, typed, strict=True))
        marks |= dict(zip(names, mark_question(record.facts(variant), parts), strict=True))
    return marks


def _typed(boxes: list[str], key: str) -> str:
    width = len(entries(key.split(";")[0]))
    return "\n".join("\t".join(boxes[start : start + width]) for start in range(0, len(boxes), width))
