"""Writes the opening of a question: its setting, its chain in words or otherwise, and its start."""

from collections.abc import Sequence
from fractions import Fraction

from chainmark.generator.bank.model import Question
from chainmark.grader.maths.numbers import plain_text
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import Start, TransitionMatrix
from chainmark.grader.parts.working import Masks, diagram_of, entry, matrix_of
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Bullets, Maths, Paragraph, Table
from chainmark.grader.text.markup import display, join, listed, paragraph


def _percent(x: Fraction) -> str:
    return f"{plain_text(100 * x)}%"


def _in_percentages(facts: Facts, numbers: list[Fraction]) -> bool:
    return bool(facts.population) and not facts.story.fractions and all(map(notation.is_short, numbers))


def _unchanged(phrase: str) -> str:
    """Turn "is dry" into "is still dry", and "walks" into "walks again"."""
    verb, _, rest = phrase.partition(" ")
    if verb in ("is", "are"):
        return f"{verb} still {rest}"
    return f"still {phrase}" if verb in ("has", "have", "does", "do") else f"{phrase} again"


def _moves_from(facts: Facts, source: int, masks: Masks, percentages: bool) -> Paragraph:
    """Describe the moves from one state. Unless an entry is hidden, one is left for the student to work out."""
    story, T = facts.story, facts.chain.T
    targets = [to for to, row in enumerate(facts.chain.whole) if row[source] and to != source]
    targets += [source] * bool(facts.chain.whole[source][source])
    phrases = story.plural_phrases if percentages else story.phrases
    words = {
        "now": phrases[source],
        "later": story.later,
        "it": story.pronoun,
        "one": story.subject,
        "all": story.plural,
    }
    if targets == [source]:
        return paragraph("Once {one} {now}, that never changes.", **words | {"now": story.phrases[source]})
    if len(targets) == 1:
        sentence = (
            "All the {all} that {now} {then} {later}." if percentages else "If {one} {now}, {it} always {then} {later}."
        )
        if not percentages and phrases[targets[0]].startswith("is "):
            return paragraph("If {one} {now}, {it} is always {then} {later}.", then=phrases[targets[0]][3:], **words)
        return paragraph(sentence, then=phrases[targets[0]], **words)
    hidden = any((to, source) in masks for to in targets)
    stated = targets if hidden else targets[:-1]
    otherwise = _unchanged(phrases[source]) if targets[-1] == source else phrases[targets[-1]]
    if percentages:
        moves = listed([f"{_percent(T[to][source])} {phrases[to]}" for to in stated])
        opening = paragraph("Of the {all} that {now}, {moves} {later}.", moves=moves, **words)
        rest = f"The rest {otherwise}."
    else:
        chances = [
            paragraph("{does} with probability ${p}$", does=phrases[to], p=entry(facts, to, source, masks))
            for to in stated
        ]
        opening = paragraph("If {one} {now}, then {later} {it} {moves}.", moves=listed(chances, ", or "), **words)
        rest = f"Otherwise {story.pronoun} {otherwise}."
    return opening if hidden else join(opening, Paragraph((rest,)))


def _chain(facts: Facts, given: str, masks: Masks) -> tuple[Paragraph, Block]:
    """Return a sentence that leads into the chain, and the chain."""
    story, states = facts.story, range(facts.chain.size)
    if given == "words":
        percentages = (
            not masks and bool(facts.population) and _in_percentages(facts, [p for r in facts.chain.T for p in r])
        )
        return Paragraph(()), Bullets(tuple([_moves_from(facts, source, masks, percentages) for source in states]))
    if given == "matrix":
        sentence = "The transition matrix from one {step} to the next, with the states in the order {states}, is"
        lead = paragraph(sentence, step=story.step, states=story.order)
        return lead, display("T = {matrix}", matrix=matrix_of(facts, masks))
    sentence = "The {given} shows the probabilities of moving between the states from one {step} to the next."
    lead = paragraph(sentence, given=given, step=story.step)
    if given == "diagram":
        return lead, diagram_of(facts, masks)
    sources, targets = (tuple(f"{word} {name}" for name in story.states) for word in ("From", "To"))
    cells = story.grid([tuple(entry(facts, to, source, masks) for source in states) for to in states]).rows
    columns, rows = (targets, sources) if story.by_rows else (sources, targets)
    return lead, Table(columns, tuple(zip(rows, (tuple(Maths((x,)) for x in row) for row in cells), strict=True)))


def _start(facts: Facts) -> Paragraph:
    story = facts.story
    present = [(state, x) for state, x in enumerate(facts.start) if x]
    words = {"first": story.initially, "one": story.subject, "all": story.plural}
    if facts.counted:
        groups = [f"{x} {(story.phrases if x == 1 else story.plural_phrases)[state]}" for state, x in present]
        return paragraph("There are {n} {all}. {first}, {groups}.", n=facts.population, groups=listed(groups), **words)
    if facts.population:
        if _in_percentages(facts, list(facts.start)):
            shares = [paragraph("all" if x == 1 else _percent(x)) for _, x in present]
        else:
            shares = [paragraph("all") if x == 1 else paragraph("${share}$", share=story.number(x)) for _, x in present]
        parts = [
            paragraph(
                "{share}{whose} {do}", share=share, whose=" of them" * (not index), do=story.plural_phrases[state]
            )
            for index, (share, (state, _)) in enumerate(zip(shares, present, strict=True))
        ]
        return paragraph("There are {n} {all}. {first}, {groups}.", n=facts.population, groups=listed(parts), **words)
    if len(present) == 1:
        return paragraph("{first}, {one} {does}.", does=story.phrases[present[0][0]], **words)
    chances = [
        paragraph("{does} with probability ${p}$", does=story.phrases[state], p=story.number(x)) for state, x in present
    ]
    return paragraph("{first}, {one} {chances}.", chances=listed(chances, ", or "), **words)


def introduce(question: Question, facts: Facts, parts: Sequence[Kind]) -> tuple[Block, ...]:
    story = facts.story
    masks = {cell: mask for kind in parts for cell, mask in kind.masks(facts).items()}
    context = paragraph(story.context) if story.context else Paragraph(())
    if not question.needs(TransitionMatrix) and not question.needs(Start):
        return (context,) if story.context else ()
    if not story.context:
        context = paragraph("A Markov chain has the states {states}.", states=story.names(range(facts.chain.size)))
    lead, chain = _chain(facts, question.given, masks)
    closing = []
    if question.needs(Start):
        closing.append(_start(facts))
    elif facts.population:
        closing.append(paragraph("There are {n} {all} in all.", n=facts.population, all=story.plural))
    if question.given != "matrix" and any(kind.prints or kind.shape(facts).ordered for kind in parts):
        closing.append(paragraph("Take the states in the order {states}.", states=story.order))
    return (join(context, lead), chain, *([join(*closing)] if closing else []))
