"""The blanks of a Moodle cloze question. Moodle marks each one alone, by the first alternative that matches.

Credit is in whole percentages, the only kind that every version reads. They are rounded down.
"""

import html
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from math import floor, gcd, lcm
from typing import NamedTuple

from markupsafe import Markup

from chainmark.generator.lms import regions
from chainmark.generator.lms.cases import worth_listing, wrong_cases
from chainmark.generator.lms.judging import Judgement, Marker, option_verdicts
from chainmark.generator.lms.mistakes import has_one_figure, to_figures
from chainmark.generator.lms.quiz import QuizItem, QuizPart
from chainmark.generator.lms.regions import Filled, Region, Span, Spans
from chainmark.generator.render import engine
from chainmark.grader.marking.markscheme import CLOSE
from chainmark.grader.maths.numbers import transpose
from chainmark.grader.shapes.square import Square

_WIDEST = "~%0%-9.999999999:0"  # a box is as wide as its longest listed answer, which would hint at the key
_TRANSPOSED = "grid_transposed"
_LONGEST_CENTRE = 12
_MOST_FOR_A_WRONG_BOX = 99
_ANYONE_COULD_TYPE = ((Decimal(0), Decimal(0)), (Decimal(1), Decimal(1)))


class _Alternative(NamedTuple):
    span: Span
    percent: int
    reason: str


class _Known(NamedTuple):
    """A wrong answer that fills several boxes."""

    wrong: dict[int, Spans]
    """What it puts in each box that it gets wrong."""
    owed: int
    """The percentages that those boxes must add up to."""
    reason: str


@lru_cache(maxsize=256)
def _escaped(advice: str) -> str:
    """Moodle splits the alternatives at a tilde even after a backslash, so that is written as an entity."""
    text = html.escape(advice, quote=False).replace("\\", "&#92;").replace("~", "&#126;")
    return re.sub(r"[}#]", r"\\\g<0>", text)


def _feedback(reason: str, part: QuizPart) -> str:
    if not reason:
        return ""
    return "#" + _escaped(engine.advice(reason, part.language, part.policy))


def _percent(earned: float, marks: int) -> int:
    return floor(100 * earned / marks)


@lru_cache(maxsize=8192)
def _centred(span: Span) -> str:
    """Write a span as centre:tolerance. If its centre is too long, it is narrowed a little, never widened."""
    low, high = span
    centre = ((low + high) / 2).normalize()
    if low < high and len(f"{centre:f}") > _LONGEST_CENTRE:
        centre = to_figures(centre, max(1, centre.adjusted() - (high - low).adjusted()) + 5)
    return f"{centre:f}:{min(centre - low, high - centre).normalize():f}"


def _numerical(key: Decimal, accepted: Spans, others: Sequence[_Alternative], part: QuizPart) -> str:
    """Moodle shows the first alternative as the right answer, so that is the key as a student should give it."""
    right = f"={key:f}:0" + "".join([f"~={_centred(span)}" for span in accepted])
    wrong = "".join([f"~%{percent}%{_centred(span)}{_feedback(reason, part)}" for span, percent, reason in others])
    return f"NUMERICAL:{right}{wrong}{_WIDEST}"


def _lone_box(marker: Marker) -> list[_Alternative]:
    return [
        _Alternative(span, _percent(verdict.earned, marker.part.marks), verdict.reason)
        for (spans,), verdict in worth_listing(wrong_cases(marker))
        for span in spans
    ]


def _proposed(marker: Marker) -> Iterator[tuple[Filled, Region, str]]:
    for mistake in marker.mistakes:
        yield mistake.typed, mistake.region, mistake.name
    for filled in marker.roundings:
        yield filled, regions.only(filled), "" if has_one_figure(filled) else CLOSE


def _known_answers(marker: Marker) -> Iterator[_Known]:
    """The boxes that an answer gets right earn their shares whatever we do. It is owed only the rest of its credit."""
    boxes, marks, seen = len(marker.keys), marker.part.marks, set()
    most = max(marker.credits.values(), default=0)
    for filled, region, name in _proposed(marker):
        wrong = {place: region[place] for place, x in enumerate(filled) if not regions.within(x, marker.right[place])}
        if not wrong or (filled, name) in seen:
            continue
        seen.add((filled, name))
        paid, verdict = 100 * (boxes - len(wrong)), Judgement(0, name)
        if marker.credits.get(name) and _percent(most * boxes, marks) > paid:
            verdict = marker.verdict(filled)
        elif name == CLOSE:
            continue
        if verdict.earned < marks:
            yield _Known(wrong, max(0, _percent(verdict.earned * boxes, marks) - paid), verdict.reason)
    if isinstance(marker.shape, Square):
        _, turned = marker.entered(marker.shape.flat(transpose(marker.key)))
        yield _Known({place: own for place, own in enumerate(turned) if own != marker.right[place]}, 0, _TRANSPOSED)


def _shares(answer: _Known, rivals: dict[int, list[_Known]]) -> dict[int, int]:
    """Spread what an answer is owed over its wrong boxes.

    A number that is also another answer's earns the lesser of their shares, and a 0 or a 1 earns nothing. The boxes
    that belong to this answer alone make up the difference.
    """
    shares = {}
    for place, spans in answer.wrong.items():
        if not answer.owed or regions.meet(spans, _ANYONE_COULD_TYPE):
            shares[place] = 0
        elif rivals[place]:
            shares[place] = min(each.owed // len(each.wrong) for each in (answer, *rivals[place]))
    own = [place for place in answer.wrong if place not in shares]
    left = answer.owed - sum(shares.values())
    return shares | {place: min(left // len(own), _MOST_FOR_A_WRONG_BOX) for place in own}


def _rivals(known: Sequence[_Known]) -> list[dict[int, list[_Known]]]:
    """Return, for each wrong box of each answer, the other answers that could put the same number there."""
    rivals: list[dict[int, list[_Known]]] = [{place: [] for place in answer.wrong} for answer in known]
    listed = sorted(
        (place, low, high, index)
        for index, answer in enumerate(known)
        for place, spans in answer.wrong.items()
        for low, high in spans
    )
    for position, (place, _, high, index) in enumerate(listed):
        for other_place, low, _, other in listed[position + 1 :]:
            if other_place != place or low > high:
                break
            if other != index:
                rivals[index][place].append(known[other])
                rivals[other][place].append(known[index])
    return rivals


def _several_boxes(marker: Marker) -> list[list[_Alternative]]:
    known = list(_known_answers(marker))
    boxes: list[dict[_Alternative, None]] = [{} for _ in marker.keys]
    for answer, rivals in zip(known, _rivals(known), strict=True):
        if not answer.owed and not answer.reason:
            continue
        for place, percent in _shares(answer, rivals).items():
            # A mistake is named only if no other would put the same number in this box.
            reason = answer.reason if all(each.reason == answer.reason for each in rivals[place]) else ""
            if answer.owed or reason:
                for span in answer.wrong[place]:
                    boxes[place][_Alternative(span, percent, reason)] = None
    # Where alternatives overlap, the least must come first.
    return [sorted(box, key=lambda alternative: alternative.percent) for box in boxes]


def _multichoice(part: QuizPart) -> str:
    assert part.pick
    options = []
    for label, (earned, reason) in zip(part.pick.labels, option_verdicts(part), strict=True):
        credit = "=" if earned == part.marks else f"%{_percent(earned, part.marks)}%"
        options.append(credit + label + _feedback(reason, part))
    return "MULTICHOICE:" + "~".join(options)


def _bodies(part: QuizPart) -> list[str]:
    if part.pick:
        return [_multichoice(part)]
    marker = Marker(part)
    others = _several_boxes(marker) if len(part.boxes) > 1 else [_lone_box(marker)]
    boxes = zip(marker.typed_key, marker.right, others, strict=True)
    return [_numerical(*box, part) for box in boxes]


def blanks(item: QuizItem) -> list[tuple[QuizPart, list[Markup]]]:
    """Write each part's blanks. Weights must be whole numbers, so the marks are scaled up in proportion."""
    counts = [len(part.boxes) or 1 for part in item.parts]
    weights = [part.marks * lcm(*counts) // count for part, count in zip(item.parts, counts, strict=True)]
    common = gcd(lcm(*counts), *weights)
    return [
        (part, [Markup(f"{{{weight // common}:{body}}}") for body in _bodies(part)])
        for part, weight in zip(item.parts, weights, strict=True)
    ]
