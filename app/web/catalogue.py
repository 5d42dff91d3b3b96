"""The questions that can be ticked: the teacher's own, and the built-in ones."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from chainmark.api import previews
from chainmark.generator.bank.library import load_bank
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.bank.model import Bank, Question
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.language import SOURCE
from chainmark.store.own_banks import OwnBanks
from chainmark.web.pages import home


class Tickable(Struct, frozen=True):
    file: str
    """The name of one of the teacher's files, or nothing for a built-in question."""
    question: Question

    @property
    def key(self) -> str:
        return f"{self.question.position}-{self.file}" if self.file else str(self.question.position)


@lru_cache(maxsize=256)
def parsed(text: str, name: str) -> Bank:
    return parse_bank(text, name)


def _own_bank(name: str) -> Bank:
    return parsed(OwnBanks(home()).text(name), f"{name}.yaml")


def own_entries() -> tuple[list[Tickable], list[str]]:
    """Return the teacher's questions, and the names of any files that have a mistake in them."""
    entries, broken = [], []
    for name in OwnBanks(home()).names():
        try:
            entries += [Tickable(name, question) for question in _own_bank(name).questions]
        except ChainmarkError:
            broken.append(name)
    return entries, broken


def built_in_entries() -> list[Tickable]:
    return [Tickable("", question) for question in previews.questions()]


def _place(key: str) -> tuple[int, str]:
    position, _, name = key.partition("-")
    count = len(_own_bank(name).questions if name else previews.questions())
    if not position.isdecimal() or len(position) > 6 or int(position) >= count:
        raise ChainmarkError("one of the questions is no longer there; reload the page")
    return int(position), name


def language_for(keys: Sequence[str], chosen: str) -> str:
    """Unless a language was chosen, take that of the teacher's own questions."""
    own = [_own_bank(name).language.code for _, name in map(_place, keys) if name]
    return chosen or next((code for code in own if code != SOURCE), SOURCE)


def found(key: str, language: str) -> tuple[Bank, Question]:
    position, name = _place(key)
    bank = load_bank(_own_bank(name), language) if name else previews.everything(language)
    return bank, bank.questions[position]
