"""Single exercises from the built-in questions, for previews and for the Practise page."""

from functools import cache

from chainmark.generator.bank.library import EVERYTHING, built_in, load_bank
from chainmark.generator.bank.model import Bank, Question
from chainmark.generator.practice.exercises import Exercise, Supply
from chainmark.grader.text.language import SOURCE


def questions() -> tuple[Question, ...]:
    return built_in(EVERYTHING).questions


@cache
def everything(language: str) -> Bank:
    return load_bank(built_in(EVERYTHING), language)


@cache
def _supply(position: int, language: str) -> Supply:
    return Supply(everything(language), everything(language).questions[position])


def exercise(position: int, seed: str, language: str = SOURCE) -> Exercise:
    return _supply(position, language).one(seed)
