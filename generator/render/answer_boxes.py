"""Arranges a part's answer boxes, their labels and its room for working. Lengths are in mm."""

from functools import lru_cache
from math import ceil
from typing import Literal
from unicodedata import east_asian_width

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.printed import Rect
from chainmark.grader.shapes.numeric import Column
from chainmark.grader.shapes.shape import Boxes, Lines, Sentences, Shape, Sketch, Ticks
from chainmark.grader.shapes.teacher_marked import OwnWords
from chainmark.grader.text import document
from chainmark.grader.text.document import Block, Grid, Paragraph
from chainmark.grader.text.language import Language

_WIDTH = 158.0  # of a part's text on A4, which is the narrower paper
_FULL_WIDTH = 174.0  # with the margin in which parts are lettered
_TALLEST = 180.0  # leaves room on Letter for the prompt
_CLEAR = 3.25  # 3 mm between two outlines
_FROM_WORKING = 9.0  # writing any nearer to the side of a box may be a changed answer, and goes to the teacher
_RISE = 6.5  # from below a prompt to the top of its last line
_PROMPT_LETTER = 1.7
_LEAST_ROOM = 40.0  # the narrowest lines that are worth writing on
_MANY_COLUMNS = 5
_FEWEST_POINTS = 6.5
_LETTER = 0.19  # a generous width for a letter, for each point of its size


class Sizes(Struct, frozen=True):
    box_width: float
    box_height: float
    most_in_a_row: int
    tick: float
    line: float
    """From one rule to the next."""
    writing: float
    """How many times the usual size a student's writing may be."""
    label_points: float
    text_points: float
    descent: float
    """What is allowed for letters that hang below their line."""


USUAL = Sizes(26.0, 13.0, 5, tick=5.0, line=7.5, writing=1, label_points=9.5, text_points=11, descent=0.5)
LARGE = Sizes(35.0, 18.0, 4, tick=7.0, line=10.5, writing=1.4, label_points=17, text_points=18, descent=1.5)


class Label(Struct, frozen=True):
    text: str
    area: Rect
    side: Literal["left", "right", "above", "turned"]
    """Where it stands, as seen from its box. One that is turned is above, and reads upwards."""
    points: float
    maths: bool = False


class Panel(Struct, frozen=True, cache_hash=True):
    width: float
    height: float
    boxes: tuple[Rect, ...]
    labels: tuple[Label, ...] = ()


class AnswerSpace(Struct, frozen=True, cache_hash=True):
    """The panel stands at its bottom right. Rules for working fill the rest."""

    height: float
    panel: Panel
    rules: tuple[tuple[float, float], ...] = ()
    """How far down each is, and how far short of the right edge it stops."""
    beside_prompt: float = 0
    """The width that the panel takes from the prompt, if it starts level with it."""


def _length(text: str) -> float:
    """Estimate a text's width for each point of its size."""
    wide = sum(east_asian_width(letter) in "WF" or letter.isupper() for letter in text)
    return (len(text) + 0.8 * wide) * _LETTER


def _points_within(texts: tuple[str, ...], width: float, lines: int, sizes: Sizes) -> float:
    """Return the size at which labels fit, if they are wrapped at their spaces."""
    longest_word = max(_length(word) for text in texts for word in text.split())
    wrapped = max(map(_length, texts)) / (0.8 * lines)
    return round(min(sizes.label_points, width / max(longest_word, wrapped)), 1)


def _moved(rect: Rect, x: float, y: float) -> Rect:
    return Rect(rect.x + x, rect.y + y, rect.width, rect.height)


def _joined(panels: list[Panel], gap: float) -> Panel:
    """Set panels side by side, starting a new line when one is full."""
    boxes: list[Rect] = []
    labels: list[Label] = []
    x = y = width = height = 0.0
    for panel in panels:
        if x and x + panel.width > _WIDTH:
            x, y = 0, height + _CLEAR + 1
        boxes += [_moved(box, x, y) for box in panel.boxes]
        labels += [replace(label, area=_moved(label.area, x, y)) for label in panel.labels]
        width, height = max(width, x + panel.width), max(height, y + panel.height)
        x += panel.width + gap
    return Panel(width, height, tuple(boxes), tuple(labels))


def _column_labels(texts: tuple[str, ...], left: float, pitch: float, maths: bool, sizes: Sizes) -> list[Label]:
    if not any(texts):
        return []
    width = pitch - 1
    side: Literal["above", "turned"] = "above"
    points = _points_within(texts, width, 3, sizes)
    enlarged = sizes.label_points / USUAL.label_points
    height = 3.5 * enlarged * ceil(max(map(_length, texts)) * points / width)
    if points < _FEWEST_POINTS * enlarged:
        length = min(22.0 * enlarged, max(map(_length, texts)) * sizes.label_points)
        if (turned := _points_within(texts, length, 2, sizes)) > points:
            side, height, points = "turned", length, turned
    first = left - (_CLEAR - 1) / 2
    return [
        Label(text, Rect(first + place * pitch, 0, width, height), side, points, maths)
        for place, text in enumerate(texts)
    ]


def _widest_label(columns: int, sizes: Sizes) -> float:
    """Larger labels may take only the width that boxes of the usual size would leave."""
    usual = 30.0 if columns < _MANY_COLUMNS else 17.0
    spare = _FULL_WIDTH - columns * (USUAL.box_width + _CLEAR)
    return max(usual, min(spare, usual * sizes.label_points / USUAL.label_points))


def _grid(field: Boxes, sizes: Sizes, lettered: bool = False) -> Panel:
    rows, columns = len(field.rows), len(field.columns)
    label_width = min(_widest_label(columns, sizes), max(map(_length, (*field.rows, field.name))) * sizes.label_points)
    if field.name:
        label_width += 5 * sizes.writing  # for its equals sign
    left = label_width + _CLEAR if label_width else 0
    across = min(sizes.box_width + _CLEAR, (_FULL_WIDTH - left + _CLEAR) / columns)
    labels = _column_labels(field.columns, left, across, lettered, sizes)
    top = labels[0].area.height + _CLEAR + sizes.descent if labels else 0
    down = min(sizes.box_height + _CLEAR, (_TALLEST - top + _CLEAR) / rows)
    boxes = [
        Rect(left + column * across, top + row * down, across - _CLEAR, down - _CLEAR)
        for row in range(rows)
        for column in range(columns)
    ]
    height = top + rows * down - _CLEAR
    if any(field.rows):
        points = _points_within(field.rows, label_width, 3, sizes)
        for text, box in zip(field.rows, boxes[::columns], strict=True):
            labels.append(Label(text, Rect(0, box.y, label_width, box.height), "left", points))
    if field.name:
        labels.append(Label(field.name, Rect(0, top, label_width, height - top), "left", sizes.text_points, maths=True))
    return Panel(left + columns * across - _CLEAR, height, tuple(boxes), tuple(labels))


def _vector(shape: Column, sizes: Sizes) -> Panel:
    """Stand it up if the sheet's vectors are columns. A row, or a list of values, runs on over several lines."""
    written = shape.lay_out(["0"] * len(shape.labels))
    if isinstance(written, Grid) and len(written.rows) > 1:
        return _grid(Boxes(rows=shape.labels), sizes)
    each = ceil(len(shape.labels) / ceil(len(shape.labels) / sizes.most_in_a_row))
    lines = [shape.labels[first : first + each] for first in range(0, len(shape.labels), each)]
    return _joined([_grid(Boxes(columns=line), sizes, shape.lettered) for line in lines], gap=_WIDTH)


def _ticks(field: Ticks, sizes: Sizes) -> Panel:
    side, left = sizes.tick, sizes.tick + _CLEAR
    on_one_line = round((_WIDTH - left) / max(map(_length, field.labels)), 1)
    points = max(USUAL.text_points, min(sizes.text_points, on_one_line))
    *widths, last = (min(_WIDTH - left, max(12.0, _length(text) * points + 2)) for text in field.labels)
    in_columns = [max(widths) for _ in widths]  # the last, often "None of them", need not widen the rest
    box = Rect(0, 0, side, side)
    choices = [
        Panel(left + width, side, (box,), (Label(text, Rect(left, 0, width, side), "right", points),))
        for text, width in zip(field.labels, [*in_columns, last], strict=True)
    ]
    return replace(_joined(choices, gap=4), width=_WIDTH)


def _one_box(width: float, height: float) -> Panel:
    height = min(height, _TALLEST)
    return Panel(width, height, (Rect(0, 0, width, height),))


def _panel(shape: Shape, language: Language, sizes: Sizes) -> Panel:
    fields = shape.fields(language)
    match fields[0]:
        case Ticks() as ticks:
            return _ticks(ticks, sizes)
        case Sketch() | Sentences():
            return _one_box(_WIDTH, shape.room() * sizes.line)
        case Lines(count=1):
            return _one_box(100 * sizes.writing, 16 * sizes.writing)
        case Lines(count=count):
            return _one_box(100 * sizes.writing if count < 6 else _WIDTH, count * 10 * sizes.writing)
    if isinstance(shape, Column):
        return _vector(shape, sizes)
    return _joined([_grid(field, sizes) for field in fields if isinstance(field, Boxes)], gap=8)


def _with_working(panel: Panel, marks: int, sizes: Sizes) -> AnswerSpace:
    """Rule lines beside the boxes if there is room, and above them as far as the marks call for more."""
    lines, pitch = min(marks, 5) + 1, sizes.line
    short_by = panel.width + max(_CLEAR + 1, _FROM_WORKING - panel.boxes[0].x)
    beside = _WIDTH - short_by >= _LEAST_ROOM
    if beside:
        lines -= ceil(panel.height / pitch * max(0.5, 1 - short_by / _WIDTH))
    else:
        lines -= ceil(sizes.writing)  # a wide grid is best kept on the page of its question
    lines = max(0, min(lines, int((_TALLEST - panel.height) / pitch)))
    height = lines * pitch + _CLEAR + panel.height
    rules = [(line * pitch, 0.0) for line in range(1, lines + 1)]
    if beside:
        rules += [(line * pitch, short_by) for line in range(lines + 1, int(height / pitch) + 1)]
    return AnswerSpace(height, panel, tuple(rules))


def _raised(space: AnswerSpace, letters: float) -> AnswerSpace:
    """Start the boxes level with a prompt of so many letters, if it is short and no line runs above them."""
    if not space.rules or not space.rules[0][1]:
        return space
    panel = space.panel
    taken = panel.width + _CLEAR
    if panel.boxes[0].y:  # the corner above the rows' labels is empty
        taken -= panel.boxes[0].x
    if letters * _PROMPT_LETTER > _WIDTH - taken:
        return space
    height = space.height - _RISE
    return AnswerSpace(height, panel, tuple(rule for rule in space.rules if rule[0] <= height), taken)


@lru_cache(maxsize=1024)
def answer_space(shape: Shape, marks: int, prompt: tuple[Block, ...], language: Language, sizes: Sizes) -> AnswerSpace:
    panel = _panel(shape, language, sizes)
    if isinstance(shape.fields(language)[0], Ticks | Sketch):
        return AnswerSpace(panel.height + _CLEAR, panel)
    if isinstance(shape, OwnWords):
        rules = tuple((_CLEAR + line * panel.height / shape.lines, 0.0) for line in range(1, shape.lines))
        return AnswerSpace(panel.height + _CLEAR, panel, rules)
    space = _with_working(panel, marks, sizes)
    tall = panel.height > sizes.box_height + _RISE
    if sizes == USUAL and tall and len(prompt) == 1 and isinstance(prompt[0], Paragraph):
        return _raised(space, sum(map(document.width, prompt[0].inlines)))
    return space
