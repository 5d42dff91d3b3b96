"""Reads a question's wording, and supplies the plurals and articles that the author left out."""

import re

from chainmark.generator.bank import values
from chainmark.generator.bank.model import MAX_STATES
from chainmark.generator.bank.tree import Node
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.markup import paragraph
from chainmark.grader.text.story import Story

MAX_STATE_NAME = 60
_NOUNS = {"person": "people", "child": "children", "man": "men", "woman": "women", "mouse": "mice", "sheep": "sheep"}
_VERBS = {"is": "are", "has": "have", "does": "do", "was": "were", "goes": "go", "lies": "lie", "dies": "die"}
_VERBS |= {f"{verb}n't": f"{plural}n't" for verb, plural in _VERBS.items()}
_ADVERB = re.compile(r"(?:always|never|often|sometimes|still|seldom|also|\w+ly) (?=\w)")
_PEOPLE = re.compile(
    r"\b(?:person|child|man|woman|customer|client|member|passenger|student|pupil|voter|shopper|patient|resident|player"
    r"|commuter|worker|employee|subscriber|viewer|reader|user|tourist|visitor|driver)$"
)


def plural_noun(phrase: str) -> str:
    head, space, noun = phrase.rpartition(" ")
    if noun in _NOUNS:
        return head + space + _NOUNS[noun]
    if re.search(r"[^aeiou]y$", noun):
        return phrase[:-1] + "ies"
    return phrase + ("es" if re.search(r"(?:s|x|z|ch|sh)$", noun) else "s")


def plural_verb(phrase: str) -> str:
    if adverb := _ADVERB.match(phrase):
        return adverb[0] + plural_verb(phrase[adverb.end() :])
    verb, space, rest = phrase.partition(" ")
    stem = re.sub(r"(?<=[^aeiou])ies$", "y", verb)
    if stem == verb:
        stem = re.sub(r"(?:(?<=ss|ch|sh|zz)e|(?<=x)e)?s$", "", verb)
    return _VERBS.get(verb, stem) + space + rest


def sentence(node: Node, *names: str) -> str:
    """Read text that may hold maths and the placeholders in `names`, and check that it can be printed."""
    text = node.text()
    try:
        paragraph(text, **dict.fromkeys(names, "0"))
    except ChainmarkError as error:
        raise node.error(str(error)) from None
    return text


def read_states(node: Node) -> tuple[str, ...]:
    names = [name.strip() for name in re.split("[,;]", node.text())] if isinstance(node.value, str) else None
    states = tuple(names or [item.text() for item in node.items()])
    if not 2 <= len(states) <= MAX_STATES:
        raise node.error(f"a question needs from 2 states up to the limit of {MAX_STATES}, listed like [Sunny, Rainy]")
    folded = [name.casefold() for name in states]
    for name in states:
        if folded.count(name.casefold()) > 1:
            raise node.error(f'the state "{name}" is listed twice; give each state its own name')
        if re.fullmatch(r"\$.+\$", name):
            raise node.error(
                f"the name of a state is plain text, so {name} would print as it stands; write, say, S1 or S₁"
            )
        if not 0 < len(name) <= MAX_STATE_NAME:
            raise node.error(f"the name of a state must have from 1 to {MAX_STATE_NAME} characters")
    return states


def read_story(fields: dict[str, Node], *, many: bool, by_rows: bool, fractions: bool) -> Story:
    """Read one setting. `many` says whether the question is about a population."""

    def text(key: str, default: str) -> str:
        return (fields[key].text() if key in fields else "") or default

    states = read_states(fields["states"])
    subject = text("subject", "an item" if many else "the system")
    subject = re.sub(r"^(?:An?|The|Each) ", lambda article: article[0].lower(), subject)
    the_subject = re.sub(r"^(?:an?|each) ", "the ", subject)
    given = values.by_state(fields["phrases"], states, f"{{{states[0]}: is dry}}") if "phrases" in fields else {}
    phrases = [given[i].text() if i in given else f"is in state {name}" for i, name in enumerate(states)]
    forms = [(one.strip(), more.strip()) for one, _, more in (phrase.partition("|") for phrase in phrases)]
    step = text("step", "step")
    period = step if step[0].isdigit() and " " in step else ""  # "5 minutes"
    pronoun = text("pronoun", the_subject if "subject" in fields else "it")
    return Story(
        context=sentence(fields["context"]) if "context" in fields else "",
        states=states,
        subject=subject,
        the_subject=the_subject,
        pronoun=the_subject if pronoun == "they" else pronoun,  # the phrases are singular
        plural=text("plural", plural_noun(the_subject.removeprefix("the "))),
        phrases=tuple(one for one, _ in forms),
        plural_phrases=tuple(more or plural_verb(one) for one, more in forms),
        step=f"period of {period}" if period else step,
        step_plural=text("step_plural", f"periods of {period}" if period else plural_noun(step)),
        later=text("later", f"{period} later" if period else f"one {step} later"),
        initially=text("initially", "Initially").rstrip(","),
        who="who" if pronoun in ("he", "she", "they") or _PEOPLE.search(subject) else "that",
        by_rows=by_rows,
        fractions=fractions,
    )
