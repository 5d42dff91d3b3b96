"""Reads a question's wording, and supplies the plurals and articles that the author left out."""

import re

from msgspec import Struct

from chainmark.generator.bank import values
from chainmark.generator.bank.model import MAX_STATES
from chainmark.generator.bank.tree import Node
from chainmark.grader.text.language import Language
from chainmark.grader.text.story import Story

MAX_STATE_NAME = 60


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


class _Phrase(Struct, frozen=True):
    """What the subject does in one state."""

    one: str
    many: str
    subjunctive: str


def _usual_phrase(state: str, language: Language) -> _Phrase:
    return _Phrase(
        language.phrase("is in state {state}", state=state),
        language.phrase("are in state {state}", state=state),
        language.phrase("be in state {state}", state=state),
    )


def _phrase(node: Node | None, state: str, language: Language) -> _Phrase:
    """Read "singular | plural | subjunctive". A plural that is left out, and would be a guess, names the state."""
    usual = _usual_phrase(state, language)
    if node is None:
        return usual
    one, _, more = node.text().partition("|")
    many, _, subjunctive = more.partition("|") if language.grammar.has_subjunctive else (more, "", "")
    one = one.strip()
    return _Phrase(one, many.strip() or language.grammar.plural_phrase(one) or usual.many, subjunctive.strip())


def _timing(step: str, language: Language) -> tuple[str, str, str]:
    """Return the name of a step, its plural, and the words for one step on."""
    if step[0].isdigit() and " " in step:  # "5 minutes"
        return (
            language.phrase("period of {time}", time=step),
            language.phrase("periods of {time}", time=step),
            language.phrase("{time} later", time=step),
        )
    return step, language.grammar.plural(step), language.phrase("one {step} later", step=step)


def read_story(fields: dict[str, Node], language: Language, *, many: bool, by_rows: bool, fractions: bool) -> Story:
    """Read one setting. `many` says whether the question is about a population."""

    def text(key: str, default: str = "") -> str:
        return (fields[key].text() if key in fields else "") or default

    grammar, states = language.grammar, read_states(fields["states"])
    subject = grammar.in_sentence(
        text("subject", language.phrase("an individual") if many else language.phrase("the system"))
    )
    given = values.by_state(fields["phrases"], states, f"{{{states[0]}: is dry}}") if "phrases" in fields else {}
    phrases = [_phrase(given.get(place), state, language) for place, state in enumerate(states)]
    step, steps, later = _timing(text("step", language.phrase("step")), language)
    return Story(
        context=text("context"),
        states=states,
        subject=subject,
        the_subject=grammar.definite(subject),
        pronoun=grammar.pronoun(subject, text("pronoun"), named="subject" in fields),
        plural=text("plural", grammar.plural(grammar.noun(subject))),
        phrases=tuple(phrase.one for phrase in phrases),
        plural_phrases=tuple(phrase.many for phrase in phrases),
        step=step,
        step_plural=text("step_plural", steps),
        later=text("later", later),
        initially=text("initially", language.phrase("Initially")).rstrip(","),
        who=grammar.relative(subject, text("pronoun")),
        by_rows=by_rows,
        fractions=fractions,
        language_code=language.code,
        subjunctives=tuple(phrase.subjunctive for phrase in phrases) if grammar.has_subjunctive else (),
    )
