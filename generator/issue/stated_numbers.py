"""Compares the numbers in an author's own text with those that the question uses.

A fixed number may be stated in words, as "half" is, so what is found here is only reported.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from string import ascii_lowercase

from msgspec.structs import replace

from chainmark.generator.bank.model import Question
from chainmark.generator.issue.introduction import introduce, introduce_second
from chainmark.generator.issue.sheet_wording import task_of
from chainmark.generator.variants.vet import Candidate
from chainmark.grader.maths.expression import Call, Expression, Name, Number
from chainmark.grader.maths.numbers import plain_text, transpose
from chainmark.grader.parts.blanks import filled, results_in
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import Start, TransitionMatrix
from chainmark.grader.parts.letter_working import letter_masks
from chainmark.grader.parts.readings import AT_A_TIME, readings_in, reads_chain
from chainmark.grader.reading.words import vocabulary
from chainmark.grader.text.document import Paragraph, plain
from chainmark.grader.text.prose import Prose

_NUMERAL = re.compile(r"\d{1,15}(?:[., \xa0\u202f]\d{1,15}){0,4}(?:/[1-9]\d{0,9})?")
_UNDERSTOOD = (0, 1, 2, 100)


def _readings(numeral: str) -> set[Fraction]:
    """A mark between digits may part decimals, thousands or two numbers."""
    top, _, bottom = numeral.partition("/")
    groups = re.split(r"\D", top)
    values = {Fraction(group) for group in (*groups, "".join(groups))}
    values |= {Fraction(f"{''.join(groups[:place])}.{groups[place]}") for place in range(1, len(groups))}
    return {x / int(bottom or 1) for x in values}


def _in_the_text(question: Question, draw: Candidate, facts: Facts) -> set[Fraction]:
    tasks = [task_of(kind, plan, facts)[0] for kind, plan in zip(draw.parts, question.parts, strict=True)]
    blocks = [*introduce(question, facts, draw.parts), *introduce_second(question, facts), *tasks]
    text = " ; ".join(plain(block) for block in blocks if isinstance(block, Paragraph))
    values = {x for numeral in _NUMERAL.findall(text) for x in _readings(numeral)}
    values |= {x / 100 for x in values}
    if question.given != "text":
        values |= {
            x
            for vector in replace(
                facts, numbers={}, second=None if question.second and question.second.given == "text" else facts.second
            ).printed_vectors()
            for x in vector
        }
    return values


def _lacking(shares: list[Fraction], stated: set[Fraction]) -> bool:
    """One of a set of probabilities is what the others leave, and equal ones can be stated with no number."""
    present = [x for x in shares if x]
    return len(set(present)) > 1 and sum(x not in stated for x in present) > 1


def _of_the_chain(question: Question, facts: Facts, stated: set[Fraction]) -> Iterator[str]:
    states = question.stories[0].states
    if question.needs(TransitionMatrix):
        for source, name in enumerate(states):
            moves = [row[source] for to, row in enumerate(facts.chain.T) if (to, source) not in letter_masks(facts)]
            if _lacking(moves, stated):
                yield f'the probabilities of the moves from "{name}"'
    if not question.needs(Start):
        return
    spare = 0 if facts.counted and facts.population not in stated else 1
    if len(set(facts.start) - {0}) > spare and sum(x not in stated for x in facts.start if x) > spare:
        yield "how the chain starts"


def _constants(expression: Expression) -> Iterator[Number | Name]:
    """A number of steps is often left to be counted, and a number of decimal places is no part of the story."""
    if isinstance(expression, Number | Name):
        yield expression
    elif isinstance(expression, Call) and not reads_chain(expression):
        for argument in expression.arguments[:1] if expression.function in ("round", "^") else expression.arguments:
            yield from _constants(argument)


def unstated(question: Question, draw: Candidate) -> Iterator[str]:
    second_in_text = question.second is not None and question.second.given == "text"
    if question.given != "text" and not second_in_text and not any(plan.expressions for plan in question.parts):
        return
    facts = question.stated(draw.facts)
    stated = _in_the_text(question, draw, facts)
    if question.given == "text":
        yield from _of_the_chain(question, facts, stated)
    if second_in_text and facts.second:
        for source, column in enumerate(transpose(facts.second.chain.T)):
            if source not in facts.second.kept and _lacking(list(column), stated):
                yield f'the new probabilities of the moves from "{question.stories[0].states[source]}"'
    fixed = {name for drawn in question.drawn if len(drawn) == 1 for name in drawn.names}
    for letter, plan in zip(ascii_lowercase, question.parts, strict=False):
        answers = [each for each in plan.options.get("answer", ()) if not isinstance(each, Prose)]
        for term in (term for answer in answers for term in _constants(answer)):
            if isinstance(term, Name) and term.name in fixed and facts.numbers[term.name] not in stated:
                yield f'"{term.name}", which part ({letter}) uses'
            elif isinstance(term, Number) and term.value not in {*stated, *_UNDERSTOOD}:
                yield f"the number {plain_text(term.value)}, which part ({letter}) uses"


def printed_results(question: Question, draw: Candidate) -> dict[str, set[Fraction]]:
    """Return the values that take work to find and are printed all the same, by where they stand."""
    places = {"the context": question.openings[draw.facts.story]}
    places |= {
        f"the prompt of part ({letter})": plan.prompt
        for letter, plan in zip(ascii_lowercase, question.parts, strict=False)
    }
    return {place: _results(prose, question, draw.facts) for place, prose in places.items()}


def _results(prose: Prose, question: Question, facts: Facts) -> set[Fraction]:
    letters = [each.name for each in prose.expressions if isinstance(each, Name) and each.name in question.letters]
    return {x for _, x in results_in(prose, facts)} | {facts.numbers[letter] for letter in letters}


def other_times(question: Question, draw: Candidate) -> Iterator[str]:
    """Yield each prompt that asks about a number of steps at which its answer never reads the chain."""
    facts = question.stated(draw.facts)
    for letter, plan in zip(ascii_lowercase, question.parts, strict=False):
        if not plan.kind.worded_by_author:
            continue
        readings = [each for answer in plan.expressions for each in readings_in(answer, facts)]
        times = {each.n for each in readings if each.function in AT_A_TIME and each.n}
        if not times or any(each.second for each in readings):
            continue
        prompt = plain(filled(plan.prompt, facts))
        asked = {match[2] for match in vocabulary(facts.story).after_steps.finditer(prompt) if match[1]}
        if asked and not asked & set(map(str, times)):
            yield f"the prompt of part ({letter}) asks about another number of steps than its answer uses"
