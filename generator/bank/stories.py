"""Reads the settings of a question: one for each of its contexts, with each way of drawing its words."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from msgspec.structs import replace

from chainmark.generator.bank import keys, wording
from chainmark.generator.bank.model import Listed, PartPlan
from chainmark.generator.bank.scope import IDENTIFIER, Scope
from chainmark.generator.bank.sentences import read_prose
from chainmark.generator.bank.tree import Fields, Node
from chainmark.grader.text.language import Language
from chainmark.grader.text.prose import Prose
from chainmark.grader.text.story import Story

MAX_SETTINGS = 1000
DrawnWords = tuple[tuple[str, str], ...]
_AFTER_A_NUMBER = re.compile(r"(?<=[\d}]) ([^\W\d_]+)")


def _choices_of_words(scope: Scope) -> list[list[DrawnWords]]:
    """Return the different words that each list under `let` can give."""
    choices = []
    for drawn in scope.drawn:
        if isinstance(drawn, Listed):
            named = (zip(drawn.names, row, strict=True) for row in drawn.rows)
            rows = (tuple((name, word) for name, word in row if isinstance(word, str)) for row in named)
            choices.append(list(dict.fromkeys(rows)))
    return choices


def _with_words(node: Node, words: dict[str, str], scope: Scope) -> Node:
    """Put drawn words into wording that is plain text, such as the subject or a phrase."""

    def word(braces: re.Match[str]) -> str:
        if braces[1] not in words:
            known = ", ".join(f"{{{name}}}" for name in scope.words) or "none"
            raise node.error(f'only a word drawn under "let" can stand in braces here; this question has {known}')
        return words[braces[1]]

    if node.is_mapping and any(value.value for _, value in node.pairs("")):
        return Node(node.where, [(key, _with_words(value, words, scope)) for key, value in node.pairs("")], True)
    return Node(node.where, re.sub(rf"\{{({IDENTIFIER})\}}", word, node.text()))


def _contexts(fields: Fields) -> Iterator[Fields]:
    """Yield the wording of each context, with what it takes from the question."""
    if "contexts" not in fields:
        yield fields
        return
    if not fields["contexts"].items():
        raise fields["contexts"].error('"contexts" is empty; add one or leave it out')
    for node in fields["contexts"].items():
        own = node.fields(keys.WORDING, "context: ...") if node.is_mapping else {"context": node}
        yield {key: value for key, value in fields.items() if key != "phrases" or "states" not in own} | own


def _opening(fields: Fields, scope: Scope) -> Prose:
    """Read a context, whose values may call the states by its own names or by the question's."""
    states = wording.read_states(fields["states"])
    if len(states) != len(scope.states):
        raise fields["states"].error(
            f"every context needs {len(scope.states)} states, matching the question's in order"
        )
    if "context" not in fields:
        return Prose()
    return read_prose(fields["context"], replace(scope, own_states=states))


def _units(opening: Prose, parts: Sequence[PartPlan]) -> tuple[str, ...]:
    prompts = [part.prompt for part in parts if part.kind.worded_by_author]
    if not prompts:
        return ()
    return tuple(sorted({word for prose in (opening, *prompts) for word in _AFTER_A_NUMBER.findall(prose.text)}))


def _has_fractions(fields: Fields) -> bool:
    if "graph" in fields or "plan" in fields:
        return True
    written = [fields[key].plain() for key in ("transitions", "matrix", "grid") if key in fields]
    used = set(re.findall(IDENTIFIER, str(written)))
    if "let" in fields and fields["let"].value:
        written += [value for name, value in fields["let"].plain().items() if used & set(re.findall(IDENTIFIER, name))]
    return bool(re.search(r"\d ?/ ?\d", str(written)))


def read_stories(
    fields: Fields, scope: Scope, parts: Sequence[PartPlan], language: Language, *, many: bool, by_rows: bool
) -> tuple[tuple[Story, ...], dict[Story, Prose]]:
    """Return the stories, and the opening of each."""
    contexts, choices, fractions = list(_contexts(fields)), _choices_of_words(scope), _has_fractions(fields)
    if scope.words and len(contexts) * prod(map(len, choices)) > MAX_SETTINGS:
        raise fields["let"].error(
            f"the words and contexts can be combined in more than {MAX_SETTINGS:,} ways; shorten a list, or draw two"
            " together, as in name | town: [Ana | Lima, Bo | Oslo]"
        )
    stories, openings = [], {}
    for context in contexts:
        opening = _opening(context, scope)
        plain = [key for key in keys.WORDING if key in context and key not in ("context", "states") and scope.drawn]
        for chosen in product(*choices):
            words = tuple(pair for each in chosen for pair in each)
            worded = context | {key: _with_words(context[key], dict(words), scope) for key in plain}
            story = wording.read_story(worded, language, many=many, by_rows=by_rows, fractions=fractions)
            stories.append(replace(story, words=words, units=_units(opening, parts)))
            openings[stories[-1]] = opening
    return tuple(stories), openings
