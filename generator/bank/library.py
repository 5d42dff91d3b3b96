"""Finds banks by path or by built-in name, and makes new banks from chosen questions."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from chainmark.generator.bank.load import bank_of, parse_bank
from chainmark.generator.bank.model import Bank, Question
from chainmark.generator.bank.translating import headings_in, translated
from chainmark.generator.bank.tree import MAX_BANK
from chainmark.generator.files import read_bytes, to_text, too_large
from chainmark.grader.errors import ChainmarkError, nearest
from chainmark.grader.text.language import SOURCE, language_of

EVERYTHING = "all"
"""The name of the bank that holds every built-in question."""


def bank_names() -> list[str]:
    return sorted(f.name.removesuffix(".yaml") for f in files("chainmark.banks").iterdir() if f.name.endswith(".yaml"))


@cache
def built_in(name: str) -> Bank:
    if name == EVERYTHING:
        return compose("Markov chains", [question for each in bank_names() for question in built_in(each).questions])
    if name not in bank_names():
        raise ChainmarkError(
            f'"{name}" is neither a file nor a built-in bank; {nearest(name, [*bank_names(), EVERYTHING])}'
        )
    return parse_bank((files("chainmark.banks") / f"{name}.yaml").read_text(encoding="utf-8"), f"{name}.yaml")


def bank_from_bytes(data: bytes, name: str) -> Bank:
    if len(data) > MAX_BANK:
        raise too_large(name, MAX_BANK)
    return parse_bank(to_text(data, name), name)


def _as_written(bank: Bank | str | Path) -> Bank:
    if isinstance(bank, Bank):
        return bank
    path = Path(bank)
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return bank_from_bytes(read_bytes(path, MAX_BANK), str(path))
    return built_in(str(bank).lower())


def load_bank(bank: Bank | str | Path, language: str | None = None) -> Bank:
    """Return a bank, given its path or its built-in name. Unless a `language` is given, it is in its own."""
    loaded = _as_written(bank)
    wanted = loaded.language if language is None else language_of(language.lower())
    if wanted is loaded.language:
        return loaded
    if loaded.states_its_language:
        raise ChainmarkError(
            f"this bank says that it is written in {loaded.language.grammar.name}, so it cannot be set in"
            f' {wanted.grammar.name}; translate its wording, and change its "language"'
        )
    return translated(loaded, wanted, {name: built_in(name) for name in bank_names()})


def heading_in(english: str, language: str) -> str:
    """Translate a built-in bank's title or instructions. Any other text is the teacher's own, and stays as it is."""
    if language == SOURCE:
        return english
    return headings_in(language_of(language), {name: built_in(name) for name in bank_names()}).get(english, english)


def compose(title: str, questions: Sequence[Question], instructions: str = "") -> Bank:
    """Make a bank, with text of its own to save, from questions of banks that share a language."""
    data: dict[str, object] = {"title": title}
    if instructions:
        data["instructions"] = instructions
    story = questions[0].stories[0]
    if any(question.stories[0].by_rows for question in questions):
        data["notation"] = "row"
    if story.language_code != SOURCE:
        data["language"] = story.language_code
    return bank_of(data | {"questions": [question.source for question in questions]}, "chosen questions")


def built_in_text(position: int, language: str) -> str:
    """Return a bank that holds a copy of one built-in question, laid out as it was written if it is in English."""
    if language != SOURCE:
        question = load_bank(built_in(EVERYTHING), language).questions[position]
        return compose(question.title, [question]).text
    written = [text for name in bank_names() for text in re.split(r"(?m)^(?=  - title: )", built_in(name).text)[1:]]
    title, rest = written[position].split("\n", 1)
    return f"questions:\n{title} (my copy)\n{rest.rstrip()}\n"
