"""Finds the stand-in words, such as "the system", that a part prints in the middle of an author's own story."""

from collections.abc import Iterator
from string import ascii_lowercase

from msgspec.structs import replace

from chainmark.generator.bank.model import Question
from chainmark.generator.issue.sheet_wording import task_of
from chainmark.generator.variants.vet import Candidate

_STAND_INS = (
    ("subject", "a customer", ("subject", "the_subject", "plural")),
    ("step", "week", ("step", "step_plural")),
)
"""A key of a bank, an example of it, and the words of a story that follow from it."""


def stock_words(question: Question, draw: Candidate) -> Iterator[str]:
    """Yield the first part that needs each word which a question in its author's own words does not supply."""
    if question.given != "text":
        return
    facts = question.stated(draw.facts)
    settings = [question.source, *(each for each in question.source.get("contexts", ()) if isinstance(each, dict))]
    for key, example, words in _STAND_INS:
        if any(key in setting for setting in settings):
            continue
        blanked = replace(facts, story=replace(facts.story, **dict.fromkeys(words, "?")))
        for letter, kind, plan in zip(ascii_lowercase, draw.parts, question.parts, strict=False):
            if task_of(kind, plan, facts) != task_of(kind, plan, blanked):
                stand_in = getattr(facts.story, key)
                yield f'part ({letter}) can only call the {key} "{stand_in}"; add, say, "{key}: {example}"'
                break
