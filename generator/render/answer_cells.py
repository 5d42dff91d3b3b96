"""One sheet's answer to one part, as briefly as a table can show it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from msgspec import Struct

from chainmark.grader.maths.numbers import decimal_places
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.shapes.inaccuracy import WHOLE
from chainmark.grader.shapes.numeric import Numbers
from chainmark.grader.shapes.teacher_marked import Drawing, OwnWords
from chainmark.grader.text import notation
from chainmark.grader.text.decimals import localised_paragraph
from chainmark.grader.text.document import Grid, Inline, Item, Maths, Paragraph, Ratio, Words, width
from chainmark.grader.text.language import Language

_LONGEST_LINE = 60  # in digits; mathematics that is any longer is shrunk to fit its column
_BRACKETS = 2  # the room that they take, with the gap before them
_COMFORTABLE = 36  # what can be wrapped is given no more room than this


class AnswerCell(Struct, frozen=True, gc=False):
    asked: Paragraph
    """What sets this sheet's task apart from the others, such as n = 3."""
    forms: tuple[Paragraph, ...]
    """The answer, rounded and perhaps exact too, or its several pieces."""
    width: float
    """The room that it needs, in digits."""
    shrunk: bool


@lru_cache(maxsize=4096)
def _measured(inline: Inline) -> tuple[float, float]:
    """Return the printed width, and that of the widest piece that cannot be wrapped."""
    if isinstance(inline, Maths):
        whole = width(inline)
        return whole, whole
    half_width = sum(map(inline.count, " .,;()"))
    return len(inline) - half_width / 2, max(map(len, inline.split()), default=0)


def _widths(piece: Paragraph) -> tuple[float, float]:
    sizes = [_measured(inline) for inline in piece.inlines]
    return sum(whole for whole, _ in sizes), max((unbroken for _, unbroken in sizes), default=0)


def separator(language: Language) -> str:
    return language.phrase("; ") if language.grammar.decimal_mark == "," else ", "


def _slashed(item: Item) -> Item:
    """Write a fraction on one line, which is easier to read in small print."""
    match item:
        case Ratio(str(top), str(bottom)):
            return Words(f"{top}/{bottom}")
        case Maths():
            return Maths(tuple(map(_slashed, item.items)))
        case Grid():
            return Grid(tuple(tuple(map(_slashed, row)) for row in item.rows))
    return item


def _in_a_line(entries: Iterable[Item], language: Language) -> list[Inline]:
    inlines: list[Inline] = []
    for entry in entries:
        inlines += [Maths((entry,)), separator(language)]
    return inlines[:-1]


def _lying_down(item: Item, language: Language) -> Paragraph:
    """Write a vector or a list along the line, where it can wrap. Anything else stays as it is."""
    if isinstance(item, Grid) and 1 in (len(item.rows), len(item.rows[0])):
        return Paragraph(("(", *_in_a_line(chain(*item.rows), language), ")"))
    if isinstance(item, Maths) and "," in item.items:
        return Paragraph(tuple(_in_a_line(item.items[::2], language)))
    return Paragraph((Maths((item,)),))


def _mathematics(shown: Paragraph) -> list[Maths]:
    return [inline for inline in shown.inlines if isinstance(inline, Maths)]


def _number_forms(shape: Numbers, key: Any, tolerance: Tolerance, language: Language) -> list[Item]:
    """Return the rounded answer, and then any other form that students will often write."""
    shown = _mathematics(shape.show(key, tolerance, language))[0]
    if len(shown.items) == 3 and shown.items[1] == "≈":
        exact, _, rounded = shown.items
        recurs = any(decimal_places(x) is None for x in shape.flat(key))
        return [rounded, exact] if recurs else [rounded]
    answer = shown.items[0] if len(shown.items) == 1 else shown
    if shape.unit == "count" and tolerance == THREE_FIGURES:
        whole = shape.lay_out([notation.decimal(WHOLE.text(x)) for x in shape.flat(key)])
        if whole != answer:
            return [whole, answer]
    return [answer]


def _forms(kind: Kind, facts: Facts, tolerance: Tolerance) -> list[Paragraph]:
    shape, language = kind.shape(facts), facts.story.language
    if isinstance(shape, Drawing):
        return [_lying_down(_slashed(facts.story.matrix(facts.chain.T)), language)]
    key = kind.solve(facts)
    if isinstance(shape, Choice | OwnWords):
        return [shape.show(key, tolerance, language)]
    if isinstance(shape, Numbers):
        first, *others = (_lying_down(_slashed(x), language) for x in _number_forms(shape, key, tolerance, language))
        return [first, *(language.say("or {answer}", answer=other) for other in others)]
    *earlier, last = _mathematics(shape.show(key, tolerance, language))
    return [*(Paragraph((maths, separator(language).rstrip())) for maths in earlier), Paragraph((last,))]


def _entry_by_entry(forms: list[Paragraph]) -> Iterator[Paragraph]:
    """Give each piece of mathematics a line of its own, with the punctuation that follows it."""
    for form in forms:
        line: list[Inline] = []
        for inline in form.inlines:
            if isinstance(inline, Maths) and any(isinstance(earlier, Maths) for earlier in line):
                yield Paragraph(tuple(line))
                line = []
            line.append(inline)
        yield Paragraph(tuple(line))


def cell_of(forms: list[Paragraph], asked: Paragraph) -> AnswerCell:
    longest, unbroken = map(max, zip(*map(_widths, forms), strict=True))
    beside, longest_word = _widths(asked)
    if beside:
        beside += _BRACKETS
    room = max(unbroken, longest_word, min(longest + beside, _COMFORTABLE))
    if unbroken > _LONGEST_LINE:
        return AnswerCell(asked, tuple(_entry_by_entry(forms)), room, shrunk=True)
    return AnswerCell(asked, tuple(forms), room, shrunk=False)


def answer_cell(kind: Kind, facts: Facts, tolerance: Tolerance, asked: Paragraph) -> AnswerCell:
    return cell_of([localised_paragraph(form, facts.story.language) for form in _forms(kind, facts, tolerance)], asked)
