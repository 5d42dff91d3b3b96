"""Prints an author's sentences with one sheet's values in them."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from chainmark.grader.maths.expression import Expression, walk
from chainmark.grader.maths.numbers import decimal_text, figures_text, short_text
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.readings import takes_work, value_of
from chainmark.grader.text import notation
from chainmark.grader.text.document import Item, Maths, Paragraph, Words
from chainmark.grader.text.language import Slot
from chainmark.grader.text.markup import paragraph
from chainmark.grader.text.prose import Blank, Prose

_USUAL_FIGURES = 3
_MOST_IN_A_FRACTION = 1000


def _is_given(expression: Expression) -> bool:
    return not any(map(takes_work, walk(expression)))


def _decimal(x: Fraction, blank: Blank, *, given: bool) -> str | None:
    """Spell a number as a decimal, unless only a fraction will do. What defines the question is never rounded."""
    if blank.style == "sf":
        return Tolerance("sf", blank.digits or _USUAL_FIGURES).text(x)
    if blank.digits is not None:
        return decimal_text(x, -blank.digits)
    if blank.style == "money":
        return decimal_text(x, 0 if x.denominator == 1 else -2)
    if blank.style == "fraction" and x.denominator > 1:
        return None
    exact = short_text(x) if given or notation.is_short(x) else None
    if exact and "/" in exact and x.denominator <= _MOST_IN_A_FRACTION:
        return None
    return exact if exact and "/" not in exact else figures_text(x, _USUAL_FIGURES)


def _spelt(blank: Blank, facts: Facts) -> tuple[Fraction, str | None]:
    """Return the number for a blank, which for a percentage is out of 100, and its spelling as a decimal."""
    assert not isinstance(blank.content, str)
    x, given = value_of(blank.content, facts), _is_given(blank.content)
    if blank.style == "percent":
        x *= 100
    if blank.style == "plain" and given and facts.story.fractions and 0 < x < 1:
        return x, None
    return x, _decimal(x, blank, given=given)


def _printed_value(blank: Blank, facts: Facts) -> Fraction:
    """Return the value that a student can read in a blank, after any rounding."""
    x, text = _spelt(blank, facts)
    printed = x if text is None else Fraction(text)
    return printed / 100 if blank.style == "percent" else printed


def _number(blank: Blank, facts: Facts) -> Item:
    x, text = _spelt(blank, facts)
    language = facts.story.language
    if text is not None and not blank.in_maths and "e" not in text:
        text = text.replace("-", "−")
        if blank.style == "percent":  # with no article, which the author writes
            return language.phrase("{value}%", value=language.decimal(text))
        return language.decimal(text)
    item = notation.fraction(x) if text is None else notation.decimal(text)
    return Maths((item, "%")) if blank.style == "percent" else item


def _opens_a_sentence(prose: Prose, blank: Blank) -> bool:
    before = prose.text[: blank.start].rstrip(" ¿¡")
    return not before or before[-1] in ".?!"


def _word(prose: Prose, blank: Blank, word: str) -> Item:
    if blank.in_maths:
        return Words(word)
    if word.split(" ")[0].islower() and _opens_a_sentence(prose, blank):
        return word[0].upper() + word[1:]
    return word


def filled(prose: Prose, facts: Facts, /, **slots: Slot) -> Paragraph:
    """Fill every blank. `slots` are for any other names in braces."""
    sentence, names = prose.with_slots()
    facts, words = facts.in_full(), dict(facts.story.words)
    for name, blank in zip(names, prose.blanks, strict=True):
        is_word = isinstance(blank.content, str)
        slots[name] = _word(prose, blank, words[str(blank.content)]) if is_word else _number(blank, facts)
    return paragraph(sentence, **slots)


def check_blanks(sentences: Iterable[Prose], facts: Facts) -> None:
    """Raise `Unanswerable` if any blank has no value on this sheet."""
    for prose in sentences:
        for expression in prose.expressions:
            value_of(expression, facts.in_full())


def results_in(prose: Prose, facts: Facts) -> Iterator[tuple[Expression, Fraction]]:
    """Yield each value that takes work to find, as it is printed."""
    for blank in prose.blanks:
        if not isinstance(blank.content, str) and not _is_given(blank.content):
            yield blank.content, _printed_value(blank, facts.in_full())
