"""Answers that are chosen from a list."""

import re

from chainmark.grader.document import Paragraph
from chainmark.grader.errors import Unreadable
from chainmark.grader.markup import listed
from chainmark.grader.reading.spelling import respell
from chainmark.grader.shapes.base import Field, Fit, Grade, Shape, Ticks
from chainmark.grader.tolerance import Tolerance

NONE = "None of them"
_SYNONYMS = {"yes": "y|true|it is|it does", "no": "n|false|it is not|it does not"}
_NOTHING = re.compile(r"none(?: of them)?|no(?: absorbing)? states?|there (?:are|is) none|no")
_FILLER = re.compile(r"(?:[\s,;.()\[\]{}&+]|\b(?:and|only|options?|states?|is|are|absorbing)\b)*")


class Choice(Shape, frozen=True):
    """A value is the sorted positions of the chosen labels."""

    labels: tuple[str, ...]
    many: bool = False

    def fields(self) -> tuple[Field, ...]:
        return (Ticks((*self.labels, NONE) if self.many else self.labels, self.many),)

    def room(self) -> int:
        return 0

    def read(self, text: str) -> list[tuple[int, ...]]:
        text = text.casefold()
        labels = [respell(label).casefold() for label in self.labels]
        if self.many and text not in labels and _NOTHING.fullmatch(text.rstrip(".")):
            return [()]
        # A reason may follow the choice, unless it could take the choice back.
        explained = re.fullmatch(r"(\w+)(?:[,.:]? (?:because|since|as)\b|[,.:] | - )(.+)", text, re.DOTALL)
        if explained and not self.many and explained[2].strip(" .") not in labels:
            doubts = r"\b(?:or|maybe|actually|yes)\b|\?" + r"|\bnot\b|n't" * (explained[1] == "yes")
            text = (
                text
                if re.search(doubts, explained[2]) or _FILLER.fullmatch(re.sub(r"\b\w\b", "", explained[2]))
                else explained[1]
            )
        text = text.removesuffix(".") if text not in labels else text
        for word, synonyms in _SYNONYMS.items():
            if word in labels and not self.many and re.fullmatch(synonyms, text):
                text = word
        longest_first = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
        pieces = re.split(rf"(?<!\w)({longest_first})(?!\w)", text)
        chosen = sorted({labels.index(piece) for piece in pieces[1::2]})
        if len(chosen) > 1 and not self.many:
            raise Unreadable("two_answers")
        if not chosen or not all(_FILLER.fullmatch(piece) for piece in pieces[::2]):
            raise Unreadable("not_an_option")
        return [tuple(chosen)]

    def compare(self, value: tuple[int, ...], key: tuple[int, ...], tolerance: Tolerance) -> Fit:
        return Fit(Grade.RIGHT if value == key else Grade.WRONG, value)

    def write(self, value: tuple[int, ...], tolerance: Tolerance) -> str:
        return "; ".join(self.labels[index] for index in value) or NONE

    def show(self, value: tuple[int, ...], tolerance: Tolerance) -> Paragraph:
        return listed([self.labels[index] for index in value] or [NONE])
