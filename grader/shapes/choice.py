"""Answers that are chosen from a list."""

import re

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.reading.spelling import respell
from chainmark.grader.shapes.shape import Field, Fit, Grade, Shape, Ticks
from chainmark.grader.text.document import Paragraph
from chainmark.grader.text.language import Language
from chainmark.grader.text.story import Story

_SYNONYMS = {"yes": "y|true|(?:yes )?it (?:is|does)", "no": "n|false|(?:no )?it (?:is|does)(?: not|n't)"}
_NOTHING = re.compile(r"none(?: of them)?|no(?: absorbing)? states?|there (?:are|is) none|no")
_SECOND_THOUGHTS = re.compile(r"\b(?:or|maybe|perhaps|actually|wait|sorry|but|unless|i mean)\b|\?")
_NONE_ABSORB = re.compile(r"none (?:of them )?(?:are|is) absorbing\.?")
_PROPERTY = re.compile(r"regular|period|cycl|steady|stationary|equilibri|unique|settl|converg|limit|oscillat")
_FILLER = re.compile(r"(?:[\s,;.()\[\]{}&+]|\b(?:and|only|options?|states?|is|are|absorbing)\b)*")


def _without_reason(text: str, labels: list[str]) -> str:
    """Set aside a reason that follows the choice, unless it could take the choice back."""
    explained = re.fullmatch(r"(\w+)(?:[,.:]? (because|since|as)\b|[,.:] | - )(.+)", text, re.DOTALL)
    if not explained:
        return text
    choice, because, reason = explained.groups()
    if choice in _SYNONYMS and not because and _PROPERTY.search(reason):  # "Yes, aperiodic" is a second verdict
        return text
    others = "|".join(re.escape(label) for label in labels if label != choice)
    # "a" and "no" are also ordinary words, as in "a column has no zeros".
    offers_another = re.search(rf"\b(?!(?:a|no) (?!(?:it|is|too|also)\b)\w)(?:{others})\b", reason)
    denies = choice == "yes" and re.search(r"\bnot\b|n't", reason)
    says_nothing = _FILLER.fullmatch(re.sub(r"\b\w\b", "", reason))
    if offers_another or denies or says_nothing or _SECOND_THOUGHTS.search(reason):
        return text
    return choice


class Choice(Shape, frozen=True):
    """A value is the sorted positions of the chosen labels."""

    labels: tuple[str, ...]
    many: bool = False
    none: str = "None of them"
    """The label for choosing none of many."""

    def fields(self, language: Language) -> tuple[Field, ...]:
        return (Ticks((*self.labels, self.none) if self.many else self.labels, self.many),)

    def room(self) -> int:
        return 0

    def read(self, text: str, story: Story | None = None) -> list[tuple[int, ...]]:
        text = text.casefold()
        labels = [respell(label).casefold() for label in self.labels]
        if self.many and text not in labels and (_NOTHING.fullmatch(text.rstrip(".")) or text == self.none.casefold()):
            return [()]
        if self.many and _NONE_ABSORB.fullmatch(text):
            if "none" in labels:
                raise Unreadable("not_an_option")
            return [()]
        if not self.many:
            text = _without_reason(text, labels)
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
        return "; ".join(self.labels[index] for index in value) or self.none

    def show(self, value: tuple[int, ...], tolerance: Tolerance, language: Language) -> Paragraph:
        return language.listed([self.labels[index] for index in value] or [self.none])
