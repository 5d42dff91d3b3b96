"""Puts a bank into another language, giving each built-in question in it that language's wording.

banks/es/NAME.yaml holds the Spanish wording of banks/NAME.yaml, by the English title of each question. It has no
numbers, so every language shares one set.
"""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from chainmark.generator.bank import keys
from chainmark.generator.bank.load import bank_of
from chainmark.generator.bank.model import Bank, PartPlan, Question
from chainmark.generator.bank.tree import parse
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.language import Language

Source = dict[str, Any]
_WORDING = (*keys.WORDING, "contexts")
_HEADINGS = ("title", "description", "instructions")
_POINT = re.compile(r"([MAR]\d+ )(.*)")
_ARGUMENT = re.compile(r"(?<=[(,])( ?)([^(),]+)(?=[,)])")


@cache
def wording_file(name: str, language: Language) -> Source:
    path = files("chainmark.banks") / language.code / f"{name}.yaml"
    wording: Source = parse(path.read_text(encoding="utf-8"), f"{language.code}/{name}.yaml").plain()
    return wording


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    """Rename the states in a state, a list of them, or a mapping from them."""
    if isinstance(value, dict):
        return {
            _renamed(state, names): _renamed(each, names) if isinstance(each, dict) else each
            for state, each in value.items()
        }
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    return names.get(value.casefold(), value)


def _all_renamed(value: Any, names: Mapping[str, str]) -> Any:
    """Rename the states in a value that holds nothing else."""
    if isinstance(value, dict):
        return {_renamed(state, names): _renamed(each, names) for state, each in value.items()}
    return _renamed(value, names)


def _in_expressions(value: Any, names: Mapping[str, str], sentences: Mapping[str, str]) -> Any:
    """Translate each of the author's sentences in a value, and rename the states in each expression."""
    if isinstance(value, dict):
        return {key: _in_expressions(each, names, sentences) for key, each in value.items()}
    if isinstance(value, list):
        return [_in_expressions(each, names, sentences) for each in value]
    if (text := " ".join(value.split())) in sentences:
        return sentences[text]
    if (point := _POINT.fullmatch(text)) and point[2] in sentences:
        return point[1] + sentences[point[2]]
    return _ARGUMENT.sub(lambda found: found[1] + names.get(found[2].casefold(), found[2]), value)


def _reworded_part(part: Source, plan: PartPlan, names: Mapping[str, str], sentences: Mapping[str, str]) -> Source:
    about_states = [key for key, option in plan.kind.options.items() if option.type in ("state", "states", "counts")]
    return {
        key: _renamed(value, names) if key in about_states else _in_expressions(value, names, sentences)
        for key, value in part.items()
    }


def _reworded(question: Question, wording: Source) -> Source:
    source = {key: value for key, value in question.source.items() if key not in _WORDING}
    names = {old.casefold(): new for old, new in zip(question.source["states"], wording["states"], strict=True)}
    for key in source.keys() & {"transitions", "start"}:
        source[key] = _renamed(source[key], names)
    for key in source.keys() & {"graph", "plan", "ends"}:
        source[key] = _all_renamed(source[key], names)
    if "second" in source:
        second = source["second"]
        source["second"] = _in_expressions(second, names, wording.get("prompts", {}))
        if "transitions" in second:
            source["second"]["transitions"] = _renamed(second["transitions"], names)
    if "let" in source:
        source["let"] = _in_expressions(source["let"], names, {}) | wording.get("let", {})
    parts = [
        _reworded_part(part, plan, names, wording.get("prompts", {})) if isinstance(part, dict) else part
        for part, plan in zip(source["parts"], question.parts, strict=True)
    ]
    words = {key: value for key, value in wording.items() if key != "prompts"}
    return words | source | {"title": wording["title"], "parts": parts}


def _sentences(question: Question) -> set[str]:
    return {prose.text for prose in question.own_sentences}


def _same_wording(question: Question, original: Question) -> bool:
    same_story = all(question.source.get(key) == original.source.get(key) for key in _WORDING)
    same_words = [story.words for story in question.stories] == [story.words for story in original.stories]
    return same_story and same_words and _sentences(question) <= _sentences(original)


def _source_in(question: Question, language: Language, built_in: Mapping[str, Bank]) -> Source:
    for name, bank in built_in.items():
        for original in bank.questions:
            if (original.title, original.source["states"]) != (question.title, question.source["states"]):
                continue
            if not _same_wording(question, original):
                raise ChainmarkError(
                    f"{question.where}: this is a built-in question whose English wording has been changed, so it has"
                    f' none in {language.grammar.name}; edit a copy from "chainmark banks {name} --language'
                    f' {language.code}" instead'
                )
            return _reworded(question, wording_file(name, language)["questions"][original.title])
    return question.source


def headings_in(language: Language, built_in: Mapping[str, Bank]) -> dict[str, str]:
    """Return the translation of each built-in title, description and instruction."""
    headings = {"Markov chains": language.phrase("Markov chains")}
    for name, original in built_in.items():
        for key in _HEADINGS:
            if english := getattr(original, key):
                headings[english] = wording_file(name, language)[key]
    return headings


def translated(bank: Bank, language: Language, built_in: Mapping[str, Bank]) -> Bank:
    """Return a bank that says it is in this language. An author's own wording is taken to be in it already."""
    headings = headings_in(language, built_in)
    top = {key.lower(): value for key, value in parse(bank.text, "the bank").plain().items()}
    del top["questions"]
    top |= {key: headings.get(text, text) for key in _HEADINGS if (text := getattr(bank, key))}
    questions = [_source_in(question, language, built_in) for question in bank.questions]
    return bank_of({**top, "language": language.code, "questions": questions}, f"the bank in {language.grammar.name}")
