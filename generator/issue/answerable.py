"""Refuses a question whose own wording leaves out something that its answers depend on."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import permutations
from string import ascii_lowercase

from msgspec.structs import replace

from chainmark.generator.bank.model import Drawn, Listed, PartPlan, Question
from chainmark.generator.issue.introduction import introduce, introduce_second
from chainmark.generator.issue.sheet_wording import task_of
from chainmark.generator.variants.deal import effort
from chainmark.generator.variants.randomness import Stream
from chainmark.generator.variants.vet import Candidate, draw_variant
from chainmark.grader.errors import ChainmarkError, Unanswerable
from chainmark.grader.maths.chain import Chain
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.shapes.shape import Grade
from chainmark.grader.text.document import Block, Paragraph, plain
from chainmark.grader.text.story import Story

_PROMPT_DRAWS = 30
_DRAWS_VARIED = 4
_CHANGES_TRIED = 2


def _check_prompts(question: Question) -> None:
    """Refuse an author's prompt that stays the same while what is really asked changes."""
    reworded = [index for index, plan in enumerate(question.parts) if plan.prompt and not plan.kind.worded_by_author]
    if not reworded:
        return
    rng = Stream("prompts")
    asked: dict[tuple[int, Block, Story], Block] = {}
    for _ in range(_PROMPT_DRAWS):
        draw = draw_variant(question, rng)
        if not isinstance(draw, Candidate):
            continue
        story = next(each for each in question.stories if each.words == draw.facts.story.words)
        facts = question.stated(replace(draw.facts, story=story))
        for index in reworded:
            kind, plan = draw.parts[index], question.parts[index]
            own, usual = task_of(kind, plan, facts)[0], kind.prompt(facts)[0]
            names = ", ".join(f"{{{name}}}" for name in (*plan.kind.placeholders(), "task"))
            if asked.setdefault((index, own, story), usual) != usual:
                problem = "leaves out something that differs between students"
            elif isinstance(own, Paragraph) and (unknown := re.search(r"\{\w+\}", plain(own))):
                problem = f"has {unknown[0]}, which stands for nothing"
            else:
                continue
            raise ChainmarkError(f"{plan.where}: this prompt {problem}; it can use {names}")


class _Replay(Stream):
    """Makes the same choices as an earlier draw, but for any that are changed."""

    def __init__(self, choices: list[int], rng: Stream) -> None:
        self.choices, self.rng, self.made = choices, rng, 0
        self.open: list[int] = []
        """The places of the choices that had more than one outcome."""

    def below(self, n: int) -> int:
        if self.made == len(self.choices):
            self.choices.append(self.rng.below(2**62))
        if n > 1:
            self.open.append(self.made)
        self.made += 1
        return self.choices[self.made - 1] % n


def _neighbours(question: Question, first: _Replay) -> Iterator[Candidate]:
    """Yield draws that differ from the first in one random choice."""
    for place in first.open:
        for change in range(1, _CHANGES_TRIED + 1):
            choices = list(first.choices)
            choices[place] += change
            draw = draw_variant(question, _Replay(choices, first.rng))
            if isinstance(draw, Candidate):
                yield draw


def _same_answer(kind: Kind, plan: PartPlan, facts: Facts, other_kind: Kind, other: Facts) -> bool:
    key, other_key = kind.solve(facts), other_kind.solve(other)
    if key is None:
        return plan.kind.worded_by_author or facts.fingerprint == other.fingerprint
    return key == other_key or kind.shape(facts).compare(other_key, key, plan.policy.tolerance).grade is Grade.RIGHT


def _first_unanswerable(question: Question, draw: Candidate, other: Candidate) -> int | None:
    """Return the first part that reads the same on two sheets, as does all before it, and has different answers."""
    facts, others = question.stated(draw.facts), question.stated(other.facts)
    if introduce(question, facts, draw.parts) != introduce(question, others, other.parts):
        return None
    for index, (plan, kind, other_kind) in enumerate(zip(question.parts, draw.parts, other.parts, strict=True)):
        if task_of(kind, plan, facts) != task_of(other_kind, plan, others):
            return None
        if plan.needs_second and introduce_second(question, facts) != introduce_second(question, others):
            return None
        if not _same_answer(kind, plan, facts, other_kind, others):
            return index
    return None


def _changed_move(states: Sequence[str], chain: Chain, other: Chain) -> str | None:
    for source, to in permutations(range(len(states)), 2):
        if chain.T[to][source] != other.T[to][source]:
            return f"move({states[source]}, {states[to]})"
    return None


def _left_out(question: Question, facts: Facts, other: Facts) -> str:
    """Name what differs between two draws, with the braces that would state it."""
    for name, value in facts.numbers.items():
        if other.numbers[name] != value:
            return f'"{name}"; put {{{name}}}'
    states = question.stories[0].states
    if move := _changed_move(states, facts.chain, other.chain):
        return f"the probability {move}; put {{{move}}}"
    if facts.second and other.second:
        if move := _changed_move(states, facts.second.chain, other.second.chain):
            return f"the new probability {move}; put {{second({move})}}"
        if facts.second.after != other.second.after:
            return 'when the matrix changes; name "after" under "let", and put that name in braces'
    for state, x, y in zip(states, facts.start, other.start, strict=True):
        if x != y:
            return f"how the chain starts; fix its start, or put {{state(0, {state})}}"
    if facts.population != other.population:
        return "the population; put {population}"
    return "one of its own options; give that a fixed value, or put it"


def _varying(drawn: Drawn, letters: Sequence[str]) -> Drawn:
    """A letter with just one value is still not printed, so it is tried with another."""
    [first, *_] = drawn.row(0)
    if len(drawn) > 1 or len(drawn.names) > 1 or drawn.names[0] not in letters or isinstance(first, str):
        return drawn
    return Listed(drawn.names, ((first,), (first * Fraction(9, 10),)))


def _check_values(question: Question) -> None:
    question = replace(question, drawn=tuple(_varying(drawn, question.letters) for drawn in question.drawn))
    rng = Stream("stated")
    for _ in range(effort(question, _DRAWS_VARIED) or 1):
        first = _Replay([], rng)
        draw = draw_variant(question, first)
        if not isinstance(draw, Candidate):
            continue
        for other in _neighbours(question, first):
            with suppress(Unanswerable):
                if (index := _first_unanswerable(question, draw, other)) is not None:
                    raise ChainmarkError(
                        f"{question.parts[index].where}: part ({ascii_lowercase[index]}) cannot be answered, because"
                        f" the text never states {_left_out(question, draw.facts, other.facts)} in the context or a"
                        " prompt"
                    )


def check_answerable(question: Question) -> None:
    _check_prompts(question)
    if (
        question.drawn
        or question.second
        or question.given == "text"
        or any(part.kind.worded_by_author for part in question.parts)
    ):
        _check_values(question)
