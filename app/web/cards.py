"""Lays out one answer beside its key."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from chainmark.generator.render.views import PartView, QuestionView, Views
from chainmark.grader.marking.marks import Outcome
from chainmark.grader.shapes.shape import Boxes, Field
from chainmark.grader.text.document import Block, Diagram
from chainmark.results.classwork import Marked
from chainmark.results.scripts import MarkedPart, Script
from chainmark.store.paper import UNREAD

_LONGEST_SHOWN = 2500
_BRACKETED = re.compile(r"(\[[^\[\]]*\])")
_BETWEEN_MATRICES = re.compile(rf"{_BRACKETED.pattern}|(^[A-Z] = )", re.MULTILINE)
_NUMBER = re.compile(r"[-−+\d.,/%eE]+")

Cells = list[list[str]]


class Card(Struct, frozen=True):
    typed: list[str | Cells]
    read: list[str | Cells]
    """Empty if it says no more than what was typed."""
    rule: str
    question: QuestionView
    part: PartView
    drawing: tuple[Block, ...]
    """The model answer, if the student had to draw."""
    earlier: list[tuple[str, list[str | Cells]]]
    """The student's earlier answers to the question that were not simply right, each with its letter."""


def _rows(text: str, fields: Sequence[Field]) -> Cells | None:
    """Return the entries of text that came from boxes, or that plainly has a number for each box."""
    if "\t" in text:
        return [line.split("\t") for line in text.splitlines()]
    inside = text[1:-1] if _BRACKETED.fullmatch(text) else text
    rows = [re.split(r",?\s+", line.strip()) for line in re.split(r"[;\n]", inside.strip())]
    if len(rows) < 2 or not all(_NUMBER.fullmatch(entry) for row in rows for entry in row):
        return None
    sizes = [[len(field.columns)] * len(field.rows) for field in fields if isinstance(field, Boxes)]
    return rows if [len(row) for row in rows] in sizes else None


def laid_out(text: str, fields: Sequence[Field]) -> list[str | Cells]:
    """Split an answer into its matrices and the text around them."""
    if len(text) > _LONGEST_SHOWN:
        return [f"{text[:_LONGEST_SHOWN]}…"]
    pieces: list[str | Cells] = []
    for piece in filter(None, _BETWEEN_MATRICES.split(text)):
        rows = _rows(piece, fields)
        if rows is None and pieces and isinstance(pieces[-1], str):
            pieces[-1] += piece
        else:
            pieces.append(rows or piece)
    return pieces


def _as_shown(marked: Marked, part: MarkedPart, fields: Sequence[Field]) -> list[str | Cells]:
    """Ink that was not read is named as such, since the student did not write the sign that stands for it."""
    several_scripts = part.automatic.reason == "repeated" and any(each.submission.token for each in marked.ledger.real)
    if several_scripts or (part.paper and not part.paper.confirmed):
        return laid_out(part.typed.replace(UNREAD, "(not read)"), fields)
    return laid_out(part.typed, fields)


def _earlier(
    marked: Marked, script: Script, part: MarkedPart, question: QuestionView
) -> Iterator[tuple[str, list[str | Cells]]]:
    for other in script.parts:
        before = other.question == part.question and other.index < part.index
        maybe_misread = other.paper is not None and other.paper.in_doubt
        if before and other.typed and not maybe_misread and other.automatic.outcome is not Outcome.CORRECT:
            view = question.parts[other.index]
            if view.ruled:
                yield view.letter, _as_shown(marked, other, view.form.fields)


def card_of(marked: Marked, views: Views, script: Script, part: MarkedPart) -> Card:
    question = views.question(part.question, part.variant, True)
    view = question.parts[part.index]
    typed, read = _as_shown(marked, part, view.form.fields), laid_out(part.automatic.read, view.form.fields)
    if part.paper and not part.paper.confirmed:
        read = typed
    drawing: tuple[Block, ...] = ()
    if not view.ruled:
        drawing = tuple(block for block in view.working if isinstance(block, Diagram))
    earlier = list(_earlier(marked, script, part, question))
    return Card(
        typed,
        [] if read == typed else read,
        "" if part.name in marked.ledger.teacher_marked else marked.rule(part),
        question,
        view,
        drawing,
        earlier,
    )
