"""Checks a bank."""

from pathlib import Path

from chainmark.generator.bank.library import load_bank
from chainmark.generator.bank.model import Bank
from chainmark.generator.progress import Track, untracked
from chainmark.generator.survey import QuestionReport, check_question


def check(bank: Bank | str | Path, *, track: Track = untracked) -> list[QuestionReport]:
    """Draw many variants of each question and report on them. A broken bank raises `ChainmarkError`."""
    loaded = load_bank(bank)
    return [check_question(loaded, question) for question in track(loaded.questions, len(loaded.questions), "Checking")]
