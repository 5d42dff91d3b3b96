"""A QTI 1.2 package for Canvas: a group for each part, of self-contained items from which Canvas picks one."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.structs import replace

from chainmark.generator.lms import bounds, prompts
from chainmark.generator.lms.judging import option_verdicts
from chainmark.generator.lms.quiz import Box, Interval, Quiz, QuizItem, QuizPart, make_box
from chainmark.generator.render import engine, typesetting
from chainmark.grader.maths.numbers import decimal_places, decimal_text, round_at, transpose
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.shapes.numeric import Numbers
from chainmark.grader.shapes.shape import Boxes
from chainmark.grader.shapes.square import Square
from chainmark.grader.text.document import Diagram

_PLACES = 4
"""Canvas rounds what a student types to this many decimals."""
_FOUR_PLACES = Tolerance("dp", _PLACES)
_SMALLEST = Fraction(1, 1000)
_PICTURES_AT_ONCE = 200


def _spellings(x: Fraction) -> list[str]:
    """List the ways of typing a short decimal, for blanks that compare text."""
    plain = decimal_text(x, -_PLACES, pad=False)
    points = [plain, *(f"{float(x):.{n}f}" for n in range(max(1, decimal_places(x) or 0), 6))]
    points += [text.removeprefix("0") for text in points if text.startswith("0.")]
    commas = [text.replace(".", ",") for text in points]
    return list(dict.fromkeys([*points, *commas, str(x), f"{decimal_text(100 * x, -2, pad=False)}%"]))


class _Entry(NamedTuple):
    """One number of an answer, as Canvas could ask for it."""

    place: int
    box: Box
    tolerance: Tolerance
    catches: set[int]
    """The places, in a list of wrong answers, of those that it marks wrong."""


def _outside(x: Fraction, intervals: list[Interval]) -> bool:
    return not any(low <= x <= high for low, high in intervals)


def _entry(part: QuizPart, place: int, wrong: list[Sequence[Fraction]]) -> _Entry | None:
    """Widen a box to hold whatever Canvas makes of a right answer. There is none for an answer that it would lose."""
    box, tolerance = part.boxes[place], part.tolerance
    if 0 < abs(box.key) < _SMALLEST:
        return None
    if box.key and tolerance.rule != "exact" and tolerance.place(box.key) < -_PLACES:
        box, tolerance = make_box(box.key, _FOUR_PLACES, count=False), _FOUR_PLACES
    ranges = [(min(low, round_at(low, -_PLACES)), max(high, round_at(high, -_PLACES))) for low, high in box.intervals]
    catches = {
        index
        for index, answer in enumerate(wrong)
        if _outside(answer[place], [*part.boxes[place].intervals, *box.intervals])
        and _outside(round_at(answer[place], -_PLACES), ranges)
    }
    return _Entry(place, Box(box.key, ranges), tolerance, catches)


def _best_entry(part: QuizPart, shape: Numbers) -> _Entry | None:
    """Choose an entry that every slip gets wrong, and that is not simply 0 or 1 if there is a choice."""
    wrong = [shape.pinned(value) for _, value in part.kind.slips(part.facts)]
    wrong = [answer for answer in wrong if any(map(_outside, answer, (box.intervals for box in part.boxes)))]
    slips = set(range(len(wrong)))
    if isinstance(shape, Square):
        wrong.append(shape.flat(transpose(part.kind.solve(part.facts))))
    entries = filter(None, (_entry(part, place, wrong) for place in range(len(part.boxes))))
    fair = [entry for entry in entries if slips <= entry.catches]
    return max(fair, key=lambda each: (each.box.key not in (0, 1), len(each.catches), abs(each.box.key)), default=None)


def for_canvas(part: QuizPart) -> QuizPart | None:
    """Recast a part for Canvas, which has one number box to a question, or else blanks that compare text."""
    if part.shape is None:
        return part
    short = all(0 <= box.key <= 1 and (box.key * 100).denominator == 1 for box in part.boxes)
    if len(part.boxes) > 1 and short and part.tolerance.rule in ("sf", "exact") and part.tolerance.figures > 1:
        return replace(part, typing=(prompts.short_decimals(part.language),))
    best = _best_entry(part, part.shape)
    if best is None:
        return None
    index, box, tolerance, _ = best
    typing, recast, entry = part.typing, part.recast, None
    if len(part.boxes) > 1:
        typing = (
            prompts.only_entry(part.shape, index, part.language),
            prompts.decimals(tolerance, part.language, several=False),
        )
        recast, entry = "asks for one entry, because a Canvas question has one number box", index
    elif tolerance != part.tolerance:
        typing = (prompts.decimals(tolerance, part.language, several=False),)
        recast = "asks for 4 decimal places, the most that Canvas keeps"
    return replace(part, boxes=(box,), grid=Boxes(), tolerance=tolerance, typing=typing, recast=recast, entry=entry)


def _advice(part: QuizPart) -> dict[int, str]:
    """Return the advice for each option that has any.

    No wrong number is ever listed, because Canvas imports every range as fully right, whatever score it sets.
    """
    if not part.pick:
        return {}
    reasons = [verdict.reason for verdict in option_verdicts(part)]
    return {place: engine.advice(reason, part.language, part.policy) for place, reason in enumerate(reasons) if reason}


def _item(item: QuizItem, part: QuizPart, pictures: dict[Diagram, str]) -> dict[str, object]:
    part = replace(part, brings_change=True)
    item = replace(item, parts=(part,))
    for diagram in item.diagrams:
        pictures.setdefault(diagram, f"images/d{len(pictures) + 1}.png")
    source = "".join(f"%24IMS-CC-FILEBASE%24/{pictures[diagram]}" for diagram in item.diagrams)
    return {
        "code": item.code + part.letter,
        "part": part,
        "text": engine.render(
            "mathjax", "lms/canvas-item.html.j2", language=part.language, item=item, part=part, picture=source
        ),
        "solution": engine.render("mathjax", "lms/solution.html.j2", language=part.language, parts=[part]),
        "advice": _advice(part),
        "ranges": [bounds.ends(interval) for box in part.boxes for interval in box.intervals],
        "spellings": [_spellings(box.key) for box in part.boxes] if len(part.boxes) > 1 else [],
    }


def write(quiz: Quiz, path: Path) -> None:
    pictures: dict[Diagram, str] = {}
    groups: dict[tuple[int, str], list[dict[str, object]]] = {}
    for question in range(len(quiz.assignment.questions)):
        for item in quiz.items(question):
            for whole in item.parts:
                if part := for_canvas(whole):
                    quiz.tally(question, item, [part])
                    groups.setdefault((question, part.letter), []).append(_item(item, part, pictures))
                else:
                    reason = "one number to 4 decimals cannot tell its answer from a slip or from 0"
                    quiz.leave_out(question, whole.index, reason)
    ident = f"quiz_{quiz.assignment.id}"
    named = [(f"{question + 1}{letter}", items) for (question, letter), items in sorted(groups.items())]
    with ZipFile(path, "w", ZIP_DEFLATED) as package:
        package.writestr(
            "imsmanifest.xml",
            engine.render("qti", "lms/canvas-manifest.xml.j2", ident=ident, pictures=pictures.values()),
        )
        package.writestr(
            f"{ident}/{ident}.xml",
            engine.render(
                "qti",
                "lms/canvas.xml.j2",
                language=quiz.assignment.language,
                ident=ident,
                title=quiz.assignment.title,
                groups=named,
            ),
        )
        diagrams = list(pictures)
        for start in range(0, len(diagrams), _PICTURES_AT_ONCE):
            batch = diagrams[start : start + _PICTURES_AT_ONCE]
            drawn = typesetting.to_pngs(engine.render("typst", "typst/diagrams.typ.j2", diagrams=batch), ppi=192)
            for diagram, png in zip(batch, drawn, strict=True):
                package.writestr(pictures[diagram], png)
