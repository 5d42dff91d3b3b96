"""The language of all that a student reads.

A message is a whole English sentence with named slots, written out where it is used so that it can be found and
translated. Each other language has a gettext catalogue of them in templates/languages/.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from importlib.resources import files

from msgspec import Struct

from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.document import Inline, Item, Paragraph, plain
from chainmark.grader.text.grammar import Grammar
from chainmark.grader.text.grammars import GRAMMARS
from chainmark.grader.text.markup import paragraph

Slot = Item | int | Paragraph
SOURCE = "en"
_DECIMAL = re.compile(r"\d[.,]\d")


def message(english: str) -> str:
    """Mark a message that is translated later, by `Language.lookup`."""
    return english


class Catalogue(Struct, frozen=True):
    plural_rule: str
    """As gettext writes it."""
    translations: dict[str, tuple[str, ...]]


def _read_catalogue(code: str) -> Catalogue:
    from babel.messages.pofile import read_po

    with (files("chainmark.templates") / "languages" / f"{code}.po").open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    translations = {}
    for each in catalogue:
        english = each.id if isinstance(each.id, str) else each.id[0]
        translations[english] = (each.string,) if isinstance(each.string, str) else tuple(each.string or ())
    return Catalogue(catalogue.plural_expr, translations)


class Language:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.code = grammar.code

    @cached_property
    def catalogue(self) -> Catalogue:
        return _read_catalogue(self.code)

    @cached_property
    def _plural_form(self) -> Callable[[int], int]:
        from gettext import c2py

        return c2py(self.catalogue.plural_rule)

    def lookup(self, english: str) -> str:
        """Return the translation of a message, with its slots still empty."""
        return english if self.code == SOURCE else self.catalogue.translations[english][0]

    def _lookup_for(self, n: int, one: str, many: str) -> str:
        if self.code == SOURCE:
            return one if n == 1 else many
        return self.catalogue.translations[one][self._plural_form(n)]

    def _smoothed(self, built: Paragraph) -> Paragraph:
        """Apply the grammar where the pieces of a sentence meet, and close the gap that an empty slot leaves."""
        if self.code == SOURCE:
            return built
        inlines: list[Inline] = []
        for inline in filter(None, built.inlines):
            left = inlines[-1] if inlines else None
            if isinstance(left, str) and isinstance(inline, str):
                if inline[0] in " ,.":
                    left = left.removesuffix(" ")
                inlines[-1] = "".join(self.grammar.meeting(left, inline))
                continue
            if isinstance(left, str):
                inlines[-1] = self.grammar.meeting(left, plain(inline))[0]
            inlines.append(inline)
        return Paragraph(tuple(inlines))

    def say(self, english: str, /, **slots: Slot) -> Paragraph:
        return self._smoothed(paragraph(self.lookup(english), **slots))

    def say_for(self, n: int, one: str, many: str, /, **slots: Slot) -> Paragraph:
        """Say a message in the form that suits the number n."""
        return self._smoothed(paragraph(self._lookup_for(n, one, many), **slots))

    def phrase(self, english: str, /, **slots: str | int) -> str:
        """Return a message that holds no mathematics, as plain text."""
        if self.code == SOURCE:
            return english.format_map(slots)
        return plain(self._smoothed(paragraph(self.lookup(english), **slots)))

    def phrase_for(self, n: int, one: str, many: str, /, **slots: str | int) -> str:
        return plain(self._smoothed(paragraph(self._lookup_for(n, one, many), **slots)))

    def decimal(self, text: str) -> str:
        """Give a number in text this language's decimal mark."""
        return text.replace(".", self.grammar.decimal_mark)

    def _separator(self, items: Sequence[str | Paragraph]) -> str:
        """A comma cannot part numbers that have commas in them."""
        if self.grammar.decimal_mark == "," and any(_DECIMAL.search(plain(item)) for item in items):
            return self.phrase("; ")
        return ", "

    def _joined(self, items: Sequence[str | Paragraph], last: str) -> Paragraph:
        separator = self._separator(items)
        inlines: list[Inline] = []
        for index, item in enumerate(items):
            if index:
                inlines.append(last if index == len(items) - 1 else separator)
            inlines += [item] if isinstance(item, str) else item.inlines
        return self._smoothed(Paragraph(tuple(inlines)))

    def listed(self, items: Sequence[str | Paragraph]) -> Paragraph:
        """Write "a, b and c"."""
        return self._joined(items, f" {self.grammar.and_word} ")

    def either(self, items: Sequence[str | Paragraph]) -> Paragraph:
        """Write "a, b or c"."""
        return self._joined(items, f" {self.grammar.or_word} ")

    def alternatives(self, clauses: Sequence[str | Paragraph]) -> Paragraph:
        """Write "a, b, or c", for items long enough to need the last comma."""
        return self._joined(clauses, f", {self.grammar.or_word} ")


@cache
def language_of(code: str) -> Language:
    if code not in GRAMMARS:
        raise ChainmarkError(f'"{code}" is not a language that Chainmark has; use {", ".join(sorted(GRAMMARS))}')
    return Language(GRAMMARS[code])


ENGLISH = language_of(SOURCE)
