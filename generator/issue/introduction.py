"""Writes the opening of a question: its setting, its chain in words or otherwise, and its start."""

from collections.abc import Sequence
from fractions import Fraction

from chainmark.generator.bank.model import Question
from chainmark.grader.maths.expression import Call
from chainmark.grader.maths.numbers import plain_text
from chainmark.grader.parts.blanks import filled
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import Population, Start, TransitionMatrix
from chainmark.grader.parts.letter_working import letter_masks
from chainmark.grader.parts.working import Masks, diagram_of, entry, matrix_of
from chainmark.grader.text import notation
from chainmark.grader.text.accuracy import percentage
from chainmark.grader.text.document import Block, Bullets, Diagram, Item, Maths, Paragraph, Table
from chainmark.grader.text.markup import display, join, paragraph
from chainmark.grader.text.story import Story


def _percent(x: Fraction, story: Story) -> str:
    return percentage(plain_text(100 * x), story.language)


def _in_percentages(facts: Facts, numbers: list[Fraction]) -> bool:
    return bool(facts.population) and not facts.story.fractions and all(map(notation.is_short, numbers))


def _targets(facts: Facts, source: int) -> list[int]:
    """Return the states that can follow one, with itself last."""
    reached = [to for to, row in enumerate(facts.chain.whole) if row[source]]
    return sorted(reached, key=lambda to: to == source)


def _last_move(story: Story, phrases: Sequence[str], source: int, target: int) -> str:
    return story.language.grammar.unchanged(phrases[source]) if target == source else phrases[target]


def _with_probability(story: Story, state: int, p: Item) -> Paragraph:
    return story.say("{does} with probability ${p}$", does=story.phrases[state], p=p)


def _moves_of_many(facts: Facts, source: int, targets: list[int]) -> Paragraph:
    story, phrases = facts.story, facts.story.plural_phrases
    whom = {"the_plural": story.the_plural, "who": story.who, "do": phrases[source], "later": story.later}
    if len(targets) == 1:
        return story.say("All {the_plural} {who} {do} {then} {later}.", then=phrases[targets[0]], **whom)
    moves = [
        story.say("{percent} {do}", percent=_percent(facts.chain.T[to][source], story), do=phrases[to])
        for to in targets[:-1]
    ]
    return join(
        story.say("Of {the_plural} {who} {do}, {moves} {later}.", moves=story.language.listed(moves), **whom),
        story.say("The rest {do}.", do=_last_move(story, phrases, source, targets[-1])),
    )


def _moves_of_one(facts: Facts, source: int, targets: list[int], masks: Masks) -> Paragraph:
    story = facts.story
    whom = {"subject": story.subject, "does": story.phrases[source], "it": story.pronoun, "later": story.later}
    if len(targets) == 1:
        always = story.language.grammar.always(story.phrases[targets[0]])
        return story.say("If {subject} {does}, {it} {always} {later}.", always=always, **whom)
    hidden = not facts.lettering and any((to, source) in masks for to in targets)
    stated = targets if hidden else targets[:-1]
    moves = story.language.alternatives(
        [_with_probability(story, to, entry(facts, to, source, masks)) for to in stated]
    )
    opening = story.say("If {subject} {does}, then {later} {it} {moves}.", moves=moves, **whom)
    if hidden:
        return opening
    otherwise = _last_move(story, story.phrases, source, targets[-1])
    return join(opening, story.say("Otherwise {it} {does}.", it=story.pronoun, does=otherwise))


def _in_words(facts: Facts, masks: Masks) -> Bullets:
    """Describe the moves from each state. Unless an entry is hidden, one is left for the student to work out."""
    story = facts.story
    percentages = not masks and _in_percentages(facts, [p for row in facts.chain.T for p in row])
    items = []
    for source, does in enumerate(story.phrases):
        targets = _targets(facts, source)
        if targets == [source]:
            items.append(story.say("Once {subject} {does}, that never changes.", subject=story.subject, does=does))
        elif percentages:
            items.append(_moves_of_many(facts, source, targets))
        else:
            items.append(_moves_of_one(facts, source, targets, masks))
    return Bullets(tuple(items))


def _in_a_table(facts: Facts, masks: Masks) -> Table:
    story, states = facts.story, range(facts.chain.size)
    sources = tuple(story.language.phrase("From {state}", state=name) for name in story.states)
    targets = tuple(story.language.phrase("To {state}", state=name) for name in story.states)
    cells = story.grid([tuple(entry(facts, to, source, masks) for source in states) for to in states]).rows
    columns, rows = (targets, sources) if story.by_rows else (sources, targets)
    return Table(columns, tuple(zip(rows, (tuple(Maths((x,)) for x in row) for row in cells), strict=True)))


def _walk(facts: Facts, *, on_a_plan: bool) -> tuple[Paragraph, Diagram]:
    assert facts.walk
    story, walk = facts.story, facts.walk
    who = {"step": story.step, "subject": story.subject}
    if on_a_plan:
        rule = story.say(
            "Every {step}, {subject} goes through one of the doors of the present room, which are the gaps in the plan"
            " below. Each of those doors is equally likely.",
            **who,
        )
    else:
        rule = story.say(
            "Every {step}, {subject} moves along one of the edges at the present vertex of the graph below. Each of"
            " those edges is equally likely.",
            **who,
        )
    if walk.ends:
        ends = story.language.either([story.states[state] for state in walk.ends])
        rule = join(rule, story.say("There is no further move from {states}.", states=ends))
    return rule, Diagram(story.states, walk.links, (), walk.rooms if on_a_plan else ())


def _chain(facts: Facts, given: str, masks: Masks) -> tuple[Paragraph, Block]:
    """Return a sentence that leads into the chain, and the chain."""
    story = facts.story
    if given == "words":
        return Paragraph(()), _in_words(facts, masks)
    if given in ("graph", "plan"):
        return _walk(facts, on_a_plan=given == "plan")
    if given == "matrix":
        lead = story.say(
            "The transition matrix from one {step} to the next, with the states in the order {states}, is",
            step=story.step,
            states=story.order,
        )
        return lead, display("T = {matrix}", matrix=matrix_of(facts, masks))
    if given == "diagram":
        lead = story.say(
            "The diagram shows the probabilities of moving between the states from one {step} to the next.",
            step=story.step,
        )
        return lead, diagram_of(facts, masks)
    lead = story.say(
        "The table shows the probabilities of moving between the states from one {step} to the next.", step=story.step
    )
    return lead, _in_a_table(facts, masks)


def _shares_at_start(facts: Facts, present: list[tuple[int, Fraction]]) -> list[Paragraph]:
    story = facts.story
    if len(present) == 1:
        return [story.say("all of them {do}", do=story.plural_phrases[present[0][0]])]
    percentages = _in_percentages(facts, list(facts.start))
    groups: list[Paragraph] = []
    for state, x in present:
        share = _percent(x, story) if percentages else Maths((story.number(x),))
        if groups:
            groups.append(story.say("{percent} {do}", percent=share, do=story.plural_phrases[state]))
        else:
            groups.append(story.say("{percent} of them {do}", percent=share, do=story.plural_phrases[state]))
    return groups


def _start(facts: Facts) -> Paragraph:
    story = facts.story
    present = [(state, x) for state, x in enumerate(facts.start) if x]
    if not facts.population:
        if len(present) == 1:
            does = paragraph("{does}", does=story.phrases[present[0][0]])
        else:
            does = story.language.alternatives([_with_probability(story, s, story.number(x)) for s, x in present])
        return story.say("{initially}, {subject} {does}.", initially=story.initially, subject=story.subject, does=does)
    groups: Sequence[str | Paragraph]
    if facts.counted:
        groups = [f"{x} {(story.phrases if x == 1 else story.plural_phrases)[state]}" for state, x in present]
    else:
        groups = _shares_at_start(facts, present)
    return story.say(
        "There are {n} {plural}. {initially}, {groups}.",
        n=facts.population,
        plural=story.plural,
        initially=story.initially,
        groups=story.language.listed(groups),
    )


def _order(question: Question, facts: Facts, parts: Sequence[Kind]) -> list[Paragraph]:
    if question.given == "matrix" or not any(kind.bare.prints or kind.shape(facts).ordered for kind in parts):
        return []
    return [facts.story.say("Take the states in the order {states}.", states=facts.story.order)]


def _author_states_population(question: Question, facts: Facts) -> bool:
    """Whether the author's own words give the total by the time that a part needs it."""
    prose = list(question.introductory_prose(facts.story))
    for part in question.parts:
        prose.append(part.prompt)
        if Population in part.needs:
            break
    return any(Call("population", ()) in each.expressions for each in prose)


def hidden_entries(facts: Facts, parts: Sequence[Kind]) -> Masks:
    """Return what the sheet prints in place of each entry of T that it does not give."""
    return {cell: mask for kind in parts for cell, mask in kind.masks(facts).items()} or letter_masks(facts)


def introduce(question: Question, facts: Facts, parts: Sequence[Kind]) -> tuple[Block, ...]:
    story = facts.story
    context = filled(question.openings[story], facts)
    if not question.needs(TransitionMatrix) and not question.needs(Start):
        return (context,) if story.context else ()
    if question.given == "text":
        return (join(context, *_order(question, facts, parts)),)
    if not story.context:
        context = story.say("A Markov chain has the states {states}.", states=story.names(range(facts.chain.size)))
    lead, chain = _chain(facts, question.given, hidden_entries(facts, parts))
    closing = []
    if question.needs(Start):
        closing.append(_start(facts))
    elif facts.population and not _author_states_population(question, facts):
        closing.append(story.say("There are {n} {plural} in all.", n=facts.population, plural=story.plural))
    closing += _order(question, facts, parts)
    return (join(context, lead), chain, *([join(*closing)] if closing else []))


def _second_matrix(facts: Facts, given: str) -> list[Block]:
    assert facts.second
    story, seen = facts.story, facts.on_second()
    if given == "matrix":
        return [story.say("The new transition matrix is"), display("U = {matrix}", matrix=matrix_of(seen))]
    named = story.say("Call the new transition matrix $U$.")
    if given == "text":
        return [named]
    if given == "table":
        return [named, _in_a_table(seen, {})]
    moves = [item for state, item in enumerate(_in_words(seen, {}).items) if state not in facts.second.kept]
    if facts.second.kept:
        moves.append(story.say("The moves from {states} are as before.", states=story.names(facts.second.kept)))
    return [named, Bullets(tuple(moves))]


def introduce_second(question: Question, facts: Facts) -> list[Block]:
    if not question.second or not facts.second:
        return []
    story = facts.story
    if question.second.context:
        opening = filled(question.second.context, facts)
    elif facts.second.after:
        opening = story.say(
            "Suppose now that the probabilities change after {steps}.", steps=story.steps(facts.second.after)
        )
    else:
        opening = story.say("A second model has the same start, and different probabilities.")
    lead, *rest = _second_matrix(facts, question.second.given)
    assert isinstance(lead, Paragraph)
    return [join(opening, lead), *rest]
