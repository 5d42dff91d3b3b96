"""Finds banks by path or by built-in name, and makes new banks from chosen questions."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

import yaml

from chainmark.generator.bank.load import parse_bank
from chainmark.generator.bank.model import Bank, Question
from chainmark.generator.bank.tree import MAX_BANK, nearest
from chainmark.generator.files import read_bytes, to_text, too_large
from chainmark.grader.errors import ChainmarkError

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


def load_bank(bank: Bank | str | Path) -> Bank:
    """Return a bank, given its path or its built-in name."""
    if isinstance(bank, Bank):
        return bank
    path = Path(bank)
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return bank_from_bytes(read_bytes(path, MAX_BANK), str(path))
    return built_in(str(bank).lower())


def compose(title: str, questions: Sequence[Question]) -> Bank:
    """Make a bank, with text of its own to save, from questions of banks that share a notation."""
    notation = {"notation": "row"} if questions and questions[0].stories[0].by_rows else {}
    data = {"title": title, **notation, "questions": [question.source for question in questions]}
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    text = yaml.dump(data, Dumper=dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110)
    return parse_bank(text, "chosen questions")
