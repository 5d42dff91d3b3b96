"""Answers that are chosen from a list."""

import re

from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.reading.choices import find_option, find_states
from chainmark.grader.reading.spelling import respell
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.shapes.shape import Field, Fit, Grade, Shape, Ticks
from chainmark.grader.text.document import Paragraph
from chainmark.grader.text.language import Language
from chainmark.grader.text.story import Story


def _restates(text: str, label: str, wording: str) -> bool:
    """Whether text is an option's own words, perhaps after its label."""
    return bool(re.fullmatch(rf"(?:\(?{re.escape(label)}[).:,]? )?{re.escape(wording.rstrip('.'))}\.?", text))


class Choice(Shape, frozen=True):
    """A value is the sorted positions of the chosen labels."""

    labels: tuple[str, ...]
    many: bool = False
    none: str = "None of them"
    """The label for choosing none of many."""
    about: str | None = None
    """The property that a yes or a no is about, as the languages' lists of words name it."""
    texts: tuple[str, ...] = ()
    """What each label stands for, if a student may write that instead."""

    def fields(self, language: Language) -> tuple[Field, ...]:
        return (Ticks((*self.labels, self.none) if self.many else self.labels, self.many),)

    def room(self) -> int:
        return 0

    def spellings(self, typed: str, story: Story | None) -> list[str]:
        return [respell(vocabulary(story).tidy(typed))]

    def read(self, text: str, story: Story | None = None) -> list[tuple[int, ...]]:
        words = vocabulary(story)
        labels = list(map(words.fold, self.labels))
        if self.many:
            return [find_states(text, labels, words.fold(self.none), words.lexicon)]
        for place, (label, wording) in enumerate(zip(labels, map(words.fold, self.texts), strict=False)):
            if text.casefold() not in labels and _restates(text.casefold(), label, wording):
                return [(place,)]
        return [find_option(text, labels, words.lexicon, self.about)]

    def compare(self, value: tuple[int, ...], key: tuple[int, ...], tolerance: Tolerance) -> Fit:
        return Fit(Grade.RIGHT if value == key else Grade.WRONG, value)

    def write(self, value: tuple[int, ...], tolerance: Tolerance) -> str:
        return "; ".join(self.labels[index] for index in value) or self.none

    def show(self, value: tuple[int, ...], tolerance: Tolerance, language: Language) -> Paragraph:
        return language.listed([self.labels[index] for index in value] or [self.none])
