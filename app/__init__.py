"""Chainmark sets and marks Markov-chain exercises. Everything that the commands do can be called from here."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from chainmark.api.adding import add
    from chainmark.api.assessing import mark, review, settle
    from chainmark.api.checking import check
    from chainmark.api.deciding import correct, credit, decide, expect_working, place
    from chainmark.api.exporting import export
    from chainmark.api.following import follow_up
    from chainmark.api.mending import mend
    from chainmark.api.practising import practice
    from chainmark.api.recording import record
    from chainmark.api.reprinting import render
    from chainmark.api.setting import new
    from chainmark.api.simulation import demo
    from chainmark.api.solving import check_answer, solve
    from chainmark.generator.bank.keys import bank_schema
    from chainmark.generator.bank.library import bank_names, load_bank
    from chainmark.grader.errors import ChainmarkError
    from chainmark.grader.marking.marks import Outcome
    from chainmark.store.deleted import delete, restore
    from chainmark.web import serve

__all__ = [
    "ChainmarkError", "Outcome", "add", "bank_names", "bank_schema", "check", "check_answer", "correct", "credit",
    "decide", "delete", "demo", "expect_working", "export", "follow_up", "load_bank", "mark", "mend", "new", "place",
    "practice", "record", "render", "restore", "review", "serve", "settle", "solve",
]  # fmt: skip

# Each name is imported when it is first used, so that a command loads only what it needs.
_HOMES = {
    "api.exporting": ["export"],
    "generator.bank.keys": ["bank_schema"],
    "generator.bank.library": ["bank_names", "load_bank"],
    "grader.errors": ["ChainmarkError"],
    "grader.marking.marks": ["Outcome"],
    "api.checking": ["check"],
    "api.assessing": ["mark", "review", "settle"],
    "api.deciding": ["correct", "credit", "decide", "expect_working", "place"],
    "api.setting": ["new"],
    "api.adding": ["add"],
    "api.recording": ["record"],
    "api.reprinting": ["render"],
    "api.mending": ["mend"],
    "api.following": ["follow_up"],
    "store.deleted": ["delete", "restore"],
    "api.practising": ["practice"],
    "api.simulation": ["demo"],
    "api.solving": ["check_answer", "solve"],
    "web": ["serve"],
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"chainmark.{home}"), name)
    raise AttributeError(f"module 'chainmark' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
