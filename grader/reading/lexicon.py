"""The words of a language that a typed answer may hold. They are listed in templates/languages/, by what they mean.

A pattern in the reader names a list in angle brackets, as in `<so>,? `, and a lexicon fills it in.
"""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from chainmark.grader.patterns import deferred
from chainmark.grader.text.grammars import GRAMMARS
from chainmark.grader.text.language import SOURCE

NEVER = "(?!)"
_LIST = deferred(r"<([a-z_]+)>")
_WORD = deferred(r"[^\W\d_]{2,}")
_APOSTROPHE = deferred(r"(?<=[^\W\d_])[’´`](?=[^\W\d_])")
_ACCENTS = deferred("(?<=[A-Za-z])[\u0300-\u036f]+")
_WILDCARDS = {"*": r"[^\W\d_]{0,20}", "#": r"\d[-\d.,^()]{0,12}", ".": r"\.? ?"}
_NO_LETTER_BEFORE, _NO_LETTER_AFTER = r"(?<![^\W\d])", r"(?![^\W\d])"


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).replace("œ", "oe").replace("Œ", "Oe")


@cache
def _lists(code: str) -> dict[str, Any]:
    import tomllib

    lists = tomllib.loads((files("chainmark.templates") / "languages" / f"{code}.toml").read_text(encoding="utf-8"))
    for name, usual in (("and", GRAMMARS[code].and_word), ("or", GRAMMARS[code].or_word)):
        # A word of one letter may be an unknown or a state, so it is kept apart from those that are always words.
        words = [usual, *lists.get(name, [])]
        lists[name] = [word for word in words if len(word) > 1]
        lists[f"{name}_letters"] = [word for word in words if len(word) == 1]
    return lists


def _entry_pattern(entry: str) -> str:
    pattern = "".join(_WILDCARDS.get(character) or re.escape(character) for character in entry.removesuffix("."))
    return pattern + _NO_LETTER_AFTER + (r"\.?" if entry.endswith(".") else "")


def _within(name: str) -> Iterator[str]:
    """Yield a pattern for each place in a state's name at which a word starts."""
    for word in _WORD.finditer(name):
        before, rest = re.escape(name[: word.start()]), re.escape(name[word.start() :])
        if word[0] == name:  # the "or" of "0.3 or x = 0.4" is still a word, whatever the states are called
            yield rf"(?!(?<=[\d%)] )(?-i:{rest}) [\w(]){rest}(?!\w)"
        else:
            yield rf"(?<={before}){rest}(?!\w)"


def _choice(entries: Iterable[str], names: str) -> str:
    patterns = "|".join(map(_entry_pattern, sorted(entries, key=len, reverse=True)))
    return f"(?:{_NO_LETTER_BEFORE}(?!{names})(?:{patterns or NEVER}))"


class Lexicon:
    """The words of some languages together. The first is the sheet's. Nothing is loaded until a word is needed.

    No pattern finds a word inside one of the `names` of states, so a state may be called "Or".
    """

    def __init__(self, codes: tuple[str, ...], names: tuple[str, ...] = ()) -> None:
        self.codes, self._names = codes, names
        self.decimal_comma = GRAMMARS[codes[0]].decimal_mark == ","
        self._patterns: dict[str, re.Pattern[str]] = {}

    @cached_property
    def _rewrites(self) -> dict[str, str]:
        return {old: new for code in self.codes for old, new in _lists(code).get("rewrites", {}).items()}

    @cached_property
    def _rewritten(self) -> re.Pattern[str]:
        """An entry that ends in an apostrophe must run on into a word, and any other must not."""
        longest_first = sorted(self._rewrites, key=len, reverse=True)
        patterns = [re.escape(old) + (r"(?=[^\W\d_])" if old.endswith("'") else r"\b") for old in longest_first]
        return re.compile(rf"\b(?:{'|'.join(patterns)})", re.IGNORECASE)

    def tidy(self, text: str, keeping: Container[str] = ()) -> str:
        """Make the language's rewrites, and take the accents off words other than those we are `keeping`.

        A lone letter keeps its accent, or "à" would be taken for the state A.
        """
        text = unicodedata.normalize("NFC", text)
        if self._rewrites:
            text = _APOSTROPHE.sub("'", text)
            text = self._rewritten.sub(lambda match: self._rewrites.get(match[0].lower(), match[0]), text)
        if text.isascii():
            return text
        return _WORD.sub(lambda word: word[0] if word[0].casefold() in keeping else unaccented(word[0]), text)

    def _spellings(self, entries: Iterable[str]) -> list[str]:
        tidied = [self.tidy(entry) for entry in entries]
        return list(dict.fromkeys([*tidied, *map(unaccented, tidied)]))

    def words(self, name: str) -> list[str]:
        """Return a list's entries, as they stand in tidied text."""
        if name not in _lists(SOURCE):
            raise KeyError(name)
        return self._spellings(entry for code in self.codes for entry in _lists(code).get(name, []))

    def short_forms(self, noun: str) -> list[str]:
        tables = [_lists(code).get("short_forms", {}) for code in self.codes]
        forms = [shorts for table in tables for full, shorts in table.items() if self.tidy(full) == noun]
        return self._spellings(short for shorts in forms for short in shorts)

    @property
    def noun_comes_first(self) -> bool:
        return bool(_lists(self.codes[0]).get("noun_comes_first"))

    @cached_property
    def _in_a_name(self) -> str:
        spellings = self._spellings(name.lower() for name in self._names)
        return "|".join(place for name in spellings for place in _within(name)) or NEVER

    def pattern(self, template: str) -> re.Pattern[str]:
        """Compile a pattern that ignores case, and in which `<name>` matches any whole entry of that list."""
        if template not in self._patterns:
            filled = _LIST.sub(lambda match: _choice(self.words(match[1]), self._in_a_name), template)
            self._patterns[template] = re.compile(filled, re.IGNORECASE)
        return self._patterns[template]


@cache
def lexicon_of(*codes: str) -> Lexicon:
    """Return the words of these languages, and of English."""
    return Lexicon(tuple(dict.fromkeys([*codes, SOURCE])))


ENGLISH_WORDS = lexicon_of()
